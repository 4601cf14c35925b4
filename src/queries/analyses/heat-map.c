#include "assay-heat-map.h"
#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  g_autoptr (AssayClusters) clusters = assay_result_find_clusters (result, NULL, error);
  AssayQuery query = assay_values_get_query (result->values);

  if (clusters == NULL)
    return NULL;
  return assay_heat_map_new (clusters, assay_values_get_lineup (result->values), &query, error);
}

const AssayAnalysis assay_heat_map_analysis = {
  .id = "heat-map",
  .title = N_ ("Heat Map"),
  .parameters = ASSAY_PARAMETERS (
      &assay_metric_parameter, &assay_number_parameter, &assay_by_parameter,
      ASSAY_CLUSTERING_PARAMETERS, ASSAY_LINEUP_PARAMETERS, &assay_model_parameter,
      ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .chart.summary = N_ ("Draw the largest events against the threads"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
