/* Steps, drifts and outliers in generated series. The seed is fixed, and the noise has a size of
 * about 1 on a level of 100. */

#include <math.h>

#include "assay-levels.h"
#include "support.h"

#define LONGEST 1000

typedef enum
{
  NORMAL,
  UNIFORM,
  STUDENT_3,
  CAUCHY,
  EXPONENTIAL,
  LOG_NORMAL,
  COARSE_CLOCK,
  RARE_TICKS,
  SPIKES,
  UNEQUAL_SPIKES,
  TWO_MACHINES,
  RARE_MACHINE,
  N_NOISES
} Noise;

static GRand *source;

static double
uniform (void)
{
  return g_rand_double_range (source, 1e-12, 1);
}

static double
normal (void)
{
  double radius = sqrt (-2 * log (uniform ()));

  return radius * cos (2 * G_PI * uniform ());
}

static double
draw (Noise noise)
{
  double first = normal (), chi = -2 * log (uniform ());

  switch (noise)
    {
    case UNIFORM:
      return 3.4 * uniform ();
    case STUDENT_3:
      return first / sqrt ((chi + pow (normal (), 2)) / 3);
    case CAUCHY:
      return fmax (first / normal (), -60);
    case EXPONENTIAL:
      return chi / 2;
    case LOG_NORMAL:
      return exp (first);
    case COARSE_CLOCK:
      return floor (first / 4);
    case RARE_TICKS:
      return round (first / 3);
    case SPIKES:
      return first + (uniform () < 0.15 ? 20 : 0);
    case UNEQUAL_SPIKES:
      return first + (uniform () < 0.2 ? 10 * chi : 0);
    case TWO_MACHINES:
      return first + (uniform () < 0.5 ? 30 : 0);
    case RARE_MACHINE:
      return first + (uniform () < 0.25 ? 30 : 0);
    default:
      return first;
    }
}

/* What the series at position @i of @n has beside its noise. */
typedef double (*Shape) (guint i, guint n);

/* In percent of the series. */
typedef struct
{
  double alarms, with_steps, with_drifts, with_spike;
  /* With one step and nothing else, in the middle; and with an outlier there. */
  double exact, marked;
} Tally;

static Tally
tally (Shape shape, Noise noise, guint n, guint n_series)
{
  double values[LONGEST], each = 100.0 / n_series;
  guint middle = n / 2;
  Tally sum = { 0 };

  g_rand_set_seed (source, n * N_NOISES + noise);
  for (guint series = 0; series < n_series; series++)
    {
      g_auto (AssayLevels) levels = { 0 };
      guint n_drifts = 0;
      gboolean has_spike;

      for (guint i = 0; i < n; i++)
        values[i] = 100 + shape (i, n) + draw (noise);
      levels = assay_find_levels (values, n, TRUE);
      has_spike = assay_levels_end_in_spike (&levels, values, n);
      for (guint i = 0; i < levels.shifts->len; i++)
        n_drifts += g_array_index (levels.shifts, AssayShift, i).is_drift;
      sum.alarms += each * (levels.shifts->len > 0 || has_spike);
      sum.with_steps += each * (levels.shifts->len > n_drifts);
      sum.with_drifts += each * (n_drifts > 0);
      sum.with_spike += each * has_spike;
      sum.exact += each
                   * (levels.shifts->len == 1 && n_drifts == 0
                      && g_array_index (levels.shifts, AssayShift, 0).to == middle);
      sum.marked += each * levels.is_outlier[middle];
    }
  g_test_message ("noise %d, %u runs: %.1f alarms, %.1f steps, %.1f drifts, %.1f exact", noise, n,
                  sum.alarms, sum.with_steps, sum.with_drifts, sum.exact);
  return sum;
}

static double
flat (guint i, guint n)
{
  return 0;
}

static double
step (guint i, guint n)
{
  return i >= n / 2 ? 12 : 0;
}

static double
line (guint i, guint n)
{
  return 20.0 * i / (n - 1);
}

static double
ramp (guint i, guint n)
{
  return CLAMP (3 * line (i, n) - 20, 0, 20);
}

static double
curve (guint i, guint n)
{
  return pow (line (i, n), 2) / 10;
}

static double
outlier (guint i, guint n)
{
  return i == n / 2 ? 40 : 0;
}

static double
last_one (guint i, guint n)
{
  return i + 1 == n ? 20 : 0;
}

static double
last_one_a_little (guint i, guint n)
{
  return i + 1 == n ? 6 : 0;
}

static double
last_two (guint i, guint n)
{
  return i + 2 >= n ? 20 : 0;
}

static void
noise_alone_seldom_alarms (void)
{
  /* Runs, and series of them. */
  static const guint sizes[][2] = { { 4, 2000 },  { 5, 1000 }, { 8, 1000 },
                                    { 10, 1000 }, { 12, 400 }, { 50, 100 } };

  for (Noise noise = 0; noise < SPIKES; noise++)
    for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
      g_assert_cmpfloat (tally (flat, noise, sizes[i][0], sizes[i][1]).alarms, <=, 5);
}

static void
noise_in_clumps_seldom_alarms (void)
{
  for (Noise noise = SPIKES; noise < N_NOISES; noise++)
    {
      g_assert_cmpfloat (tally (flat, noise, ASSAY_FEWEST_FOR_SURE, 1000).with_steps, <=, 5);
      g_assert_cmpfloat (tally (flat, noise, 12, 1000).alarms, <=, 5);
      g_assert_cmpfloat (tally (flat, noise, 20, 500).alarms, <=, 5);
    }
}

