/* From the graph to a profile: a flat event for each function, and a call path for each edge. A
 * value that the graph does not tell is NaN. */

#include <glib/gi18n-lib.h>

#include "assay-callgrind-functions.h"
#include "assay-counter.h"
#include "assay-cycles.h"
#include "assay-sorting.h"

#define ROUNDING 1e-9

/* What the edges tell of a node. The costs are of the first event. */
typedef struct
{
  guint n_callers;
  gboolean has_callees, is_root;
  double with_calls, from_callers;
} Node;

/* A strongly connected component of nodes, which is mostly one alone. */
typedef struct
{
  gboolean is_cycle, is_called;
  /* Whether it is a recursion without levels, so that the costs of its calls hold each other. */
  gboolean is_nested;
  guint32 largest;
  double cost;
} Component;

typedef struct
{
  const AssayCallgrindGraph *graph;
  AssaySampledStacks *stacks;
  AssayProfile *profile;
  const AssayCallgrindRoutine *routines;
  gboolean has_levels;

  /* Of the thread in hand, by node. */
  const AssayCallgrindThread *thread;
  Node *nodes;
  Component *components;
  guint32 *component_of;
} Maker;

static const AssayCallgrindRoutine *
get_routine (const Maker *self, guint32 node)
{
  return &self->routines[assay_callgrind_node (self->thread, node)->context];
}

static Component *
get_component (const Maker *self, guint32 node)
{
  return &self->components[self->component_of[node]];
}

static gboolean
is_defined (const Maker *self, guint32 node)
{
  return ((AssayCallgrindContext *) assay_catalogue_at (
              &self->graph->contexts, assay_callgrind_node (self->thread, node)->context))
      ->is_defined;
}

static gboolean
is_within_component (const Maker *self, const AssayCallgrindEdge *edge)
{
  return self->component_of[edge->caller] == self->component_of[edge->callee];
}

/* The outermost calls of a function never lie within each other. */
static gboolean
is_nested (const Maker *self, const AssayCallgrindEdge *edge)
{
  return is_within_component (self, edge)
         && (get_component (self, edge->caller)->is_nested
             || (get_routine (self, edge->caller)->is_inner
                 && get_routine (self, edge->callee)->is_inner));
}

static double
get_factor (const Maker *self, guint event)
{
  return g_array_index (self->graph->events, AssayCallgrindEvent, event).factor;
}

/* Of the nodes, or of the @vertices that are given for them. */
static guint32 *
find_cycles (const AssayCallgrindThread *thread, const guint32 *vertices)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (AssayLink));

  for (gsize i = 0; i < thread->edges.length; i++)
    {
      AssayLink link = { assay_callgrind_edge (thread, i)->caller,
                         assay_callgrind_edge (thread, i)->callee };

      if (vertices != NULL)
        link = (AssayLink){ vertices[link.from], vertices[link.to] };
      g_array_append_val (links, link);
    }
  return assay_find_cycles (thread->nodes.length, links);
}

static void
study_edges (Maker *self)
{
  for (gsize i = 0; i < self->thread->edges.length; i++)
    {
      const AssayCallgrindEdge *edge = assay_callgrind_edge (self->thread, i);

      self->nodes[edge->caller].has_callees = TRUE;
      self->nodes[edge->caller].with_calls += edge->costs[0];
      self->nodes[edge->callee].from_callers += edge->costs[0];
      self->nodes[edge->callee].n_callers++;
      if (is_within_component (self, edge))
        {
          get_component (self, edge->caller)->is_cycle = TRUE;
          continue;
        }
      get_component (self, edge->caller)->cost += edge->costs[0];
      get_component (self, edge->callee)->is_called = TRUE;
    }
}

/* A cycle need not be a recursion: a may call b at one time, and b call a at another. Callgrind
 * marks real ones with levels unless told not to, and they then cost more than their cycle. */
static void
study_nodes (Maker *self)
{
  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    {
      self->nodes[i].with_calls += assay_callgrind_node (self->thread, i)->costs[0];
      get_component (self, i)->cost += assay_callgrind_node (self->thread, i)->costs[0];
      get_component (self, i)->largest = i;
    }
  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    {
      Component *component = get_component (self, i);

      if (self->nodes[i].with_calls > self->nodes[component->largest].with_calls)
        component->largest = i;
      component->is_nested |= component->is_cycle && !self->has_levels
                              && (self->graph->is_of_other_tool
                                  || self->nodes[i].with_calls > component->cost * (1 + ROUNDING));
    }
  /* Where threads are not separated, clone() is called and is also the start of each new thread.
   * Only Callgrind's own sums are exact enough to show that. */
  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    {
      const Component *component = get_component (self, i);
      Node *node = &self->nodes[i];

      node->is_root =
          is_defined (self, i) && !get_routine (self, i)->is_inner
          && (self->graph->is_of_other_tool || component->is_nested || node->n_callers == 0
                  ? !component->is_called && component->largest == i
                  : node->with_calls > node->from_callers * (1 + ROUNDING));
    }
}

