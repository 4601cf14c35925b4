/* What sampled call stacks become. */

#include "samples.h"
#include "support.h"

static void
samples_add_up_by_function (void)
{
  AssayView *view = load_samples ("run", "define f libf.so; 10x3 10 main>f>f; 40 5 main");

  assert_text (rows_of (rank (view, .limit = 0), "event exclusive inclusive calls"),
               "f 30 30 3\nmain 5 35 1\n");
  assert_contains (groups_of (view), "f: libf.so\n");
  g_assert_true (assay_trial_is_summed (assay_view_get_trial (view)));
}

static void
a_range_has_its_own_samples (void)
{
  AssayView *view = load_samples ("run", "10x3 10 f; 40x3 10 g");

  view = cut_to (view, 25, 55);
  assert_text (rows_of (rank (view, .limit = 0), "event exclusive"), "g 20\nf 10\n");
}

static void
ranks_processes_and_threads_get_their_ids (void)
{
  AssayView *view = load_samples ("run", "rank 1 b; thread 7 7 app; 1 1 f; thread 9 9; 1 1 f\n"
                                         "thread 7 8 worker; 1 1 f; rank 0 a; 1 1 f");

  assert_text (cells_of (view), "0.0.0 f: 1 0 1 1\n1.0.0 f: 1 0 1 1\n"
                                "1.0.1 f: 1 0 1 1\n1.0.2 f: 1 0 1 1\n");
  assert_contains (metadata_of (view), "1.0.1 Name=worker\n");
  g_assert_false (assay_trial_is_summed (assay_view_get_trial (view)));
}

static void
blocked_time_is_a_state_and_no_time (void)
{
  AssayView *view = load_samples ("run", "0 running; 10 10 f; 10 blocked; 80 running; 90 10 f");

  assert_close (assay_timeline_time_state (timeline_of (view), 0, ASSAY_STATE_BLOCKED, 0, 90), 70);
  assert_close (table_number (rank (view, .limit = 0), "f", "percent"), 100);
}

static void
the_clock_comes_first_and_samples_give_counters (void)
{
  AssayView *view = load_samples ("run", "metric cycles; 1x50/1 7 f; metric TIME; 51x50 1 g");

  assert_text (assay_profile_metric (profile_of (view), 0)->name, "TIME");
  assert_close (table_number (rank (view, .metric = "cycles"), "f", "exclusive"), 350);
  g_assert_cmpuint (assay_trial_get_series (assay_view_get_trial (view))->len, ==, 2);
}

static void
kernel_time_among_samples_of_mpi_is_mpi (void)
{
  AssayView *view = load_samples (
      "run", "rank 0; 1 1 main>f; 2x3 1 [kernel]; 5 1 main>f; 6x5 1 [kernel]\n"
             "11 1 main>MPI_Wait>poll; 12x50 1 [kernel]; 62 1 main>MPI_Wait; 63x30 1 [kernel]");

  assert_text (rows_of (rank (view, .limit = 2), "event exclusive activity"),
               "[kernel, in MPI] 55 mpi\n[kernel] 33 work\n");
}

static void
a_short_thread_of_a_library_is_a_helper (void)
{
  static const struct
  {
    const char *thread, *mean;
  } cases[] = { { "1x5 1 loop; 6 1 [kernel]", "f 100\n" },
                { "1x5 1 loop>g", "f 50\n" },
                { "1x50 1 loop", "f 50\n" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_samples (
          "run",
          hold_printf ("define loop libx.so.2; rank 0; thread 1 1; 1x100 1 f; thread 1 2; %s",
                       cases[i].thread));

      assert_text (rows_of (rank (view, .limit = 1), "event exclusive"), cases[i].mean);
    }
}

static void
the_group_mpi_has_what_runs_within_mpi (void)
{
  AssayView *view =
      load_samples ("run", "define poll libc.so.6; 1x3 1 main>f; 4x2 1 main>MPI_Wait>poll");

  g_assert_true (assay_views_check_group (view, NULL, "mpi", NULL));
  assert_text (rows_of (rank (view, .group = "MPI"), "event exclusive"), "poll 2\nMPI_Wait 0\n");
  g_assert_false (assay_views_check_group (load_samples ("serial", "1 1 f"), NULL, "MPI", NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (samples_add_up_by_function);
  ADD_TEST (a_range_has_its_own_samples);
  ADD_TEST (ranks_processes_and_threads_get_their_ids);
  ADD_TEST (blocked_time_is_a_state_and_no_time);
  ADD_TEST (the_clock_comes_first_and_samples_give_counters);
  ADD_TEST (kernel_time_among_samples_of_mpi_is_mpi);
  ADD_TEST (a_short_thread_of_a_library_is_a_helper);
  ADD_TEST (the_group_mpi_has_what_runs_within_mpi);
  return g_test_run ();
}
