#include "assay-phase-tables.h"
#include "assay-series-list.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (result->a, result->b);

  assay_result_warn_of_missing_mips (result);
  if (assay_trace_takes_speed (assay_view_get_trial (result->a))
      && !assay_meter_has (phases->meters[0], ASSAY_QUANTITY_RUNNING_MIPS))
    result->summary =
        g_strdup_printf (_ ("Running MIPS needs the processor speed. Give it with %s."),
                         assay_result_name_speed (result));
  return assay_phase_pairs_to_table (phases, result->a);
}

const AssayAnalysis assay_phases_analysis = {
  .id = "phases",
  .title = N_ ("Phases"),
  .summary = N_ ("List a counter trace’s phases, or pair those of two"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_COUNTERS,
  .parameters = ASSAY_PARAMETERS (ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_counter_trace,
  .table.make = make_table,
  .chart.summary = N_ ("Draw the counters of one trace or two, with the phases"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_STRIP_PARAMETERS),
  .chart.make = assay_result_draw_strips,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
