#include "assay-series-comparison.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "support.h"

/* At 640 MHz, 10000 ticks fill a millisecond. The core is busy, nearly idle, and then stopped. */
static AssayView *
load_trace (void)
{
  return load_pec ("a", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                   PEC_SAMPLES ({ 30, 100500, 10000 }, { 10, 6000, 100 }, { 2, 0, 0 }));
}

static AssayTable *
summarise (AssayView *view)
{
  return hold (assay_summarise_series (view, NULL));
}

static const char *
differences (AssayView *a, AssayView *b, AssayStatistic statistic, const char *column_ids)
{
  return rows_of (hold (assay_compare_series (a, b, statistic, NULL)), column_ids);
}

static void
without_a_speed_there_are_counters_and_wall_mips (void)
{
  AssayView *view = load_trace ();

  g_assert_true (assay_trace_takes_speed (assay_view_get_trial (view)));
  assert_text (rows_of (summarise (view), "series samples sum mean min max"),
               "counter0 3 42 14 2 30\n"
               "counter1 3 106500 35500 0 100500\n"
               "cycles 3 646400 215467 0 640000\n"
               "mips_wall 3 - 35.5 0 100.5\n");
}

static void
running_mips_is_a_ratio_of_sums_and_not_rounded (void)
{
  AssayTable *table = summarise (at_megahertz (load_trace (), 640));

  assert_close (table_number (table, "mips", "mean"), 106500.0 / (1000 + 10));
  assert_close (table_number (table, "mips", "min"), 100.5);
  assert_close (table_number (table, "mips", "max"), 600);
  assert_close (table_number (table, "mips", "sum"), NAN);
}

static void
a_new_speed_scales_running_mips_only (void)
{
  AssayView *view = at_megahertz (load_trace (), 640);
  AssayTable *before = summarise (view), *after = summarise (at_megahertz (view, 320));

  assert_close (table_number (before, "mips", "max"), 600);
  assert_close (table_number (after, "mips", "max"), 300);
  assert_close (table_number (after, "mips_wall", "mean"), 35.5);
}

static void
a_sample_without_ticks_is_a_gap_in_running_mips (void)
{
  assert_text (rows_of (hold (assay_list_samples (at_megahertz (load_trace (), 640), NULL)),
                        "time counter0 counter1 cycles mips mips_wall"),
               "0 30 100500 640000 100.5 100.5\n1000 10 6000 6400 600 6\n2000 2 0 0 - 0\n");
}

static void
mips_uses_whichever_slot_counts_instructions (void)
{
  AssayView *view = load_pec ("a", PEC_124, PEC_INSTRUCTIONS, PEC_CACHE_MISSES,
                              PEC_SAMPLES ({ 4000000000, 30, 10000 }, { 4000000000, 30, 10000 }));
  AssayTable *table = summarise (at_megahertz (view, 640));

  assert_close (table_number (table, "counter0", "sum"), 8e9);
  assert_close (table_number (table, "mips", "mean"), 4e6);
  assert_close (table_number (table, "mips_wall", "mean"), 4e6);
}

static void
without_instructions_there_is_no_mips (void)
{
  AssayView *view = load_pec ("a", PEC_124, PEC_BRANCHES, 0xFF, PEC_SAMPLES ({ 1, 2, 3 }));

  g_assert_false (assay_trace_takes_speed (assay_view_get_trial (view)));
  assert_text (rows_of (summarise (at_megahertz (view, 640)), "series"),
               "counter0\ncounter1\ncycles\n");
}

static void
a_trace_with_a_clock_uses_it_to_the_hertz (void)
{
  AssayView *view = load_pec (
      "a", PEC_125, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
      PEC_SAMPLES ({ 1, 1000, 100, 640000000 }, { 1, 3000, 100, 1500000 }, { 1, 9999, 100, 0 }));
  AssayTable *table = summarise (at_megahertz (view, 100));

  g_assert_false (assay_trace_takes_speed (assay_view_get_trial (view)));
  assert_close (table_number (table, "mips", "mean"), 4000 / (6400 / 640.0 + 6400 / 1.5));
  assert_close (table_number (table, "mips_wall", "mean"), 13999 / 3000.0);
  assert_close (table_number (table, "clock", "mean"), 641500000 / 3.0);
  assert_close (table_number (table, "clock", "sum"), NAN);
  assert_close (table_number (table, "clock", "per_cycles"), NAN);
}

static void
neighbouring_ranges_share_no_sample (void)
{
  AssayView *view = load_trace ();

  assert_close (table_number (summarise (in_range (view, 0, 1000)), "counter0", "sum"), 30);
  assert_close (table_number (summarise (in_range (view, 1000, 3000)), "counter0", "sum"), 12);
  assert_text (rows_of (hold (assay_list_samples (in_range (view, 1000, 2000), NULL)), "time"),
               "1000\n");
}

static void
an_empty_range_has_no_mean (void)
{
  AssayTable *table = summarise (in_range (load_trace (), 5000, 6000));

  assert_close (table_number (table, "counter0", "samples"), 0);
  assert_close (table_number (table, "counter0", "mean"), NAN);
}

static void
ratios_are_of_sums_and_blank_for_a_zero_divisor (void)
{
  AssayTable *whole = summarise (load_trace ());
  AssayTable *stopped = summarise (in_range (load_trace (), 2000, 3000));

  assert_close (table_number (whole, "counter0", "per_counter1"), 42 / 106500.0);
  assert_close (table_number (whole, "counter1", "per_cycles"), 106500 / 646400.0);
  assert_close (table_number (whole, "mips_wall", "per_cycles"), NAN);
  assert_close (table_number (stopped, "counter0", "per_cycles"), NAN);
}

