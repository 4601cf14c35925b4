#include "assay-amount-sort.h"
#include "assay-amounts.h"
#include "assay-per-thread.h"
#include "assay-statistics.h"
#include "profiles.h"
#include "support.h"

/* The third thread has a cell for f and no calls; the fourth has no cell. */
static AssayView *
load_four_threads (void)
{
  return load_run ("run", "'f' 1 0 2 20 0\n'lone' 1 0 12 12 0\n", "'f' 3 0 6 60 0\n",
                   "'f' 0 0 0 0 0\n'never' 0 0 0 0 0\n", "'other' 1 0 1 1 0\n");
}

/* MIPS of f: 100 on one thread, 400 on the next, none on the last. "idle" takes no time. */
static AssayView *
load_instructions (void)
{
  return load_ppk ("run.ppk", PPK_HEADER "2 'PAPI_TOT_INS' 'TIME' | 0 | 2 'f' 0 'idle' 0 | 0 | 3 | "
                                         "0 0 0; 1; 0 1. 0. 900. 900. 9. 18.; 0 | "
                                         "1 0 0; 1; 0 1. 0. 400. 400. 1. 2.; 0 | "
                                         "2 0 0; 1; 1 1. 0. 5. 5. 0. 0.; 0");
}

static void
counts_all_threads_or_only_callers (void)
{
  const struct
  {
    AssayStatistic statistic;
    gboolean callers_only;
    double f, lone;
  } cases[] = {
    { ASSAY_STATISTIC_TOTAL, FALSE, 8, 12 },
    { ASSAY_STATISTIC_MEAN, FALSE, 2, 3 },
    { ASSAY_STATISTIC_MIN, FALSE, 0, 0 },
    { ASSAY_STATISTIC_MAX, FALSE, 6, 12 },
    { ASSAY_STATISTIC_STDDEV, FALSE, sqrt ((0 + 16 + 4 + 4) / 3.0), sqrt ((81 + 9 + 9 + 9) / 3.0) },
    { ASSAY_STATISTIC_TOTAL, TRUE, 8, 12 },
    { ASSAY_STATISTIC_MEAN, TRUE, 4, 12 },
    { ASSAY_STATISTIC_MIN, TRUE, 2, 12 },
    { ASSAY_STATISTIC_MAX, TRUE, 6, 12 },
    { ASSAY_STATISTIC_STDDEV, TRUE, sqrt ((4 + 4) / 1.0), 0 },
  };
  AssayView *view = load_four_threads ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayTable *table =
          rank (view, .statistic = cases[i].statistic, .callers_only = cases[i].callers_only);

      assert_close (table_number (table, "f", "exclusive"), cases[i].f);
      assert_close (table_number (table, "f", "inclusive"), cases[i].f * 10);
      assert_close (table_number (table, "f", "calls"), cases[i].f / 2);
      assert_close (table_number (table, "lone", "exclusive"), cases[i].lone);
      assert_close (table_number (table, "never", "exclusive"), 0);
    }
}

static void
counts_only_the_selected_threads (void)
{
  AssayView *view =
      hold (assay_view_with_threads (load_four_threads (), (guint[]){ 1, 3 }, 2, NULL));

  assert_text (rows_of (rank (view, .limit = 3), "event exclusive"), "f 3\nother 0.5\nlone 0\n");
}

static void
a_small_deviation_survives_a_large_mean (void)
{
  AssayView *view = load_run ("run", "'f' 1 0 1000000000001 0 0\n", "'f' 1 0 1000000000002 0 0\n",
                              "'f' 1 0 1000000000003 0 0\n");

  assert_close (table_number (rank (view, .statistic = ASSAY_STATISTIC_STDDEV), "f", "exclusive"),
                1);
}

