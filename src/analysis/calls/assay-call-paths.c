#include "assay-call-paths.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-groups.h"
#include "assay-memory.h"
#include "assay-parallel.h"

/* Flat calls beyond those of the paths, by less than this fraction, are rounding. */
#define CALL_TOLERANCE 1e-4
#define EXACT_CALL_TOLERANCE 1e-11

/* What is known of a routine apart from any one path. */
typedef struct
{
  AssayCallFigures as_callee;
  gboolean is_tau_phase;
} RoutineSums;

typedef struct
{
  AssayCallPaths *paths;
  const AssayRanking *ranking;
  const AssayProfile *profile;
  AssayRoutineFunc find_routine;
  gpointer data;
  /* By function, and by location: its routine plus one, once it has been asked for. The second
   * spares a look at the function, for each stack, that mostly misses the processor's cache. */
  guint *routines, *located;
  /* By routine. */
  RoutineSums *sums;
  /* From a node's number and a routine to the place of its child in @siblings. */
  AssayIdMap children;
  GPtrArray *siblings;
} Builder;

static guint
get_routine (Builder *builder, const AssayFunction *function)
{
  if (builder->routines[function->index] == 0)
    builder->routines[function->index] = builder->find_routine (function, builder->data) + 1;
  return builder->routines[function->index] - 1;
}

static AssayPathNode *
node_at (const AssayCallPaths *paths, guint index)
{
  return &paths->nodes[index];
}

static guint64
identify_child (const AssayCallPaths *paths, const AssayPathNode *parent, guint routine)
{
  return assay_id_pair (parent == &paths->top ? 0 : parent - paths->nodes + 1, routine);
}

/* Most nodes have one child, so the map has only those that have got a later sibling. */
static AssayPathNode *
find_child (Builder *builder, const AssayPathNode *parent, guint routine)
{
  AssayPathNode *latest = parent->first_child;
  guint32 index;

  if (latest == NULL || latest->routine == routine)
    return latest;
  index = assay_id_map_find (&builder->children, identify_child (builder->paths, parent, routine));
  return index != ASSAY_NO_INDEX ? builder->siblings->pdata[index] : NULL;
}

static AssayPathNode *
add_child (Builder *builder, AssayPathNode *parent, guint routine)
{
  AssayCallPaths *paths = builder->paths;
  AssayPathNode *child = find_child (builder, parent, routine), *sibling = parent->first_child;

  if (child != NULL)
    return child;
  if (sibling != NULL)
    {
      assay_id_map_intern (&builder->children, identify_child (paths, parent, sibling->routine));
      g_ptr_array_add (builder->siblings, sibling);
    }
  return assay_call_paths_add_node (paths, parent, routine);
}

static AssayCallFigures
get_figures (const Builder *builder, guint event)
{
  const double *value = builder->ranking->figures[event].value;

  return (AssayCallFigures){ value[ASSAY_MEASURE_INCLUSIVE], value[ASSAY_MEASURE_EXCLUSIVE],
                             value[ASSAY_MEASURE_CALLS] };
}

static gboolean
is_in_tree (const Builder *builder, guint event)
{
  AssayCallFigures figures = get_figures (builder, event);

  return (figures.calls != 0 || figures.inclusive != 0)
         && assay_ranking_admits (builder->ranking, event);
}

static AssayPathNode *
add_frame (Builder *builder, AssayPathNode *parent, guint32 stack)
{
  guint *located = &builder->located[assay_profile_stack (builder->profile, stack)->location];

  if (*located == 0)
    {
      const AssayFunction *function = assay_profile_frame (builder->profile, stack)->function;

      /* A context only repeats the name of the timer above it. */
      if (function->kind == ASSAY_EVENT_SAMPLE_ROLLUP
          && g_str_has_prefix (function->name, "[CONTEXT]"))
        return parent->depth > 0 ? parent
                                 : add_child (builder, parent, get_routine (builder, function));
      *located = get_routine (builder, function) + 1;
    }
  return add_child (builder, parent, *located - 1);
}

