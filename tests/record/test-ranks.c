/* Recording under a parallel launcher. The real one is Open MPI, on this machine alone. */

#include "assay-load.h"
#include "assay-meaning.h"
#include "assay-sample-sink.h"
#include "command.h"
#include "support.h"

#define N_RANKS 3

static gboolean
can_sample (void)
{
  Outcome outcome = run ("record -o /dev/null true");

  if (outcome.status == 0 && strstr (outcome.err, "There are no call stacks") == NULL)
    return TRUE;
  g_test_skip ("The machine does not allow sampling");
  return FALSE;
}

static Outcome
record_with (const char *variables, const char *output)
{
  g_auto (GStrv) words = g_strsplit_set (variables, " =", -1);
  Outcome outcome;

  for (guint i = 0; words[i] != NULL; i += 2)
    g_setenv (words[i], words[i + 1], TRUE);
  outcome = run (hold_printf ("record -o %s true", output));
  for (guint i = 0; words[i] != NULL; i += 2)
    g_unsetenv (words[i]);
  g_assert_cmpint (outcome.status, ==, 0);
  return outcome;
}

static void
each_launcher_tells_the_rank (void)
{
  if (!can_sample ())
    return;
  record_with ("OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=4 PMIX_NAMESPACE=a SLURM_PROCID=0 "
               "SLURM_STEP_NUM_TASKS=2",
               "ompi");
  assert_contains (scratch_read ("ompi/rank-2.assay"), "# Rank: 2\n# Ranks: 4\n# Job: a\n");
  assert_lacks (record_with ("PMI_RANK=1 PMI_SIZE=2", "pmi").err, "MIPS");
  assert_contains (scratch_read ("pmi/rank-1.assay"), "# Rank: 1\n# Ranks: 2\n# Host: ");
  record_with ("PMIX_RANK=3", "pmix");
  assert_contains (scratch_read ("pmix/rank-3.assay"), "# Rank: 3\n# Host: ");
  record_with ("SLURM_PROCID=5 SLURM_STEP_NUM_TASKS=8 SLURM_JOB_ID=77 SLURM_STEP_ID=1", "slurm");
  assert_contains (scratch_read ("slurm/rank-5.assay"), "# Rank: 5\n# Ranks: 8\n# Job: 77.1\n");
}

static void
a_file_stays_a_file (void)
{
  if (!can_sample ())
    return;
  record_with ("SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_JOB_ID=77", "batch");
  assert_lacks (scratch_read ("batch"), "# Rank");
  record_with ("SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0", "lone");
  assert_lacks (scratch_read ("lone"), "# Rank");
  record_with ("OMPI_COMM_WORLD_RANK=2 OMPI_COMM_WORLD_SIZE=4", "own-2.assay");
  assert_lacks (scratch_read ("own-2.assay"), "# Rank");
  record_with ("SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1", "one/");
  assert_contains (scratch_read ("one/rank-0.assay"), "# Ranks: 1\n");
}

static void
launch (const char *transport, const char *program, const char *arguments)
{
  Outcome outcome =
      run_ranks (N_RANKS, transport, hold_printf ("%s %s", hold_quoted (program), arguments));

  if (outcome.status != 0)
    g_error ("mpirun failed: %s", outcome.err);
}

static gboolean
record_ranks (const char *transport)
{
  if (g_getenv ("ASSAY_MPIRUN") == NULL)
    g_test_skip ("There is no Open MPI");
  if (g_getenv ("ASSAY_MPIRUN") == NULL || !can_sample ())
    return FALSE;
  launch (transport, g_getenv ("ASSAY_CLI"),
          hold_printf ("record -o run -- '%s'", built_path ("record/imbalance")));
  return TRUE;
}

static gboolean
is_lost (const AssayTimeline *timeline, guint32 site)
{
  guint32 line = g_array_index (timeline->sites, AssaySite, site).line;

  return g_str_equal (g_array_index (timeline->lines, AssaySourceLine, line).function->name,
                      ASSAY_LOST_NAME);
}

/* Without lost samples, of which a busy host can cause any number. */
static double
sum_activity (AssayView *view, int rank, AssayActivity activity)
{
  const AssayTimeline *timeline = timeline_of (view);
  g_autofree AssayActivity *activities = assay_profile_classify_stacks (profile_of (view), NULL);
  double sum = 0;

  for (guint i = 0; i < timeline->tracks->len; i++)
    for (gsize j = 0; j < assay_timeline_track (timeline, i)->n_samples; j++)
      {
        const AssayTrack *track = assay_timeline_track (timeline, i);

        if (assay_profile_thread (profile_of (view), i)->id.node == rank
            && track->sample_metrics[j] == 0 && activities[track->sample_stacks[j]] == activity
            && !is_lost (timeline, track->sample_sites[j]))
          sum += track->sample_weights[j];
      }
  return sum;
}

/* The ranks compute for 100, 300 and 100 ms. */
static void
assert_finds_imbalance (void)
{
  AssayView *view = try_load_view (scratch_path ("run"));

  assert_text (list_folder (scratch_path ("run")), "rank-0.assay rank-1.assay rank-2.assay");
  g_assert_null (loss_of (view));
  g_assert_cmpfloat_with_epsilon (
      table_number (rank (view, .statistic = ASSAY_STATISTIC_MAX), "compute", "inclusive"), 300000,
      45000);
  for (int waiter = 0; waiter < N_RANKS; waiter += 2)
    {
      g_assert_cmpfloat (sum_activity (view, 1, ASSAY_ACTIVITY_WORK), >,
                         1.6 * sum_activity (view, waiter, ASSAY_ACTIVITY_WORK));
      g_assert_cmpfloat (sum_activity (view, waiter, ASSAY_ACTIVITY_MPI), >, 0);
    }
}

static void
an_imbalance_shows_on_shared_memory (void)
{
  if (record_ranks ("vader"))
    assert_finds_imbalance ();
}

static void
an_imbalance_shows_on_loopback_and_survives_reducing (void)
{
  AssayTable *whole, *reduced;

  if (!record_ranks ("tcp"))
    return;
  assert_finds_imbalance ();
  launch ("vader", g_getenv ("ASSAY_REDUCE"), "run -o reduced.ppk");
  whole = rank (try_load_view (scratch_path ("run")), .statistic = ASSAY_STATISTIC_TOTAL);
  reduced = rank (try_load_view (scratch_path ("reduced.ppk")), .statistic = ASSAY_STATISTIC_TOTAL);
  assert_close (table_number (reduced, "compute", "exclusive"),
                table_number (whole, "compute", "exclusive"));
  assert_close (table_number (reduced, "MPI_Allreduce", "inclusive"),
                table_number (whole, "MPI_Allreduce", "inclusive"));
  assert_contains (rows_of (reduced, "event activity"), "[kernel, in MPI] mpi\n");
  assert_contains (rows_of (reduced, "event activity"), "opal_progress mpi\n");
  assert_close (assay_trial_get_stated_length (
                    assay_view_get_trial (try_load_view (scratch_path ("reduced.ppk")))),
                assay_trial_get_events_duration (
                    assay_view_get_trial (try_load_view (scratch_path ("run")))));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (each_launcher_tells_the_rank);
  ADD_TEST (a_file_stays_a_file);
  ADD_TEST (an_imbalance_shows_on_shared_memory);
  ADD_TEST (an_imbalance_shows_on_loopback_and_survives_reducing);
  return g_test_run ();
}
