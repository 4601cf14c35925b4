#pragma once

#include <glib.h>
#include <math.h>

/* For sorting: the larger first, and NaN last. */
static inline int
assay_compare_amounts (double left, double right)
{
  if (isnan (left) || isnan (right))
    return (isnan (left) != 0) - (isnan (right) != 0);
  return (left < right) - (left > right);
}

/* The same, with infinities last too, since a table shows none. */
static inline int
assay_compare_finite_amounts (double left, double right)
{
  return assay_compare_amounts (isfinite (left) ? left : NAN, isfinite (right) ? right : NAN);
}

/* By more than this share of the larger one. */
static inline gboolean
assay_amounts_differ (double a, double b, double share)
{
  return fabs (b - a) > share * fmax (a, b);
}

/* Welford's running figures, which stay accurate when the deviation is small against the mean. */
typedef struct
{
  double count, mean, squares, min, max;
} AssaySpread;

/* Adds @count values that all are @value. */
static inline void
assay_spread_add (AssaySpread *spread, double value, double count)
{
  double distance = value - spread->mean;

  if (spread->count == 0 || value < spread->min)
    spread->min = value;
  if (spread->count == 0 || value > spread->max)
    spread->max = value;
  spread->count += count;
  spread->mean += distance * count / spread->count;
  spread->squares += distance * (value - spread->mean) * count;
}

static inline double
assay_spread_get_stddev (const AssaySpread *spread)
{
  return spread->count > 1 ? sqrt (spread->squares / (spread->count - 1)) : 0;
}
