#include "assay-coverage.h"

#include <math.h>

/* The first entry is an empty one before all time. */
typedef struct
{
  /* The sum is of this stretch and all before it. */
  double end, sum;
} Stretch;

AssayCoverage *
assay_coverage_new (void)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (Stretch)),
                              &(Stretch){ -INFINITY, 0 }, 1);
}

void
assay_coverage_add (AssayCoverage *coverage, double from, double to)
{
  Stretch last = g_array_index (coverage, Stretch, coverage->len - 1);

  if (to > fmax (from, last.end))
    g_array_append_vals (coverage, &(Stretch){ to, last.sum + to - fmax (from, last.end) }, 1);
}

/* The time covered before @time. *@done is a stretch that has ended by then, and becomes the last
 * such. The search gallops, as that is mostly near. */
static double
sum_until (const AssayCoverage *coverage, double time, guint *done)
{
  const Stretch *all = (const Stretch *) coverage->data;
  gsize low = *done, high = low + 1;

  for (gsize stride = 1; high < coverage->len && all[high].end <= time; stride *= 4)
    {
      low = high;
      high = MIN (high + stride, coverage->len);
    }
  while (high - low > 1)
    {
      gsize middle = low + (high - low) / 2;

      *(all[middle].end <= time ? &low : &high) = middle;
    }
  *done = low;
  return high < coverage->len ? fmax (all[low].sum, all[high].sum - (all[high].end - time))
                              : all[low].sum;
}

void
assay_coverage_measure (const AssayCoverage *coverage, double from, double to, guint n_columns,
                        float *shares)
{
  double width = (to - from) / n_columns;
  guint done = 0;
  double before = sum_until (coverage, from, &done);

  for (guint i = 0; i < n_columns; i++)
    {
      double sum = sum_until (coverage, from + (i + 1) * width, &done);

      shares[i] = (float) fmin ((sum - before) / width, 1);
      before = sum;
    }
}
