/* Keeps the AssayClusters. */

#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  assay_result_summarise_clusters (result, result->kept);
  return assay_clusters_to_table (result->kept);
}

const AssayAnalysis assay_clusters_analysis = {
  .id = "clusters",
  .title = N_ ("Clusters"),
  .summary = N_ ("Group the threads that spend their time alike"),
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, ASSAY_CLUSTERING_PARAMETERS,
                        ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .run = assay_result_keep_clusters,
  .table.make = make_table,
  .chart.summary = N_ ("Draw each thread’s activities"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_LINEUP_PARAMETERS),
  .chart.make = assay_result_draw_balance,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
