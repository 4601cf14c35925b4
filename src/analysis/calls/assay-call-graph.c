/* A graph has the calls of a function once, below its *context*: the node of the function itself,
 * or of the function after as many callers as the file tells. They can hang below only one of the
 * calls that arrive there, and only if all their cost is known to be that one's. */

#include "assay-call-graph.h"

#include <math.h>

#include "assay-cycles.h"

/* Too little to show in three digits. It also covers the rounding of Xdebug's clock. */
#define NEGLIGIBLE 1e-3
#define ROUNDING 1e-9

typedef struct
{
  /* The largest call that arrives, and the size of all of them. */
  AssayPathNode *chief;
  double arriving;
  guint n_arrivals;
  /* Of its children, without any call to itself. */
  double callees;
  gboolean calls_itself;
} Context;

typedef struct
{
  double callees, calls, from_outside;
} Routine;

typedef struct
{
  AssayCallPaths *paths;
  /* By node, and by routine. */
  Context *contexts;
  Routine *routines;
  /* By node. */
  guint32 *cycles;
} Graph;

static guint32
get_index (const Graph *self, const AssayPathNode *node)
{
  return node - self->paths->nodes;
}

static gboolean
calls_itself (const AssayPathNode *node)
{
  return node->depth > 1 && node->is_measured && node->parent->routine == node->routine;
}

/* The node below which its calls are; NULL where it makes none. */
static AssayPathNode *
find_context (const AssayCallPaths *paths, AssayPathNode *node)
{
  AssayPathNode *context = node->depth == paths->longest ? node->tail : node;

  return context != NULL && context->first_child != NULL ? context : NULL;
}

