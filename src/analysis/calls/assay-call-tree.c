#include "assay-call-tree.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-call-graph.h"
#include "assay-call-inversion.h"
#include "assay-call-reshaping.h"
#include "assay-call-routines.h"
#include "assay-cancelling.h"
#include "assay-error.h"
#include "assay-event-pairs.h"
#include "assay-interval.h"
#include "assay-iteration-names.h"
#include "assay-memory.h"
#include "assay-parallel.h"
#include "assay-runs.h"
#include "assay-sample-search.h"
#include "assay-short-name.h"
#include "assay-text.h"

/* Of a bottom-up tree, below its roots. */
#define MOST_CALLERS 300000

static gboolean
has_paths (AssayView *view, AssayEventKind kind)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);

  if (profile->has_all_paths && kind == ASSAY_EVENT_TIMER)
    return !assay_trial_is_sampled (assay_view_get_trial (view));
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_event_is_path (assay_profile_event (profile, i))
        && assay_profile_event (profile, i)->function->kind == kind)
      return TRUE;
  return FALSE;
}

/* Leaves the kind automatic where both would do. */
static gboolean
narrow_kind (AssayCallTree *tree, AssayKindChoice wanted, GError **error)
{
  gboolean has_timers = TRUE, has_samples = TRUE;

  for (guint side = 0; side < 2 && tree->views[side] != NULL; side++)
    {
      AssayView *view = tree->views[side];
      gboolean of_timers, of_samples;

      if (assay_view_get_profile (view, error) == NULL)
        return FALSE;
      of_timers = has_paths (view, ASSAY_EVENT_TIMER);
      of_samples = has_paths (view, ASSAY_EVENT_SAMPLE);
      has_timers &= wanted != ASSAY_KIND_SAMPLES && of_timers;
      has_samples &= wanted != ASSAY_KIND_TIMERS && of_samples;
      tree->has_both_kinds = (side == 0 || tree->has_both_kinds) && of_timers && of_samples;
      if (!has_timers && !has_samples && wanted == ASSAY_KIND_AUTOMATIC
          && (of_timers || of_samples))
        return assay_fail (error, ASSAY_ERROR_MISSING,
                           _ ("%s has samples and %s has timers, which do not make one tree"),
                           assay_view_get_name (tree->views[of_samples]),
                           assay_view_get_name (tree->views[of_timers]));
      if (!has_timers && !has_samples)
        return assay_fail (
            error, ASSAY_ERROR_MISSING,
            assay_trial_is_sampled (assay_view_get_trial (view))
                ? (of_samples ? _ ("%s has only samples, and no timers")
                              : _ ("%s has no call stacks. Record with “perf record --call-graph "
                                   "dwarf”, or with Assay"))
            : assay_view_get_profile (view, NULL)->is_call_graph
                ? (of_timers ? _ ("%s has exact costs, and no samples")
                             : _ ("%s has no calls. Record with “valgrind --tool=callgrind”"))
            : wanted == ASSAY_KIND_SAMPLES
                ? _ ("%s has no samples with call paths. Record with TAU_SAMPLING=1")
                : _ ("%s has no call paths of timers. Record with TAU_CALLPATH=1, and with a "
                     "TAU_CALLPATH_DEPTH such as 100 so that the paths are whole"),
            assay_view_get_name (view));
    }
  if (!has_timers || !has_samples)
    tree->kind = has_timers ? ASSAY_KIND_TIMERS : ASSAY_KIND_SAMPLES;
  return TRUE;
}

static char *
describe_shape (const AssayCallPaths *paths)
{
  switch (paths->shape)
    {
    case ASSAY_PATHS_CUT:
      return g_strdup_printf (
          _ ("Not the full tree: the call paths were cut to their last %u frames. It stops, with "
             "“…”, at routines that have several callers. Callers and callees are complete. Record "
             "with a higher TAU_CALLPATH_DEPTH to get the rest."),
          paths->longest);
    case ASSAY_PATHS_OF_GRAPH:
      return g_strdup (
          _ ("Not the full tree: the file has only who called whom, so the tree stops, with "
             "“…”, at functions that have several callers. Focus on one to go on below it. "
             "Callgrind records the whole tree with --separate-callers=100."));
    case ASSAY_PATHS_OF_TAU_PHASES:
      return g_strdup (_ ("A tree of phases, not of calls: each routine stands directly below its "
                          "phase, with its exclusive value. Record with TAU_CALLPATH=1, and "
                          "without phases, to get the calls."));
    case ASSAY_PATHS_ROOTLESS:
      return g_strdup (_ ("Not the full tree: each sample stands below the timer in which it was "
                          "taken. Record with TAU_CALLPATH=1 and a high TAU_CALLPATH_DEPTH to get "
                          "the calls above."));
    case ASSAY_PATHS_WHOLE:
    default:
      return NULL;
    }
}

