#include "support.h"

static const char *
differences (const AssayComparison *comparison, const char *column_ids)
{
  return rows_of (hold (assay_comparison_to_table (comparison)), column_ids);
}

static const char *
pairs_of (const char *events_of_a, const char *events_of_b)
{
  return differences (
      compare (load_run ("a", events_of_a), load_run ("b", events_of_b), .limit = 0),
      "event a b only_in");
}

static AssayView *
load_metrics (const char *name, const char *first, const char *second)
{
  return load_ppk (name, hold_printf (PPK_HEADER "2 '%s' '%s' | 0 | 1 'f' 0 | 0 | 1 | "
                                                 "0 0 0; 1; 0 1. 0. 1. 1. 2. 2.; 0",
                                      first, second));
}

static void
lists_the_largest_change_first_and_marks_one_sided_events (void)
{
  AssayView *a = load_run ("a", "'same' 1 0 90 90 0\n'faster' 1 0 50 50 0\n'slower' 1 0 10 10 0\n"
                                "'gone' 1 0 5 5 0\n");
  AssayView *b = load_run ("b", "'new' 1 0 7 7 0\n'slower' 1 0 30 30 0\n'faster' 1 0 10 10 0\n"
                                "'same' 1 0 90 90 0\n");

  assert_text (differences (compare (a, b, .limit = 0), "event a b delta ratio only_in"),
               "faster 50 10 -40 0.2 -\nslower 10 30 20 3 -\nnew 0 7 7 - b\ngone 5 0 -5 0 a\n"
               "same 90 90 0 1 -\n");
  assert_text (differences (compare (a, b, .limit = 1), "event"), "faster\n");
}

static void
each_side_takes_its_mean_over_its_own_threads (void)
{
  AssayView *a = load_run ("a", "'f' 1 0 10 10 0\n");
  AssayView *b = load_run ("b", "'f' 1 0 4 4 0\n", "'f' 1 0 8 8 0\n");

  assert_text (differences (compare (a, b, .limit = 0), "a b"), "10 6\n");
  assert_text (differences (compare (a, b, .statistic = ASSAY_STATISTIC_TOTAL), "a b"), "10 12\n");
}

static void
pairs_a_routine_whose_lines_moved_under_the_name_in_a (void)
{
  assert_text (
      pairs_of ("'f [{x.c} {1,1}-{9,1}]' 1 0 5 5 0\n", "'f [{x.c} {4,1}-{12,1}]' 1 0 3 3 0\n"),
      "f [{x.c} {1,1}-{9,1}] 5 3 -\n");
}

static void
pairs_a_function_whose_types_changed (void)
{
  assert_text (pairs_of ("'int f(char *) C [{x.c} {1}]' 1 0 5 5 0\n'_Z1gi' 1 0 2 2 0\n",
                         "'void f(int *, int) C [{x.c} {4}]' 1 0 3 3 0\n'_Z1gd' 1 0 1 1 0\n"),
               "int f(char *) C [{x.c} {1}] 5 3 -\n_Z1gi 2 1 -\n");
  assert_text (pairs_of ("'f(int)' 1 0 5 5 0\n'f(char)' 1 0 4 4 0\n", "'f(long)' 1 0 3 3 0\n"),
               "f(int) 5 0 a\nf(char) 4 0 a\nf(long) 0 3 b\n");
  assert_text (pairs_of ("'f (fine)' 1 0 5 5 0\n'g(1)' 1 0 4 4 0\n",
                         "'f (coarse)' 1 0 3 3 0\n'g(2)' 1 0 2 2 0\n"),
               "f (fine) 5 0 a\ng(1) 4 0 a\nf (coarse) 0 3 b\ng(2) 0 2 b\n");
}

static void
leaves_ambiguous_names_unpaired (void)
{
  const char *two = "'f [{x} {1}]' 1 0 5 5 0\n'f [{x} {2}]' 1 0 4 4 0\n";
  const char *one = "'f [{x} {3}]' 1 0 3 3 0\n";

  assert_text (pairs_of (two, one), "f [{x} {1}] 5 0 a\nf [{x} {2}] 4 0 a\nf [{x} {3}] 0 3 b\n");
  assert_text (pairs_of (one, two), "f [{x} {1}] 0 5 b\nf [{x} {2}] 0 4 b\nf [{x} {3}] 3 0 a\n");
}

static void
exact_names_pair_first_and_leave_the_rest_unique (void)
{
  assert_text (pairs_of ("'f [{x} {1}]' 1 0 9 9 0\n'f [{x} {2}]' 1 0 4 4 0\n",
                         "'f [{x} {3}]' 1 0 3 3 0\n'f [{x} {1}]' 1 0 1 1 0\n"),
               "f [{x} {1}] 9 1 -\nf [{x} {2}] 4 3 -\n");
}