static gboolean
has_paths_that_go_on (const AssayCallPaths *paths)
{
  for (guint i = 0; i < paths->n_nodes; i++)
    if (paths->nodes[i].depth == paths->longest && find_context (paths, &paths->nodes[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* Keeps of each path its last call. */
static void
shorten_paths (AssayCallPaths *paths)
{
  g_autofree AssayPathNode *old = paths->nodes;
  guint n_old = paths->n_nodes;
  g_auto (AssayIdMap) edges = { 0 };

  paths->nodes = g_new0 (AssayPathNode, (gsize) paths->n_routines + n_old);
  paths->n_nodes = 0;
  paths->longest = 2;
  paths->top.first_child = NULL;
  for (guint routine = 0; routine < paths->n_routines; routine++)
    assay_call_paths_add_node (paths, &paths->top, routine);
  for (const AssayPathNode *call = old; call < old + n_old; call++)
    if (call->is_measured)
      {
        guint index =
            paths->n_routines
            + assay_id_map_intern (&edges, assay_id_pair (call->parent->routine, call->routine));
        AssayPathNode *node = &paths->nodes[index];

        if (index == paths->n_nodes)
          assay_call_paths_add_node (paths, &paths->nodes[call->parent->routine], call->routine);
        assay_call_figures_add (&node->figures, call->figures);
        node->tail = &paths->nodes[call->routine];
        node->is_measured = TRUE;
      }
}

static guint32 *
find_cycles (const Graph *self)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (AssayLink));

  for (guint i = 0; i < self->paths->n_nodes; i++)
    {
      AssayPathNode *node = &self->paths->nodes[i], *context = find_context (self->paths, node);

      if (!node->is_measured || calls_itself (node))
        continue;
      g_array_append_vals (links, &(AssayLink){ get_index (self, node->parent), i }, 1);
      if (context != NULL)
        g_array_append_vals (links, &(AssayLink){ i, get_index (self, context) }, 1);
    }
  return assay_find_cycles (self->paths->n_nodes, links);
}

static gboolean
is_in_cycle (const Graph *self, const AssayPathNode *node)
{
  return self->cycles[get_index (self, node)] == self->cycles[get_index (self, node->parent)];
}

static void
sum_calls (Graph *self)
{
  for (guint i = 0; i < self->paths->n_nodes; i++)
    {
      AssayPathNode *node = &self->paths->nodes[i];

      if (!node->is_measured)
        continue;
      self->routines[node->routine].calls += node->figures.calls;
      if (calls_itself (node))
        {
          self->contexts[get_index (self, node->parent)].calls_itself = TRUE;
          continue;
        }
      self->routines[node->parent->routine].callees += node->figures.inclusive;
      if (!is_in_cycle (self, node) && !isnan (node->figures.inclusive))
        self->routines[node->routine].from_outside += node->figures.inclusive;
    }
}

/* If a function comes back to itself through others, the calls that lead there hold a part of its
 * other calls. Its callees then add up to too much. */
static void
forget_overlapping_calls (Graph *self)
{
  for (guint i = 0; i < self->paths->n_nodes; i++)
    {
      AssayPathNode *node = &self->paths->nodes[i];
      AssayCallFigures caller;

      if (!node->is_measured || !is_in_cycle (self, node))
        continue;
      caller = assay_call_paths_get_flat (self->paths, node->parent->routine);
      if (!(fabs (caller.exclusive + self->routines[node->parent->routine].callees
                  - caller.inclusive)
            <= NEGLIGIBLE * fabs (caller.inclusive)))
        node->figures.inclusive = NAN;
    }
}

static void
measure_roots (Graph *self)
{
  for (AssayPathNode *root = self->paths->top.first_child; root != NULL; root = root->next)
    {
      const Routine *routine = &self->routines[root->routine];
      AssayCallFigures flat = assay_call_paths_get_flat (self->paths, root->routine);

      root->is_measured = flat.calls - routine->calls > ROUNDING * flat.calls;
      if (root->is_measured)
        root->figures = (AssayCallFigures){ flat.inclusive - routine->from_outside,
                                            routine->calls == 0 ? flat.exclusive : NAN,
                                            flat.calls - routine->calls };
    }
}

static void
count_arrivals (Graph *self)
{
  for (guint i = 0; i < self->paths->n_nodes; i++)
    {
      AssayPathNode *node = &self->paths->nodes[i], *target = find_context (self->paths, node);
      Context *context = target != NULL ? &self->contexts[get_index (self, target)] : NULL;

      node->is_fragment = !node->is_measured || calls_itself (node);
      if (node->is_fragment)
        continue;
      if (node->depth > 1)
        self->contexts[get_index (self, node->parent)].callees += node->figures.inclusive;
      if (context == NULL)
        continue;
      context->n_arrivals++;
      context->arriving += fabs (node->figures.inclusive);
      if (context->chief == NULL
          || fabs (node->figures.inclusive) > fabs (context->chief->figures.inclusive))
        context->chief = node;
    }
}

/* Never where any of these values is unknown. */
static gboolean
has_owner (const Context *context)
{
  double size = context->chief != NULL ? fabs (context->chief->figures.inclusive) : NAN;

  return context->arriving - size <= NEGLIGIBLE * size
         && fabs (context->callees) <= size * (1 + (context->n_arrivals == 1 ? NEGLIGIBLE : 0));
}

static gboolean
has_other_callees (const AssayPathNode *context)
{
  return context->first_child->next != NULL || !calls_itself (context->first_child);
}

static void
join_call (Graph *self, AssayPathNode *node, AssayPathNode *target)
{
  const Context *context = target != NULL ? &self->contexts[get_index (self, target)] : NULL;
  AssayCallFigures *figures = &node->figures;

  if (context != NULL && context->calls_itself)
    figures->exclusive = NAN;
  if (context != NULL
      && (!has_other_callees (target) || (has_owner (context) && context->chief == node)))
    {
      node->first_child = target->first_child;
      if (isnan (figures->exclusive))
        figures->exclusive = fmax (figures->inclusive - context->callees, 0);
      node->is_cut = isnan (figures->inclusive);
    }
  else
    {
      node->is_cut = context != NULL || isnan (figures->exclusive) || isnan (figures->inclusive);
    }
}

static void
drop_fragments (const Graph *self, AssayPathNode *node)
{
  const Context *context = node->depth > 0 ? &self->contexts[get_index (self, node)] : NULL;

  /* They hang below another call now. */
  if (node->is_cut && context != NULL && has_owner (context))
    node->first_child = NULL;
  for (AssayPathNode **link = &node->first_child; *link != NULL;)
    if ((*link)->is_fragment)
      *link = (*link)->next;
    else
      link = &(*link)->next;
  node->figures.inclusive = isnan (node->figures.inclusive) ? 0 : node->figures.inclusive;
  node->figures.exclusive = isnan (node->figures.exclusive) ? 0 : node->figures.exclusive;
}

static gboolean
join (AssayCallPaths *paths)
{
  g_autofree Context *contexts = g_new0 (Context, paths->n_nodes);
  g_autofree Routine *routines = g_new0 (Routine, paths->n_routines);
  Graph self = { paths, contexts, routines };
  g_autofree guint32 *cycles = find_cycles (&self);
  gboolean is_cut = FALSE;

  self.cycles = cycles;
  sum_calls (&self);
  forget_overlapping_calls (&self);
  measure_roots (&self);
  count_arrivals (&self);
  for (guint i = 0; i < paths->n_nodes; i++)
    {
      AssayPathNode *node = &paths->nodes[i];

      if (!node->is_fragment)
        join_call (&self, node, find_context (paths, node));
      else if (node->depth + 1 == paths->longest && node->first_child != NULL && !node->is_measured)
        node->is_cut = has_other_callees (node) && !has_owner (&contexts[i]);
      is_cut |= node->is_cut;
    }
  for (guint i = 0; i < paths->n_nodes; i++)
    drop_fragments (&self, &paths->nodes[i]);
  drop_fragments (&self, &paths->top);
  return is_cut;
}

/* A focus would add up all the contexts of a function, though in a recursion some lie within
 * others. So it uses only the last call of each path. */
gboolean
assay_call_paths_join_graph (AssayCallPaths *paths, gboolean has_focus)
{
  /* An edge has two frames, whatever a converted file may say. */
  paths->longest = MAX (paths->longest, 2);
  for (AssayPathNode *root = paths->top.first_child; root != NULL; root = root->next)
    root->is_measured = FALSE;
  if (has_focus && paths->longest > 2 && has_paths_that_go_on (paths))
    shorten_paths (paths);
  return join (paths);
}
