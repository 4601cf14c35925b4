#include "assay-parallel-commands.h"

#include <glib/gi18n-lib.h>

#include "assay-balance-chart.h"
#include "assay-call-tables.h"
#include "assay-correlation.h"
#include "assay-error.h"
#include "assay-flame-chart.h"
#include "assay-heat-map.h"
#include "assay-imbalance.h"
#include "assay-iterations-chart.h"
#include "assay-ranking.h"
#include "assay-scaling-chart.h"
#include "assay-scaling.h"
#include "assay-scatter-chart.h"
#include "assay-terminal.h"
#include "assay-text.h"

static void
add_to_preface (AssayRequest *request, const char *line)
{
  g_autofree char *printable = line != NULL ? assay_text_printable (line) : NULL;
  g_autofree char *before = request->preface;

  request->preface = before != NULL && line != NULL ? g_strjoin ("\n", before, printable, NULL)
                                                    : g_strdup (line != NULL ? printable : before);
}

static AssayWorkload *
measure_workload (const AssayRequest *request, GError **error)
{
  return assay_workload_new (request->views[0], request->query.metric, error);
}

static AssayClusters *
find_clusters (AssayRequest *request, const char *metric, GError **error)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (request->views[0], metric, error);

  return workload != NULL
             ? assay_clusters_new (workload, &request->parallel.clustering, NULL, error)
             : NULL;
}

static void
describe_clusters (AssayRequest *request, const AssayClusters *clusters)
{
  g_autoptr (AssayTable) groups = assay_imbalance_of_groups (clusters, ASSAY_MAX_K);

  for (gsize row = 0; row < assay_table_get_n_rows (groups); row++)
    add_to_preface (request, assay_table_get_text (groups, row, 0));
}

static AssayPhases *
find_phases (AssayRequest *request, GError **error)
{
  const char *prefix = request->parallel.prefix;
  AssayPhases *phases =
      assay_phases_new (request->views[0], g_strcmp0 (prefix, "auto") != 0 ? prefix : NULL, error);

  if (phases != NULL && assay_phases_advise (phases) != NULL)
    assay_terminal_warn (NULL, assay_phases_advise (phases));
  return phases;
}

AssayTable *
assay_make_imbalance (AssayRequest *request, GError **error)
{
  const AssayParallelRequest *parallel = &request->parallel;
  g_autoptr (AssayWorkload) workload = measure_workload (request, error);
  g_autoptr (AssayClusters) clusters = NULL;
  g_autoptr (AssayPhases) phases = NULL;
  g_autoptr (GError) no_phases = NULL;

  if (workload == NULL)
    return NULL;
  add_to_preface (request, assay_workload_advise (workload));
  if (parallel->wants_events && (parallel->wants_clusters || parallel->prefix != NULL))
    {
      assay_fail_usage (error, _ ("--causes goes without --clusters and --phases. For one "
                                  "cluster’s causes, list its threads with --threads"));
      return NULL;
    }
  if (parallel->wants_events)
    return assay_imbalance_causes (workload, request->query.limit);

  if (parallel->wants_clusters)
    {
      clusters = assay_clusters_new (workload, &parallel->clustering, NULL, error);
      if (clusters == NULL)
        return NULL;
      describe_clusters (request, clusters);
    }
  /* The rest of the table stands without them. */
  if (parallel->prefix != NULL && (phases = find_phases (request, &no_phases)) == NULL)
    assay_terminal_warn (NULL, no_phases->message);
  return assay_imbalance_of_subsets (workload, clusters, phases);
}

AssayTable *
assay_make_efficiency (AssayRequest *request, GError **error)
{
  g_autoptr (AssayWorkload) workload = measure_workload (request, error);
  AssayEfficiencies efficiencies;

  if (workload == NULL)
    return NULL;
  add_to_preface (request, assay_workload_advise (workload));
  efficiencies = assay_workload_get_efficiencies (workload, request->parallel.without_setup);
  return assay_efficiencies_to_table (&efficiencies);
}

