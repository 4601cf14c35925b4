/* What the analyses make of a recording, whose threads are no peers. */

#include "assay-activities.h"
#include "assay-imbalance.h"
#include "assay-occupancy.h"
#include "assay-per-thread.h"
#include "assay-phase-tables.h"
#include "assay-scaling.h"
#include "assay-series-comparison.h"
#include "assay-verdict.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

/* 1000 µs: f runs for 400, nothing for 200, and then g beside a child's h for 400. */
static AssayView *
load_program (void)
{
  return load_samples ("run", "thread 1 1; 0 running; 5x40 10 main>f; 400 blocked; 600 running; "
                              "605x40 10 main>g; 1000 ended;"
                              "thread 2 2; 600 running; 605x20 10 main>h; 800 ended");
}

static const char *
top_of (AssayView *view, AssayQuery query)
{
  return rows_of (rank_by_query (view, &query),
                  query.sums_groups ? "group exclusive" : "event exclusive percent");
}

static void
values_are_totals_unless_the_mean_is_asked_for (void)
{
  AssayView *view = load_program ();

  assert_text (top_of (view, (AssayQuery){ 0 }), "f 400 40\ng 400 40\nh 200 20\nmain 0 0\n");
  assert_contains (top_of (view, (AssayQuery){ .insists_on_mean = TRUE }), "f 200 40\n");
  assert_text (top_of (view, (AssayQuery){ .sums_groups = TRUE }), "app 1000\n");
}

static void
ranks_are_averaged_and_a_shell_is_no_rank (void)
{
  AssayView *view = load_samples (
      "run", "rank 0; thread 1 1; 1 1 sh; thread 2 2; 10x100 10 main>f;"
             "rank 1; thread 1 1; 10x50 10 main>f; 510x50 10 main>MPI_Barrier>poll_shm");
  g_autoptr (AssayActivities) activities = assay_activities_new (view, NULL, NULL);

  assert_contains (top_of (view, (AssayQuery){ 0 }), "f 750 75\n");
  assert_text (hold_text (assay_activities_describe (activities)),
               "Of 1.00 ms on 2 ranks, 75 % is work and 25 % is in MPI; f alone takes 75 %.");
}

static void
a_range_has_the_callers_of_its_samples (void)
{
  AssayView *range = in_range (load_program (), 500, 700);

  assert_text (top_of (hold (assay_view_cut (range, NULL)), (AssayQuery){ 0 }),
               "g 100 50\nh 100 50\nmain 0 0\n");
}

static void
the_run_is_idle_only_while_no_thread_runs (void)
{
  g_autoptr (AssayActivities) activities = assay_activities_new (load_program (), NULL, NULL);

  assert_text (rows_of (hold (assay_activities_to_table (activities)), "activity time"),
               "work 800\nidle 200\n");
  assert_text (hold_text (assay_activities_describe (activities)),
               "Of 1.00 ms on 2 processes, 80 % is work and 20 % is idle (blocked); f takes 40 % "
               "of the CPU time.");
}

static void
waiting_for_a_processor_is_not_called_blocked (void)
{
  AssayView *view =
      load_samples ("run", "0 running; 10x50 10 main>f; 500 ready; 900 blocked; 1000 ended");
  g_autoptr (AssayActivities) activities = assay_activities_new (view, NULL, NULL);

  assert_contains (hold_text (assay_activities_describe (activities)), "50 % is idle;");
  assert_text (
      rows_of (hold (assay_list_threads (view, &(AssayQuery){ 0 }, NULL)), "total blocked ready"),
      "500 100 400\n");
}

static void
without_states_the_idle_time_is_what_the_samples_leave (void)
{
  AssayOccupancy occupancy =
      assay_view_measure_occupancy (load_samples ("run", "10x30 10 main>f; duration 1000"), 300);

  assert_close (occupancy.still, 700);
  assert_close (occupancy.ready, NAN);
}

static void
a_tree_of_several_roots_is_whole_and_has_shares (void)
{
  g_autoptr (AssayCallTree) tree =
      assay_call_tree_new (load_samples ("run", "10x30 10 main>f; 400x10 10 start>g"), NULL,
                           &(AssayCallTreeOptions){ 0 }, NULL);

  g_assert_null (tree->caveat);
  assert_text (rows_of_tree (tree, "event percent"), "main 75\nf 75\nstart 25\ng 25\n");
}

static void
samples_are_no_calls (void)
{
  assert_contains (refused_metric (load_program (), "TIME_PER_CALL")->message, "CALLS");
  assert_close (value_of_f (load_samples ("run", "10x30 10 main>f"), "TIME / SAMPLES"), 10);
}

static AssayView *
load_faster (void)
{
  return load_samples ("faster", "0 running; 5x10 10 main>f; 100 blocked; 150 running; 155x36 10 "
                                 "main>g; 515x20 10 main>h; 710 ended");
}

static void
the_parts_of_an_explanation_add_up_to_the_run_times (void)
{
  AssayExplanation *explanation = explain (load_program (), load_faster (), FALSE);

  assert_text (rows_of (hold (assay_explanation_to_table (explanation, 0)),
                        "event cause delta within_noise"),
               "f time -300 0\n- cpu_use 200 -\n- idle -150 -\ng time -40 1\n");
  assert_text (
      hold_text (assay_explanation_describe (explanation)),
      "B is 29.0 % faster: 290 µs less, mostly in f and the time in which no thread runs.");
}

