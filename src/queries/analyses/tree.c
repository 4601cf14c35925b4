/* Keeps an AssayCallTree. */

#include "assay-call-tables.h"
#include "assay-error.h"
#include "assay-flame-chart.h"
#include "assay-ranking.h"
#include "assay-shared-steps.h"

static const AssayParameter kind = {
  .name = "kind",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Kind"),
  .help = N_ ("The kind of event"),
  .choices = "auto|timers|samples",
  .choice_titles = N_ ("Automatic|Timers|Samples"),
};

static const AssayParameter each_iteration = {
  .name = "each-phase",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Each phase"),
  .help = N_ ("Keep a loop’s iterations apart"),
};

static const AssayParameter depth = {
  .name = "depth",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Depth"),
  .help = N_ ("Go this far below the roots"),
  .placeholder = "N",
  .usual = -1,
};

static const AssayParameter hot_path = {
  .name = "hot-path",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Hot path"),
  .help = N_ ("List only the hot path"),
};

static gboolean
run (AssayResult *result, GError **error)
{
  AssayCallTreeOptions options = {
    .metric = assay_values_get_text (result->values, &assay_metric_parameter),
    .kind = assay_values_get (result->values, &kind),
    .with_each_iteration = assay_values_get (result->values, &each_iteration),
    .with_calls = assay_values_get_text (result->values, &assay_event_parameter) != NULL,
  };

  return assay_result_keep (result, assay_call_tree_new (result->a, result->b, &options, error),
                            assay_call_tree_unref);
}

/* That of the event parameter, or -1 if none is given. */
static gboolean
find_routine (AssayResult *result, int *routine, GError **error)
{
  const AssayCallTree *tree = result->kept;
  const char *name = assay_values_get_text (result->values, &assay_event_parameter);
  g_autofree char *iterations = g_strconcat (name, " *", NULL);
  int event;

  *routine = -1;
  if (name == NULL)
    return TRUE;
  for (*routine = 0; *routine < (int) tree->routines->len; ++*routine)
    if (g_str_equal (assay_call_tree_get_routine (tree, *routine)->name, iterations))
      return TRUE;
  event = assay_result_find_event (result, error);
  *routine = assay_call_tree_find_routine (tree, event);
  if (event >= 0 && *routine < 0)
    assay_fail (error, ASSAY_ERROR_MISSING,
                _ ("“%s” is not in this tree. %s or %s may give one that has it"), name,
                assay_values_name (result->values, &kind),
                assay_values_name (result->values, &each_iteration));
  return *routine >= 0;
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayCallTree *tree = result->kept;
  gboolean is_hot_path = assay_values_get (result->values, &hot_path);
  int routine, last = -1;

  if (!find_routine (result, &routine, error))
    return NULL;
  if (routine >= 0 && !is_hot_path)
    return assay_call_tree_list_neighbours (tree, routine, ASSAY_CALLERS | ASSAY_CALLEES);
  assay_result_warn (result, tree->caveat);
  if (is_hot_path && tree->nodes->len > 0)
    last = (int) assay_call_tree_follow_hot_path (
        tree, MAX (assay_call_tree_find_node (tree, routine), 0));
  return assay_call_tree_to_table (tree, assay_values_get (result->values, &depth), last);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  AssayCallTree *tree = result->kept;
  AssayChart *chart;
  int routine, node;

  if (!find_routine (result, &routine, error))
    return NULL;
  assay_result_warn (result, tree->caveat);
  chart = assay_flame_chart_new (tree);
  assay_flame_chart_search (ASSAY_FLAME_CHART (chart),
                            assay_values_get_text (result->values, &assay_mark_parameter));
  node = assay_call_tree_find_node (tree, routine);
  if (node >= 0)
    assay_chart_set_viewport (chart, assay_flame_chart_get_span (ASSAY_FLAME_CHART (chart), node));
  return chart;
}

const AssayAnalysis assay_tree_analysis = {
  .id = "tree",
  .title = N_ ("Call Tree"),
  .summary = N_ ("List the call tree, or an event’s callers and callees"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .parameters = ASSAY_PARAMETERS (&assay_metric_parameter, &assay_event_parameter, &kind,
                                  &each_iteration, ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS,
                                  ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&depth, &hot_path),
  .table.make = make_table,
  .chart.name = "flame",
  .chart.summary = N_ ("Draw the call tree as a flame graph"),
  .chart.parameters = ASSAY_PARAMETERS (&assay_mark_parameter),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