AssayTable *
assay_make_clusters (AssayRequest *request, GError **error)
{
  g_autoptr (AssayClusters) clusters = find_clusters (request, request->query.metric, error);

  if (clusters == NULL)
    return NULL;
  describe_clusters (request, clusters);
  return assay_clusters_to_table (clusters);
}

static gboolean
find_variables (const AssayRequest *request, AssayVariable *x, AssayVariable *y, GError **error)
{
  const AssayParallelRequest *parallel = &request->parallel;
  int first = -1, second = -1;

  if (request->event == NULL)
    return assay_fail_usage (error, _ ("Name the event with --event"));
  first = second = assay_view_find_event (request->views[0], request->event, error);
  if (first >= 0 && parallel->partner != NULL)
    second = assay_view_find_event (request->views[0], parallel->partner, error);
  *x = (AssayVariable){ first, request->query.metric, request->query.by };
  *y = (AssayVariable){ second,
                        parallel->partner_metric != NULL ? parallel->partner_metric : x->metric,
                        x->by };
  return second >= 0;
}

AssayTable *
assay_make_correlate (AssayRequest *request, GError **error)
{
  g_autoptr (AssayScatter) scatter = NULL;
  g_autofree char *fit = NULL;
  AssayVariable x, y;

  if (!find_variables (request, &x, &y, error))
    return NULL;
  if (request->parallel.partner == NULL)
    {
      AssayTable *table =
          assay_list_correlations (request->views[0], &x, &y, request->query.limit, error);

      if (table != NULL && assay_table_get_n_rows (table) == 0)
        assay_terminal_warn (
            NULL,
            _ ("Nothing correlates: that takes two events that vary over three threads or more"));
      return table;
    }
  scatter = assay_scatter_new (request->views[0], &x, &y, error);
  if (scatter == NULL)
    return NULL;
  add_to_preface (request, fit = assay_scatter_describe (scatter));
  return assay_scatter_to_table (scatter);
}

static AssayCallTree *
build_tree (const AssayRequest *request, GError **error)
{
  return assay_call_tree_new (request->views[0], request->views[1],
                              &(AssayCallTreeOptions){ request->query.metric, request->query.kind,
                                                       request->parallel.with_each_phase },
                              error);
}

static int
find_frame (const AssayRequest *request, const AssayCallTree *tree, GError **error)
{
  g_autofree char *iterations = g_strconcat (request->event, " *", NULL);
  int event, frame;

  for (guint i = 0; i < tree->frames->len; i++)
    if (g_str_equal (assay_call_tree_get_frame (tree, i)->name, iterations))
      return (int) i;
  event = assay_view_find_event (request->views[0], request->event, error);
  frame = assay_call_tree_find_frame (tree, event);

  if (event >= 0 && frame < 0)
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("“%s” is not in this tree. --kind or --each-phase may give one that has it"),
                request->event);
  return frame;
}

AssayTable *
assay_make_tree (AssayRequest *request, GError **error)
{
  g_autoptr (AssayCallTree) tree = build_tree (request, error);
  int frame = tree != NULL && request->event != NULL ? find_frame (request, tree, error) : -1;
  int start;

  if (tree == NULL || (request->event != NULL && frame < 0))
    return NULL;
  if (frame >= 0 && !request->parallel.wants_hot_path)
    return assay_call_tree_list_neighbours (tree, frame, ASSAY_CALLERS | ASSAY_CALLEES);
  if (tree->caveat != NULL)
    assay_terminal_warn (NULL, tree->caveat);
  start = MAX (assay_call_tree_find_node (tree, frame), 0);
  return assay_call_tree_to_table (tree, request->parallel.depth,
                                   request->parallel.wants_hot_path && tree->nodes->len > 0
                                       ? (int) assay_call_tree_follow_hot_path (tree, start)
                                       : -1);
}