static void
a_value_that_is_no_number_spoils_only_its_event (void)
{
  AssayView *view = load_view_with_warnings (
      write_run ("run", "'bad' 1 0 5 5 0\n'good' 1 0 1 1 0\n", "'bad' 1 0 NAN 5 0\n", NULL));

  for (AssayStatistic statistic = 0; statistic < ASSAY_N_STATISTICS; statistic++)
    {
      AssayTable *table = rank (view, .statistic = statistic);

      assert_text (rows_of (table, "event"), "good\nbad\n");
      assert_close (table_number (table, "bad", "exclusive"), NAN);
    }
}

static void
mean_and_total_mips_are_ratios_of_sums (void)
{
  for (AssayStatistic statistic = 0; statistic <= ASSAY_STATISTIC_TOTAL; statistic++)
    assert_text (rows_of (rank (load_instructions (), .metric = "MIPS", .statistic = statistic),
                          "event exclusive inclusive percent"),
                 "f 130 65 -\nidle - - -\n");
}

static void
the_spread_of_mips_skips_threads_without_a_value (void)
{
  const double expected[ASSAY_N_STATISTICS] = {
    [ASSAY_STATISTIC_MIN] = 100,
    [ASSAY_STATISTIC_MAX] = 400,
    [ASSAY_STATISTIC_STDDEV] = sqrt (2 * 150 * 150),
  };

  for (AssayStatistic statistic = ASSAY_STATISTIC_MIN; statistic < ASSAY_N_STATISTICS; statistic++)
    {
      AssayTable *table = rank (load_instructions (), .metric = "MIPS", .statistic = statistic);

      assert_close (table_number (table, "f", "exclusive"), expected[statistic]);
      assert_close (table_number (table, "idle", "exclusive"), NAN);
    }
}

static const char *
describe_many_events (guint thread)
{
  GString *events = hold_bytes ("", 0);

  for (guint i = 0; i < 150; i++)
    g_string_append_printf (events, "%sf%u %u %u", i > 0 ? ";" : "", i, thread + 1, i);
  return events->str;
}

static void
the_spread_of_a_formula_is_right_in_every_block_of_cells (void)
{
  AssayTable *table = rank (load_threads (2, describe_many_events),
                            .metric = (char *) "-(7 - sqrt(TIME)) / (2 * CALLS) + max(TIME, 100)",
                            .statistic = ASSAY_STATISTIC_MAX);

  for (guint i = 0; i < 150; i++)
    assert_close (table_number (table, hold_printf ("f%u", i), "exclusive"),
                  MAX ((sqrt (i) - 7) / 2, (sqrt (i) - 7) / 4) + MAX (i, 100));
}

static void
a_stored_ratio_has_no_total_or_share (void)
{
  AssayView *view = load_ppk ("run.ppk", PPK_HEADER "1 'A / B' | 0 | 1 'f' 0 | 0 | 2 | "
                                                    "0 0 0; 1; 0 1. 0. 2. 2.; 0 | "
                                                    "1 0 0; 1; 0 1. 0. 4. 4.; 0");

  assert_text (rows_of (rank (view, .statistic = ASSAY_STATISTIC_TOTAL), "exclusive"), "-\n");
  assert_text (rows_of (rank (view, .limit = 0), "exclusive percent"), "3 -\n");
}

static void
lists_an_event_on_every_thread (void)
{
  AssayView *view = hold (assay_view_with_event (load_four_threads (), 0));

  assert_text (rows_of (hold (assay_event_across_threads (view, &(AssayQuery){ 0 }, NULL)),
                        "thread id exclusive inclusive calls"),
               "0 0.0.0 2 20 1\n1 1.0.0 6 60 3\n2 2.0.0 0 0 0\n3 3.0.0 0 0 0\n");
}

static void
a_thread_totals_only_its_flat_timers (void)
{
  AssayView *view = load_run ("run", "'a' 1 1 2 5 0\n'b' 1 0 3 3 0\n'a => b' 1 0 3 3 0\n"
                                     "'[SAMPLE] s' 1 0 4 4 0\n");

  assert_text (rows_of (hold (assay_list_threads (view, &(AssayQuery){ 0 }, NULL)), "total"),
               "5\n");
}

