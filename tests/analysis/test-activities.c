#include "assay-activities.h"
#include "profiles.h"
#include "support.h"

static AssayActivities *
activities_of (AssayView *view, const char *metric)
{
  g_autoptr (GError) error = NULL;
  AssayActivities *activities = assay_activities_new (view, metric, &error);

  g_assert_no_error (error);
  return hold_with (activities, (GDestroyNotify) assay_activities_unref);
}

static const char *
parts_of (AssayView *view)
{
  return rows_of (hold (assay_activities_to_table (activities_of (view, NULL))),
                  "activity on time percent");
}

static const char *
headline_of (AssayView *view)
{
  return hold_text (assay_activities_describe (activities_of (view, NULL)));
}

/* The second thread lives for only 120 of the 200 µs. */
static AssayView *
load_busy_run (void)
{
  return load_profile (
      "run", "TIME,OPS",
      "main 1 0/200 0/90; solve 1 100 80; MPI_Wait() 1 60 10; write 1 20 0; sleep 1 16 0;"
      "TRACE~BUFFER~FLUSH 1 4 0 |& solve 1 80/120 10; pthread_mutex_lock 1 40 0");
}

static void
those_of_the_mean_thread_add_up_to_the_run_time (void)
{
  assert_text (parts_of (load_busy_run ()), "work cpu 90 45\nmpi cpu 30 15\nsync cpu 20 10\nio cpu "
                                            "10 5\nidle cpu 48 24\nmeasurement cpu 2 1\n");
}

static void
a_thread_that_counts_less_is_not_idle (void)
{
  assert_text (rows_of (hold (assay_activities_to_table (activities_of (load_busy_run (), "OPS"))),
                        "activity time percent"),
               "work 45 90\nmpi 5 10\n");
}

static void
the_headline_has_the_three_largest_and_the_largest_event (void)
{
  assert_text (headline_of (load_busy_run ()), "Of 200 µs on 2 threads, 45 % is work, 24 % is idle "
                                               "and 15 % is in MPI; the largest event is solve.");
  assert_contains (headline_of (load_profile ("run", "TIME", "f 1 996/1000; MPI_Wait() 1 4")),
                   ", 99.6 % is work; ");
}

static void
an_openmp_worker_is_idle_between_regions (void)
{
  assert_text (
      parts_of (load_profile ("run", "TIME",
                              ".TAU~application 1 60/100; OpenMP_Parallel_Region~f 1 40"
                              "|& .TAU~application 1 60/100; OpenMP_Parallel_Region~f 1 40")),
      "work cpu 70 70\nidle cpu 30 30\n");
}

static void
all_below_a_sampled_mpi_frame_is_mpi (void)
{
  assert_text (parts_of (load_profile ("run", "TIME",
                                       "[SAMPLE]~solve 6 60; [SAMPLE]~memcpy 4 40;"
                                       "[SAMPLE]~MPI_Send>[SAMPLE]~memcpy 3 30")),
               "work cpu 70 70\nmpi cpu 30 30\n");
}

/* The streams of the first GPU run at the same time. */
static void
a_device_is_busy_for_at_most_the_run (void)
{
  AssayView *view = load_profile ("run", "TIME",
                                  "main 1 20/100; cudaDeviceSynchronize 1 80"
                                  "|&0 k 1 70 |&0 k 1 60 |&1 k 1 20; COMPUTE~IDLE 1 80");

  assert_text (parts_of (view),
               "work cpu 20 20\nsync cpu 80 80\nwork device 60 60\nidle device 40 40\n");
  assert_contains (headline_of (view),
                   "Of 100 µs on 1 thread, 2 GPUs, 80 % is waiting and 20 % is work");
  assert_contains (headline_of (view), ". The GPUs are busy for 60 % of the run.");
}

static void
in_a_trace_a_worker_is_idle_outside_its_calls (void)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    assert_text (parts_of (load_view (format->write (format->id,
                                                     "thread A\n 0 +f 30 - 80 +pthread_join 100 -\n"
                                                     "thread B 0\n 20 +f 40 - 60 +f 80 -"))),
                 "work cpu 60 60\nsync cpu 10 10\nidle cpu 30 30\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (those_of_the_mean_thread_add_up_to_the_run_time);
  ADD_TEST (a_thread_that_counts_less_is_not_idle);
  ADD_TEST (the_headline_has_the_three_largest_and_the_largest_event);
  ADD_TEST (an_openmp_worker_is_idle_between_regions);
  ADD_TEST (all_below_a_sampled_mpi_frame_is_mpi);
  ADD_TEST (a_device_is_busy_for_at_most_the_run);
  ADD_TEST (in_a_trace_a_worker_is_idle_outside_its_calls);
  return g_test_run ();
}