/* A function is one routine in both profiles, and so are all the iterations of a loop. */
typedef struct
{
  AssayCallTree *tree;
  const AssayCallTreeOptions *options;
  /* From what tells a routine apart to its number, and the same for modules. */
  GHashTable *routines, *modules;
  AssayEventPairs pairs;
  /* From two routines to the index of the calls between them. */
  AssayIdMap edges;

  /* The side that is being read, and what the names of its merged iterations start with; or NULL.
   */
  guint side;
  const char *loop;
} Builder;

static void
builder_clear (Builder *builder)
{
  g_hash_table_unref (builder->routines);
  g_hash_table_unref (builder->modules);
  assay_event_pairs_clear (&builder->pairs);
  assay_id_map_clear (&builder->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Builder, builder_clear)

static const AssayProfile *
get_profile (const AssayCallTree *tree, guint side)
{
  return assay_view_get_profile (tree->views[side], NULL);
}

/* TAU's own groups say least, and MPI is known without any. */
static const char *
name_group (AssayView *view, const AssayFunction *function)
{
  guint32 event = function->event;
  const char *found = NULL;

  for (const GSList *link = event != ASSAY_NO_INDEX ? assay_view_get_event_groups (view, event)
                                                    : NULL;
       link != NULL; link = link->next)
    {
      const char *group = assay_view_get_groups (view)->pdata[GPOINTER_TO_UINT (link->data)];

      if (found == NULL || (g_str_has_prefix (found, "TAU_") && !g_str_has_prefix (group, "TAU_")))
        found = group;
    }
  return function->activity == ASSAY_ACTIVITY_MPI
                 && (found == NULL || g_str_has_prefix (found, "TAU_"))
             ? "MPI"
             : found;
}

static int
find_module (Builder *builder, guint side, const AssayFunction *function)
{
  AssayCallTree *tree = builder->tree;
  const char *name = function->module, *slash = name != NULL ? strrchr (name, '/') : NULL;
  gpointer number;

  tree->has_libraries |= name != NULL;
  if (name == NULL)
    name = name_group (tree->views[side], function);
  else if (slash != NULL && slash[1] != '\0')
    name = slash + 1;
  if (name == NULL || *name == '\0')
    return -1;
  if (g_hash_table_lookup_extended (builder->modules, name, NULL, &number))
    return GPOINTER_TO_INT (number);
  g_hash_table_insert (builder->modules, (gpointer) name, GUINT_TO_POINTER (tree->modules->len));
  return (int) g_array_append_vals (tree->modules, &(AssayModule){ name }, 1)->len - 1;
}

/* A kernel and its stub have one name, and so can functions of two modules or files. */
static guint
add_routine (Builder *builder, guint side, AssayRoutine routine)
{
  AssayCallTree *tree = builder->tree;
  const AssayFunction *function = routine.function;
  g_autofree char *key =
      assay_text_squeeze (g_strconcat (routine.name, function->is_on_device ? "\x01" : "\x02",
                                       function->module != NULL ? function->module : "",
                                       function->module != NULL ? function->file : NULL, NULL));
  gpointer number;

  if (g_hash_table_lookup_extended (builder->routines, key, NULL, &number))
    return GPOINTER_TO_UINT (number);
  g_hash_table_insert (builder->routines, g_steal_pointer (&key),
                       GUINT_TO_POINTER (tree->routines->len));
  routine.name = g_string_chunk_insert (tree->pool, routine.name);
  routine.label = g_string_chunk_insert (tree->pool, routine.label);
  routine.module = find_module (builder, side, function);
  routine.is_on_device = function->is_on_device;
  routine.activity = assay_function_get_shown_activity (function);
  return g_array_append_val (tree->routines, routine)->len - 1;
}

static guint
find_routine (const AssayFunction *function, gpointer data)
{
  Builder *builder = data;
  const char *loop = builder->loop;
  guint event = function->event, side = builder->side;
  g_autofree char *name = NULL;
  g_autofree char *label = NULL;

  if (event == ASSAY_NO_INDEX)
    {
      name = assay_text_squeeze (g_strdup (function->name));
      label = assay_name_shorten_with_position (name);
    }
  else if (loop != NULL
           && assay_event_is_iteration (
               assay_profile_event (get_profile (builder->tree, side), event), loop))
    {
      name = g_strconcat (loop, " *", NULL);
      label = g_strdup_printf (_ ("%s (all iterations)"), loop);
    }
  if (name != NULL)
    return add_routine (builder, side, (AssayRoutine){ name, label, function, -1 });

  if (side == 1 && builder->pairs.in_a[event] >= 0)
    {
      event = builder->pairs.in_a[event];
      side = 0;
      function = assay_profile_event (get_profile (builder->tree, 0), event)->function;
    }
  return add_routine (
      builder, side,
      (AssayRoutine){ assay_profile_get_event_name (get_profile (builder->tree, side), event),
                      assay_profile_get_event_label (get_profile (builder->tree, side), event),
                      function, side == 0 ? (int) event : -1 });
}

static AssayCallPaths *
read_side (Builder *builder, guint side, const char *metric_name, GError **error)
{
  AssayCallTree *tree = builder->tree;
  AssayView *view = tree->views[side];
  g_autoptr (AssayMetric) metric = assay_metric_find_additive (view, metric_name, error);
  g_autoptr (AssayRanking) ranking =
      metric != NULL ? assay_ranking_new (
          view, &(AssayQuery){ (char *) metric_name, .kind = tree->kind }, error)
                     : NULL;
  g_autofree char *loop = assay_profile_find_iteration_prefix (get_profile (tree, side));
  AssayCallPaths *paths;

  if (ranking == NULL)
    return NULL;
  if (assay_trial_is_sampled (assay_view_get_trial (view)))
    tree->wholes[side][FALSE] = assay_ranking_sum_exclusive (ranking);
  else if (assay_statistics_have_both_signs (ranking->profile, metric, ranking->figures,
                                             ASSAY_EVENT_TIMER))
    tree->wholes[side][FALSE] = NAN;
  else
    tree->wholes[side][FALSE] = assay_statistics_sum_timers (ranking->profile, ranking->figures);
  tree->wholes[side][TRUE] =
      assay_ranking_get_whole_of_devices (ranking) / ranking->team.n_processes_with_devices;
  if (side == 0)
    {
      tree->kind = ranking->query.kind;
      tree->metric = g_steal_pointer (&metric);
    }
  tree->has_iterations |= loop != NULL;
  builder->side = side;
  builder->loop = builder->options->with_each_iteration ? NULL : loop;
  paths = assay_call_paths_new (
      ranking, tree->routines->len, find_routine, builder, tree->calls, side,
      builder->options->with_calls || ranking->profile->is_call_graph ? &builder->edges : NULL);
  if (paths->shape == ASSAY_PATHS_OF_GRAPH
      && !assay_call_paths_join_graph (paths, tree->tools.focus != NULL))
    paths->shape = ASSAY_PATHS_WHOLE;
  if (tree->caveat == NULL)
    tree->caveat = describe_shape (paths);
  for (guint i = 0; i < tree->routines->len; i++)
    if (assay_call_tree_get_routine (tree, i)->module >= 0)
      g_array_index (tree->modules, AssayModule, assay_call_tree_get_routine (tree, i)->module)
          .exclusive += assay_call_paths_get_flat (paths, i).exclusive;
  return paths;
}

static void
set_fate (const AssayCallTree *tree, GStrv names, AssayFrameFate fate, AssayFrameRule *rules)
{
  for (; names != NULL && *names != NULL; names++)
    {
      g_autoptr (GArray) modules = assay_call_tree_find_modules (tree, *names);

      for (guint i = 0; i < modules->len; i++)
        for (guint routine = 0; routine < tree->routines->len; routine++)
          if (rules[routine].module == (int) g_array_index (modules, guint, i))
            rules[routine].fate = fate;
    }
}

static void
invert (AssayCallTree *tree, AssayCallPaths *sides[2])
{
  g_autofree char *earlier = NULL;

  if (assay_call_paths_invert (sides, tree->routines->len, MOST_CALLERS))
    return;
  earlier = tree->caveat;
  tree->caveat = g_strjoin (
      " ", _ ("Not the full tree: bottom up it is too large, so the smallest rows stop with “…”."),
      earlier, NULL);
}

/* Replaces the paths of each side. */
static void
apply_tools (AssayCallTree *tree, AssayCallPaths *sides[2])
{
  const AssayCallTools *tools = &tree->tools;
  g_autofree AssayFrameRule *rules = g_new0 (AssayFrameRule, tree->routines->len);
  AssayReshaping reshaping = { rules,
                               tree->routines->len,
                               tree->focus,
                               tools->collapses_recursion,
                               tools->is_bottom_up,
                               tree->kind == ASSAY_KIND_SAMPLES };
  AssayCallFigures focused[2] = { { NAN, NAN }, { NAN, NAN } };

  for (guint i = 0; i < tree->routines->len; i++)
    rules[i].module = assay_call_tree_get_routine (tree, i)->module;
  set_fate (tree, tools->folded, ASSAY_FRAME_FOLDED, rules);
  set_fate (tree, tools->hidden, ASSAY_FRAME_HIDDEN, rules);
  for (guint side = 0; side < 2 && sides[side] != NULL; side++)
    {
      g_autoptr (AssayCallPaths) plain = sides[side];

      sides[side] = assay_call_paths_reshape (plain, &reshaping);
      /* Cut paths do not show which calls of a recursion are the outermost. */
      if (plain->shape == ASSAY_PATHS_CUT && tree->focus >= 0)
        focused[side].inclusive = assay_call_paths_get_flat (plain, tree->focus).inclusive;
      if (plain->shape == ASSAY_PATHS_OF_GRAPH && tree->focus >= 0)
        focused[side] = assay_call_paths_get_flat (plain, tree->focus);
    }
  if (tools->is_bottom_up)
    invert (tree, sides);
  for (guint side = 0; side < 2 && sides[side] != NULL; side++)
    if (focused[side].inclusive > 0 && sides[side]->top.first_child != NULL)
      {
        AssayCallFigures *figures = &sides[side]->top.first_child->figures;

        figures->inclusive = focused[side].inclusive;
        /* A graph does not tell it for each call. What is hidden or folded is there already. */
        if (!tools->is_bottom_up && !isnan (focused[side].exclusive))
          figures->exclusive = fmax (figures->exclusive, focused[side].exclusive);
      }
}

/* A node that is yet to be added, with what each side has of it. */
typedef struct
{
  AssayCallNode node;
  const AssayPathNode *sources[2];
} Pending;

static int
compare_routines (const void *a, const void *b)
{
  guint left = ((const Pending *) a)->node.routine, right = ((const Pending *) b)->node.routine;

  return (left > right) - (left < right);
}

/* Smallest first, so that the largest leaves the stack first. */
static int
compare_sizes (gconstpointer a, gconstpointer b, gpointer tree)
{
  const AssayCallNode *left = &((const Pending *) a)->node, *right = &((const Pending *) b)->node;
  double difference =
      assay_call_tree_get_size (tree, left->sides) - assay_call_tree_get_size (tree, right->sides);

  if (difference != 0)
    return difference > 0 ? 1 : -1;
  return strcmp (assay_call_tree_get_routine (tree, right->routine)->name,
                 assay_call_tree_get_routine (tree, left->routine)->name);
}

static void
push_children (AssayCallTree *tree, GArray *stack, const Pending *parent, int index)
{
  guint first = stack->len, n_of_a = 0;

  for (guint side = 0; side < 2; side++)
    {
      for (const AssayPathNode *child =
               parent->sources[side] != NULL ? parent->sources[side]->first_child : NULL;
           child != NULL; child = child->next)
        {
          Pending fresh = { { child->routine, index >= 0 ? parent->node.depth + 1 : 0, index } };
          Pending *pending = n_of_a > 0 ? bsearch (&fresh, &g_array_index (stack, Pending, first),
                                                   n_of_a, sizeof fresh, compare_routines)
                                        : NULL;

          if (pending == NULL)
            pending = &g_array_index (g_array_append_val (stack, fresh), Pending, stack->len - 1);
          __builtin_prefetch (child->first_child);
          pending->sources[side] = child;
          pending->node.sides[side] = child->figures;
          pending->node.is_cut |= child->is_cut;
        }
      if (side == 0 && parent->sources[1] != NULL && (n_of_a = stack->len - first) > 1)
        qsort (&g_array_index (stack, Pending, first), n_of_a, sizeof (Pending), compare_routines);
    }
  if (stack->len > first + 1)
    g_qsort_with_data (&g_array_index (stack, Pending, first), (int) (stack->len - first),
                       sizeof (Pending), compare_sizes, tree);
}

/* The tools keep below a cut node only what is known to be there. But what just one side knows
 * would look like a change. */
static gboolean
has_known_children (const AssayCallTree *tree, const Pending *pending)
{
  const AssayPathNode *const *sources = pending->sources;

  return !pending->node.is_cut
         || (assay_call_tools_are_used (&tree->tools)
             && (sources[0] == NULL || sources[1] == NULL
                 || sources[0]->is_cut == sources[1]->is_cut));
}

static void
label_as_cut (AssayCallTree *tree, guint number)
{
  AssayRoutine *routine = &g_array_index (tree->routines, AssayRoutine, number);
  g_autofree char *label =
      routine->cut_label == NULL ? g_strconcat (routine->label, " …", NULL) : NULL;

  if (label != NULL)
    routine->cut_label = g_string_chunk_insert (tree->pool, label);
}

/* Without recursion: a path can be thousands of frames deep. */
static void
merge_nodes (AssayCallTree *tree, const AssayCallPaths *a, const AssayCallPaths *b)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Pending));
  G_GNUC_UNUSED g_autoptr (AssayPaging) paging = NULL;

  g_array_set_size (g_array_set_size (tree->nodes, a->n_nodes), 0);
  assay_memory_advise (tree->nodes->data, a->n_nodes * sizeof (AssayCallNode));
  /* The nodes of two sides can outgrow the array, which then moves. */
  if (b == NULL)
    paging = assay_paging_start (tree->nodes->data, a->n_nodes * sizeof (AssayCallNode));
  push_children (tree, stack, &(Pending){ .sources = { &a->top, b != NULL ? &b->top : NULL } }, -1);
  while (stack->len > 0 && !assay_is_cancelled_at (tree->nodes->len))
    {
      Pending pending = g_array_index (stack, Pending, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      pending.node.end = tree->nodes->len + 1;
      g_array_append_val (tree->nodes, pending.node);
      if (pending.node.is_cut)
        label_as_cut (tree, pending.node.routine);
      if (has_known_children (tree, &pending))
        push_children (tree, stack, &pending, (int) tree->nodes->len - 1);
    }
  for (guint i = tree->nodes->len; i-- > 0;)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);
      guint *end =
          &g_array_index (tree->nodes, AssayCallNode, node->parent >= 0 ? (guint) node->parent : i)
               .end;

      *end = MAX (*end, node->end);
    }
}

