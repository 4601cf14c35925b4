/* A function's activity, from its file, the built-in patterns and the user's own. */

#include "copies.h"
#include "libraries.h"
#include "support.h"
#include "user-folders.h"

#define OWN_FILE "assay/activities.ini"

/* @group may be NULL. */
static const char *
write_function (const char *name, const char *group)
{
  return write_run (
      "run", hold_printf ("'%s' 1 0 9 9 0 GROUP='%s'\n", name, group != NULL ? group : "TAU_USER"),
      NULL);
}

static const char *
activity_in (AssayView *view)
{
  return assay_activity_get_id (assay_profile_event (profile_of (view), 0)->function->activity);
}

/* Each case is a name, its activity, and perhaps its group. */
static void
assert_activities (const char *const cases[][3], guint n_cases)
{
  for (guint i = 0; i < n_cases; i++)
    assert_text (hold_printf ("%s: %s", cases[i][0],
                              activity_in (load_view (write_function (cases[i][0], cases[i][2])))),
                 hold_printf ("%s: %s", cases[i][0], cases[i][1]));
}

static void
the_runtimes_are_known_by_name (void)
{
  static const char *const cases[][3] = {
    { "MPI_Allreduce()", "mpi" },
    { "PMPI_Send", "mpi" },
    { "mpi_bcast_", "mpi" },
    { "MPI Collective Sync", "mpi" },
    { "MPI_File_write()", "mpi" },
    { "!$omp implicit barrier @a.c:9", "sync" },
    { "OpenMP_Sync_Region_Barrier_Implicit f [{a.c} {9, 0}]", "sync" },
    { "parallel (barrier enter/exit) [OpenMP location: file:/a.c <2, 9>]", "sync" },
    { "OpenMP_Sync_Region_Barrier relax(double*) [{a.cpp} {9, 0}]", "sync" },
    { "!$omp parallel @a.c:2", "work" },
    { "pthread_mutex_lock", "sync" },
    { "int pthread_join(pthread_t, void **) C", "sync" },
    { "cudaError_t cudaDeviceSynchronize() C", "sync" },
    { "clFinish", "sync" },
    { "write()", "io" },
    { "[SAMPLE] fread [{/lib/libc.so} {0}]", "io" },
    { "nanosleep", "idle" },
    { "TRACE BUFFER FLUSH", "measurement" },
  };

  assert_activities (cases, G_N_ELEMENTS (cases));
}

static void
a_pattern_matches_the_whole_name (void)
{
  static const char *const cases[][3] = {
    { "wait_all_", "work" },           { "CommSyncPosVel", "work" },
    { "my_MPI_Wait()", "work" },       { "void send(MPI_Comm)", "work" },
    { "MPI_Comm split(int)", "work" }, { "mpi_exchange", "work" },
    { "mpi_tools_mp_pack_", "work" },  { "write_mesh", "work" },
    { "Mesh::write(int)", "work" },
  };

  assert_activities (cases, G_N_ELEMENTS (cases));
}

static void
a_group_comes_before_the_name (void)
{
  static const char *const cases[][3] = {
    { "exchange", "mpi", "MPI" },
    { "write", "mpi", "MPI" },
    { "dump", "io", "TAU_USER | TAU_IO" },
    { "pthread_join", "measurement", "VT_API" },
    /* That group has work and waiting in it. */
    { "!$omp barrier @a.c:9", "sync", "OMP" },
  };

  assert_activities (cases, G_N_ELEMENTS (cases));
}

static void
a_program_can_have_a_write_of_its_own (void)
{
  static const char *const cases[][3] = {
    { "write", "work", "COMPILER" },
    { "void write(int) C [{mesh.c} {10,1}-{20,1}]", "work" },
    { "mpi_exchange_ [{halo.f} {3,1}-{9,1}]", "work" },
    { "select", "work", "COMPILER" },
  };

  assert_activities (cases, G_N_ELEMENTS (cases));
}

