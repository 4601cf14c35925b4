#include "assay-call-estimates.h"

#include "assay-amounts.h"

#define MOST_LEVELS 64

typedef struct
{
  /* Its calls of others are these edges, and the larger of the two sums is its whole cost. */
  guint first, end;
  double arriving, leaving;
  /* How often it is on the path so far. */
  guint n_open;
} Routine;

typedef struct
{
  /* AssayCallEdge, by caller and then largest first. */
  GArray *edges;
  Routine *routines;
  GArray *estimates;
} Graph;

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  const AssayCallEdge *left = a, *right = b;

  if (left->caller != right->caller)
    return left->caller < right->caller ? -1 : 1;
  return assay_compare_amounts (left->sides[0].inclusive, right->sides[0].inclusive);
}

static void
index_edges (Graph *self, const GArray *calls)
{
  for (guint i = 0; i < calls->len; i++)
    {
      const AssayCallEdge *edge = &g_array_index (calls, AssayCallEdge, i);

      if (edge->caller != edge->callee && edge->sides[0].inclusive > 0)
        g_array_append_vals (self->edges, edge, 1);
    }
  g_array_sort (self->edges, compare_edges);
  for (guint i = 0; i < self->edges->len; i++)
    {
      const AssayCallEdge *edge = &g_array_index (self->edges, AssayCallEdge, i);
      Routine *caller = &self->routines[edge->caller];

      if (caller->end == 0)
        caller->first = i;
      caller->end = i + 1;
      caller->leaving += edge->sides[0].inclusive;
      self->routines[edge->callee].arriving += edge->sides[0].inclusive;
    }
}

/* A call that leads back to one of its callers is left out, since that holds its cost already. */
static void
add_callees (Graph *self, AssayCallEstimate caller, double least_share, guint n_levels)
{
  Routine *routine = &self->routines[caller.routine];
  AssayCallEstimate callee = { caller.node, .depth = caller.depth + 1, .start = caller.start };

  routine->n_open++;
  for (guint i = routine->first; i < routine->end && n_levels > 0; i++)
    {
      const AssayCallEdge *edge = &g_array_index (self->edges, AssayCallEdge, i);

      callee.routine = edge->callee;
      callee.share =
          caller.share * edge->sides[0].inclusive / fmax (routine->arriving, routine->leaving);
      if (!(callee.share >= least_share))
        break;
      if (self->routines[callee.routine].n_open > 0)
        continue;
      g_array_append_val (self->estimates, callee);
      add_callees (self, callee, least_share, n_levels - 1);
      callee.start += callee.share;
    }
  routine->n_open--;
}

static void
count_callers (Graph *self, const AssayCallTree *tree, int node, int step)
{
  for (; node >= 0; node = assay_call_tree_get_node (tree, node)->parent)
    self->routines[assay_call_tree_get_node (tree, node)->routine].n_open += step;
}

static gboolean
can_estimate (const AssayCallTree *tree)
{
  return tree->views[1] == NULL && assay_view_get_profile (tree->views[0], NULL)->is_call_graph
         && assay_call_tools_equal (&tree->tools, &(AssayCallTools){ .focus = tree->tools.focus });
}

GArray *
assay_call_tree_estimate (const AssayCallTree *tree, double least)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (AssayCallEdge));
  g_autofree Routine *routines = NULL;
  Graph self = { edges, .estimates = g_array_new (FALSE, FALSE, sizeof (AssayCallEstimate)) };

  if (!can_estimate (tree) || !(least > 0))
    return self.estimates;
  self.routines = routines = g_new0 (Routine, tree->routines->len);
  index_edges (&self, tree->calls);
  for (guint i = 0; i < tree->nodes->len; i++)
    {
      const AssayCallNode *node = assay_call_tree_get_node (tree, i);

      if (!node->is_cut || node->end > i + 1 || !(node->sides[0].inclusive >= least))
        continue;
      count_callers (&self, tree, node->parent, 1);
      add_callees (&self, (AssayCallEstimate){ i, node->routine, node->depth, 0, 1 },
                   least / node->sides[0].inclusive, MOST_LEVELS);
      count_callers (&self, tree, node->parent, -1);
    }
  return self.estimates;
}