static gboolean
add_nodes (Builder *builder, const char *metric, GError **error)
{
  AssayCallTree *tree = builder->tree;
  AssayCallPaths *sides[2] = { read_side (builder, 0, metric, error) };
  gboolean is_read = sides[0] != NULL;

  if (is_read && tree->views[1] != NULL)
    is_read = (sides[1] = read_side (builder, 1, metric, error)) != NULL;
  assay_id_map_clear (&builder->edges);
  tree->focus =
      tree->tools.focus != NULL ? assay_call_tree_find_named (tree, tree->tools.focus, NULL) : -1;
  if (is_read && (tree->tools.focus == NULL || tree->focus >= 0))
    {
      if (assay_call_tools_are_used (&tree->tools))
        apply_tools (tree, sides);
      merge_nodes (tree, sides[0], sides[1]);
    }
  g_clear_pointer (&sides[0], assay_call_paths_free);
  g_clear_pointer (&sides[1], assay_call_paths_free);
  return is_read;
}

static gboolean
choose_metric (const AssayCallTree *tree, char **name, GError **error)
{
  g_autoptr (AssayRuns) runs = NULL;

  if (*name != NULL || tree->views[1] == NULL)
    return TRUE;
  runs = assay_runs_new (tree->views[0], tree->views[1], error);
  return runs != NULL && assay_runs_choose_metric (runs, name, error);
}

