/* Keeps an AssayCallTree. */

#include "assay-call-routines.h"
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

static const AssayParameter bottom_up = {
  .name = "bottom-up",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Bottom up"),
  .help = N_ ("Start from the functions that run, and go on to their callers"),
};

static const AssayParameter focus = {
  .name = "focus",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Focus"),
  .help = N_ ("Make this function the only root, with all its calls together"),
  .placeholder = N_ ("NAME"),
  .least = 1,
};

static const AssayParameter collapse_recursion = {
  .name = "collapse-recursion",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Collapse recursion"),
  .help = N_ ("Merge recursive calls into the outermost one"),
};

static const AssayParameter hide = {
  .name = "hide",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Hide"),
  .help = N_ ("Leave out this module’s frames, and count them as their callers"),
  .placeholder = N_ ("MODULE"),
  .least = 1,
  .is_list = TRUE,
};

static const AssayParameter fold = {
  .name = "fold",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Fold"),
  .help = N_ ("Keep only the frames at which calls enter this module"),
  .placeholder = N_ ("MODULE"),
  .least = 1,
  .is_list = TRUE,
};

static const AssayParameter match = {
  .name = "match",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Search"),
  .help = N_ ("Find the events whose names contain this, and give their share"),
  .placeholder = N_ ("TEXT"),
  .least = 1,
};

static const AssayParameter colour = {
  .name = "colour",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Colour"),
  .help = N_ ("What the colours go by"),
  .choices = "auto|module",
  .choice_titles = N_ ("Automatic|Module"),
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
    .tools = { assay_values_get (result->values, &bottom_up),
               assay_values_get (result->values, &collapse_recursion),
               (char *) assay_values_get_text (result->values, &focus),
               (GStrv) assay_values_get_texts (result->values, &hide),
               (GStrv) assay_values_get_texts (result->values, &fold) },
  };

  return assay_result_keep (result, assay_call_tree_new (result->a, result->b, &options, error),
                            assay_call_tree_unref)
         && assay_call_tree_check_tools (result->kept, error);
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

/* The largest one of the event parameter, which can be a call path; or -1 if none is given. */
static gboolean
find_node (AssayResult *result, int *node, GError **error)
{
  const char *name = assay_values_get_text (result->values, &assay_event_parameter);
  g_auto (GStrv) frames = g_strsplit (name != NULL ? name : "", ASSAY_ARROW, -1);
  const AssayCallTree *tree = result->kept;
  int routine;

  if (g_strv_length (frames) > 1)
    return (*node = assay_call_tree_find_path (tree, frames, error)) >= 0;
  if (!find_routine (result, &routine, error))
    return FALSE;
  *node = assay_call_tree_find_node (tree, routine);
  return routine < 0 || *node >= 0 || !assay_call_tools_are_used (&tree->tools)
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("“%s” is not in this tree"), name);
}

static AssayTable *
list_neighbours (AssayResult *result, GError **error)
{
  const AssayCallTree *tree = result->kept;
  int routine;

  if (!find_routine (result, &routine, error))
    return NULL;
  if (assay_call_tools_are_used (&tree->tools))
    assay_result_warn (result,
                       _ ("Callers and callees are those of the whole tree, as it was recorded"));
  return assay_call_tree_list_neighbours (tree, routine, ASSAY_CALLERS | ASSAY_CALLEES);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  const AssayCallTree *tree = result->kept;
  gboolean is_hot_path = assay_values_get (result->values, &hot_path);
  g_autoptr (AssayCallSearch) search = NULL;
  int node, last = -1;

  if (!is_hot_path && assay_values_get_text (result->values, &assay_event_parameter) != NULL)
    return list_neighbours (result, error);
  if (!find_node (result, &node, error))
    return NULL;
  assay_result_warn (result, tree->caveat);
  if (is_hot_path && tree->nodes->len > 0)
    last = (int) assay_call_tree_follow_hot_path (tree, MAX (node, 0));
  search = assay_call_search_new (tree, assay_values_get_text (result->values, &match));
  assay_result_summarise (result, search != NULL ? search->summary : NULL);
  return assay_call_tree_list_matches (tree, search, assay_values_get (result->values, &depth),
                                       last);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  AssayCallTree *tree = result->kept;
  AssayFlameChart *flame;
  int node;

  if (!find_node (result, &node, error))
    return NULL;
  assay_result_warn (result, tree->caveat);
  flame = ASSAY_FLAME_CHART (assay_flame_chart_new (tree));
  assay_flame_chart_search (flame, assay_values_get_text (result->values, &match));
  assay_flame_chart_colour_by_module (flame, assay_values_get (result->values, &colour));
  if (node >= 0)
    assay_chart_set_viewport (ASSAY_CHART (flame), assay_flame_chart_get_span (flame, node));
  return ASSAY_CHART (flame);
}

const AssayAnalysis assay_tree_analysis = {
  .id = "tree",
  .title = N_ ("Call Tree"),
  .summary = N_ ("List the call tree, or an event’s callers and callees"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .parameters = ASSAY_PARAMETERS (&assay_metric_parameter, &assay_event_parameter, &kind,
                                  &each_iteration, &bottom_up, &focus, &collapse_recursion, &hide,
                                  &fold, &match, ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS,
                                  ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&depth, &hot_path),
  .table.make = make_table,
  .chart.name = "flame",
  .chart.summary = N_ ("Draw the call tree as a flame graph"),
  .chart.parameters = ASSAY_PARAMETERS (&colour),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
