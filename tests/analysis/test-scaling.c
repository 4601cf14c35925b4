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

static void
the_size_is_the_cpu_threads (void)
{
  assert_text (describe_pair (FALSE, "f 1 100 |&0 k 1 9",
                              "f 1 50 |& f 1 50 |& progress_engine 1 90 |&0 k 1 9"),
               "From 1 to 2 threads the speedup is 2.0 of an ideal 2: an efficiency of 1.00.");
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
  ADD_TEST (the_size_is_the_cpu_threads);
  return g_test_run ();
}