static double
measure_grain (AssayView *view, const char *name)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (view, name, NULL);

  return metric->is_sampled ? assay_view_measure_grain (view, metric, !assay_view_is_summed (view))
                            : NAN;
}

AssayCallTree *
assay_call_tree_new (AssayView *a, AssayView *b, const AssayCallTreeOptions *options,
                     GError **error)
{
  g_autoptr (AssayCallTree) tree = g_atomic_rc_box_new0 (AssayCallTree);
  g_autofree char *metric = g_strdup (options->metric);
  g_auto (Builder) builder = { tree, options,
                               g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                               g_hash_table_new (g_str_hash, g_str_equal) };

  tree->views[0] = assay_view_of_run (a, 0);
  tree->views[1] = b != NULL ? assay_view_of_run (b, 0) : NULL;
  tree->routines = g_array_new (FALSE, FALSE, sizeof (AssayRoutine));
  tree->tools = assay_call_tools_copy (&options->tools);
  tree->modules = g_array_new (FALSE, FALSE, sizeof (AssayModule));
  tree->nodes = g_array_new (FALSE, FALSE, sizeof (AssayCallNode));
  tree->calls = g_array_new (FALSE, FALSE, sizeof (AssayCallEdge));
  tree->pool = g_string_chunk_new (4096);
  if (!narrow_kind (tree, options->kind, error) || !choose_metric (tree, &metric, error))
    return NULL;

  if (b != NULL)
    assay_event_pairs_init (&builder.pairs, get_profile (tree, 0), get_profile (tree, 1));
  if (!add_nodes (&builder, metric, error))
    return NULL;
  for (guint side = 0; side < 2; side++)
    tree->grains[side] = b != NULL ? measure_grain (tree->views[side], metric) : NAN;
  return assay_check_cancelled (error) ? g_steal_pointer (&tree) : NULL;
}