/* The node of each stack that is the path of an event in the tree, or the start of one. */
static AssayPathNode **
add_stacks (Builder *builder, const guint8 *is_event_used)
{
  const AssayProfile *profile = builder->profile;
  g_autofree guint8 *is_used = g_new0 (guint8, profile->stacks->len);
  AssayPathNode **nodes = g_new (AssayPathNode *, profile->stacks->len);

  for (guint event = 0; event < profile->events->len; event++)
    is_used[assay_profile_event (profile, event)->stack] |= is_event_used[event];
  for (guint32 i = profile->stacks->len - 1; i > 0; i--)
    is_used[assay_profile_stack (profile, i)->parent] |= is_used[i];

  nodes[0] = &builder->paths->top;
  for (guint32 i = 1; i < profile->stacks->len && !assay_is_cancelled_at (i); i++)
    if (is_used[i])
      nodes[i] = add_frame (builder, nodes[assay_profile_stack (profile, i)->parent], i);
  return nodes;
}

static void
add_flat_event (Builder *builder, const AssayEvent *event, AssayCallFigures figures)
{
  guint routine = get_routine (builder, event->function);

  /* An outermost call that calls nothing is in no path. Those that are no roots are dropped. */
  if ((builder->profile->has_all_paths || builder->profile->is_call_graph)
      && event->function->kind == ASSAY_EVENT_TIMER)
    add_child (builder, &builder->paths->top, routine);
  assay_call_figures_add (&builder->paths->flat[routine], figures);
  builder->sums[routine].is_tau_phase |=
      assay_event_is_in_group (builder->profile, event, "TAU_PHASE");
}

static void
add_events (Builder *builder)
{
  g_autofree guint8 *is_used = g_new0 (guint8, builder->profile->events->len);
  g_autofree AssayPathNode **nodes = NULL;

  for (guint i = 0; i < builder->profile->events->len && !assay_is_cancelled_at (i); i++)
    is_used[i] = is_in_tree (builder, i);
  nodes = add_stacks (builder, is_used);
  for (guint i = 0; i < builder->profile->events->len && !assay_is_cancelled_at (i); i++)
    {
      const AssayEvent *event = assay_profile_event (builder->profile, i);
      AssayCallFigures figures = get_figures (builder, i);
      AssayPathNode *leaf;

      if (!is_used[i])
        continue;
      if (!assay_event_is_path (event))
        {
          add_flat_event (builder, event, figures);
          continue;
        }
      leaf = nodes[event->stack];
      builder->paths->longest = MAX (builder->paths->longest, leaf->depth);
      assay_call_figures_add (&leaf->figures, figures);
      assay_call_figures_add (&builder->sums[leaf->routine].as_callee, figures);
      leaf->is_measured = TRUE;
    }
}

/* A stack of one frame is no path, so its samples are those of a function that no path has. */
static void
add_samples_of_roots (Builder *builder)
{
  for (guint routine = 0; routine < builder->paths->n_routines; routine++)
    {
      const AssayCallFigures *flat = &builder->paths->flat[routine];
      const AssayCallFigures *in_paths = &builder->sums[routine].as_callee;
      AssayCallFigures own = { 0, flat->exclusive - in_paths->exclusive,
                               flat->calls - in_paths->calls };

      if (own.calls > EXACT_CALL_TOLERANCE * flat->calls
          || fabs (own.exclusive) > EXACT_CALL_TOLERANCE * fabs (flat->exclusive))
        add_child (builder, &builder->paths->top, routine)->figures = own;
    }
}

/* The frames above a sample hold just the sum of their samples, so that no timer's time is mixed
 * with them. */
static void
sum_samples (AssayCallPaths *paths)
{
  /* Wider than the figures, so that the shape of the tree leaves no rounding in them. */
  g_autofree struct
  {
    long double value, count;
  } *sums = g_malloc0_n (paths->n_nodes, sizeof *sums);

  for (guint i = paths->n_nodes; i-- > 0;)
    {
      AssayPathNode *node = node_at (paths, i);

      node->is_measured = TRUE;
      node->figures.inclusive = (double) (sums[i].value += node->figures.exclusive);
      node->figures.calls = (double) (sums[i].count += node->figures.calls);
      if (node->depth > 1)
        {
          sums[node->parent - paths->nodes].value += sums[i].value;
          sums[node->parent - paths->nodes].count += sums[i].count;
        }
    }
}

static guint
find_edge (GArray *calls, AssayIdMap *edges, const AssayPathNode *node)
{
  guint edge = assay_id_map_intern (edges, assay_id_pair (node->parent->routine, node->routine));

  if (edge == calls->len)
    g_array_append_vals (calls, &(AssayCallEdge){ node->parent->routine, node->routine }, 1);
  return edge;
}

