#include "assay-interval.h"

#include <math.h>

#include "assay-amounts.h"

#define TWO_TAILS 0.05
/* The critical value lies between those of a normal distribution and of one degree of freedom. */
#define LOWEST_T 1.95
#define HIGHEST_T 12.71

typedef struct
{
  double count, mean;
  /* Of the mean. */
  double variance;
} Sample;

static Sample
summarise (const double *values, guint n_values)
{
  AssaySpread spread = { 0 };

  for (guint i = 0; i < n_values; i++)
    if (!isnan (values[i]))
      assay_spread_add (&spread, values[i], 1);
  return (Sample){ spread.count, spread.count > 0 ? spread.mean : NAN,
                   spread.count > 1 ? spread.squares / (spread.count - 1) / spread.count : NAN };
}

/* P(|T| > t) for Student's t: the incomplete beta function, by its hypergeometric series. The C
 * libraries that have it are under the GPL. */
static double
two_tails (double t, double freedom)
{
  double x = freedom / (freedom + t * t), a = freedom / 2, sum = 0, term = 1;
  int sign;

  for (guint n = 0; term > 1e-15 * sum; n++)
    {
      sum += term;
      term *= x * (a + 0.5 + n) / (a + 1 + n);
    }
  return sum * exp (a * log (x) + lgamma_r (a + 0.5, &sign) - lgamma_r (a + 1, &sign))
         * sqrt ((1 - x) / G_PI);
}

static double
critical_t (double freedom)
{
  double low = LOWEST_T, high = HIGHEST_T;

  while (high - low > 1e-10)
    *(two_tails ((low + high) / 2, freedom) > TWO_TAILS ? &low : &high) = (low + high) / 2;
  return (low + high) / 2;
}

AssayDifference
assay_difference_from_runs (const double *values, guint n_a, guint n_b)
{
  Sample a = summarise (values, n_a), b = summarise (values + n_a, n_b);
  double variance = a.variance + b.variance, margin = isfinite (variance) ? 0 : NAN;

  if (isfinite (variance) && variance > 0)
    {
      double share = a.variance / variance;

      margin = sqrt (variance)
               * critical_t (
                   1 / (share * share / (a.count - 1) + (1 - share) * (1 - share) / (b.count - 1)));
    }
  return (AssayDifference){ a.mean, b.mean, b.mean - a.mean - margin, b.mean - a.mean + margin };
}

double
assay_margin_of_mean (const double *values, guint n_values)
{
  Sample sample = summarise (values, n_values);

  return sample.count > 1 ? sqrt (sample.variance) * critical_t (sample.count - 1) : NAN;
}

gboolean
assay_difference_is_within_noise (const AssayDifference *difference)
{
  return difference->low <= 0 && difference->high >= 0;
}

/* The number of samples that fall into a function is taken to be a Poisson count. */
void
assay_difference_add_sampling_error (AssayDifference *difference, double grain_a, double grain_b)
{
  double margin = 1.96 * sqrt (fabs (difference->a) * grain_a + fabs (difference->b) * grain_b);

  difference->low = difference->b - difference->a - margin;
  difference->high = difference->b - difference->a + margin;
}
