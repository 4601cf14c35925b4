#include "assay-verdict.h"
#include "profiles.h"
#include "support.h"

/* Student's t for 95 %, by degrees of freedom. */
#define T_1 12.706204736174705
#define T_2 4.302652729749464
#define T_4 2.7764451051977943
#define T_25_17THS 6.188114940769255

static AssayView *
load_three (const char *name, const char *first, const char *second, const char *third)
{
  AssayView *view = load_profile (hold_printf ("%s1", name), "TIME", first);

  view = with_repeat (view, load_profile (hold_printf ("%s2", name), "TIME", second));
  return with_repeat (view, load_profile (hold_printf ("%s3", name), "TIME", third));
}

static void
intervals_are_welchs (void)
{
  const struct
  {
    double values[6];
    guint n_a, n_b;
    double delta, margin;
  } cases[] = {
    { { 9, 11, 20, 20 }, 2, 2, 10, T_1 },
    { { 9, 11, 19, 21 }, 2, 2, 10, T_2 * G_SQRT2 },
    { { 9, 10, 11, 4, 5, 6 }, 3, 3, -5, T_4 * sqrt (2.0 / 3) },
    /* The means have variances of 1 and 4, which makes 25 / (1 + 16) degrees of freedom. */
    { { 9, 11, 18, 22 }, 2, 2, 10, T_25_17THS * sqrt (5) },
    { { 9, NAN, 11, 20, 20 }, 3, 2, 10, T_1 },
    { { 5, 5, 7, 7 }, 2, 2, 2, 0 },
    { { 5, 7, 9 }, 1, 2, 3, NAN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayDifference difference =
          assay_difference_from_runs (cases[i].values, cases[i].n_a, cases[i].n_b);

      assert_close (difference.b - difference.a, cases[i].delta);
      assert_close (difference.high, cases[i].delta + cases[i].margin);
      assert_close (difference.low, cases[i].delta - cases[i].margin);
    }
}

static void
a_comparison_marks_what_is_within_noise (void)
{
  AssayView *a = load_three ("a", "f 1 9; g 1 9", "g 1 10; f 1 10", "f 1 11; g 1 11; rare 1 9");
  AssayView *b = load_three ("b", "f 1 19; g 1 10", "f 1 20; g 1 11", "f 1 21; g 1 12");

  /* The margins are T_4 * sqrt (2 / 3) and T_2 * 3. */
  assert_text (
      rows_of (hold (assay_comparison_to_table (compare (a, b, .limit = 0))),
               "event a b low high within_noise only_in"),
      "f 10 20 7.73304 12.267 0 -\nrare 3 0 -15.908 9.90796 1 a\ng 10 11 -1.26696 3.26696 1 -\n");
  assert_text (rows_of (hold (assay_explanation_to_table (explain (a, b, FALSE), 2)),
                        "event delta within_noise"),
               "f 10 0\nrare -3 1\n- 1 -\n");
}

static void
the_sentence_gives_the_interval (void)
{
  AssayView *a = load_three ("a", "f 1 9", "f 1 10", "f 1 11");

  assert_contains (hold_text (assay_explanation_describe (
                       explain (a, load_three ("b", "f 1 19", "f 1 20", "f 1 21"), FALSE))),
                   "in f. The 95 % interval is 7.73 µs to 12.3 µs.");
  assert_contains (hold_text (assay_explanation_describe (
                       explain (a, load_three ("c", "f 1 10", "f 1 11", "f 1 12"), FALSE))),
                   "That is within noise: the 95 % interval is -1.27 µs to 3.27 µs.");
}

static void
threads_are_not_repeats (void)
{
  AssayView *a = load_profile ("a", "TIME", "f 1 9 | f 1 10 | f 1 11");
  AssayTable *table = hold (assay_comparison_to_table (
      compare (a, load_three ("b", "f 1 1", "f 1 2", "f 1 6"), .limit = 0)));

  assert_text (rows_of (table, "a b"), "10 3\n");
  g_assert_cmpint (assay_table_find_column (table, "low"), ==, -1);
}

static void
refuses_what_is_no_repeat (void)
{
  AssayView *a = load_profile ("a", "TIME", "f 1 1");
  const struct
  {
    AssayView *repeat;
    const char *message;
  } cases[] = {
    { load_view (scratch_path ("a")), "given twice on one side" },
    { load_view (scratch_path ("./a")), "given twice on one side" },
    { load_profile ("wide", "TIME", "f 1 1 | f 1 1"), "their threads differ" },
    { load_pec ("trace", PEC_124, 0, 1, PEC_SAMPLES ({ 1, 2, 3 })), "two of one kind" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) of_a = NULL;
      g_autoptr (GError) of_b = NULL;

      g_assert_null (assay_explanation_new (with_repeat (a, cases[i].repeat), a, FALSE, &of_a));
      g_assert_null (
          assay_comparison_new (a, with_repeat (a, cases[i].repeat), &(AssayQuery){ 0 }, &of_b));
      assert_contains (of_a->message, cases[i].message);
      assert_contains (of_b->message, cases[i].message);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (intervals_are_welchs);
  ADD_TEST (a_comparison_marks_what_is_within_noise);
  ADD_TEST (the_sentence_gives_the_interval);
  ADD_TEST (threads_are_not_repeats);
  ADD_TEST (refuses_what_is_no_repeat);
  return g_test_run ();
}