static void
pairs_across_formats_that_space_names_differently (void)
{
  AssayView *a = load_ppk ("a.ppk", PPK_HEADER "1 'TIME' | 0 | 1 'int  f' 0 | 0 | 1 | "
                                               "0 0 0; 1; 0 1. 0. 5. 5.; 0");

  assert_text (
      differences (compare (a, load_run ("b", "'int  f' 1 0 3 3 0\n"), .limit = 0), "event a b"),
      "int  f 5 3\n");
}

static void
a_filter_that_one_side_meets_keeps_both_values (void)
{
  AssayView *a = load_run ("a", "'f' 1 0 5 5 0 GROUP='OLD'\n'g' 1 0 1 1 0\n");
  AssayView *b = load_run ("b", "'f' 1 0 3 3 0 GROUP='NEW'\n");

  assert_text (differences (compare (a, b, .group = "NEW"), "event a b"), "f 5 3\n");
}

static void
a_key_leads_to_the_event_on_each_side (void)
{
  AssayComparison *comparison =
      compare (load_run ("a", "'f' 1 0 5 5 0\n"),
               load_run ("b", "'new' 1 0 9 9 0\n'f' 1 0 3 3 0\n"), .limit = 0);
  AssayTable *table = hold (assay_comparison_to_table (comparison));
  static const int expected[][2] = { { -1, 0 }, { 0, 1 } };

  for (guint row = 0; row < G_N_ELEMENTS (expected); row++)
    {
      int in_a, in_b;

      assay_comparison_split_key (comparison, assay_table_get_key (table, row), &in_a, &in_b);
      g_assert_cmpint (in_a, ==, expected[row][0]);
      g_assert_cmpint (in_b, ==, expected[row][1]);
      g_assert_cmpuint (assay_comparison_key_of_b (comparison, in_b), ==,
                        assay_table_get_key (table, row));
    }
}

static void
chooses_like_metrics (void)
{
  /* The first metric of each trial is 1, the second 2. */
  static const char *const cases[][5] = {
    { "TIME", "X", "Y", "LINUX_TIMERS", "1 2\n" },
    { "CPU_TIME", "TIME", "TIME", "X", "2 1\n" },
    { "TIME", "OPS", "OPS", "X", "2 1\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (
        differences (compare (load_metrics ("a", cases[i][0], cases[i][1]),
                              load_metrics ("b", cases[i][2], cases[i][3]), .metric = NULL),
                     "a b"),
        cases[i][4]);
}

static void
refuses_trials_without_a_common_metric (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_comparison_new (load_metrics ("a", "TIME", "X"),
                                       load_metrics ("b", "Y", "Z"), &(AssayQuery){ 0 }, &error));
  assert_text (error->message, "a and b have no metric in common");
}

static void
never_sets_samples_against_timers (void)
{
  assert_text (pairs_of ("'main' 1 0 9 9 0\n'[SAMPLE] x' 1 0 8 8 0\n", "'main' 1 0 5 5 0\n"),
               "main 9 5 -\n");
}

static void
without_a_clock_the_choice_does_not_depend_on_the_order (void)
{
  /* The metric that has to be chosen, and the other. */
  static const char *const cases[][2] = {
    { "PAPI_TOT_CYC", "PAPI_TOT_INS" },
    { "PAPI_TOT_CYC", "BYTES" },
    { "PAPI_TOT_INS", "BYTES" },
    { "BYTES", "OPS" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *a = load_metrics ("a", cases[i][0], cases[i][1]);
      AssayView *b = load_metrics ("b", cases[i][1], cases[i][0]);

      assert_text (differences (compare (a, b, .metric = NULL), "a b"), "1 2\n");
      assert_text (differences (compare (b, a, .metric = NULL), "a b"), "2 1\n");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (lists_the_largest_change_first_and_marks_one_sided_events);
  ADD_TEST (each_side_takes_its_mean_over_its_own_threads);
  ADD_TEST (pairs_a_routine_whose_lines_moved_under_the_name_in_a);
  ADD_TEST (pairs_a_function_whose_types_changed);
  ADD_TEST (leaves_ambiguous_names_unpaired);
  ADD_TEST (exact_names_pair_first_and_leave_the_rest_unique);
  ADD_TEST (pairs_across_formats_that_space_names_differently);
  ADD_TEST (a_filter_that_one_side_meets_keeps_both_values);
  ADD_TEST (a_key_leads_to_the_event_on_each_side);
  ADD_TEST (chooses_like_metrics);
  ADD_TEST (refuses_trials_without_a_common_metric);
  ADD_TEST (never_sets_samples_against_timers);
  ADD_TEST (without_a_clock_the_choice_does_not_depend_on_the_order);
  return g_test_run ();
}
