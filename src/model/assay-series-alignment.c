#include "assay-series-alignment.h"

#include <math.h>

#include "assay-memory.h"
#include "assay-sorting.h"

typedef struct
{
  AssaySeries *series;
  /* Kept alive by the series that this is the source of. */
  const AssayTimeAxis *axis;
} Alignment;

AssayTimeAxis *
assay_series_merge_axes (const GPtrArray *series, GError **error)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (NULL, NULL);
  g_autofree const AssayTimeAxis **axes = NULL;
  double *edges = NULL, end = -INFINITY;
  gsize n_times = 0, n_kept = 0;
  guint n_axes;

  for (guint i = 0; i < series->len; i++)
    if (g_hash_table_add (distinct, assay_series_get_axis (series->pdata[i])))
      n_times += assay_series_get_axis (series->pdata[i])->n_samples;
  axes = (const AssayTimeAxis **) g_hash_table_get_keys_as_array (distinct, &n_axes);
  if (n_axes == 1)
    return assay_time_axis_ref (assay_series_get_axis (series->pdata[0]));
  if (!assay_try_resize (&edges, n_times + 1, sizeof *edges, error))
    return NULL;

  n_times = 0;
  for (guint i = 0; i < n_axes; i++)
    {
      for (gsize j = 0; j < axes[i]->n_samples; j++)
        edges[n_times++] = assay_time_axis_edge (axes[i], j);
      end = fmax (end, assay_time_axis_edge (axes[i], axes[i]->n_samples));
    }
  assay_sort_numbers (edges, n_times);
  for (gsize i = 0; i < n_times; i++)
    if (n_kept == 0 || edges[i] > edges[n_kept - 1])
      edges[n_kept++] = edges[i];
  edges[n_kept] = end;
  return assay_time_axis_new_explicit (n_kept, edges);
}

/* Of several samples that start at one time, the last is the one that holds. */
static void
read_aligned (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  const Alignment *alignment = source;
  const AssayTimeAxis *own = assay_series_get_axis (alignment->series);

  for (gsize i = 0; i < count; i++)
    {
      double time = assay_time_axis_edge (alignment->axis, first + i), value = NAN;
      gsize n_started = assay_time_axis_count_before (own, nextafter (time, INFINITY));

      if (n_started > 0 && assay_time_axis_edge (own, n_started - 1) == time)
        assay_series_read (alignment->series, n_started - 1, 1, &value);
      amounts[i] = isnan (value) ? 0 : value;
      weights[i] = !isnan (value);
    }
}

static void
alignment_free (gpointer alignment)
{
  assay_series_unref (((Alignment *) alignment)->series);
  g_free (alignment);
}

AssaySeries *
assay_series_new_aligned (AssaySeries *series, AssayTimeAxis *axis)
{
  Alignment alignment = { assay_series_ref (series), axis };

  if (assay_series_get_axis (series) == axis)
    return series;
  return assay_series_new_computed (assay_series_get_info (series), axis, read_aligned,
                                    g_memdup2 (&alignment, sizeof alignment), alignment_free);
}