static void
add_to_row (const Maker *self, double *rows, guint32 index, const double *costs)
{
  for (guint i = 0; i < self->graph->events->len; i++)
    rows[(gsize) index * self->graph->events->len + i] += costs[i];
}

/* For each node and event, its own cost and that of its calls. In a recursion without levels that
 * would count many times. There, it is without the calls within the cycle, or what the calls from
 * outside cost, whichever is more. */
static double *
sum_inclusive (const Maker *self)
{
  const AssayCallgrindThread *thread = self->thread;
  guint width = self->graph->events->len;
  double *sums = g_new0 (double, thread->nodes.length *width);
  g_autofree double *entering = g_new0 (double, thread->nodes.length *width);

  for (gsize i = 0; i < thread->edges.length; i++)
    {
      const AssayCallgrindEdge *edge = assay_callgrind_edge (thread, i);

      if (is_nested (self, edge))
        continue;
      add_to_row (self, sums, edge->caller, edge->costs);
      add_to_row (self, entering, edge->callee, edge->costs);
    }
  for (guint32 i = 0; i < thread->nodes.length; i++)
    add_to_row (self, sums, i, assay_callgrind_node (thread, i)->costs);
  /* A cycle that nothing calls was entered at its root. */
  for (guint32 i = 0; i < thread->nodes.length; i++)
    if (get_component (self, i)->is_nested && !get_component (self, i)->is_called)
      add_to_row (self, entering, get_component (self, i)->largest, sums + (gsize) i * width);
  for (gsize i = 0; i < thread->nodes.length * width; i++)
    if (!is_defined (self, i / width) || get_component (self, i / width)->is_nested)
      sums[i] = fmax (sums[i], entering[i]);
  return sums;
}

static gboolean
add_functions (Maker *self, GError **error)
{
  AssayProfile *profile = self->profile;
  g_autofree double *inclusive = sum_inclusive (self);

  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    {
      const AssayCallgrindRoutine *routine = get_routine (self, i);
      gsize cell;

      if (!is_defined (self, i) && self->nodes[i].n_callers == 0)
        continue;
      cell = assay_profile_builder_cell (self->stacks->builder, routine->function->event, error);
      if (cell == ASSAY_NO_CELL)
        return FALSE;
      profile->calls[cell] += self->graph->has_calls ? self->nodes[i].is_root : NAN;
      profile->subcalls[cell] += self->graph->has_calls ? 0 : NAN;
      for (guint j = 0; j < profile->metrics->len; j++)
        {
          const AssayMetricColumn *metric = assay_profile_metric (profile, j);

          metric->exclusive[cell] +=
              assay_callgrind_node (self->thread, i)->costs[j] * get_factor (self, j);
          if (!routine->is_inner || !self->graph->has_calls)
            metric->inclusive[cell] +=
                inclusive[(gsize) i * profile->metrics->len + j] * get_factor (self, j);
        }
    }
  return TRUE;
}

/* Whether its cost may be within that of another call with the same path. */
static gboolean
repeats_cost (const Maker *self, const AssayCallgrindEdge *edge)
{
  const AssayCallgrindRoutine *caller = get_routine (self, edge->caller);

  return is_nested (self, edge)
         || (caller->is_inner && get_routine (self, edge->callee)->is_inner
             && (assay_profile_stack (self->profile, caller->stack)->depth == 1
                 || caller->function == get_routine (self, edge->callee)->function));
}

/* What the callee itself cost in these calls. */
static double
get_exclusive (const Maker *self, const AssayCallgrindEdge *edge, guint event)
{
  const Node *callee = &self->nodes[edge->callee];

  if (!is_defined (self, edge->callee))
    return NAN;
  if (callee->n_callers == 1 && !callee->is_root)
    return assay_callgrind_node (self->thread, edge->callee)->costs[event];
  return callee->has_callees ? NAN : edge->costs[event];
}