static AssayScaling *
study_scaling (const AssayRequest *request, GError **error)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  AssayScaling *scaling;

  for (guint run = 0; run < assay_view_get_n_runs (request->views[0]); run++)
    g_ptr_array_add (views, assay_view_of_run (request->views[0], run));
  scaling = assay_scaling_new (views,
                               &(AssayScalingOptions){ request->query.metric, request->is_weak,
                                                       request->parallel.without_setup },
                               error);
  if (scaling != NULL && scaling->warning != NULL)
    assay_terminal_warn (NULL, scaling->warning);
  return scaling;
}

AssayTable *
assay_make_scaling (AssayRequest *request, GError **error)
{
  g_autoptr (AssayScaling) scaling = study_scaling (request, error);
  g_autofree char *sentence = scaling != NULL ? assay_scaling_describe (scaling) : NULL;

  if (scaling == NULL)
    return NULL;
  add_to_preface (request, sentence);
  return request->parallel.wants_events
             ? assay_scaling_events_to_table (scaling, request->query.limit)
             : assay_scaling_to_table (scaling);
}

static AssayLineup
get_lineup (const AssayRequest *request)
{
  return (AssayLineup){ request->parallel.order, !request->parallel.is_ungrouped };
}

AssayChart *
assay_chart_threads (AssayRequest *request, GError **error)
{
  g_autoptr (AssayClusters) clusters = find_clusters (request, request->query.metric, error);

  return clusters != NULL ? assay_balance_chart_new (clusters, get_lineup (request)) : NULL;
}

AssayChart *
assay_chart_heat_map (AssayRequest *request, GError **error)
{
  g_autoptr (AssayClusters) clusters = find_clusters (request, NULL, error);

  return clusters != NULL
             ? assay_heat_map_new (clusters, get_lineup (request), &request->query, error)
             : NULL;
}

AssayChart *
assay_chart_correlation (AssayRequest *request, GError **error)
{
  g_autoptr (AssayClusters) clusters = NULL;
  AssayScatter *scatter;
  AssayVariable x, y;

  if (request->parallel.partner == NULL && request->parallel.partner_metric == NULL)
    {
      assay_fail_usage (
          error, _ ("Name the second event with --with, or a second metric with --with-metric"));
      return NULL;
    }
  clusters = find_variables (request, &x, &y, error) ? find_clusters (request, NULL, error) : NULL;
  scatter = clusters != NULL ? assay_scatter_new (request->views[0], &x, &y, error) : NULL;
  return scatter != NULL ? assay_scatter_chart_new (scatter, clusters) : NULL;
}

AssayChart *
assay_chart_iterations (AssayRequest *request, GError **error)
{
  g_autoptr (AssayWorkload) workload = measure_workload (request, error);
  g_autoptr (AssayPhases) phases = workload != NULL ? find_phases (request, error) : NULL;
  g_autoptr (AssayTable) table =
      phases != NULL ? assay_imbalance_of_phases (workload, phases) : NULL;

  return table != NULL ? assay_iterations_chart_new (table) : NULL;
}

AssayChart *
assay_chart_flame (AssayRequest *request, GError **error)
{
  g_autoptr (AssayCallTree) tree = build_tree (request, error);
  int frame = tree != NULL && request->event != NULL ? find_frame (request, tree, error) : -1;
  AssayChart *chart;
  int node;

  if (tree == NULL || (request->event != NULL && frame < 0))
    return NULL;
  if (tree->caveat != NULL)
    assay_terminal_warn (NULL, tree->caveat);
  chart = assay_flame_chart_new (tree);
  assay_flame_chart_search (ASSAY_FLAME_CHART (chart), request->query.match);
  node = assay_call_tree_find_node (tree, frame);
  if (node >= 0)
    assay_chart_set_window (chart, assay_flame_chart_get_span (ASSAY_FLAME_CHART (chart), node));
  return chart;
}

AssayChart *
assay_chart_scaling (AssayRequest *request, GError **error)
{
  g_autoptr (AssayScaling) scaling = study_scaling (request, error);

  return scaling != NULL ? assay_scaling_chart_new (scaling, request->parallel.show) : NULL;
}
