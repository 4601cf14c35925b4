#include "support.h"

/* Enough for three levels, and not a whole number of blocks. */
#define N_SAMPLES 40037
#define SPIKE 23456

static const AssaySeriesInfo count_info = { "n", "N", "N", ASSAY_SERIES_COUNT, ASSAY_UNIT_COUNT };
static const AssaySeriesInfo ratio_info = { "r", "R", "R", ASSAY_SERIES_RATIO, ASSAY_UNIT_PLAIN };

static AssaySeries *
hold_series (AssaySeries *series)
{
  return hold_with (series, (GDestroyNotify) assay_series_unref);
}

static guint32
amount_at (gsize sample)
{
  return sample == SPIKE ? G_MAXUINT32 : (guint32) (sample * 2654435761U) % 1000003;
}

static guint32
weight_at (gsize sample)
{
  return sample % 5;
}

static void
read_ratio (gpointer source, gsize first, gsize count, double *amounts, double *weights)
{
  for (gsize i = 0; i < count; i++)
    {
      amounts[i] = amount_at (first + i);
      weights[i] = weight_at (first + i);
    }
}

static AssaySeries *
new_counts (AssayTimeAxis *axis)
{
  guint32 *values = g_new (guint32, axis->n_samples);

  for (gsize i = 0; i < axis->n_samples; i++)
    values[i] = amount_at (i);
  return hold_series (assay_series_new_uint32 (&count_info, axis, values));
}

static void
assert_equals_scan (AssaySeries *series, double factor, gsize first, gsize end)
{
  gboolean is_ratio = assay_series_get_info (series)->kind == ASSAY_SERIES_RATIO;
  AssaySeriesSummary summary = assay_series_summarise (series, first, end);
  double amount = 0, weight = 0, min = NAN, max = NAN;

  for (gsize i = first; i < end; i++)
    {
      double divisor = is_ratio ? weight_at (i) : 1;

      amount += factor * amount_at (i);
      weight += divisor;
      min = fmin (min, divisor > 0 ? factor * amount_at (i) / divisor : NAN);
      max = fmax (max, divisor > 0 ? factor * amount_at (i) / divisor : NAN);
    }
  g_assert_cmpuint (summary.n_samples, ==, end - first);
  assert_close (summary.sum, is_ratio ? NAN : amount);
  assert_close (summary.mean, weight > 0 ? amount / weight : NAN);
  assert_close (summary.min, min);
  assert_close (summary.max, max);
}

static void
assert_ranges_equal_scan (AssaySeries *series, double factor)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  assert_equals_scan (series, factor, 0, N_SAMPLES);
  assert_equals_scan (series, factor, 0, SPIKE);
  assert_equals_scan (series, factor, 0, SPIKE + 1);
  assert_equals_scan (series, factor, SPIKE, N_SAMPLES);
  assert_equals_scan (series, factor, SPIKE + 1, N_SAMPLES);
  for (guint i = 0; i < 600; i++)
    {
      gsize length = g_rand_int_range (random, 0, N_SAMPLES >> i % 15);
      gsize first = g_rand_int_range (random, 0, N_SAMPLES - (gint32) length);

      assert_equals_scan (series, factor, first, first + length);
    }
}

static void
levels_of_counts_equal_a_scan (void)
{
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (N_SAMPLES, 0, 1000);

  assert_ranges_equal_scan (new_counts (axis), 1);
}

static void
levels_of_a_ratio_with_gaps_equal_a_scan (void)
{
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (N_SAMPLES, 0, 1000);

  assert_ranges_equal_scan (
      hold_series (assay_series_new_computed (&ratio_info, axis, read_ratio, NULL, NULL)), 1);
}

static void
scaling_twice_multiplies (void)
{
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (N_SAMPLES, 0, 1000);
  AssaySeries *once = hold_series (assay_series_new_scaled (&count_info, new_counts (axis), 64));

  assert_ranges_equal_scan (hold_series (assay_series_new_scaled (&count_info, once, 0.5)), 32);
}

static void
a_range_is_cut_to_the_series (void)
{
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (3, 0, 1000);

  assert_close (assay_series_summarise (new_counts (axis), 2, G_MAXSIZE).sum, amount_at (2));
  g_assert_cmpuint (assay_series_summarise (new_counts (axis), 7, 9).n_samples, ==, 0);
  assert_close (assay_series_summarise (new_counts (axis), 2, 1).mean, NAN);
}

static void
a_regular_axis_counts_samples_by_their_start (void)
{
  g_autoptr (AssayTimeAxis) axis = assay_time_axis_new_regular (3, 500, 1000);

  g_assert_cmpuint (assay_time_axis_count_before (axis, -INFINITY), ==, 0);
  g_assert_cmpuint (assay_time_axis_count_before (axis, 1500), ==, 1);
  g_assert_cmpuint (assay_time_axis_count_before (axis, 1501), ==, 2);
  g_assert_cmpuint (assay_time_axis_count_before (axis, INFINITY), ==, 3);
  assert_close (assay_time_axis_edge (axis, 3), 3500);
}

static void
an_explicit_axis_goes_by_its_edges (void)
{
  static const double edges[] = { 10, 11, 500, 501, 9000 };
  g_autoptr (AssayTimeAxis) axis =
      assay_time_axis_new_explicit (4, g_memdup2 (edges, sizeof edges));
  AssaySeries *series = new_counts (axis);

  assert_close (assay_series_summarise_time (series, 11, 501).sum, amount_at (1) + amount_at (2));
  assert_close (assay_series_summarise_time (series, 501, 502).sum, amount_at (3));
  g_assert_cmpuint (assay_series_summarise_time (series, 12, 500).n_samples, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (levels_of_counts_equal_a_scan);
  ADD_TEST (levels_of_a_ratio_with_gaps_equal_a_scan);
  ADD_TEST (scaling_twice_multiplies);
  ADD_TEST (a_range_is_cut_to_the_series);
  ADD_TEST (a_regular_axis_counts_samples_by_their_start);
  ADD_TEST (an_explicit_axis_goes_by_its_edges);
  return g_test_run ();
}