static gboolean
add_edge (Maker *self, const AssayCallgrindEdge *edge, GError **error)
{
  AssayProfileBuilder *builder = self->stacks->builder;
  AssayProfile *profile = self->profile;
  const AssayCallgrindRoutine *caller = get_routine (self, edge->caller);
  const AssayFunction *callee = get_routine (self, edge->callee)->function;
  guint32 stack = assay_sampled_stacks_add_call (self->stacks, caller->stack,
                                                 get_routine (self, edge->callee)->location, error);
  gsize cell =
      stack != ASSAY_NO_INDEX
          ? assay_profile_builder_cell (builder, assay_profile_stack (profile, stack)->event, error)
          : ASSAY_NO_CELL;
  gboolean is_new;

  if (cell == ASSAY_NO_CELL)
    return FALSE;
  is_new = !isnan (profile->subcalls[cell]);
  profile->calls[assay_profile_builder_cell (builder, callee->event, NULL)] += edge->calls;
  profile->subcalls[assay_profile_builder_cell (builder, caller->function->event, NULL)] +=
      edge->calls;
  profile->calls[cell] += edge->calls;
  profile->subcalls[cell] = NAN;
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (profile, i);
      double *inclusive = &metric->inclusive[cell];

      metric->exclusive[cell] += get_exclusive (self, edge, i) * get_factor (self, i);
      if (!repeats_cost (self, edge))
        *inclusive = (isnan (*inclusive) ? 0 : *inclusive) + edge->costs[i] * get_factor (self, i);
      else if (is_new)
        *inclusive = NAN;
    }
  return TRUE;
}

static guint32
add_site (Maker *self, const AssayCallgrindLine *line, GError **error)
{
  const AssayFunction *function = get_routine (self, line->node)->function;
  guint32 frame = assay_sampled_stacks_add_frame (
      self->stacks,
      &(AssayFrame){ function->name, function->module, function->file,
                     assay_callgrind_get_path (self->graph, line->file), .line = line->number },
      error);

  return frame != ASSAY_NO_INDEX ? assay_sampled_stacks_add (self->stacks, 0, frame, error) : frame;
}

typedef struct
{
  AssayTrack *track;
  gsize room;
} Samples;

/* To the line itself, or with @callee to its calls. */
static gboolean
add_samples (Maker *self, Samples *samples, guint32 site, const AssayCallgrindRoutine *callee,
             const double *costs, double sign, GError **error)
{
  if (callee != NULL
      && (site = assay_sampled_stacks_add (self->stacks, site, callee->frame, error))
             == ASSAY_NO_INDEX)
    return FALSE;
  for (guint i = 0; i < self->graph->events->len; i++)
    if (costs[i] != 0
        && !assay_sampled_stacks_add_sample (self->stacks, samples->track, &samples->room, 0, i,
                                             sign * costs[i] * get_factor (self, i), site, error))
      return FALSE;
  return TRUE;
}

/* The components of functions, where those of nodes tell the levels of a recursion apart. */
static guint32 *
find_recursions (const Maker *self)
{
  g_autofree guint32 *vertices = g_new (guint32, self->thread->nodes.length);
  g_auto (AssayIdMap) functions = { 0 };
  g_autofree guint32 *components = NULL;

  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    vertices[i] = assay_id_map_intern (&functions, (guintptr) get_routine (self, i)->function);
  components = find_cycles (self->thread, vertices);
  for (guint32 i = 0; i < self->thread->nodes.length; i++)
    vertices[i] = components[vertices[i]];
  return g_steal_pointer (&vertices);
}

