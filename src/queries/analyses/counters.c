#include "assay-series-tables.h"
#include "assay-shared-steps.h"
#include "assay-trace-counters.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  assay_result_warn_of_missing_mips (result);
  if (assay_view_has_uneven_counts (result->a))
    assay_result_summarise (result, _ ("The rates of counts are per second."));
  return assay_summarise_series (result->a, error);
}

const AssayAnalysis assay_counters_analysis = {
  .id = "counters",
  .title = N_ ("Counters"),
  .summary = N_ ("Sum up a trace's counters and MIPS"),
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_COUNTERS,
  .parameters =
      ASSAY_PARAMETERS (&assay_formula_parameter, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_series,
  .table.make = make_table,
  .chart.summary = N_ ("Draw a trace's counters and MIPS"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_STRIP_PARAMETERS),
  .chart.make = assay_result_draw_strips,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
