/* The built-in rules about the threads of one process, each with a near miss. */

#include "diagnoses.h"

static const char *
found (const char *threads)
{
  return built_in_faults (load_profile ("run", "TIME", threads), NULL, "rule event stake");
}

/* Two threads for 100 µs, of which the main one spends @serial alone in @function. */
static const char *
describe_serial (const char *function, guint serial)
{
  return hold_printf (".TAU~application 1 0/100; %s 9 %u; !$omp~for~@a.c 9 %u "
                      "|& .TAU~application 1 %u/100; !$omp~for~@a.c 9 %u",
                      function, serial, 100 - serial, serial, 100 - serial);
}

static void
serial_section (void)
{
  assert_text (found (describe_serial ("sort", 12)), "Serial Section sort 6\n");
  assert_contains (
      built_in_faults (load_profile ("run", "TIME", describe_serial ("sort", 40)), NULL, "message"),
      "Only main threads run sort (40.0 µs).");
  assert_text (found (describe_serial ("sort", 8)), "");
}

static void
the_timer_that_workers_idle_in_is_listed_as_idle (void)
{
  AssayView *view = load_profile ("run", "TIME", describe_serial ("sort", 40));

  assert_contains (rows_of (rank (view, 0), "event exclusive activity"),
                   ".TAU application 20 idle\n");
}

static void
copies_to_a_gpu_are_no_serial_section (void)
{
  assert_text (found (describe_serial ("cudaMemcpy", 16)), "");
}

static void
a_main_thread_whose_waits_were_not_recorded_is_not_said_to_compute_alone (void)
{
  const char *threads = "main 1 100 |& f 9 70 |& f 9 70";

  assert_lacks (found (threads), "Serial Section");
  assert_lacks (found (threads), "Unmeasured Time");
  assert_contains (built_in_findings (load_profile ("run", "TIME", threads), NULL, "rule event"),
                   "Hot Spot f\n");
}

static void
a_worker_does_not_take_the_place_of_a_missing_main_thread (void)
{
  const char *worker = encode_text_profile (
      "TIME", "'.TAU application' 1 9 60 100 0\n'!$omp for @a.c' 9 0 40 40 0\n", NULL);

  scratch_write ("run/profile.0.0.1", worker);
  scratch_write ("run/profile.0.0.2", worker);
  assert_text (built_in_faults (load_view (scratch_path ("run")), NULL, "rule"), "");
}

static const char *
found_in_loop (guint less)
{
  return found (hold_printf ("main 1 0/100; !$omp~for~@a.c 9 100; !$omp~barrier~@a.c 9 0 "
                             "|& !$omp~for~@a.c 9 %u; !$omp~barrier~@a.c 9 %u",
                             100 - less, less));
}

static void
uneven_work_is_blamed_on_the_region_and_not_on_its_barrier (void)
{
  assert_text (found_in_loop (50), "Uneven Parallel Region !$omp for @a.c 25\n");
  assert_text (found_in_loop (8), "Uneven Parallel Region !$omp for @a.c 4\n");
  assert_text (found_in_loop (4), "");
}

/* In each of six loops one of two threads does @lead more, and the other waits. */
static const char *
found_in_small_loops (guint lead)
{
  GString *threads = hold_bytes ("", 0);

  for (guint thread = 0; thread < 2; thread++)
    {
      g_string_append_printf (threads, "%s!$omp~barrier~@a.c 9 %u", thread > 0 ? "|& " : "",
                              3 * lead);
      for (guint loop = 0; loop < 6; loop++)
        g_string_append_printf (threads, "; !$omp~for~@%u.c 9 %u", loop,
                                loop % 2 == thread ? 100 : 100 - lead);
    }
  return built_in_faults (load_profile ("run", "TIME", threads->str), NULL, "rule stake");
}

static void
many_uneven_regions (void)
{
  assert_text (found_in_small_loops (30), "Many Uneven Regions 90\n");
  assert_text (found_in_small_loops (18), "");
}

static const char *
found_in_both (const char *events)
{
  return found (hold_printf ("main 1 0/100; %s |& %s", events, events));
}

static void
barriers_add_up (void)
{
  assert_text (found_in_both ("f 9 88; !$omp~barrier~@a 1 6; !$omp~implicit~barrier~@b 1 6"),
               "OpenMP Barriers - 12\n");
  assert_text (found_in_both ("f 9 92; !$omp~barrier~@a 1 4; !$omp~implicit~barrier~@b 1 4"), "");
}

