#include "assay-verdict.h"
#include "profiles.h"
#include "support.h"

#define ALL_METRICS "TIME,PAPI_TOT_INS,PAPI_TOT_CYC"

static AssayExplanation *
explain_pair (const char *metrics, const char *a, const char *b, gboolean is_weak)
{
  return explain (load_profile ("a", metrics, a), load_profile ("b", metrics, b), is_weak);
}

static const char *
parts_of (const AssayExplanation *explanation, guint limit)
{
  return rows_of (hold (assay_explanation_to_table (explanation, limit)), "event cause delta");
}

static const char *
sentence_of (const AssayExplanation *explanation)
{
  return hold_text (assay_explanation_describe (explanation));
}

static void
one_factor_that_changes_takes_the_whole_difference (void)
{
  static const char *const cases[][4] = {
    { ALL_METRICS, "f 1 10 30 70", "f 3 30 90 210", "f calls 20\n" },
    { ALL_METRICS, "f 1 10 30 70", "f 1 30 90 210", "f instructions_per_call 20\n" },
    { ALL_METRICS, "f 1 10 30 70", "f 1 30 30 210", "f cycles_per_instruction 20\n" },
    { ALL_METRICS, "f 1 10 30 70", "f 1 30 30 70", "f time_per_cycle 20\n" },
    { ALL_METRICS, "f 1 10 0 70", "f 1 30 5 210", "f cycles_per_call 20\n" },
    { ALL_METRICS, "f 0 10 30 70", "f 0 30 90 210", "f instructions 20\n" },
    { ALL_METRICS, "f 1 0 30 70", "f 2 30 90 210", "f time 30\n" },
    { "TIME,PAPI_TOT_INS", "f 1 10 30", "f 1 30 30", "f time_per_instruction 20\n" },
    { "TIME", "f 2 30", "f 2 10", "f time_per_call -20\n" },
    { "PAPI_TOT_INS,PAPI_TOT_CYC", "f 1 5 10", "f 1 5 30", "f cycles_per_instruction 20\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (parts_of (explain_pair (cases[i][0], cases[i][1], cases[i][2], FALSE), 0),
                 cases[i][3]);
}

/* The factors change by 2, 8, 1/4 and 2, so of three doublings they make 1, 3, -2 and 1. */
static void
factors_share_the_difference_by_their_logarithms (void)
{
  assert_text (
      parts_of (explain_pair (ALL_METRICS, "f 1 30 100 100", "f 2 240 1600 400", FALSE), 0),
      "f calls 70\nf instructions_per_call 210\nf cycles_per_instruction -140\n"
      "f time_per_cycle 70\n");
}

static void
namesakes_that_do_not_pair_are_spelt_out (void)
{
  assert_contains (sentence_of (explain_pair ("TIME", "g 1 100; f~(fine) 1 50",
                                              "g 1 100; f~(coarse) 1 90", FALSE)),
                   "f (coarse) (only in B)");
}

static void
lists_the_largest_first_and_sums_up_the_rest (void)
{
  AssayExplanation *explanation = explain_pair ("TIME", "same 1 9; gone 1 5; f 1 10; same=>f 1 10",
                                                "same 1 9; new 1 7; f 1 2; same=>f 1 2", FALSE);

  assert_text (parts_of (explanation, 3), "f time_per_call -8\nnew appeared 7\ngone vanished -5\n");
  assert_text (parts_of (explanation, 1), "f time_per_call -8\n- remainder 2\n");
}

static void
other_thread_counts_are_held_against_ideal_scaling (void)
{
  const char *a = "work 1 80; wait 1 20", *b = "work 1 40; wait 1 20 | work 1 40; wait 1 30";

  assert_text (parts_of (explain_pair ("TIME", a, b, FALSE), 0),
               "wait time_per_call 15\n- imbalance 5\n");
  assert_text (parts_of (explain_pair ("TIME", a, b, TRUE), 0),
               "work time_per_call -40\n- imbalance 5\nwait time_per_call 5\n");
  assert_text (sentence_of (explain_pair ("TIME", a, b, FALSE)),
               "B is 30.0 % faster, on 2 ranks against 1. "
               "Against ideal strong scaling it loses 20.0 µs, mostly in wait.");
  assert_text (sentence_of (explain_pair ("TIME", a, b, TRUE)),
               "B is 30.0 % faster, on 2 ranks against 1. "
               "Against ideal weak scaling it gains 30.0 µs, mostly in work.");
}

static void
the_sentence_says_how_much_and_where (void)
{
  static const char *const cases[][3] = {
    { "f 1 80; g 1 20", "f 1 60; g 1 25", "B is 15.0 % faster: 15.0 µs less, mostly in f." },
    { "f 1 50; g 1 50", "f 1 62; g 1 50; h 1 8",
      "B is 20.0 % slower: 20.0 µs more, mostly in f and h (only in B)." },
    { "f 1 10", "f 1 12; a 1 2; b 1 2; c 1 2; d 1 2; e 1 2; g 1 2",
      "B is 140.0 % slower: 14.0 µs more, spread over many events, led by a (only in B), "
      "b (only in B) and c (only in B)." },
    { "f 1 0.1; g 1 0.2", "f 1 0.3; g 1 0", "B takes the same time as A." },
    { "f 1 0", "f 1 5", "B is slower: 5.00 µs more, mostly in f." },
    { "f 1 8", "f 1 4 | f 1 4",
      "B is 50.0 % faster, on 2 ranks against 1. That is ideal strong scaling." },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (sentence_of (explain_pair ("TIME", cases[i][0], cases[i][1], FALSE)), cases[i][2]);
  assert_text (sentence_of (explain_pair ("PAPI_TOT_CYC", "f 1 400", "f 1 300", FALSE)),
               "B is 25.0 % faster: 100 cycles less, mostly in f.");
}

static void
counts_are_explained_in_their_own_unit (void)
{
  AssayExplanation *explanation = explain_pair ("OPS", "f 1 400", "f 1 500", FALSE);

  assert_text (sentence_of (explanation),
               "B has 500 OPS against 400 in A: 25.0 % more, mostly in f.");
  assert_text (parts_of (explanation, 0), "f amount_per_call 100\n");
}

static void
a_count_does_not_stand_against_a_time (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_explanation_new (load_profile ("a", "TIME,OPS", "f 1 1 1"),
                                        load_profile ("b", "OPS", "f 1 2"), FALSE, &error));
  assert_text (error->message, "a and b have neither a time nor cycles in common. To compare them "
                               "by OPS, use “compare” or Side by Side");
}

static void
cycles_stand_against_time_once_the_speed_is_known (void)
{
  assert_text (
      parts_of (explain (load_profile ("a", "TIME", "f 1 10"),
                         at_megahertz (load_profile ("b", "PAPI_TOT_CYC", "f 1 2000"), 500), FALSE),
                0),
      "f time_per_call -6\n");
}

static void
what_the_means_do_not_show_is_imbalance (void)
{
  AssayExplanation *explanation =
      explain_pair ("TIME", "f 1 100 | f 1 100", "f 1 130 | f 1 70", FALSE);

  assert_text (parts_of (explanation, 0), "- imbalance 30\n");
  assert_text (sentence_of (explanation),
               "B is 30.0 % slower: 30.0 µs more, mostly through uneven work. The load balance "
               "falls from 1.00 to 0.77. It changes most in f.");
}

static void
waiting_that_comes_from_uneven_work_is_blamed_on_that (void)
{
  assert_contains (sentence_of (explain_pair ("TIME", "f 1 100 | f 1 100",
                                              "f 1 125 | f 1 75; MPI_Wait() 1 50", FALSE)),
                   "mostly through uneven work. The load balance falls from 1.00 to 0.80. It "
                   "changes most in f. That "
                   "shows in the waiting, mostly in MPI_Wait() (only in B).");
}

static void
a_helper_changes_nothing (void)
{
  assert_text (sentence_of (explain_pair ("TIME", "f 1 1000", "f 1 1200 |& g 1 1", FALSE)),
               "B is 20.0 % slower: 200 µs more, mostly in f.");
}

static void
the_threads_of_one_process_are_no_ranks (void)
{
  assert_text (sentence_of (explain_pair ("TIME", "f 1 8", "f 1 4 |& f 1 4", FALSE)),
               "B is 50.0 % faster, on 2 threads against 1. That is ideal strong scaling.");
}

static void
a_kernel_is_the_cause_but_no_part_of_the_sum (void)
{
  AssayExplanation *explanation =
      explain_pair ("TIME", "clFinish 1 50 |&0 k 1 50", "clFinish 1 80 |&0 k 1 80", FALSE);

  assert_text (parts_of (explanation, 0), "clFinish time_per_call 30\n");
  assert_contains (sentence_of (explanation), "The GPUs run 30.0 µs more, mostly in k.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (one_factor_that_changes_takes_the_whole_difference);
  ADD_TEST (factors_share_the_difference_by_their_logarithms);
  ADD_TEST (namesakes_that_do_not_pair_are_spelt_out);
  ADD_TEST (lists_the_largest_first_and_sums_up_the_rest);
  ADD_TEST (other_thread_counts_are_held_against_ideal_scaling);
  ADD_TEST (the_sentence_says_how_much_and_where);
  ADD_TEST (counts_are_explained_in_their_own_unit);
  ADD_TEST (a_count_does_not_stand_against_a_time);
  ADD_TEST (cycles_stand_against_time_once_the_speed_is_known);
  ADD_TEST (what_the_means_do_not_show_is_imbalance);
  ADD_TEST (waiting_that_comes_from_uneven_work_is_blamed_on_that);
  ADD_TEST (a_helper_changes_nothing);
  ADD_TEST (the_threads_of_one_process_are_no_ranks);
  ADD_TEST (a_kernel_is_the_cause_but_no_part_of_the_sum);
  return g_test_run ();
}
