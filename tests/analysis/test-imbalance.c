#include "assay-imbalance.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

static const char *
whole_run_of (AssayView *view)
{
  return rows_of (hold (assay_imbalance_of_subsets (workload_of (view), NULL, NULL)),
                  "threads inclusive mean max min stddev ratio");
}

static void
computation_is_the_time_outside_mpi (void)
{
  assert_text (whole_run_of (load_two_jobs ()), "8 100 60 80 40 21.3809 0.75\n");
}

static void
only_a_name_that_starts_with_mpi_is_mpi (void)
{
  assert_text (whole_run_of (load_profile ("run", "TIME",
                                           "main 1 0/10; send(MPI_Comm) 1 6; MPI_Send() 1 4;"
                                           "main>MPI_Send() 1 4")),
               "1 10 6 6 6 0 1\n");
}

static void
a_thread_without_the_main_event_has_its_own (void)
{
  assert_text (whole_run_of (load_profile ("run", "TIME", "main 1 100 | worker 1 10/60; f 1 50")),
               "2 100 80 100 60 28.2843 0.8\n");
}

static void
a_selection_is_all_that_counts (void)
{
  assert_text (whole_run_of (only_threads (load_two_jobs (), "1,3")), "2 100 40 40 40 0 1\n");
}

static void
each_noise_thread_is_a_subset_after_the_clusters (void)
{
  AssayClusters *clusters =
      clusters_of (load_profile ("run", "TIME", "f 1 9 | f 1 1 | f 1 1 | f 1 1 | f 1 1 | f 1 5"),
                   &(AssayClusterOptions){ .epsilon = 0.1, .min_points = 4, .n_features = 1 });

  assert_text (rows_of (hold (assay_imbalance_of_subsets (clusters->workload, clusters, NULL)),
                        "subset phase threads inclusive"),
               "-1 - 6 3\n0 - 4 1\n1 - 1 9\n2 - 1 5\n");
  assert_text (rows_of (hold (assay_imbalance_of_clusters (clusters, 9)), "threads"), "6\n4\n2\n");
}

static void
the_efficiencies_multiply (void)
{
  AssayEfficiencies pop = assay_workload_get_efficiencies (workload_of (load_two_jobs ()), FALSE);

  assert_close (pop.load_balance, 0.75);
  assert_close (pop.communication, 0.8);
  assert_close (pop.parallel, 0.6);
}

static void
start_up_leaves_each_ranks_run_time_with_its_callees (void)
{
  AssayWorkload *workload = workload_of (
      load_profile ("run", "TIME",
                    "main 1 50/100; MPI_Init() 1 10/40; MPI_Barrier() 1 30; MPI_Finalize() 1 10"
                    "| main 1 40/90; MPI_Init() 1 10; MPI_Barrier() 1 40"));

  assert_close (assay_workload_get_efficiencies (workload, FALSE).communication, 50 / 100.0);
  assert_close (assay_workload_get_efficiencies (workload, TRUE).communication, 50 / 80.0);
  assert_close (assay_workload_get_efficiencies (workload, TRUE).load_balance, 0.9);
}

static void
a_rank_that_calls_no_mpi_is_a_rank (void)
{
  AssayWorkload *workload = workload_of (load_profile (
      "run", "TIME", "main 1 8/10; MPI_Wait() 1 2 | main 1 10 | main 1 4/10; MPI_Wait() 1 6"));

  assert_close (assay_workload_get_efficiencies (workload, FALSE).load_balance, 22 / 30.0);
  assert_close (assay_workload_get_efficiencies (workload, FALSE).communication, 1);
  assert_text (hold_text (assay_workload_count (workload, workload->threads)), "3 ranks");
}

static void
a_run_without_waits_says_what_to_record (void)
{
  AssayWorkload *workload = workload_of (load_profile ("run", "TIME", "f 1 10 | f 1 5"));

  assert_close (assay_workload_get_efficiencies (workload, FALSE).load_balance, 0.75);
  assert_close (assay_workload_get_efficiencies (workload, FALSE).parallel, NAN);
  assert_contains (assay_workload_advise (workload), "Record the calls of MPI");
  assert_contains (assay_workload_advise (workload_of (load_even_run (1))), "one thread");
  g_assert_null (assay_workload_advise (workload_of (load_two_jobs ())));
}

static void
the_causes_are_outside_mpi (void)
{
  assert_text (rows_of (hold (assay_imbalance_causes (workload_of (load_two_jobs ()), 0)),
                        "event excess mean max min thread"),
               "solve 40 40 80 0 0\nfft 20 20 40 0 1\n");
}

static void
a_ratio_is_refused (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_workload_new (load_two_jobs (), "TIME / CALLS", &error));
  assert_contains (error->message, "does not add up");
}