static void
traces_pair_by_counter_and_each_has_its_speed (void)
{
  AssayView *a = at_megahertz (
      load_pec ("a", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, PEC_SAMPLES ({ 30, 6400, 100 })),
      100);
  AssayView *b = at_megahertz (
      load_pec ("b", PEC_124, PEC_INSTRUCTIONS, PEC_BRANCHES, PEC_SAMPLES ({ 12800, 7, 100 })),
      300);

  assert_text (differences (a, b, ASSAY_STATISTIC_MEAN, "title a b delta ratio only_in"),
               "Run time 1000 1000 0 1 -\n"
               "Data cache misses 30 - - - a\n"
               "Instructions executed 6400 12800 6400 2 -\n"
               "Branches executed - 7 - - b\n"
               "Cycles 6400 6400 0 1 -\n"
               "Running MIPS 100 600 500 6 -\n"
               "Wall MIPS 6.4 12.8 6.4 2 -\n");
}

static void
traces_compare_by_total_min_and_max (void)
{
  AssayView *view = load_trace ();
  g_autoptr (GError) error = NULL;

  assert_text (differences (view, view, ASSAY_STATISTIC_TOTAL, "a"),
               "3000\n42\n106500\n646400\n-\n");
  assert_text (differences (view, view, ASSAY_STATISTIC_MIN, "a"), "3000\n2\n0\n0\n0\n");
  assert_text (differences (view, view, ASSAY_STATISTIC_MAX, "b"),
               "3000\n30\n100500\n640000\n100.5\n");
  g_assert_null (assay_compare_series (view, view, ASSAY_STATISTIC_STDDEV, &error));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_INVALID_VALUE);
}

/* A series for each name, with one sample of its position plus 1. A gauge's starts at that
 * position. */
static AssayView *
make_series (AssaySeriesKind kind, const char *names)
{
  g_auto (GStrv) counters = g_strsplit (names, " ", -1);
  AssayTrial *trial = hold (assay_trial_new ("recording"));

  for (guint i = 0; counters[i] != NULL; i++)
    {
      g_autoptr (AssayTimeAxis) axis =
          assay_time_axis_new_regular (1, kind == ASSAY_SERIES_GAUGE ? i : 0, 1);
      const AssaySeriesInfo info = { counters[i], counters[i], counters[i], kind,
                                     ASSAY_UNIT_COUNT };

      assay_trial_take_series (
          trial,
          assay_series_new_double (&info, axis, g_memdup2 (&(double){ i + 1 }, sizeof (double))));
    }
  assay_trial_seal (trial);
  return hold (assay_view_new (trial));
}

static AssayView *
make_many_series (AssaySeriesKind kind, guint count)
{
  g_autoptr (GString) names = g_string_new ("c1");

  for (guint i = 2; i <= count; i++)
    g_string_append_printf (names, " c%u", i);
  return make_series (kind, names->str);
}

static void
only_the_first_1024_counts_divide (void)
{
  AssayTable *table = summarise (make_many_series (ASSAY_SERIES_COUNT, 1025));

  assert_close (table_number (table, "c1025", "per_c1024"), 1025 / 1024.0);
  g_assert_cmpint (assay_table_find_column (table, "per_c1025"), ==, -1);
}

static void
samples_that_are_nearly_all_blank_are_refused (void)
{
  AssayView *view = make_many_series (ASSAY_SERIES_GAUGE, 2049);
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_list_samples (view, &error));
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
  g_assert_cmpuint (
      assay_table_get_n_rows (hold (assay_list_samples (in_range (view, 1, 2049), NULL))), ==,
      2048);
}

static void
series_of_one_counter_pair_in_order_and_others_keep_their_place (void)
{
  assert_text (differences (make_series (ASSAY_SERIES_COUNT, "x y x z"),
                            make_series (ASSAY_SERIES_COUNT, "p y q r x x x"),
                            ASSAY_STATISTIC_TOTAL, "series a b"),
               "run_time 1 1\np - 1\nx 1 5\ny 2 2\nq - 3\nr - 4\nx 3 6\nx - 7\nz 4 -\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (without_a_speed_there_are_counters_and_wall_mips);
  ADD_TEST (running_mips_is_a_ratio_of_sums_and_not_rounded);
  ADD_TEST (a_new_speed_scales_running_mips_only);
  ADD_TEST (a_sample_without_ticks_is_a_gap_in_running_mips);
  ADD_TEST (mips_uses_whichever_slot_counts_instructions);
  ADD_TEST (without_instructions_there_is_no_mips);
  ADD_TEST (a_trace_with_a_clock_uses_it_to_the_hertz);
  ADD_TEST (neighbouring_ranges_share_no_sample);
  ADD_TEST (an_empty_range_has_no_mean);
  ADD_TEST (ratios_are_of_sums_and_blank_for_a_zero_divisor);
  ADD_TEST (traces_pair_by_counter_and_each_has_its_speed);
  ADD_TEST (traces_compare_by_total_min_and_max);
  ADD_TEST (only_the_first_1024_counts_divide);
  ADD_TEST (samples_that_are_nearly_all_blank_are_refused);
  ADD_TEST (series_of_one_counter_pair_in_order_and_others_keep_their_place);
  return g_test_run ();
}
