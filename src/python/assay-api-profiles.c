/* What scripts can ask of one profile. */

#include "assay-api.h"
#include "assay-balance-chart.h"
#include "assay-bar-chart.h"
#include "assay-group-check.h"
#include "assay-imbalance.h"
#include "assay-per-thread.h"
#include "assay-power.h"
#include "assay-results.h"
#include "assay-thread-chart.h"

static AssayChart *
draw_ranking (AssayTable *table, gconstpointer source, GError **error)
{
  return assay_bar_chart_new (table);
}

AssayTable *
assay_view_rank (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayRanking) ranking = NULL;
  AssayTable *table;
  AssayQuery query;

  if (!assay_options_get_query (options, &query, error)
      || !assay_views_check_group (self, NULL, query.group, error)
      || (ranking = assay_ranking_new (self, &query, error)) == NULL)
    return NULL;
  table = assay_ranking_to_table (ranking);
  assay_result_warn (table, ranking->metric->program->warning);
  if (ranking->metric->program->uses_power_model)
    assay_result_take_summary (table, g_strdup (assay_power_get_disclaimer ()));
  return assay_result_draw (table, draw_ranking, NULL, g_free);
}

static AssayChart *
draw_threads (AssayTable *table, gconstpointer source, GError **error)
{
  AssayView *view = ((const AssayCall *) source)->a;
  const AssayEvent *event =
      assay_profile_event (assay_view_get_profile (view, NULL), assay_view_get_event (view));

  return assay_thread_chart_new (table, assay_ink_for_event (event->name), NULL);
}

static AssayClusters *
find_clusters (AssayView *view, AssayOptions *options, GError **error)
{
  g_autoptr (AssayWorkload) workload = NULL;
  AssayClusterOptions clustering;

  if (!assay_options_get_clustering (options, &clustering, error)
      || (workload = assay_workload_new (view, options->metric, error)) == NULL)
    return NULL;
  return assay_clusters_new (workload, &clustering, NULL, error);
}

static AssayChart *
draw_balance (AssayTable *table, gconstpointer source, GError **error)
{
  const AssayCall *call = source;
  g_autoptr (AssayClusters) clusters = find_clusters (call->a, call->options, error);

  return clusters != NULL ? assay_balance_chart_new (clusters, (AssayLineup){ 0, TRUE }) : NULL;
}

AssayTable *
assay_view_threads (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayView) with_event = NULL;
  AssayQuery query;
  int event;

  if (!assay_options_get_query (options, &query, error))
    return NULL;
  if (options->event == NULL)
    return assay_result_draw_call (assay_list_threads (self, &query, error), draw_balance,
                                   &(AssayCall){ self, NULL, options });
  event = assay_view_find_event (self, options->event, error);
  if (event < 0)
    return NULL;
  with_event = assay_view_with_event (self, event);
  return assay_result_draw_call (assay_event_across_threads (with_event, &query, error),
                                 draw_threads, &(AssayCall){ with_event, NULL, options });
}

static char *
describe_clusters (const AssayClusters *clusters)
{
  g_autoptr (AssayTable) groups = assay_imbalance_of_groups (clusters, ASSAY_MAX_K);
  GString *lines = g_string_new (NULL);

  for (gsize row = 0; row < assay_table_get_n_rows (groups); row++)
    g_string_append_printf (lines, "%s%s", row > 0 ? "\n" : "",
                            assay_table_get_text (groups, row, 0));
  return g_string_free (lines, FALSE);
}

AssayTable *
assay_view_cluster (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayClusters) clusters = find_clusters (self, options, error);
  AssayTable *table = clusters != NULL ? assay_clusters_to_table (clusters) : NULL;

  if (table != NULL)
    assay_result_take_summary (table, describe_clusters (clusters));
  return assay_result_draw_call (table, draw_balance, &(AssayCall){ self, NULL, options });
}

AssayTable *
assay_view_imbalance (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (self, options->metric, error);
  g_autoptr (AssayClusters) clusters = NULL;
  g_autoptr (AssayPhases) phases = NULL;
  g_autoptr (GError) no_phases = NULL;
  AssayTable *table;

  if (workload == NULL
      || (options->clusters && (clusters = find_clusters (self, options, error)) == NULL))
    return NULL;
  if (options->phases != NULL)
    phases = assay_phases_new (self, g_str_equal (options->phases, "auto") ? NULL : options->phases,
                               &no_phases);

  table = assay_imbalance_of_subsets (workload, clusters, phases);
  if (clusters != NULL)
    assay_result_take_summary (table, describe_clusters (clusters));
  /* The rest of the table stands without them. */
  assay_result_warn (table, no_phases != NULL ? no_phases->message : NULL);
  assay_result_warn (table, phases != NULL ? assay_phases_advise (phases) : NULL);
  return assay_result_draw_call (table, draw_balance, &(AssayCall){ self, NULL, options });
}

static AssayChart *
draw_power (AssayTable *table, gconstpointer source, GError **error)
{
  const AssayCall *call = source;
  g_autoptr (AssayTable) by_energy =
      assay_power_of_events (call->a, ASSAY_POWER_JOULES, call->options->n, error);

  return by_energy != NULL ? assay_bar_chart_new (by_energy) : NULL;
}

AssayTable *
assay_view_power (AssayView *self, AssayOptions *options, GError **error)
{
  AssayTable *table;

  if (!assay_options_check_range ("n", options->n, 0, G_MAXINT, error))
    return NULL;
  table = options->whole_run ? assay_power_of_run (self, error)
                             : assay_power_of_events (self, ASSAY_POWER_TIME, options->n, error);
  if (table != NULL)
    assay_result_take_summary (table, g_strdup (assay_power_get_disclaimer ()));
  return assay_result_draw_call (table, draw_power, &(AssayCall){ self, NULL, options });
}
