#include "assay-activities.h"
#include "command.h"
#include "copies.h"
#include "hpc-databases.h"
#include "support.h"

#define write_database(name, database) write_hpc_files (name, encode_hpc_database (database))

static const char *
totals_of (AssayView *view, const char *metric)
{
  return rows_of (rank (view, (char *) metric, .statistic = ASSAY_STATISTIC_TOTAL),
                  "event exclusive inclusive");
}

static const char *
threads_of (AssayView *view)
{
  const AssayProfile *profile = profile_of (view);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < profile->threads->len; i++)
    g_string_append_printf (
        text, "%s %s\n",
        hold_text (assay_thread_id_to_string (&assay_profile_thread (profile, i)->id)),
        assay_role_get_id (assay_profile_thread (profile, i)->role));
  return text->str;
}

static const char *
lines_of (AssayView *view)
{
  return line_rows_of (view, "file line exclusive inclusive");
}

static void
the_folder_and_each_file_open_the_run (void)
{
  static const char *const names[] = { "", "/meta.db", "/profile.db", "/trace.db", "/cct.db" };
  HpcDatabase later = hpc_ranks;

  later.padding = 16;
  write_database ("run", &later);
  scratch_write ("run/cct.db", "HPCTOOLKITctxt\4");
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      AssayView *view = load_view (scratch_path (hold_printf ("run%s", names[i])));

      assert_text (assay_view_get_name (view), "run");
      assert_text (threads_of (view), "0.0.0 main\n1.0.0 main\n");
      assert_text (totals_of (view, "TIME"),
                   "solve 4000 4000\nPMPI_Barrier 2000 2000\nmain 0 6000\nmain thread 0 6000\n");
      assert_contains (groups_of (view), "PMPI_Barrier: libmpi.so.40\n");
      g_assert_false (assay_trial_is_summed (assay_view_get_trial (view)));
    }
}

static void
lines_are_those_of_the_copied_source_where_it_is_there (void)
{
  const char *folder = write_database ("run", &hpc_ranks);

  assert_text (lines_of (load_view (folder)), "/home/a.c 12 1000 1000\n/home/a.c 11 1000 1000\n"
                                              "/home/a.c 3 0 2000\n/home/a.c 4 0 1000\n");
  scratch_write ("run/src/home/a.c", "\n");
  assert_contains (lines_of (load_view (folder)), hold_printf ("%s/src/home/a.c 11", folder));
}

static const HpcContext inlining[] = {
  { 0, .name = "application thread" },
  { 1, HPC_CALL, NULL, "/lib/libx.so", .line = 0x4F },
  { 2, HPC_CALL, "f() [clone .cold]", "/bin/app", "/a.c", 1 },
  { 3, HPC_LINE, .file = "/a.c", 2 },
  { 4, HPC_INLINED_CALL, "g", "/bin/app", "/a.h", 1 },
  { 5, HPC_CALL, "f() [clone .cold]", "/bin/app", "/a.c", 1 },
  { 6, HPC_CALL, "g", "/bin/app", "/b.h", 1 },
  { 0 },
};

static void
calls_and_inlined_calls_are_the_frames (void)
{
  AssayView *view = load_view (write_database (
      "run",
      (&(HpcDatabase){ (const char *const[]){ "PAPI_TOT_CYC", NULL }, inlining,
                       (const HpcThread[]){ { "SUMMARY 0", "2:0=500" },
                                            { "NODE 0 THREAD 0", "2:0=1 4:0=2 5:0=4 6:0=8 7:0=16" },
                                            { NULL } } })));

  assert_text (totals_of (view, "PAPI_TOT_CYC"),
               "g [{/b.h}] 16 16\nf() [clone .cold] 10 30\ng [{/a.h}] 4 28\nlibx.so+0x4f 1 31\n"
               "application thread 0 31\n");
  g_assert_true (assay_trial_is_summed (assay_view_get_trial (view)));
}

