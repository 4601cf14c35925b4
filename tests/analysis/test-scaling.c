#include "assay-scaling.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static AssayScaling *
scale_three (gboolean is_weak)
{
  return scaling_of (is_weak, load_view (write_run_of_size (10)), load_view (write_run_of_size (4)),
                     load_view (write_run_of_size (8)), NULL);
}

static void
strong_scaling_is_held_against_the_fewest_threads (void)
{
  assert_text (rows_of (hold (assay_scaling_to_table (scale_three (FALSE))),
                        "threads time speedup ideal efficiency communication"),
               "4 210 1 1 1 0.952381\n8 110 1.90909 2 0.954545 0.909091\n"
               "10 90 2.33333 2.5 0.933333 0.888889\n");
}

static void
weak_scaling_expects_the_same_time (void)
{
  assert_text (rows_of (hold (assay_scaling_to_table (scale_three (TRUE))), "speedup efficiency"),
               "1 1\n3.81818 1.90909\n5.83333 2.33333\n");
}

static void
the_event_that_does_not_shrink_loses_most (void)
{
  AssayScaling *scaling = scale_three (FALSE);

  assert_text (
      rows_of (hold (assay_scaling_events_to_table (scaling, 1)), "event loss time_1 time_3"),
      "MPI_Wait() 6 10 10\n");
  assert_text (
      hold_text (assay_scaling_describe (scaling)),
      "From 4 to 10 ranks the speedup is 2.3 of an ideal 2.5: an efficiency of 0.93.\n"
      "The largest loss is to waiting: the communication efficiency falls from 0.95 to 0.89. "
      "Furthest above the ideal: MPI_Wait() (6.00 µs).");
}

static void
events_pair_across_edits_and_may_appear (void)
{
  AssayScaling *scaling = scaling_of (
      FALSE, load_profile ("one", "TIME", "main 1 0/9; f~[{a.c}~{1}] 1 8"),
      load_profile ("two", "TIME",
                    "main 1 0/7; f~[{a.c}~{2}] 1 5; g 1 2 | main 1 2/7; f~[{a.c}~{2}] 1 5"),
      NULL);

  assert_text (rows_of (hold (assay_scaling_events_to_table (scaling, 0)), "event loss"),
               "f [{a.c} {1}] 1\ng 1\nmain 1\n");
  g_assert_null (scaling->warning);
}

static void
another_program_gets_a_warning (void)
{
  assert_contains (scaling_of (FALSE, load_even_run (2), load_two_jobs (), NULL)->warning,
                   "different main events");
}

static void
runs_of_one_size_are_refused (void)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  g_ptr_array_add (views, load_two_jobs ());
  g_ptr_array_add (views, load_even_run (8));
  g_assert_null (assay_scaling_new (views, &(AssayScalingOptions){ 0 }, &error));
  assert_contains (error->message, "different numbers of threads");
}

