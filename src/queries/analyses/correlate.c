/* Keeps the two AssayVariable, x and y. */

#include "assay-correlation.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"
#include "assay-scatter-chart.h"
#include "assay-shared-steps.h"

static const AssayParameter with = {
  .name = "with",
  .type = ASSAY_PARAMETER_EVENT,
  .title = N_ ("Second event"),
  .help = N_ ("The second event"),
  .placeholder = N_ ("NAME"),
  .least = 1,
  .keyword = "with_event",
};

static const AssayParameter with_metric = {
  .name = "with-metric",
  .type = ASSAY_PARAMETER_METRIC,
  .title = N_ ("Second metric"),
  .help = N_ ("The second event’s metric"),
  .placeholder = N_ ("METRIC"),
  .least = 1,
};

static gboolean
run (AssayResult *result, GError **error)
{
  const char *partner = assay_values_get_text (result->values, &with);
  const char *metric = assay_values_get_text (result->values, &with_metric);
  AssayQuery query = assay_values_get_query (result->values);
  int x = assay_result_find_event (result, error);
  int y = x >= 0 && partner != NULL ? assay_view_find_event (result->a, partner, error) : x;
  AssayVariable variables[] = { { x, query.metric, query.by },
                                { y, metric != NULL ? metric : query.metric, query.by } };

  return y >= 0 && assay_result_keep (result, g_memdup2 (variables, sizeof variables), g_free);
}

static AssayTable *
list_partners (AssayResult *result, GError **error)
{
  const AssayVariable *x = result->kept, *y = x + 1;
  AssayTable *table = assay_list_correlations (
      result->a, x, y, assay_values_get (result->values, &assay_number_parameter), error);

  if (table != NULL && assay_table_get_n_rows (table) == 0)
    assay_result_warn (
        result,
        _ ("Nothing correlates: that takes two events that vary over three threads or more"));
  return table;
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayVariable *x = result->kept, *y = x + 1;
  g_autoptr (AssayScatter) scatter = NULL;
  g_autofree char *fit = NULL;

  if (!assay_values_have (result->values, &with))
    return list_partners (result, error);
  scatter = assay_scatter_new (result->a, x, y, error);
  if (scatter == NULL)
    return NULL;
  assay_result_summarise (result, fit = assay_scatter_describe (scatter));
  return assay_scatter_to_table (scatter);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  const AssayVariable *x = result->kept, *y = x + 1;
  g_autoptr (AssayClusters) clusters = NULL;
  AssayScatter *scatter;

  if (!assay_values_have (result->values, &with)
      && !assay_values_have (result->values, &with_metric))
    {
      assay_fail_usage (error, _ ("Name the second event with %s, or a second metric with %s"),
                        assay_values_name (result->values, &with),
                        assay_values_name (result->values, &with_metric));
      return NULL;
    }
  clusters = assay_result_find_clusters (result, NULL, error);
  scatter = clusters != NULL ? assay_scatter_new (result->a, x, y, error) : NULL;
  return scatter != NULL ? assay_scatter_chart_new (scatter, clusters) : NULL;
}

const AssayAnalysis assay_correlate_analysis = {
  .id = "correlate",
  .title = N_ ("Correlation"),
  .summary = N_ ("List the events that move with or against one"),
  .parameters =
      ASSAY_PARAMETERS (&assay_event_parameter, &assay_metric_parameter, &assay_by_parameter, &with,
                        &with_metric, &assay_model_parameter, ASSAY_THREAD_PARAMETERS,
                        ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&assay_number_parameter),
  .table.make = make_table,
  .chart.name = "correlation",
  .chart.summary = N_ ("Draw two events or metrics against each other"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_CLUSTERING_PARAMETERS),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