static void
the_trace_of_the_same_samples_is_a_timeline (void)
{
  AssayView *view = load_view (write_database ("run", &hpc_ranks));
  g_autoptr (AssayProfile) early = assay_timeline_make_profile (timeline_of (view), 0, 2500, NULL);
  gsize cell = assay_profile_find_cell (early, assay_profile_thread (early, 1),
                                        assay_profile_find_event (early, "PMPI_Barrier", FALSE));

  assert_close (timeline_of (view)->duration, 3000);
  assert_close (assay_profile_metric (early, 0)->exclusive[cell], 1000);
}

static void
a_trace_that_does_not_tell_every_stack_is_none (void)
{
  static const char *const cases[][2] = {
    { "4:0=1 5:0=1", "1:3 2:3" },
    { "2:0=1 4:0=1", "1:3 2:3" },
    { "4:0=2", "1:3 2:2" },
    { "4:0=2 4:1=9", "1:3 2:3" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayView *view = load_view (write_database (
          "run", (&(HpcDatabase){
                     (const char *const[]){ "CPUTIME (sec)", "PAPI_TOT_CYC", NULL }, inlining,
                     (const HpcThread[]){ { "THREAD 0", cases[i][0], cases[i][1] }, { NULL } } })));

      g_assert_null (timeline_of (view));
      assert_contains (totals_of (view, "TIME"), "application thread 0 2e+06\n");
    }
}

static void
a_stream_has_the_time_of_its_traced_operations (void)
{
  AssayView *view = load_view (write_database ("run", &hpc_gpu));
  const AssayProfile *profile = profile_of (view);

  assert_text (threads_of (view), "0.0.0 main\n0.0.1 device\n");
  assert_text (metrics_of (view), "TIME\nGXCOPY:H2D (B)\nGPUOP (sec)\n");
  g_assert_cmpint (assay_profile_metric (profile, 1)->unit, ==, ASSAY_UNIT_BYTES);
  assert_contains (rows_of (rank (view, .metric = NULL), "event on exclusive"),
                   "main cpu 10000\nscale(float*) device 4000\n<gpu copyin> device 1000\n");
  assert_contains (totals_of (view, "GPUOP (sec)"), "main 0 5000\n");
}

static void
gpu_work_without_a_stream_of_its_own_gets_one (void)
{
  HpcDatabase database = hpc_gpu;
  AssayView *view;

  database.threads = (const HpcThread[]){ { "THREAD 0", hpc_gpu.threads[1].values }, { NULL } };
  view = load_view (write_database ("untraced", &database));
  assert_text (threads_of (view), "0.0.0 main\n0.0.1 device\n");
  assert_contains (rows_of (rank (view, .metric = NULL), "event on exclusive"),
                   "scale(float*) device 4000\n");

  database.threads = (const HpcThread[]){ hpc_gpu.threads[0],
                                          hpc_gpu.threads[1],
                                          { "GPUCONTEXT 1 GPUSTREAM 8", NULL, "0:5 500:0" },
                                          { NULL } };
  view = load_view (write_database ("several", &database));
  assert_contains (metadata_of (view), "0.0.3 Name=GPU[1:all]");
  assert_contains (rows_of (rank (view, .metric = NULL), "event on exclusive"),
                   "scale(float*) device 4500\n");
}

static void
a_stored_copy_gives_the_same (void)
{
  const HpcDatabase *const databases[] = { &hpc_ranks, &hpc_gpu };

  for (guint i = 0; i < G_N_ELEMENTS (databases); i++)
    {
      AssayView *view = load_view (write_database ("run", databases[i]));
      AssayView *copy = copy_as_trial_file (view);

      assert_text (cells_of (copy), cells_of (view));
      assert_text (threads_of (copy), threads_of (view));
      assert_text (lines_of (copy), lines_of (view));
    }
}

static void
without_a_clock_the_cpu_has_no_time (void)
{
  g_autoptr (AssayActivities) activities = NULL;
  AssayView *view;
  HpcDatabase database = hpc_gpu;

  database.threads =
      (const HpcThread[]){ hpc_gpu.threads[0], { "THREAD 0", "5:2=0.004" }, { NULL } };
  view = load_view (write_database ("run", &database));
  activities = assay_activities_new (view, NULL, NULL);
  assert_text (hold_text (assay_activities_describe (activities)),
               "The GPU’s work takes 4.00 ms. The length of the run is not known.");
  assert_text (metrics_of (view), "GPUOP (sec)\nGPU stream time\n");
}

static void
the_threads_of_mpis_libraries_are_helpers (void)
{
  static const HpcContext contexts[] = {
    { 0, .name = "main thread" },
    { 1, HPC_CALL, "main", "/bin/app" },
    { 0, .name = "application thread" },
    { 3, HPC_CALL, NULL, "/lib/libucs.so.0", .line = 0x10 },
    { 4, HPC_CALL, "sched_yield", "/lib/libc-2.28.so" },
    { 3, HPC_CALL, "dgemm", "/lib/libblas.so.3" },
    { 0 },
  };
  static const HpcThread threads[] = {
    { "RANK 0 THREAD 0", "2:0=5" },
    { "RANK 0 THREAD 1", "5:0=2" },
    { "RANK 0 THREAD 2", "6:0=2" },
    { NULL },
  };

  assert_text (threads_of (load_view (write_database (
                   "run", (&(HpcDatabase){ hpc_ranks.metrics, contexts, threads })))),
               "0.0.0 main\n0.0.1 helper\n0.0.2 worker\n");
}

static void
sampled_mpi_keeps_its_start_up_apart_also_in_a_ppk (void)
{
  static const HpcContext contexts[] = {
    { 0, .name = "main thread" },
    { 1, HPC_CALL, "MPI_Finalize", "/lib/libmonitor.so" },
    { 2, HPC_CALL, "PMPI_Finalize", "/lib/libmpi.so" },
    { 3, HPC_CALL, "progress", "/lib/libucp.so.0" },
    { 1, HPC_CALL, "PMPI_Recv", "/lib/libmpi.so" },
    { 5, HPC_CALL, "progress", "/lib/libucp.so.0" },
    { 0, .name = "application thread" },
    { 7, HPC_CALL, "progress", "/lib/libucp.so.0" },
    { 0 },
  };
  static const HpcThread threads[] = {
    { "RANK 0 THREAD 0", "4:0=1 6:0=5" },
    { "RANK 0 THREAD 1", "8:0=1" },
    { "RANK 1 THREAD 0", "6:0=2" },
    { NULL },
  };
  const char *paths[] = { write_database ("run",
                                          (&(HpcDatabase){ hpc_ranks.metrics, contexts, threads })),
                          scratch_path ("run.ppk") };

  assert_contains (output_of ("activities run"), "CPU time of 4.00 s on 2 ranks, 100 % is in MPI");
  assert_contains (output_of ("activities run"), "its longest thread’s 6.00 s");
  assert_contains (output_of ("efficiency run"), "No computation");
  g_assert_cmpint (run ("convert run -o run.ppk").status, ==, 0);
  assert_lacks (output_of ("diagnose run.ppk"), "Nothing was measured");
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (AssayWorkload) workload = assay_workload_new (load_view (paths[i]), NULL, NULL);

      assert_close (workload->times[0].setup, 1e6);
      assert_close (workload->times[0].in[ASSAY_ACTIVITY_MPI], 6e6);
      g_assert_cmpuint (workload->threads->len, ==, 2);
      g_assert_true (isnan (assay_workload_get_efficiencies (workload, FALSE).communication));
    }
}