static void
one_program_is_told_by_where_the_time_goes (void)
{
  static const struct
  {
    const char *small, *large;
    gboolean is_one;
  } cases[] = {
    { "f 1 8", "g 1 8", FALSE },
    { "f 1 8; MPI_Wait() 1 80", "g 1 8; MPI_Wait() 1 80", FALSE },
    { "f 1 8; read 1 7", "g 1 8; read 1 7", FALSE },
    { "f 1 8; read 1 8", "g 1 8; read 1 1", TRUE },
    { "f 1 8", "f 1 4; barrier 1 80", TRUE },
    { "MPI_Init() 1 8", "MPI_Wait() 1 8", TRUE },
    { "MPI_Wait() 1 8", "f 1 8; MPI_Wait() 1 8", FALSE },
    { "[SAMPLE]~f 1 8", "[SAMPLE]~g 1 8", FALSE },
    { "[SAMPLE]~f 1 8", "[SAMPLE]~f 1 4; barrier 1 8", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *small = hold_printf ("main 1 50/200; %s", cases[i].small);
      const char *large = hold_printf ("main 1 50/200; %s | main 1 200", cases[i].large);
      const char *warning = scaling_of (FALSE, load_profile ("a", "TIME", small),
                                        load_profile ("b", "TIME", large), NULL)
                                ->warning;

      if (cases[i].is_one)
        g_assert_cmpstr (warning, ==, NULL);
      else
        assert_contains (warning, "a and b spend their time in different routines");
    }
}

static const char *
describe_pair (gboolean is_weak, const char *small, const char *large)
{
  return hold_text (assay_scaling_describe (scaling_of (is_weak, load_profile ("a", "TIME", small),
                                                        load_profile ("b", "TIME", large), NULL)));
}

/* MPI_Wait() grows most, but only because the second rank has less to do. */
static void
uneven_work_is_the_cause_and_waiting_the_symptom (void)
{
  assert_text (describe_pair (FALSE, "f 1 100", "f 1 80 | f 1 20; MPI_Wait() 1 60"),
               "From 1 to 2 ranks the speedup is 1.2 of an ideal 2: an efficiency of 0.62.\n"
               "The largest loss is to uneven work: the load balance falls from 1.00 to 0.62. "
               "The busiest rank lies furthest above the mean in f (30.0 µs).");
}

static void
more_computation_can_be_the_cause (void)
{
  assert_contains (describe_pair (FALSE, "f 1 100", "f 1 75 | f 1 75"),
                   "more computation: the ranks together need 1.50 times as much. Furthest above "
                   "the ideal: f (25.0 µs).");
  assert_contains (describe_pair (TRUE, "f 1 100", "f 1 125 |& f 1 125"),
                   "more computation: each thread needs 1.25 times as much.");
}

/* The computation has the lower factor, 0.5 against 0.625, but loses 50 where waiting loses 60. */
static void
the_largest_loss_is_that_of_most_time (void)
{
  assert_contains (
      describe_pair (FALSE, "f 1 100", "f 1 100; MPI_Wait() 1 60 | f 1 100; MPI_Wait() 1 60"),
      "The largest loss is to waiting: the communication efficiency falls from 1.00 to 0.62. "
      "Furthest above the ideal: MPI_Wait() (60.0 µs).");
  assert_contains (
      describe_pair (FALSE, "f 1 100", "f 1 100; MPI_Wait() 1 40 | f 1 100; MPI_Wait() 1 40"),
      "The largest loss is to more computation");
}

static void
a_factor_that_stays_is_not_said_to_fall (void)
{
  const char *rank = "f 1 20; MPI_Wait() 1 80", *three = "f 1 100 | f 1 0 | f 1 0";

  assert_contains (describe_pair (FALSE, rank, hold_printf ("%s | %s", rank, rank)),
                   "The largest loss is to waiting: the communication efficiency is 0.20.");
  assert_contains (describe_pair (FALSE, three, hold_printf ("%s | %s", three, three)),
                   "The largest loss is to uneven work: the load balance is 0.33.");
}

static void
the_size_is_the_cpu_threads (void)
{
  assert_text (describe_pair (FALSE, "f 1 100 |&0 k 1 9",
                              "f 1 50 |& f 1 50 |& progress_engine 1 90 |&0 k 1 9"),
               "From 1 to 2 threads the speedup is 2.0 of an ideal 2: an efficiency of 1.00.");
}

static void
the_first_break_may_have_another_cause_than_the_last_loss (void)
{
  const char *waiting = "f 1 100; MPI_Wait() 1 300";
  AssayScaling *scaling = scaling_of (
      TRUE, load_profile ("one", "TIME", "f 1 100"),
      load_profile ("two", "TIME", "f 1 100 | f 1 100"),
      load_profile ("three", "TIME",
                    "f 1 100; g 1 90 | f 1 100; MPI_Wait() 1 90 | f 1 100; MPI_Wait() 1 90"),
      load_profile ("four", "TIME",
                    hold_printf ("%s|%s|%s|%s", waiting, waiting, waiting, waiting)),
      NULL);
  const char *text = hold_text (assay_scaling_describe (scaling));

  assert_contains (text, "\nThe largest loss is to waiting");
  assert_contains (text, "\nScaling first breaks at 3 ranks, through uneven work: the load balance "
                         "falls from 1.00 to 0.68. The busiest rank lies furthest above the mean "
                         "in g (60.0 µs).");
  assert_text (rows_of (hold (assay_scaling_to_table (scaling)), "computation"),
               "1\n1\n0.769231\n1\n");
}

static AssayView *
load_pair_of_ranks (guint time)
{
  return load_profile (hold_printf ("two-%u", time), "TIME",
                       hold_printf ("f 1 %u | f 1 %u", time, time));
}

/* Student's t is 4.3027 for two degrees of freedom. */
static void
runs_of_one_size_are_repeats (void)
{
  AssayScaling *scaling =
      scaling_of (FALSE, load_profile ("a", "TIME", "f 1 90"), load_pair_of_ranks (50),
                  load_profile ("b", "TIME", "f 1 100"), load_pair_of_ranks (55),
                  load_profile ("c", "TIME", "f 1 110"), load_pair_of_ranks (60), NULL);
  const char *text = hold_text (assay_scaling_describe (scaling));

  assert_text (
      rows_of (hold (assay_scaling_to_table (scaling)), "runs time time_margin efficiency"),
      "3 100 24.8414 1\n3 55 12.4207 0.909091\n");
  assert_contains (text,
                   "an efficiency of 0.91. By the repeats, its 95 % interval is 0.73 to 1.13.");
  assert_lacks (text, "loss");
  g_assert_null (scaling->warning);
}

static void
what_cannot_be_a_repeat_is_told_apart (void)
{
  AssayView *one = load_profile ("one", "TIME", "f 1 100"), *two = load_pair_of_ranks (50);
  AssayScaling *twice = scaling_of (FALSE, one, two, two, NULL);

  assert_contains (twice->warning, "two-50 is given twice");
  g_assert_false (twice->has_repeats);
  g_assert_false (
      scaling_of (FALSE, one, two, load_profile ("threads", "TIME", "f 1 60 |& f 1 60"), NULL)
          ->has_repeats);
  assert_contains (scaling_of (FALSE, one, two, load_pair_of_ranks (400), NULL)->warning,
                   "The runs on 2 ranks count as repeats, but they take 50.0 µs to 400 µs");
}

static void
more_steps_are_told_from_slower_ones (void)
{
  const char *rank = "step 200 1000; halo 201 100; init 1 0";

  assert_text (describe_pair (TRUE, "step 100 500; halo 101 50; init 1 0",
                              hold_printf ("%s | %s", rank, rank)),
               "From 1 to 2 ranks the scaled speedup is 1.0 of an ideal 2: an efficiency of 0.50.\n"
               "The largest loss is to more steps. The main loop makes 100 steps on 1 rank and 200 "
               "on 2, going by the calls of step. Per step the efficiency is 1.00.");
}

static void
other_calls_that_differ_are_no_steps (void)
{
  static const char *const cases[][2] = {
    /* Work that is shared out, an inner loop, one event alone, and ranks that differ. */
    { "f 100 500; g 100 50", "f 50 400; g 50 40 | f 50 400; g 50 40" },
    { "step 20 10; f 100 500; g 100 50", "step 20 10; f 200 900; g 200 90 | f 200 900; g 200 90" },
    { "f 100 500", "f 200 900 | f 200 900" },
    { "f 100 500; g 100 50", "f 200 900; g 200 90 | f 300 900; g 300 90" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_lacks (describe_pair (FALSE, cases[i][0], cases[i][1]), "main loop");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (strong_scaling_is_held_against_the_fewest_threads);
  ADD_TEST (weak_scaling_expects_the_same_time);
  ADD_TEST (the_event_that_does_not_shrink_loses_most);
  ADD_TEST (events_pair_across_edits_and_may_appear);
  ADD_TEST (another_program_gets_a_warning);
  ADD_TEST (runs_of_one_size_are_refused);
  ADD_TEST (one_program_is_told_by_where_the_time_goes);
  ADD_TEST (uneven_work_is_the_cause_and_waiting_the_symptom);
  ADD_TEST (more_computation_can_be_the_cause);
  ADD_TEST (the_largest_loss_is_that_of_most_time);
  ADD_TEST (a_factor_that_stays_is_not_said_to_fall);
  ADD_TEST (the_size_is_the_cpu_threads);
  ADD_TEST (the_first_break_may_have_another_cause_than_the_last_loss);
  ADD_TEST (runs_of_one_size_are_repeats);
  ADD_TEST (what_cannot_be_a_repeat_is_told_apart);
  ADD_TEST (more_steps_are_told_from_slower_ones);
  ADD_TEST (other_calls_that_differ_are_no_steps);
  return g_test_run ();
}
