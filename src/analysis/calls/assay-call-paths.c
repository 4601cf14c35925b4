#include "assay-call-paths.h"

#include "assay-cancelling.h"
#include "assay-groups.h"
#include "assay-memory.h"

/* Flat calls beyond those of the paths, by less than this fraction, are rounding. */
#define CALL_TOLERANCE 1e-4
#define EXACT_CALL_TOLERANCE 1e-11

/* What is known of a routine apart from any one path. */
typedef struct
{
  AssayCallFigures flat, as_callee;
  gboolean is_tau_phase;
} RoutineSums;

typedef struct
{
  AssayCallPaths *paths;
  const AssayRanking *ranking;
  const AssayProfile *profile;
  AssayRoutineFunc find_routine;
  gpointer data;
  /* By function: its routine plus one, once it has been asked for. */
  guint *routines;
  /* By routine. */
  RoutineSums *sums;
  /* From a node's number and a routine to the place of its child in @siblings. */
  AssayIdMap children;
  GPtrArray *siblings;
} Builder;

static void
add_figures (AssayCallFigures *sum, AssayCallFigures figures)
{
  sum->inclusive += figures.inclusive;
  sum->exclusive += figures.exclusive;
  sum->calls += figures.calls;
}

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
  child = parent->first_child = node_at (paths, paths->n_nodes++);
  *child = (AssayPathNode){ parent, routine, parent->depth + 1, .next = sibling };
  return child;
}

/* FALSE for an event that has no part in the tree. */
static gboolean
measure_event (const Builder *builder, guint event, AssayCallFigures *figures)
{
  const AssayEventFigures *measured = &builder->ranking->figures[event];

  *figures = (AssayCallFigures){ measured->value[ASSAY_MEASURE_INCLUSIVE],
                                 measured->value[ASSAY_MEASURE_EXCLUSIVE],
                                 measured->value[ASSAY_MEASURE_CALLS] };
  return (figures->calls != 0 || figures->inclusive != 0)
         && assay_ranking_admits (builder->ranking, event);
}

/* The node of each stack that is the path of an event in the tree, or the start of one. */
static AssayPathNode **
add_stacks (Builder *builder)
{
  const AssayProfile *profile = builder->profile;
  g_autofree guint8 *is_used = g_new0 (guint8, profile->stacks->len);
  AssayPathNode **nodes = g_new (AssayPathNode *, profile->stacks->len);
  AssayCallFigures figures;

  for (guint event = 0; event < profile->events->len && !assay_is_cancelled (); event++)
    is_used[assay_profile_event (profile, event)->stack] |=
        measure_event (builder, event, &figures);
  for (guint32 i = profile->stacks->len - 1; i > 0; i--)
    is_used[assay_profile_stack (profile, i)->parent] |= is_used[i];

  nodes[0] = &builder->paths->top;
  for (guint32 i = 1; i < profile->stacks->len && !assay_is_cancelled (); i++)
    {
      const AssayStack *stack = assay_profile_stack (profile, i);
      const AssayFunction *function = assay_profile_frame (profile, i)->function;

      if (!is_used[i])
        continue;
      /* A context only repeats the name of the timer above it. */
      if (stack->depth > 1 && function->kind == ASSAY_EVENT_SAMPLE_ROLLUP
          && g_str_has_prefix (function->name, "[CONTEXT]"))
        nodes[i] = nodes[stack->parent];
      else
        nodes[i] = add_child (builder, nodes[stack->parent], get_routine (builder, function));
    }
  return nodes;
}

static void
add_flat_event (Builder *builder, const AssayEvent *event, AssayCallFigures figures)
{
  guint routine = get_routine (builder, event->function);

  /* An outermost call that calls nothing is in no path. Those that are no roots are dropped. */
  if (builder->profile->has_all_paths && event->function->kind == ASSAY_EVENT_TIMER)
    add_child (builder, &builder->paths->top, routine);
  add_figures (&builder->sums[routine].flat, figures);
  builder->sums[routine].is_tau_phase |=
      assay_event_is_in_group (builder->profile, event, "TAU_PHASE");
}

static void
add_events (Builder *builder)
{
  g_autofree AssayPathNode **nodes = add_stacks (builder);

  for (guint i = 0; i < builder->profile->events->len && !assay_is_cancelled (); i++)
    {
      const AssayEvent *event = assay_profile_event (builder->profile, i);
      AssayCallFigures figures;
      AssayPathNode *leaf;

      if (!measure_event (builder, i, &figures))
        continue;
      if (!assay_event_is_path (event))
        {
          add_flat_event (builder, event, figures);
          continue;
        }
      leaf = nodes[event->stack];
      builder->paths->longest = MAX (builder->paths->longest, leaf->depth);
      add_figures (&leaf->figures, figures);
      add_figures (&builder->sums[leaf->routine].as_callee, figures);
      leaf->is_measured = TRUE;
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
            add_figures (&g_array_index (calls, AssayCallEdge, edge).sides[side], figures);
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
      double own_calls = sums->flat.calls - sums->as_callee.calls;
      /* Score-P gives a worker thread the frames above its parallel region, with no calls. */
      gboolean is_callee = sums->as_callee.calls != 0
                           || (builder->profile->has_all_paths && sums->as_callee.inclusive != 0);

      root->is_measured =
          !is_callee
          || own_calls > (builder->profile->has_all_paths ? EXACT_CALL_TOLERANCE : CALL_TOLERANCE)
                             * sums->flat.calls;
      if (root->is_measured)
        root->figures =
            (AssayCallFigures){ is_callee ? 0 : sums->flat.inclusive,
                                MAX (0, sums->flat.exclusive - sums->as_callee.exclusive),
                                own_calls };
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

  for (guint i = 0; i < paths->n_nodes && !assay_is_cancelled (); i++)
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
assay_call_paths_new (const AssayRanking *ranking, guint n_routines, AssayRoutineFunc find_routine,
                      gpointer data, GArray *calls, guint side, AssayIdMap *edges)
{
  AssayCallPaths *paths = g_new0 (AssayCallPaths, 1);
  const AssayProfile *profile = ranking->profile;
  g_autofree RoutineSums *sums = g_new0 (RoutineSums, (gsize) n_routines + profile->functions->len);
  g_autofree guint *routines = g_new0 (guint, profile->functions->len);
  g_autoptr (GPtrArray) siblings = g_ptr_array_new ();
  Builder builder = { paths, ranking,  profile, find_routine,
                      data,  routines, sums,    .siblings = siblings };
  gboolean is_of_timers = ranking->query.kind == ASSAY_KIND_TIMERS;

  paths->nodes = g_new (AssayPathNode, (gsize) profile->stacks->len + profile->functions->len);
  assay_memory_advise (paths->nodes, profile->stacks->len * sizeof (AssayPathNode));
  add_events (&builder);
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
  g_free (paths);
}
