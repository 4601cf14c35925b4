#include "assay-k-means.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-error.h"

/* Lloyd's iteration finds only a local best, so the best of a few starts is kept. */
#define N_STARTS 4
#define MAX_ROUNDS 100
/* A round that gains less than this fraction only moves points between clusters that touch. */
#define MIN_GAIN 2e-4

/* As in k-means++: each next centre is a point drawn by its square distance from those before.
 * Where the points have fewer than @k places, there are fewer centres. */
static void
draw_centres (const AssayPoints *points, guint k, GRand *random, AssayPoints *centres)
{
  g_autofree double *distances = g_new (double, points->n_points);
  guint drawn = (guint) (g_rand_double (random) * points->n_points);
  double sum = 1;

  for (centres->n_points = 0; centres->n_points < k && sum > 0 && !assay_is_cancelled ();
       centres->n_points++)
    {
      const double *centre = assay_points_get (points, drawn);
      double left;

      memcpy ((double *) assay_points_get (centres, centres->n_points), centre,
              points->n_dimensions * sizeof (double));
      sum = 0;
      for (guint i = 0; i < points->n_points; i++)
        {
          double distance =
              assay_square_distance (assay_points_get (points, i), centre, points->n_dimensions);

          distances[i] = centres->n_points > 0 ? fmin (distances[i], distance) : distance;
          sum += distances[i];
        }
      left = g_rand_double (random) * sum;
      for (drawn = 0; drawn + 1 < points->n_points && left >= distances[drawn]; drawn++)
        left -= distances[drawn];
    }
}

/* Returns the sum of the square distances. */
static double
join_nearest (const AssayPoints *points, const AssayPoints *centres, int *clusters)
{
  double sum = 0;

  for (guint i = 0; i < points->n_points; i++)
    {
      double least = INFINITY;

      for (guint centre = 0; centre < centres->n_points; centre++)
        {
          double distance =
              assay_square_distance (assay_points_get (points, i),
                                     assay_points_get (centres, centre), points->n_dimensions);

          if (distance < least)
            {
              least = distance;
              clusters[i] = (int) centre;
            }
        }
      sum += least;
    }
  return sum;
}

static void
move_centres (const AssayPoints *points, AssayPoints *centres, const int *clusters)
{
  g_autofree guint *sizes = g_new0 (guint, centres->n_points);

  for (guint i = 0; i < points->n_points; i++)
    {
      double *centre = (double *) assay_points_get (centres, clusters[i]);
      double weight = 1.0 / ++sizes[clusters[i]];

      for (guint d = 0; d < points->n_dimensions; d++)
        centre[d] += (assay_points_get (points, i)[d] - centre[d]) * weight;
    }
}

static void
renumber (const int *found, guint n_points, guint k, int *clusters)
{
  g_autofree int *numbers = g_new0 (int, k);
  int n_numbered = 0;

  for (guint i = 0; i < n_points; i++)
    {
      if (numbers[found[i]] == 0)
        numbers[found[i]] = ++n_numbered;
      clusters[i] = numbers[found[i]] - 1;
    }
}

gboolean
assay_k_means (const AssayPoints *points, guint k, int *clusters, GError **error)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *coordinates = g_new0 (double, (gsize) k * points->n_dimensions);
  g_autofree int *found = g_new0 (int, points->n_points);
  AssayPoints centres = { coordinates, 0, points->n_dimensions };
  double best = INFINITY;

  for (guint start = 0; start < N_STARTS; start++)
    {
      double cost = INFINITY;

      draw_centres (points, k, random, &centres);
      for (guint round = 0; round < MAX_ROUNDS; round++)
        {
          double before = cost;

          cost = join_nearest (points, &centres, found);
          if (!assay_check_cancelled (error))
            return FALSE;
          if (cost >= before * (1 - MIN_GAIN))
            break;
          move_centres (points, &centres, found);
        }
      if (cost < best)
        {
          best = cost;
          renumber (found, points->n_points, k, clusters);
        }
    }
  return TRUE;
}