/* From the paths as they are in the file, so that these are whole even where the tree is cut. In a
 * recursion, the inclusive value of the outermost such call holds those of the others. */
static void
gather_calls (const AssayCallPaths *paths, GArray *calls, guint side, AssayIdMap *edges)
{
  g_autofree guint *n_open = g_new0 (guint, (gsize) calls->len + paths->n_nodes);
  /* By depth: the edge that leads to the node of that depth on the way here. */
  g_autofree guint *way = g_new (guint, paths->longest + 2);
  const AssayPathNode *node = paths->top.first_child;

  while (node != NULL && !assay_is_cancelled ())
    {
      AssayCallFigures figures = node->figures;

      if (node->depth > 1)
        {
          guint edge = way[node->depth] =
              node->is_measured ? find_edge (calls, edges, node) : G_MAXUINT;

          if (edge != G_MAXUINT && n_open[edge]++ > 0)
            figures.inclusive = 0;
          if (edge != G_MAXUINT)
            assay_call_figures_add (&g_array_index (calls, AssayCallEdge, edge).sides[side],
                                    figures);
        }
      if (node->first_child != NULL)
        {
          node = node->first_child;
          continue;
        }
      for (; node->depth > 0; node = node->parent)
        {
          if (node->depth > 1 && way[node->depth] != G_MAXUINT)
            n_open[way[node->depth]]--;
          if (node->next != NULL)
            break;
        }
      node = node->next;
    }
}

/* A path starts at a true root where that has calls which no path accounts for. */
static void
measure_roots (Builder *builder)
{
  for (AssayPathNode *root = builder->paths->top.first_child; root != NULL; root = root->next)
    {
      const RoutineSums *sums = &builder->sums[root->routine];
      const AssayCallFigures *flat = &builder->paths->flat[root->routine];
      double own_calls = flat->calls - sums->as_callee.calls;
      /* Score-P gives a worker thread the frames above its parallel region, with no calls. */
      gboolean is_callee = sums->as_callee.calls != 0
                           || (builder->profile->has_all_paths && sums->as_callee.inclusive != 0);

      root->is_measured =
          !is_callee
          || own_calls > (builder->profile->has_all_paths ? EXACT_CALL_TOLERANCE : CALL_TOLERANCE)
                             * flat->calls;
      if (root->is_measured)
        root->figures =
            (AssayCallFigures){ is_callee ? 0 : flat->inclusive,
                                MAX (0, flat->exclusive - sums->as_callee.exclusive), own_calls };
    }
}

static gboolean
starts_at_tau_phases (Builder *builder)
{
  for (AssayPathNode *root = builder->paths->top.first_child; root != NULL; root = root->next)
    if (!builder->sums[root->routine].is_tau_phase)
      return FALSE;
  return builder->paths->longest == 2;
}

/* An event in a TAU phase is listed beside its callees, so only its own time is not counted twice.
 */
static void
flatten_tau_phases (Builder *builder)
{
  for (guint i = 0; i < builder->paths->n_nodes; i++)
    {
      AssayPathNode *node = node_at (builder->paths, i);

      if (!builder->sums[node->routine].is_tau_phase)
        node->figures.inclusive = node->figures.exclusive;
    }
}

static gboolean
has_callees (const AssayPathNode *node)
{
  return node->figures.inclusive - node->figures.exclusive > 1e-9 * node->figures.inclusive;
}

/* Finds, for each path of the greatest length, the start of the paths that continue it. */
static void
find_tails (Builder *builder)
{
  AssayCallPaths *paths = builder->paths;

  for (guint i = 0; i < paths->n_nodes && !assay_is_cancelled_at (i); i++)
    {
      AssayPathNode *node = node_at (paths, i);

      if (node->depth == 1)
        node->tail = &paths->top;
      else if (node->parent->tail != NULL)
        node->tail = find_child (builder, node->parent->tail, node->routine);

      if (node->depth == paths->longest && node->tail != NULL && node->tail->first_child != NULL)
        {
          node->tail->n_arrivals += has_callees (node);
          node->tail->is_fragment = !node->tail->is_measured;
        }
    }
}

/* At a depth of 2, TAU writes a => b => c as a => b and b => c. The second can be hung below the
 * first only if a is the one caller of b. Returns whether any path had been cut. */