/* The outermost call from a line that recurses holds what the line costs at deeper levels. */
static gboolean
add_lines (Maker *self, AssayTrack *track, GError **error)
{
  const AssayCallgrindThread *thread = self->thread;
  g_autofree guint32 *recursions = find_recursions (self);
  g_autofree guint32 *sites = g_new (guint32, thread->lines.length);
  /* From the site of such a line to the node that it calls. */
  g_auto (AssayIdMap) recursing = { 0 };
  Samples samples = { track };

  for (gsize i = 0; i < thread->lines.length; i++)
    {
      const AssayCallgrindLine *line = assay_catalogue_at (&thread->lines, i);
      const AssayCallgrindEdge *edge =
          line->edge != ASSAY_NO_INDEX ? assay_callgrind_edge (thread, line->edge) : NULL;

      if ((sites[i] = add_site (self, line, error)) == ASSAY_NO_INDEX
          || (edge != NULL && recursions[edge->caller] == recursions[edge->callee]
              && !get_routine (self, line->node)->is_inner && !is_nested (self, edge)
              && !assay_id_map_add (&recursing, sites[i], edge->callee, error)))
        return FALSE;
    }
  for (gsize i = 0; i < thread->lines.length; i++)
    {
      const AssayCallgrindLine *line = assay_catalogue_at (&thread->lines, i);
      const AssayCallgrindEdge *edge =
          line->edge != ASSAY_NO_INDEX ? assay_callgrind_edge (thread, line->edge) : NULL;
      gboolean is_inner = get_routine (self, line->node)->is_inner;
      guint32 holder = is_inner ? assay_id_map_find (&recursing, sites[i]) : ASSAY_NO_INDEX;

      if (edge != NULL
          && (is_nested (self, edge) || holder != ASSAY_NO_INDEX
              || (is_inner && recursions[edge->caller] == recursions[edge->callee])))
        continue;
      if (!add_samples (self, &samples, sites[i],
                        edge != NULL ? get_routine (self, edge->callee) : NULL, line->costs, 1,
                        error)
          || (holder != ASSAY_NO_INDEX
              && !add_samples (self, &samples, sites[i], get_routine (self, holder), line->costs,
                               -1, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_thread (Maker *self, const AssayCallgrindThread *own, GError **error)
{
  AssayProfileBuilder *builder = self->stacks->builder;
  GArray *tracks = self->stacks->timeline->tracks;
  g_autofree Node *nodes = g_new0 (Node, own->nodes.length);
  g_autofree Component *components = g_new0 (Component, own->nodes.length);
  g_autofree guint32 *component_of = find_cycles (own, NULL);
  /* Valgrind counts threads from 1. */
  AssayThread *thread = assay_profile_builder_add_thread (
      builder, (AssayThreadId){ .thread = (gint32) own->number - 1 }, error);

  self->thread = own;
  self->nodes = nodes;
  self->components = components;
  self->component_of = component_of;
  study_edges (self);
  study_nodes (self);
  assay_profile_builder_begin_cells (builder);
  if (thread == NULL || !add_functions (self, error))
    return FALSE;
  for (gsize i = 0; i < own->edges.length; i++)
    if (!add_edge (self, assay_callgrind_edge (own, i), error))
      return FALSE;
  assay_profile_builder_end_cells (builder, thread);
  g_array_append_vals (tracks, &(AssayTrack){ 0 }, 1);
  return own->lines.length == 0
         || add_lines (self, &g_array_index (tracks, AssayTrack, tracks->len - 1), error);
}

static gboolean
add_metrics (const GArray *events, AssayProfileBuilder *builder, GError **error)
{
  for (guint i = 0; i < events->len; i++)
    {
      const AssayCallgrindEvent *event = &g_array_index (events, AssayCallgrindEvent, i);

      if (!assay_add_distinct_metric (builder, event->is_clock ? ASSAY_COUNTER_TIME : event->name,
                                      error))
        return FALSE;
      assay_profile_builder_state_unit (builder, i, event->unit);
    }
  return TRUE;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(AssayCallgrindThread *const *) a)->number;
  guint32 right = (*(AssayCallgrindThread *const *) b)->number;

  return ASSAY_COMPARE (left, right);
}

gboolean
assay_callgrind_graph_finish (AssayCallgrindGraph *graph, AssayLoad *load, GError **error)
{
  g_auto (AssaySampledStacks) stacks = assay_sampled_stacks_new (!load->options.omit_lines);
  Maker self = { graph, &stacks, assay_profile_builder_peek (stacks.builder) };
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  g_autofree AssayCallgrindRoutine *routines = NULL;

  if (graph->contexts.length == 0)
    return assay_fail_without_data (load->trial, _ ("The file holds no costs"), error);
  if (!add_metrics (graph->events, stacks.builder, error)
      || (self.routines = routines = assay_callgrind_add_functions (graph, &stacks, error)) == NULL)
    return FALSE;
  for (gsize i = 0; i < graph->contexts.length; i++)
    self.has_levels |= routines[i].is_inner;
  for (gsize i = 0; i < graph->threads.length; i++)
    g_ptr_array_add (threads, assay_catalogue_at (&graph->threads, i));
  g_ptr_array_sort (threads, compare_threads);
  for (guint i = 0; i < threads->len; i++)
    if (g_cancellable_set_error_if_cancelled (load->cancellable, error)
        || !add_thread (&self, threads->pdata[i], error))
      return FALSE;

  assay_profile_builder_tell_functions_apart (stacks.builder);
  assay_trial_add_metadata (load->trial, ASSAY_STACKS_KEY, ASSAY_STACKS_GRAPH);
  assay_trial_take_profile (load->trial, assay_profile_builder_finish (stacks.builder));
  stacks.timeline->lacks_times = TRUE;
  assay_trial_take_samples (load->trial, g_steal_pointer (&stacks.timeline));
  return TRUE;
}