static void
a_thread_without_a_time_leaves_the_figures_blank (void)
{
  AssayWorkload *workload = workload_of (load_view_with_warnings (write_profile (
      "run", "TIME", "main 1 1/9; f 1 8 | main 1 1/NaN; f 1 NaN | main 1 1/3; f 1 2")));

  assert_text (
      rows_of (hold (assay_imbalance_of_subsets (workload, NULL, NULL)), "mean max min ratio"),
      "- - - -\n");
  assert_close (assay_workload_get_efficiencies (workload, FALSE).load_balance, NAN);
  assert_text (rows_of (hold (assay_imbalance_causes (workload, 0)), "event excess"), "f -\n");
}

static void
values_below_zero_have_no_balance (void)
{
  AssayView *view = load_profile (
      "run", "TIME,BYTES", "main 1 1/9 0/-10; f 1 8 -10 | main 1 1/9 0/-50; f 1 8 -50 | g 1 5 -30");
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, "BYTES", NULL);

  assert_text (
      rows_of (hold (assay_imbalance_of_subsets (workload, NULL, NULL)), "mean max min ratio"),
      "-30 -10 -50 -\n");
  assert_close (assay_workload_get_efficiencies (workload, FALSE).load_balance, NAN);
  assert_contains (assay_workload_advise (workload), "below 0");
  assert_text (rows_of (hold (assay_imbalance_causes (workload, 0)), "event max min thread"),
               "f 0 -50 -\ng 0 -30 -\n");
}

static void
a_cause_below_zero_has_its_own_maximum (void)
{
  AssayView *view = load_profile ("run", "BYTES", "main 1 90/60; f 1 -30 | main 1 90/80; f 1 -10");

  assert_text (
      rows_of (hold (assay_imbalance_causes (workload_of (view), 0)), "event excess max thread"),
      "f 10 -10 1\n");
}

/* The threads compute for 80, 40, 50 and 30 of 100 µs, and the ranks are outside MPI for 90 and 60.
 */
static void
a_hybrid_run_is_split_between_its_ranks_and_their_threads (void)
{
  AssayWorkload *workload = workload_of (
      load_profile ("run", "TIME",
                    "main 1 0/100; f 1 80; pthread_join 1 10; MPI_Wait() 1 10 |& f 1 40"
                    "| main 1 0/100; f 1 50; pthread_join 1 10; MPI_Wait() 1 40 |& f 1 30"));
  AssayTable *table = hold (assay_efficiencies_to_table (workload, FALSE));

  assert_text (rows_of (table, "load_balance communication parallel"), "0.625 0.8 0.5\n");
  assert_text (rows_of (table, "mpi_load_balance mpi_communication mpi_parallel"),
               "0.833333 0.9 0.75\n");
  assert_text (rows_of (table, "thread_load_balance thread_communication thread_parallel"),
               "0.75 0.888889 0.666667\n");
}

static void
threads_without_ranks_have_no_split (void)
{
  AssayWorkload *workload = workload_of (load_profile (
      "run", "TIME", "main 1 0/100; f 1 80; pthread_join 1 20 |& f 1 40 |&0 kernel 1 25"));

  assert_text (rows_of (hold (assay_efficiencies_to_table (workload, FALSE)),
                        "load_balance communication mpi_parallel thread_parallel device_busy"),
               "0.75 0.8 - - 0.25\n");
}

static void
what_no_worker_calls_is_held_against_the_main_threads (void)
{
  AssayWorkload *workload = workload_of (
      load_profile ("run", "TIME", "mesh 1 30; f 1 40 |& f 1 20 | mesh 1 10; f 1 20 |& f 1 20"));

  assert_text (rows_of (hold (assay_imbalance_causes (workload, 0)), "event excess mean max"),
               "f 15 25 40\nmesh 10 20 30\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (computation_is_the_time_outside_mpi);
  ADD_TEST (only_a_name_that_starts_with_mpi_is_mpi);
  ADD_TEST (a_thread_without_the_main_event_has_its_own);
  ADD_TEST (a_selection_is_all_that_counts);
  ADD_TEST (each_noise_thread_is_a_subset_after_the_clusters);
  ADD_TEST (the_efficiencies_multiply);
  ADD_TEST (start_up_leaves_each_ranks_run_time_with_its_callees);
  ADD_TEST (a_rank_that_calls_no_mpi_is_a_rank);
  ADD_TEST (a_run_without_waits_says_what_to_record);
  ADD_TEST (the_causes_are_outside_mpi);
  ADD_TEST (a_ratio_is_refused);
  ADD_TEST (a_thread_without_a_time_leaves_the_figures_blank);
  ADD_TEST (values_below_zero_have_no_balance);
  ADD_TEST (a_cause_below_zero_has_its_own_maximum);
  ADD_TEST (a_hybrid_run_is_split_between_its_ranks_and_their_threads);
  ADD_TEST (threads_without_ranks_have_no_split);
  ADD_TEST (what_no_worker_calls_is_held_against_the_main_threads);
  return g_test_run ();
}
