#include "assay-series-tables.h"
#include "assay-shared-steps.h"
#include "assay-trace-counters.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_list_samples (result->a, error);
}

const AssayAnalysis assay_samples_analysis = {
  .id = "samples",
  .title = N_ ("Samples"),
  .summary = N_ ("List a trace's samples"),
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_COUNTERS,
  .parameters =
      ASSAY_PARAMETERS (&assay_formula_parameter, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_series,
  .table.make = make_table,
  .chart.summary = N_ ("Draw a trace's counters and MIPS"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_STRIP_PARAMETERS),
  .chart.make = assay_result_draw_strips,
  .place = ASSAY_PLACE_NOWHERE,
};
