/* Keeps the AssayClusters, if the table has rows for them. */

#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static gboolean check_causes (const AssayValues *values, GError **error);

static const AssayParameter clusters = {
  .name = "clusters",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Clusters"),
  .help = N_ ("Add rows for each cluster"),
};

static const AssayParameter causes = {
  .name = "causes",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Causes"),
  .help = N_ ("List the events that cause the imbalance instead"),
  .check = check_causes,
};

static gboolean
check_causes (const AssayValues *values, GError **error)
{
  if (!assay_values_get (values, &causes)
      || (!assay_values_get (values, &clusters)
          && !assay_values_have (values, &assay_iterations_parameter)))
    return TRUE;
  return assay_fail_usage (
      error, _ ("%s goes without %s and %s. For one cluster’s causes, list its threads with %s"),
      assay_values_name (values, &causes), assay_values_name (values, &clusters),
      assay_values_name (values, &assay_iterations_parameter),
      assay_values_name (values, &assay_threads_parameter));
}

static gboolean
run (AssayResult *result, GError **error)
{
  return !assay_values_get (result->values, &clusters)
         || assay_result_keep_clusters (result, error);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayClusters *found = result->kept;
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);
  g_autoptr (AssayWorkload) workload = found != NULL
                                           ? assay_workload_ref (found->workload)
                                           : assay_workload_new (result->a, metric, error);
  g_autoptr (AssayIterations) iterations = NULL;
  g_autoptr (GError) no_iterations = NULL;

  if (workload == NULL)
    return NULL;
  assay_result_summarise (result, assay_workload_advise (workload));
  if (assay_values_get (result->values, &causes))
    return assay_imbalance_causes (workload,
                                   assay_values_get (result->values, &assay_number_parameter));

  if (found != NULL)
    assay_result_summarise_clusters (result, found);
  /* The rest of the table stands without them. */
  if (assay_values_have (result->values, &assay_iterations_parameter)
      && (iterations = assay_result_find_iterations (result, &no_iterations)) == NULL)
    assay_result_warn (result, no_iterations->message);
  return assay_imbalance_of_subsets (workload, found, iterations);
}

const AssayAnalysis assay_imbalance_analysis = {
  .id = "imbalance",
  .title = N_ ("Balance"),
  .summary = N_ ("Say how evenly the threads share the computation"),
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, ASSAY_CLUSTERING_PARAMETERS,
                        ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .run = run,
  .table.parameters =
      ASSAY_PARAMETERS (&clusters, &assay_iterations_parameter, &causes, &assay_number_parameter),
  .table.make = make_table,
  .chart.summary = N_ ("Draw each thread’s activities"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_LINEUP_PARAMETERS),
  .chart.make = assay_result_draw_balance,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
