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

/* Half the 95 % interval of the values' mean; NaN for one value. */
double assay_margin_of_mean (const double *values, guint n_values);

/* Whether there is an interval, and it takes in 0. */
gboolean assay_difference_is_within_noise (const AssayDifference *difference);

/* Gives it the interval of two values that are sums of samples, where one sample adds @grain_a to
 * the first and @grain_b to the second. */
void assay_difference_add_sampling_error (AssayDifference *difference, double grain_a,
                                          double grain_b);
