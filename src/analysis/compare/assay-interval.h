#pragma once

#include <glib.h>

/* The difference between two sides, each measured in one or more runs. */
typedef struct
{
  /* Means over the runs that have a value. */
  double a, b;
  /* The 95 % interval of b - a, by Welch's method; NaN unless each side has two values. */
  double low, high;
} AssayDifference;

/* @values has A's runs, then B's. */
AssayDifference assay_difference_from_runs (const double *values, guint n_a, guint n_b);

/* Whether there is an interval, and it takes in 0. */
gboolean assay_difference_is_within_noise (const AssayDifference *difference);