static void
a_comparison_has_the_counters_and_then_the_functions_with_their_error (void)
{
  g_autoptr (AssayComparison) comparison =
      assay_comparison_new (load_program (), load_faster (), &(AssayQuery){ 0 }, NULL);
  AssayTable *table = hold (assay_compare_recordings (comparison, ASSAY_STATISTIC_MEAN));

  assert_contains (rows_of (table, "series event a b"),
                   "run_time - 1000 710\ncpu_time - 1000 660\n");
  /* 1.96 × √(40 + 10) samples of 10 µs. */
  assert_contains (rows_of (table, "event low high within_noise"), "f -438.593 -161.407 0\n");
  assert_contains (rows_of (table, "event within_noise"), "g 1\n");
}

static void
a_phase_is_named_by_its_top_function (void)
{
  AssayView *view = hold (assay_view_of_counters (
      load_samples ("run", "1000x2000 1000 main>f; thread 1 2; 1001000x1000 1000 main>g; thread 1 "
                           "3; 1001000x1000 1000 main>g")));
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (view, NULL);

  assert_text (rows_of (hold (assay_phase_pairs_to_table (phases, view)), "phase event"),
               "1 f\n2 g\n");
}

static void
a_function_can_be_the_cause_of_an_imbalance (void)
{
  AssayView *ranks = load_samples ("ranks", sampled_scripts[1]);
  g_autoptr (AssayWorkload) workload = assay_workload_new (ranks, NULL, NULL);

  assert_text (rows_of (hold (assay_imbalance_causes (workload, 0)), "event excess thread"),
               "solve 15000 0\n");
}

static void
the_idle_task_is_no_cpu_time_in_a_comparison (void)
{
  g_autoptr (AssayComparison) comparison = assay_comparison_new (
      load_samples ("a", "thread 0 0 swapper; 10x75 10 [kernel]; thread 1 1; 760x25 10 f"),
      load_samples ("b", "thread 0 0 swapper; 10x50 10 [kernel]; thread 1 1; 510x50 10 f"),
      &(AssayQuery){ 0 }, NULL);
  AssayTable *table = hold (assay_compare_recordings (comparison, ASSAY_STATISTIC_MEAN));
  guint delta = assay_table_find_column (table, "delta");

  assert_contains (rows_of (table, "series a b"), "run_time 1000 1000\ncpu_time 250 500\n");
  assert_contains (rows_of (table, "series a b delta only_in"), "cpu_use 25 50 25 -\n");
  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    if (g_strcmp0 (assay_table_get_text (table, row, 0), "cpu_use") == 0)
      assert_text (hold_text (assay_table_format_cell (table, row, delta)), "+25.0 points");
}

static void
the_idle_task_is_no_cause_of_a_difference (void)
{
  g_autoptr (AssayExplanation) explanation = assay_explanation_new (
      load_samples ("a", "thread 0 0 swapper; 10x75 10 [kernel]; thread 1 1; 760x25 10 f"),
      load_samples ("b", "thread 0 0 swapper; 10x50 10 [kernel]; thread 1 1; 510x25 10 f"), FALSE,
      NULL);

  assert_text (rows_of (hold (assay_explanation_to_table (explanation, 0)), "event cause delta"),
               "- idle -250\n");
}

static void
the_kernels_idle_task_is_no_work (void)
{
  g_autoptr (AssayActivities) activities = assay_activities_new (
      load_samples ("run", "thread 0 0 swapper; 10x75 10 [kernel]; thread 1 1; 760x25 10 [kernel]"),
      NULL, NULL);

  assert_text (rows_of (hold (assay_activities_to_table (activities)), "activity time"),
               "work 250\nidle 750\n");
  /* It has a quarter of the samples, but all of the CPU time. */
  assert_contains (hold_text (assay_activities_describe (activities)),
                   "the largest event is [kernel]");
}

static void
scaling_names_the_functions_of_recorded_ranks (void)
{
  g_autoptr (GPtrArray) views = g_ptr_array_new ();
  g_autoptr (AssayScaling) scaling = NULL;

  g_ptr_array_add (views,
                   load_samples ("one", "rank 0; thread 1 1; 1x200 1 main>f; 201x800 1 main>g"));
  g_ptr_array_add (views,
                   load_samples ("two", "rank 0; thread 1 1; 1x200 1 main>f; 201x400 1 main>g;"
                                        "rank 1; thread 1 1; 1x200 1 main>f; 201x400 1 main>g"));
  scaling = assay_scaling_new (views, &(AssayScalingOptions){ 0 }, NULL);
  assert_text (scaling->chief_cause.culprits, "f (100 µs)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (values_are_totals_unless_the_mean_is_asked_for);
  ADD_TEST (ranks_are_averaged_and_a_shell_is_no_rank);
  ADD_TEST (a_range_has_the_callers_of_its_samples);
  ADD_TEST (the_run_is_idle_only_while_no_thread_runs);
  ADD_TEST (waiting_for_a_processor_is_not_called_blocked);
  ADD_TEST (without_states_the_idle_time_is_what_the_samples_leave);
  ADD_TEST (a_tree_of_several_roots_is_whole_and_has_shares);
  ADD_TEST (samples_are_no_calls);
  ADD_TEST (the_parts_of_an_explanation_add_up_to_the_run_times);
  ADD_TEST (a_comparison_has_the_counters_and_then_the_functions_with_their_error);
  ADD_TEST (a_phase_is_named_by_its_top_function);
  ADD_TEST (a_function_can_be_the_cause_of_an_imbalance);
  ADD_TEST (the_idle_task_is_no_cpu_time_in_a_comparison);
  ADD_TEST (the_idle_task_is_no_cause_of_a_difference);
  ADD_TEST (the_kernels_idle_task_is_no_work);
  ADD_TEST (scaling_names_the_functions_of_recorded_ranks);
  return g_test_run ();
}