static gboolean
join_cut_paths (Builder *builder)
{
  AssayCallPaths *paths = builder->paths;
  gboolean was_cut = FALSE;

  find_tails (builder);
  for (guint i = 0; i < paths->n_nodes; i++)
    {
      AssayPathNode *node = node_at (paths, i), *tail = node->tail;

      if (node->depth < paths->longest || tail == NULL || tail->n_arrivals == 0
          || !has_callees (node))
        continue;
      was_cut = TRUE;
      if (tail->n_arrivals == 1 && tail->is_fragment)
        node->first_child = tail->first_child;
      else
        node->is_cut = tail->is_cut = TRUE;
    }
  return was_cut;
}

/* Drops the fragments, and gives a node that has no path of its own the sum of its children. */
static void
settle_node (AssayPathNode *node)
{
  double inclusive = node->figures.exclusive;

  for (AssayPathNode **link = &node->first_child; *link != NULL;)
    if ((*link)->is_fragment)
      {
        *link = (*link)->next;
      }
    else
      {
        inclusive += (*link)->figures.inclusive;
        link = &(*link)->next;
      }
  if (node->figures.inclusive == 0)
    node->figures.inclusive = inclusive;
  node->is_fragment |= !node->is_measured && node->first_child == NULL;
}

static void
complete_timers (Builder *builder)
{
  AssayCallPaths *paths = builder->paths;

  if (builder->profile->is_call_graph)
    {
      find_tails (builder);
      paths->shape = ASSAY_PATHS_OF_GRAPH;
      return;
    }
  measure_roots (builder);
  if (starts_at_tau_phases (builder))
    {
      paths->shape = ASSAY_PATHS_OF_TAU_PHASES;
      flatten_tau_phases (builder);
    }
  if (!builder->profile->is_from_stacks && join_cut_paths (builder)
      && paths->shape == ASSAY_PATHS_WHOLE)
    paths->shape = ASSAY_PATHS_CUT;
  for (guint i = paths->n_nodes; i-- > 0;)
    settle_node (node_at (paths, i));
  settle_node (&paths->top);
}

AssayCallPaths *
assay_call_paths_new_empty (gsize room)
{
  AssayCallPaths *paths = g_new0 (AssayCallPaths, 1);

  paths->nodes = g_new (AssayPathNode, room);
  assay_memory_advise (paths->nodes, room * sizeof (AssayPathNode));
  return paths;
}

AssayCallPaths *
assay_call_paths_new (const AssayRanking *ranking, guint n_routines, AssayRoutineFunc find_routine,
                      gpointer data, GArray *calls, guint side, AssayIdMap *edges)
{
  const AssayProfile *profile = ranking->profile;
  AssayCallPaths *paths =
      assay_call_paths_new_empty ((gsize) profile->stacks->len + profile->functions->len);
  G_GNUC_UNUSED g_autoptr (AssayPaging) paging =
      assay_paging_start (paths->nodes, profile->stacks->len * sizeof (AssayPathNode));
  g_autofree RoutineSums *sums = g_new0 (RoutineSums, (gsize) n_routines + profile->functions->len);
  g_autofree guint *routines = g_new0 (guint, profile->functions->len);
  g_autofree guint *located = g_new0 (guint, profile->locations->len);
  g_autoptr (GPtrArray) siblings = g_ptr_array_new ();
  Builder builder = { paths,    ranking, profile, find_routine,        data,
                      routines, located, sums,    .siblings = siblings };
  gboolean is_of_timers = ranking->query.kind == ASSAY_KIND_TIMERS;

  paths->n_routines = n_routines + profile->functions->len;
  paths->flat = g_new0 (AssayCallFigures, paths->n_routines);
  add_events (&builder);
  if (!is_of_timers && profile->has_all_paths)
    add_samples_of_roots (&builder);
  if (!is_of_timers)
    sum_samples (paths);
  if (edges != NULL)
    gather_calls (paths, calls, side, edges);
  if (is_of_timers)
    complete_timers (&builder);
  else if (!profile->has_all_paths && paths->top.first_child != NULL
           && paths->top.first_child->next != NULL)
    paths->shape = ASSAY_PATHS_ROOTLESS;
  assay_id_map_clear (&builder.children);
  return paths;
}

void
assay_call_paths_free (AssayCallPaths *paths)
{
  g_free (paths->nodes);
  g_free (paths->flat);
  g_free (paths);
}