static void
threads_wait (void)
{
  assert_text (found_in_both ("f 9 89; futex_wait 1 11"), "Threads Wait futex_wait 11\n");
  assert_text (found_in_both ("f 9 89; pthread_mutex_lock 1 11"),
               "Threads Wait pthread_mutex_lock 11\n");
  assert_text (found_in_both ("f 9 91; futex_wait 1 9"), "");
}

static void
facts_tell_ranks_from_workers (void)
{
  AssayView *view =
      load_profile ("run", "TIME",
                    "main 1 0/10000000; sort 1 3000000; f 1 5000000; MPI_Recv() 1 2000000 "
                    "|& f 1 4000000; !$omp~barrier 1 1000000 |"
                    "main 1 0/10000000; sort 1 1000000; f 1 5000000; MPI_Recv() 1 4000000 "
                    "|& f 1 4000000; !$omp~barrier 1 1000000");

  assert_text (rows_of (facts_of ("Run", "", view, NULL), "threads ranks workers useful idle mpi"),
               "4 2 2 5.5 2.5 3\n");
  assert_text (rows_of (facts_of ("Thread", "", view, NULL), "name role process computation"),
               "0.0.0 main 0 8\n1.0.0 main 1 6\n");
  assert_text (rows_of (facts_of ("Event", "", view, NULL),
                        "name activity kind role time peerTime rankLoss threadLoss"),
               "f work work worker 4.5 4.5 0 0.5\nMPI_Recv() mpi mpi main 1.5 3 1 0\n"
               "sort work work main 1 2 1 0\n!$omp barrier sync barrier worker 0.5 0.5 0 0\n"
               "main work work main 0 0 0 0\n");
}

/* A main thread that computes for @serial, and then waits @joining for workers that take @each. */
static AssayView *
load_joined (const char *name, guint serial, guint joining, guint n_workers, guint each)
{
  GString *threads = hold_bytes (hold_printf ("main 1 0/%u; prepare 1 %u; pthread_join 9 %u",
                                              serial + joining, serial, joining),
                                 -1);

  for (guint i = 0; i < n_workers; i++)
    g_string_append_printf (threads, "|& crunch 9 %u", each);
  return load_profile (name, "TIME", threads->str);
}

static void
a_main_thread_that_joins_its_workers_takes_no_core (void)
{
  AssayView *one = load_joined ("one", 0, 160, 1, 160);

  assert_text (rows_of (facts_of ("Run", "", load_joined ("four", 0, 40, 4, 40), NULL),
                        "threads width loadBalance parallelEfficiency"),
               "5 4 1 1\n");
  assert_text (built_in_faults (one, load_joined ("ideal", 0, 20, 8, 20), "rule"), "");
  assert_text (built_in_faults (one, load_joined ("poor", 0, 40, 8, 40), "title stake"),
               "The program scales poorly from 1 worker to 8 workers 20\n");
}

static void
what_it_computes_before_them_is_serial (void)
{
  AssayView *view = load_joined ("run", 40, 40, 4, 40);

  assert_text (built_in_faults (view, NULL, "rule event stake"), "Serial Section prepare 30\n");
  assert_text (rows_of (facts_of ("Run", "", view, NULL), "loadBalance communicationEfficiency"),
               "0.625 1\n");
}

static void
workers_that_follow_each_other_count_as_those_that_run_at_once (void)
{
  AssayView *view = load_joined ("run", 0, 100, 40, 10);

  assert_text (rows_of (facts_of ("Run", "", view, NULL), "width parallelEfficiency"), "4 1\n");
  assert_text (built_in_findings (view, NULL, "title stake"), "crunch is the hot spot 50\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (serial_section);
  ADD_TEST (the_timer_that_workers_idle_in_is_listed_as_idle);
  ADD_TEST (copies_to_a_gpu_are_no_serial_section);
  ADD_TEST (a_main_thread_whose_waits_were_not_recorded_is_not_said_to_compute_alone);
  ADD_TEST (a_worker_does_not_take_the_place_of_a_missing_main_thread);
  ADD_TEST (uneven_work_is_blamed_on_the_region_and_not_on_its_barrier);
  ADD_TEST (many_uneven_regions);
  ADD_TEST (barriers_add_up);
  ADD_TEST (threads_wait);
  ADD_TEST (facts_tell_ranks_from_workers);
  ADD_TEST (a_main_thread_that_joins_its_workers_takes_no_core);
  ADD_TEST (what_it_computes_before_them_is_serial);
  ADD_TEST (workers_that_follow_each_other_count_as_those_that_run_at_once);
  return g_test_run ();
}