static const char *
describe_uneven_thread (guint thread)
{
  return hold_printf ("f 1 %u%s", 10 + thread, thread % 3 == 0 ? "; g 2 7; h 0 1" : "");
}

/* Nothing is kept for a selection, even one of all threads. */
static void
what_is_kept_with_a_trial_gives_the_same_figures (void)
{
  AssayView *whole = load_threads (40, describe_uneven_thread);
  AssayView *selected = only_threads (whole, "0-39");
  AssayMetric *time = accepted_metric (whole, "TIME");

  for (guint i = 0; i < 4 * ASSAY_N_STATISTICS; i++)
    {
      AssayStatistic statistic = i / 2 % ASSAY_N_STATISTICS;
      g_autofree AssayEventFigures *kept =
          assay_statistics_compute (whole, time, statistic, i % 2 == 1, NULL);
      g_autofree AssayEventFigures *fresh =
          assay_statistics_compute (selected, time, statistic, i % 2 == 1, NULL);

      g_assert_cmpmem (kept, 3 * sizeof *kept, fresh, 3 * sizeof *fresh);
    }
}

static void
a_formula_that_is_changed_gives_new_figures (void)
{
  AssayView *view = load_instructions ();
  const char *const texts[] = { "TIME", "PAPI_TOT_INS" };
  const double totals[] = { 10, 1300 };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
      g_autoptr (AssayView) with_formula = NULL;
      g_autofree AssayEventFigures *figures = NULL;

      assay_definitions_set (definitions, "MINE", texts[i]);
      with_formula = assay_view_with_definitions (view, definitions);
      figures = assay_statistics_compute (with_formula, accepted_metric (with_formula, "MINE"),
                                          ASSAY_STATISTIC_TOTAL, FALSE, NULL);
      g_assert_cmpfloat (figures[0].value[ASSAY_MEASURE_EXCLUSIVE], ==, totals[i]);
    }
}

static void
amounts_are_sorted_as_they_compare (void)
{
  const double special[] = { 0, -0.0, NAN, -NAN, INFINITY, -INFINITY, 1, -1, G_MINDOUBLE / 2 };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  AssayIndexedAmount amounts[600];

  for (guint i = 0; i < G_N_ELEMENTS (amounts); i++)
    amounts[i] = (AssayIndexedAmount){ i % 2 == 0 ? special[i % G_N_ELEMENTS (special)]
                                                  : g_rand_double_range (random, -1e6, 1e6),
                                       i };
  assay_sort_amounts (amounts, G_N_ELEMENTS (amounts));
  for (guint i = 1; i < G_N_ELEMENTS (amounts); i++)
    {
      int order = assay_compare_amounts (amounts[i - 1].amount, amounts[i].amount);

      g_assert_true (order < 0 || (order == 0 && amounts[i - 1].index < amounts[i].index));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (counts_all_threads_or_only_callers);
  ADD_TEST (counts_only_the_selected_threads);
  ADD_TEST (a_small_deviation_survives_a_large_mean);
  ADD_TEST (a_value_that_is_no_number_spoils_only_its_event);
  ADD_TEST (mean_and_total_mips_are_ratios_of_sums);
  ADD_TEST (the_spread_of_mips_skips_threads_without_a_value);
  ADD_TEST (the_spread_of_a_formula_is_right_in_every_block_of_cells);
  ADD_TEST (a_stored_ratio_has_no_total_or_share);
  ADD_TEST (lists_an_event_on_every_thread);
  ADD_TEST (a_thread_totals_only_its_flat_timers);
  ADD_TEST (what_is_kept_with_a_trial_gives_the_same_figures);
  ADD_TEST (a_formula_that_is_changed_gives_new_figures);
  ADD_TEST (amounts_are_sorted_as_they_compare);
  return g_test_run ();
}
