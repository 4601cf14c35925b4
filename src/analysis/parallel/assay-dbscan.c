#include "assay-dbscan.h"

#include <math.h>

#include "assay-cancelling.h"

#define LEAF_SIZE 48
#define MAX_DEPTH 64
/* So many of a node's points decide where it is split. */
#define SAMPLE_SIZE 32

/* A k-d tree's node. Its first child is the next node. */
typedef struct
{
  guint first, count;
  /* 0 in a leaf. */
  guint second_child;
  /* How many of its points have no cluster yet. Skipping the nodes without any is what keeps a
   * dense cluster from costing the square of its size. */
  guint n_free;
} Node;

/* Points go by their position in the tree's order, in which a leaf's lie together. */
typedef struct
{
  AssayPoints points;
  guint *index_at, *position_of;
  GArray *nodes;
  /* For each node, its lowest corner and then its highest. */
  GArray *boxes;
  double limit;
  guint8 *is_core;
  int *clusters;
  /* The core points whose neighbours the growing cluster has yet to take. */
  guint *pending, n_pending;
} Search;

static void
search_clear (Search *search)
{
  g_free (search->index_at);
  g_free (search->position_of);
  g_array_unref (search->nodes);
  g_array_unref (search->boxes);
  g_free (search->is_core);
  g_free (search->clusters);
  g_free (search->pending);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static Node *
node_at (const Search *search, guint node)
{
  return &g_array_index (search->nodes, Node, node);
}

static double *
box_of (const Search *search, guint node)
{
  return &g_array_index (search->boxes, double, (gsize) node * 2 * search->points.n_dimensions);
}

static double *
point_at (const Search *search, guint position)
{
  return (double *) assay_points_get (&search->points, position);
}

static void
widen_box (double *box, const double *low, const double *high, guint n)
{
  for (guint d = 0; d < n; d++)
    {
      box[d] = MIN (box[d], low[d]);
      box[n + d] = MAX (box[n + d], high[d]);
    }
}

/* Widens the node's box to every @step-th of its points, and returns the widest side. */
static guint
measure_box (const Search *search, guint node, guint step)
{
  guint n = search->points.n_dimensions, widest = 0;
  const Node *here = node_at (search, node);
  double *low = box_of (search, node), *high = low + n;

  for (guint i = here->first; i < here->first + here->count; i += step)
    widen_box (low, point_at (search, i), point_at (search, i), n);
  for (guint d = 1; d < n; d++)
    if (high[d] - low[d] > high[widest] - low[widest])
      widest = d;
  return widest;
}

static void
swap_points (Search *search, guint a, guint b)
{
  double *left = point_at (search, a), *right = point_at (search, b);
  guint index = search->index_at[a];

  search->index_at[a] = search->index_at[b];
  search->index_at[b] = index;
  for (guint d = 0; d < search->points.n_dimensions; d++)
    {
      double value = left[d];

      left[d] = right[d];
      right[d] = value;
    }
}

/* At the middle of the widest side, which falls into the gaps between clusters. Returns how many
 * points lie below it, which then come first. */
static guint
split (Search *search, guint node, guint step)
{
  guint side = measure_box (search, node, step), first = node_at (search, node)->first;
  const double *low = box_of (search, node), *high = low + search->points.n_dimensions;
  double middle = (low[side] + high[side]) / 2;
  guint left = first, right = first + node_at (search, node)->count;

  while (left < right)
    if (point_at (search, left)[side] < middle)
      left++;
    else if (point_at (search, --right)[side] < middle)
      swap_points (search, left++, right);
  return left - first;
}

static void
build (Search *search, guint first, guint count, guint depth)
{
  guint node = search->nodes->len, n = search->points.n_dimensions, n_below = 0, second;

  g_array_append_vals (search->nodes, &(Node){ first, count, 0, count }, 1);
  g_array_append_vals (search->boxes, point_at (search, first), n);
  g_array_append_vals (search->boxes, point_at (search, first), n);
  if (count <= LEAF_SIZE || depth == MAX_DEPTH || assay_is_cancelled ())
    measure_box (search, node, 1);
  /* The sample's points can all be the same. */
  else if ((n_below = split (search, node, count / SAMPLE_SIZE)) == 0)
    n_below = split (search, node, 1);
  if (n_below == 0)
    return;

  build (search, first, n_below, depth + 1);
  node_at (search, node)->second_child = second = search->nodes->len;
  build (search, first + n_below, count - n_below, depth + 1);
  widen_box (box_of (search, node), box_of (search, node + 1), box_of (search, node + 1) + n, n);
  widen_box (box_of (search, node), box_of (search, second), box_of (search, second) + n, n);
}

static gboolean
reaches (const Search *search, const double *centre, guint node)
{
  const double *low = box_of (search, node), *high = low + search->points.n_dimensions;
  double sum = 0;

  for (guint d = 0; d < search->points.n_dimensions; d++)
    {
      double above = MAX (centre[d], low[d]), gap = MIN (above, high[d]) - centre[d];

      sum += gap * gap;
    }
  return sum < search->limit;
}

static gboolean
is_neighbour (const Search *search, const double *centre, guint position)
{
  return assay_square_distance (centre, assay_points_get (&search->points, position),
                                search->points.n_dimensions)
         < search->limit;
}

/* Counts down from @n_wanted, and stops at 0. */
static guint
count_neighbours (const Search *search, guint position, guint node, guint n_wanted)
{
  const double *centre = assay_points_get (&search->points, position);
  const Node *here = node_at (search, node);
  gboolean is_in_second;

  if (n_wanted == 0 || !reaches (search, centre, node))
    return n_wanted;
  if (here->second_child == 0)
    {
      for (guint i = here->first; i < here->first + here->count && n_wanted > 0; i++)
        n_wanted -= is_neighbour (search, centre, i);
      return n_wanted;
    }
  is_in_second = position >= node_at (search, here->second_child)->first;
  n_wanted =
      count_neighbours (search, position, is_in_second ? here->second_child : node + 1, n_wanted);
  return count_neighbours (search, position, is_in_second ? node + 1 : here->second_child,
                           n_wanted);
}

static void
find_cores (Search *search, guint node, guint min_points)
{
  const Node *here = node_at (search, node);
  const double *low = box_of (search, node);
  guint n = search->points.n_dimensions;

  /* In so small a box, each point has all the others as its neighbours. */
  if (here->count >= min_points && assay_square_distance (low, low + n, n) < search->limit)
    {
      memset (search->is_core + here->first, TRUE, here->count);
    }
  else if (here->second_child != 0)
    {
      find_cores (search, node + 1, min_points);
      find_cores (search, here->second_child, min_points);
    }
  else
    {
      for (guint i = here->first; i < here->first + here->count && !assay_is_cancelled (); i++)
        search->is_core[i] = count_neighbours (search, i, 0, min_points) == 0;
    }
}

/* Gives the cluster the neighbours of @centre that have none, and returns how many. A cluster's
 * first point also takes those that have one. */
static guint
take_neighbours (Search *search, const double *centre, guint node, int cluster, gboolean is_first)
{
  Node *here = node_at (search, node);
  guint n_taken = 0;

  if ((here->n_free == 0 && !is_first) || !reaches (search, centre, node))
    return 0;
  if (here->second_child != 0)
    n_taken = take_neighbours (search, centre, node + 1, cluster, is_first)
              + take_neighbours (search, centre, here->second_child, cluster, is_first);
  for (guint i = here->first; here->second_child == 0 && i < here->first + here->count; i++)
    {
      gboolean is_free = search->clusters[i] == ASSAY_NOISE;

      if ((!is_free && !is_first) || !is_neighbour (search, centre, i))
        continue;
      search->clusters[i] = cluster;
      n_taken += is_free;
      if (is_free && search->is_core[i])
        search->pending[search->n_pending++] = i;
    }
  here->n_free -= n_taken;
  return n_taken;
}

static void
start_search (Search *search)
{
  guint n = search->points.n_points;

  search->index_at = g_new (guint, n);
  search->position_of = g_new0 (guint, n);
  search->is_core = g_new0 (guint8, n);
  search->clusters = g_new (int, n);
  search->pending = g_new (guint, n);
  for (guint i = 0; i < n; i++)
    search->index_at[i] = i;
  build (search, 0, n, 0);
  for (guint i = 0; i < n; i++)
    {
      search->position_of[search->index_at[i]] = i;
      search->clusters[i] = ASSAY_NOISE;
    }
}

gboolean
assay_dbscan (AssayPoints *points, double epsilon, guint min_points, int *clusters, GError **error)
{
  g_auto (Search) search = { .points = *points,
                             .nodes = g_array_new (FALSE, FALSE, sizeof (Node)),
                             .boxes = g_array_new (FALSE, FALSE, sizeof (double)),
                             .limit = fmax (epsilon * epsilon, G_MINDOUBLE) };
  int n_clusters = 0;

  g_assert (points->n_points > 0 && points->n_dimensions > 0);
  start_search (&search);
  find_cores (&search, 0, min_points);

  for (guint index = 0; index < points->n_points && !assay_is_cancelled (); index++)
    {
      guint seed = search.position_of[index];

      if (!search.is_core[seed] || search.clusters[seed] != ASSAY_NOISE)
        continue;
      take_neighbours (&search, assay_points_get (&search.points, seed), 0, n_clusters, TRUE);
      while (search.n_pending > 0 && !assay_is_cancelled ())
        take_neighbours (&search,
                         assay_points_get (&search.points, search.pending[--search.n_pending]), 0,
                         n_clusters, FALSE);
      n_clusters++;
    }
  for (guint index = 0; index < points->n_points; index++)
    clusters[index] = search.clusters[search.position_of[index]];
  return assay_check_cancelled (error);
}
