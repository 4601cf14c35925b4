#include "assay-iterations-chart.h"
#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);
  g_autoptr (AssayWorkload) workload = assay_workload_new (result->a, metric, error);
  g_autoptr (AssayIterations) iterations =
      workload != NULL ? assay_result_find_iterations (result, error) : NULL;
  g_autoptr (AssayTable) table =
      iterations != NULL ? assay_imbalance_of_iterations (workload, iterations) : NULL;

  return table != NULL ? assay_iterations_chart_new (table) : NULL;
}

const AssayAnalysis assay_iterations_analysis = {
  .id = "iterations",
  .title = N_ ("Iterations"),
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, &assay_iterations_parameter,
                        ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .chart.summary = N_ ("Draw the computation in each phase"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