static void
a_function_within_mpi_that_only_calls_others_is_mpi (void)
{
  static const HpcContext contexts[] = {
    { 0, .name = "main thread" },
    { 1, HPC_CALL, "PMPI_Recv", "/lib/libmpi.so" },
    { 2, HPC_CALL, "progress", "/lib/libmpi.so" },
    { 3, HPC_CALL, "spin", "/lib/libmpi.so" },
    { 0 },
  };
  AssayView *view = load_view (write_database (
      "run", (&(HpcDatabase){ hpc_ranks.metrics, contexts,
                              (const HpcThread[]){ { "RANK 0", "4:0=1" }, { NULL } } })));

  assert_text (rows_of (rank (view, .metric = NULL), "event activity"),
               "spin mpi\nPMPI_Recv mpi\nmain thread work\nprogress mpi\n");
}

static void
a_cut_keeps_the_whole_threads (void)
{
  HpcFiles files = encode_hpc_database (&hpc_ranks);
  AssayView *view;

  g_string_truncate (files.profiles, files.profiles->len - 80);
  view = load_view_with_warnings (write_hpc_files ("run", files));
  assert_text (threads_of (view), "1.0.0 main\n");
  assert_contains (loss_of (view), "2 threads are left out");

  files = encode_hpc_database (&hpc_ranks);
  g_string_truncate (files.trace, files.trace->len - 20);
  view = load_view_with_warnings (write_hpc_files ("run", files));
  assert_contains (warnings_of (view), "trace.db is cut off");
  assert_contains (totals_of (view, "TIME"), "main 0 6000\n");
}

