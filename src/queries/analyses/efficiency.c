#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);
  g_autoptr (AssayWorkload) workload = assay_workload_new (result->a, metric, error);

  if (workload == NULL)
    return NULL;
  assay_result_summarise (result, assay_workload_advise (workload));
  return assay_efficiencies_to_table (
      workload, assay_values_get (result->values, &assay_without_setup_parameter));
}

const AssayAnalysis assay_efficiency_analysis = {
  .id = "efficiency",
  .title = N_ ("Efficiency"),
  .summary = N_ ("Give the POP efficiencies"),
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, &assay_without_setup_parameter,
                        ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .table.make = make_table,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