static void
the_users_patterns_come_first (void)
{
  static const char *const cases[][3] = {
    { "halo_wait(int)", "sync" },
    { "spin1", "sync" },
    { "spin12", "work" },
    { "H5Dwrite", "io", "HDF5" },
    { "MPI_Pack()", "work", "MPI" },
    { "MPI_Send()", "mpi", "MPI" },
  };
  static const char *const forms[] = {
    "[barrier]\nnames=halo_*;spin?\n[io]\ngroups=HDF5\n[work]\nnames=MPI_Pack\n",
    "\xEF\xBB\xBF[barrier]\r\nnames=halo_*;spin?\r\n\r\n[io]\r\ngroups=HDF5\r\n[work]\r\nnames=MPI_"
    "Pack",
    "# Mine\n[Barrier]\n Names = halo_* ; spin? ;\n[IO]\nGROUPS = HDF5 \n[work]\nnames=;MPI_Pack\n",
    "[barrier]\rnames=halo_*;spin?  # Ours, for "
    "now\r[io]\rgroups=HDF5\r[work]\rnames=MPI_Pack\rgroups=\r",
    "[sync]\nnames=halo_wait(int);spin?;f(int, int)\n[io]\ngroups=HDF5\n[work]\nnames=MPI_Pack\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      scratch_write (OWN_FILE, forms[i]);
      assert_activities (cases, G_N_ELEMENTS (cases));
    }
}

static void
an_accent_matches_however_the_editor_stored_it (void)
{
  scratch_write (OWN_FILE, "[io]\nnames=e\xCC\x81"
                           "crire\n");
  assert_text (activity_in (load_view (write_function ("écrire", NULL))), "io");
}

static void
a_faulty_file_is_left_out_whole_with_a_warning (void)
{
  static const char *const cases[][2] = {
    { "[waiting]\nnames=g\n", "[waiting] is not a section" },
    { "[mpi]\nname=g\n", "[mpi] has the key “name”" },
    { "names=g\n", "[io] has “names” twice" },
    { "[mpi]\nnames=f\n[io]\nnames=g\n", "[io] has “names” twice" },
    { "[mpi]\nnames=f, g\n", "Write “f, g” without" },
    { "[mpi]\nnames=\"f\"\n", "without quotation marks" },
    { "halo_wait\n", "“halo_wait”" },
    { "# Caf\xE9\n", "UTF-8" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view;

      scratch_write (OWN_FILE, hold_printf ("[io]\nnames=MPI_Send\n%s", cases[i][0]));
      view = load_view_with_warnings (write_function ("MPI_Send", NULL));
      assert_text (activity_in (view), "mpi");
      assert_contains (warnings_of (view), OWN_FILE);
      assert_contains (warnings_of (view), cases[i][1]);
      g_assert_null (loss_of (view));
    }
}

static void
a_stored_trial_follows_the_patterns_of_the_day (void)
{
  const char *stored;

  scratch_write (OWN_FILE, "[nonsense]\n");
  stored = scratch_write_bytes (
      "f.trial", encode_trial (load_view_with_warnings (write_function ("f", NULL))));
  scratch_write (OWN_FILE, "[io]\nnames=f\n");
  assert_text (activity_in (open_view (stored)), "io");
  assert_text (warnings_of (open_view (stored)), "");
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (the_runtimes_are_known_by_name);
  ADD_USER_TEST (a_pattern_matches_the_whole_name);
  ADD_USER_TEST (a_group_comes_before_the_name);
  ADD_USER_TEST (a_program_can_have_a_write_of_its_own);
  ADD_USER_TEST (the_users_patterns_come_first);
  ADD_USER_TEST (an_accent_matches_however_the_editor_stored_it);
  ADD_USER_TEST (a_faulty_file_is_left_out_whole_with_a_warning);
  ADD_USER_TEST (a_stored_trial_follows_the_patterns_of_the_day);
  return run_with_user_folders ();
}