static void
any_cut_gives_an_error_a_warning_or_the_same_values (void)
{
  const char *whole = cells_of (load_view (write_database ("whole", &hpc_gpu)));

  for (guint which = 0; which < 3; which++)
    {
      HpcFiles files = encode_hpc_database (&hpc_gpu);
      GString *file = which == 0 ? files.meta : which == 1 ? files.profiles : files.trace;

      while (file->len > 7)
        {
          AssayView *view;

          g_string_truncate (file, file->len - 7);
          view = try_load_view (write_hpc_files ("cut", files));
          if (view != NULL && *warnings_of (view) == '\0')
            assert_text (cells_of (view), whole);
        }
    }
}

static void
a_tree_that_leads_back_into_itself_is_refused (void)
{
  HpcFiles files = encode_hpc_database (&hpc_ranks);
  guint64 section, entry, main;

  memcpy (&section, files.meta->str + 0x48, 8);
  memcpy (&entry, files.meta->str + GUINT64_FROM_LE (section), 8);
  memcpy (&main, files.meta->str + GUINT64_FROM_LE (entry) + 8, 8);
  memcpy (files.meta->str + GUINT64_FROM_LE (main) + 8, &main, 8);
  assert_contains (load_error (write_hpc_files ("run", files))->message, "meta.db is damaged");
}

static void
what_is_not_read_is_named (void)
{
  HpcFiles files = encode_hpc_database (&hpc_ranks);
  const char *old = scratch_write ("old/experiment.xml",
                                   "<?xml version=\"1.0\"?>\n<!DOCTYPE HPCToolkitExperiment [");
  const char *raw = scratch_write ("raw/app-000000-000.hpcrun", "HPCRUN-profile____04.00b");

  assert_contains (load_error (old)->message, "older HPCToolkit database");
  assert_contains (load_error (scratch_path ("old"))->message, "older HPCToolkit database");
  assert_contains (load_error (raw)->message, "hpcprof");
  assert_contains (load_error (scratch_path ("raw"))->message, "raw measurements");
  assert_contains (load_error (write_hpc_files ("part", (HpcFiles){ files.meta }))->message,
                   "lacks profile.db");
  files.meta->str[14] = 5;
  assert_contains (load_error (write_hpc_files ("new", files))->message, "has version 5");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_folder_and_each_file_open_the_run);
  ADD_TEST (lines_are_those_of_the_copied_source_where_it_is_there);
  ADD_TEST (calls_and_inlined_calls_are_the_frames);
  ADD_TEST (the_trace_of_the_same_samples_is_a_timeline);
  ADD_TEST (a_trace_that_does_not_tell_every_stack_is_none);
  ADD_TEST (a_stream_has_the_time_of_its_traced_operations);
  ADD_TEST (gpu_work_without_a_stream_of_its_own_gets_one);
  ADD_TEST (a_stored_copy_gives_the_same);
  ADD_TEST (without_a_clock_the_cpu_has_no_time);
  ADD_TEST (the_threads_of_mpis_libraries_are_helpers);
  ADD_TEST (sampled_mpi_keeps_its_start_up_apart_also_in_a_ppk);
  ADD_TEST (a_function_within_mpi_that_only_calls_others_is_mpi);
  ADD_TEST (a_cut_keeps_the_whole_threads);
  ADD_TEST (any_cut_gives_an_error_a_warning_or_the_same_values);
  ADD_TEST (a_tree_that_leads_back_into_itself_is_refused);
  ADD_TEST (what_is_not_read_is_named);
  return g_test_run ();
}