static void
long_noise_seldom_alarms (void)
{
  double alarms = 0;

  for (Noise noise = 0; noise < N_NOISES; noise++)
    alarms += tally (flat, noise, LONGEST, 5).alarms / N_NOISES;
  g_assert_cmpfloat (alarms, <=, 5);
}

static const guint lengths[][2] = { { 12, 100 }, { 50, 40 }, { LONGEST, 4 } };

static void
a_step_is_found_where_it_is (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_assert_cmpfloat (tally (step, NORMAL, lengths[i][0], lengths[i][1]).exact, >=, 94);
      g_assert_cmpfloat (tally (step, STUDENT_3, lengths[i][0], lengths[i][1]).exact, >=, 85);
      g_assert_cmpfloat (tally (last_two, NORMAL, lengths[i][0], lengths[i][1]).with_steps, >=, 94);
    }
  g_assert_cmpfloat (tally (step, NORMAL, 6, 100).exact, >=, 85);
}

static void
a_drift_is_no_step (void)
{
  const Shape shapes[] = { line, ramp, curve };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    for (guint j = 0; j < G_N_ELEMENTS (shapes); j++)
      {
        Tally found = tally (shapes[j], NORMAL, lengths[i][0], lengths[i][1]);

        g_assert_cmpfloat (found.with_drifts, >=, 94);
        g_assert_cmpfloat (found.with_steps, <=, 6);
      }
}

static void
an_outlier_is_no_level (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      Tally inner = tally (outlier, NORMAL, lengths[i][0], lengths[i][1]);
      Tally last = tally (last_one, NORMAL, lengths[i][0], lengths[i][1]);

      g_assert_cmpfloat (inner.alarms, <=, 5);
      g_assert_cmpfloat (inner.marked, >=, 95);
      g_assert_cmpfloat (last.with_steps + last.with_drifts, <=, 5);
      g_assert_cmpfloat (last.with_spike, >=, 95);
    }
}

static void
a_latest_run_six_deviations_high_is_mostly_noticed (void)
{
  g_assert_cmpfloat (tally (last_one_a_little, NORMAL, 12, 400).with_spike, >=, 60);
  g_assert_cmpfloat (tally (last_one_a_little, NORMAL, 20, 400).with_spike, >=, 60);
}

static void
a_coarse_clock_hides_no_large_step (void)
{
  g_assert_cmpfloat (tally (step, COARSE_CLOCK, 6, 100).exact, >=, 94);
  g_assert_cmpfloat (tally (last_one, COARSE_CLOCK, 6, 100).with_spike, >=, 94);
}

#define SHIFTS_OF(...)                                                                             \
  shifts_of ((const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ })))

static const char *
shifts_of (const double *values, guint n)
{
  g_auto (AssayLevels) levels = assay_find_levels (values, n, FALSE);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < levels.shifts->len; i++)
    {
      const AssayShift *shift = &g_array_index (levels.shifts, AssayShift, i);

      g_string_append_printf (text, "%s %u-%u %.3g %.3g;", shift->is_drift ? "drift" : "step",
                              shift->from, shift->to, shift->before, shift->after);
    }
  return text->str;
}

static void
exact_counts_and_zeros_have_levels_too (void)
{
  assert_text (SHIFTS_OF (7, 7, 7, 7, 7), "");
  assert_text (SHIFTS_OF (0, 0, 0, 0), "");
  assert_text (SHIFTS_OF (1, 9, 9), "");
  assert_text (SHIFTS_OF (500, 500, 501, 501), "step 1-2 500 501;");
  assert_text (SHIFTS_OF (5, 5, 5, 5, 5, 8, 8, 8, 8, 5, 5, 5, 5, 5), "step 4-5 5 8;step 8-9 8 5;");
  assert_text (SHIFTS_OF (5, 5, 8, 8, 5, 5, 5, 8, 8, 5), "");
  assert_text (SHIFTS_OF (5, 5, 5, 8, 5, 5, 5, 5, 8, 8, 8), "step 7-8 5 8;");
  assert_text (SHIFTS_OF (10, 20, 30, 40, 50, 60, 70, 80), "drift 0-7 10 80;");
  assert_text (SHIFTS_OF (0, 0, 0, 0, 0, 0, 0, 0, 50, 51, 49, 50.5, 49.5), "step 7-8 0 50;");
  assert_text (SHIFTS_OF (-4, -4, -4, 2, 2, 2), "step 2-3 -4 2;");
  assert_text (SHIFTS_OF (1000, 1001, 1000, 1001, 1400, 1401, 1400, 1401),
               "step 3-4 1e+03 1.4e+03;");
  assert_text (SHIFTS_OF (0.1, 2, 4, 8, 16, 32, 64, 128, 256, 512), "drift 1-9 2 512;");
  assert_text (SHIFTS_OF (1, 2, 4, 8, 16), "drift 0-4 1 16;");
  assert_text (SHIFTS_OF (1e300, 1e300, 1e-300, 1e-300), "step 1-2 1e+300 1e-300;");
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) random = g_rand_new ();

  source = random;
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (noise_alone_seldom_alarms);
  ADD_TEST (noise_in_clumps_seldom_alarms);
  ADD_TEST (long_noise_seldom_alarms);
  ADD_TEST (a_step_is_found_where_it_is);
  ADD_TEST (a_drift_is_no_step);
  ADD_TEST (an_outlier_is_no_level);
  ADD_TEST (a_latest_run_six_deviations_high_is_mostly_noticed);
  ADD_TEST (a_coarse_clock_hides_no_large_step);
  ADD_TEST (exact_counts_and_zeros_have_levels_too);
  return g_test_run ();
}
