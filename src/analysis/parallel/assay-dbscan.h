#pragma once

#include <glib.h>

/* Points to cluster: n_points rows of n_dimensions finite coordinates. */
typedef struct
{
  double *coordinates;
  guint n_points, n_dimensions;
} AssayPoints;

#define ASSAY_NOISE (-1)

static inline const double *
assay_points_get (const AssayPoints *points, guint index)
{
  return points->coordinates + (gsize) index * points->n_dimensions;
}

static inline double
assay_square_distance (const double *a, const double *b, guint n_dimensions)
{
  double sum = 0;

  for (guint d = 0; d < n_dimensions; d++)
    sum += (a[d] - b[d]) * (a[d] - b[d]);
  return sum;
}

/* Gives each point its cluster, or ASSAY_NOISE. In the order of the points, each core point that
 * has no cluster starts one, and takes all its neighbours, even those of an earlier cluster. The
 * cluster then grows through its core points, which take only neighbours that have none. Memory is
 * linear in the points, which are left in another order. */
gboolean assay_dbscan (AssayPoints *points, double epsilon, guint min_points, int *clusters,
                       GError **error);