static void
clear_tree (AssayCallTree *tree)
{
  g_clear_object (&tree->views[0]);
  g_clear_object (&tree->views[1]);
  g_clear_pointer (&tree->metric, assay_metric_free);
  g_free (tree->caveat);
  g_array_unref (tree->routines);
  assay_call_tools_clear (&tree->tools);
  g_array_unref (tree->modules);
  g_array_unref (tree->nodes);
  g_array_unref (tree->calls);
  g_string_chunk_free (tree->pool);
}

ASSAY_DEFINE_SHARED (AssayCallTree, assay_call_tree, clear_tree)

gboolean
assay_call_tree_is_within_noise (const AssayCallTree *tree, const AssayCallFigures *sides)
{
  AssayDifference difference = { sides[0].inclusive, sides[1].inclusive };

  assay_difference_add_sampling_error (&difference, tree->grains[0], tree->grains[1]);
  return assay_difference_is_within_noise (&difference);
}

guint
assay_call_tree_follow_hot_path (const AssayCallTree *tree, guint node)
{
  while (TRUE)
    {
      const AssayCallNode *caller = assay_call_tree_get_node (tree, node);
      double most = fabs (caller->sides[1].exclusive - caller->sides[0].exclusive);
      guint hottest = node;

      for (guint i = node + 1; i < caller->end; i = assay_call_tree_get_node (tree, i)->end)
        {
          const AssayCallFigures *sides = assay_call_tree_get_node (tree, i)->sides;

          if (fabs (sides[1].inclusive - sides[0].inclusive) > most)
            {
              most = fabs (sides[1].inclusive - sides[0].inclusive);
              hottest = i;
            }
        }
      if (hottest == node)
        return node;
      node = hottest;
    }
}
