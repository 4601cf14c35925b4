/* Records real commands with the real assay-cli. What hardware the machine seems to have is decided
 * by fake-counters.c, so that every path runs everywhere. */

#include <glib/gstdio.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include "assay-load.h"
#include "assay-recording.h"
#include "command.h"
#include "support.h"

#define NO_HARDWARE "0"
#define EARLIER ASSAY_RECORDING_SIGNATURE "1\ntime_ns,a\n1,1\n# Exit status: 0\n"

/* Every other command finds no hardware counters. */
static Outcome
run_with (const char *counters, const char *arguments)
{
  Outcome outcome;

  g_setenv ("FAKE_COUNTERS", counters, TRUE);
  outcome = run (arguments);
  g_setenv ("FAKE_COUNTERS", NO_HARDWARE, TRUE);
  return outcome;
}

static gboolean
papi_knows_this_processor (void)
{
  if (strstr (run_with ("4", "events --format csv").out, "PAPI cannot use") == NULL)
    return TRUE;
  g_test_skip ("PAPI does not know this processor");
  return FALSE;
}

/* Which of the two names it has depends on whether PAPI has presets for the processor. */
#define INSTRUCTIONS "(PAPI_TOT_INS|perf::INSTRUCTIONS)"
#define CYCLES "(PAPI_TOT_CYC|perf::CYCLES)"

static const char *
recorded (void)
{
  return scratch_read ("out.assay");
}

static const char *
damage_of (const char *name)
{
  return assay_trial_get_damage (hold (assay_load (scratch_path (name), NULL, NULL, NULL)));
}

#define assert_files(names) assert_text (list_folder (scratch_path ("")), names)

/* From the file's text, and so without the reader. */
static double
sum_column (guint column)
{
  g_auto (GStrv) lines = g_strsplit (recorded (), "\n", -1);
  double sum = 0;

  for (guint i = 0; lines[i] != NULL; i++)
    if (g_ascii_isdigit (*lines[i]))
      {
        g_auto (GStrv) cells = g_strsplit (lines[i], ",", -1);

        sum += g_ascii_strtod (cells[column], NULL);
      }
  return sum;
}

/* What a virtual machine's host has taken from it. The task clock counts that; rusage does not. */
static double
count_stolen_nanoseconds (void)
{
  g_auto (GStrv) words = g_regex_split_simple (" +", read_bytes ("/proc/stat")->str, 0, 0);

  return g_ascii_strtod (words[8], NULL) * 1e9 / (double) sysconf (_SC_CLK_TCK);
}

static void
assert_counts_whole_workload (const char *counters, const char *options, guint column)
{
  double stolen_before = count_stolen_nanoseconds ();
  Outcome outcome = run_with (counters, hold_printf ("record %s -o out.assay -- '%s'", options,
                                                     built_path ("record/workload")));
  double charged = g_ascii_strtod (outcome.out, NULL) * 1e3;

  g_assert_cmpint (outcome.status, ==, 0);
  g_assert_cmpfloat (charged, >=, 600e6);
  g_test_message ("counted %.0f ns, charged %.0f ns", sum_column (column), charged);
  g_assert_cmpfloat (sum_column (column), >=, 0.95 * charged);
  g_assert_cmpfloat (sum_column (column), <=,
                     1.05 * charged + count_stolen_nanoseconds () - stolen_before);
}

static void
the_kernel_counts_threads_and_grandchildren (void)
{
  assert_counts_whole_workload (NO_HARDWARE, "", 1);
  assert_contains (recorded (), "\n# Counted with: perf_event_open\n");
  assert_contains (recorded (), "\ntime_ns,perf::TASK-CLOCK,perf::PAGE-FAULTS\n");
  assert_contains (recorded (),
                   "\n# No MIPS: There is no MIPS, because the recording machine cannot count");
  g_assert_cmpfloat (sum_column (2), >, 0);
}

static void
papi_counts_threads_and_grandchildren (void)
{
  if (!papi_knows_this_processor ())
    return;
  assert_counts_whole_workload ("4", "", 1);
  assert_contains (recorded (), "\n# Counted with: PAPI\n");
  assert_matches (recorded (), "\ntime_ns," INSTRUCTIONS "," CYCLES ",");
  assert_lacks (recorded (), "# No");
  g_assert_cmpfloat_with_epsilon (sum_column (3), sum_column (1), 0.05 * sum_column (1));
  assert_contains (output_of ("counters out.assay --mhz 1000 --format csv"), "\nmips,");

  assert_counts_whole_workload ("4", "-e instructions,Task-Clock -e papi_tot_ins", 2);
  assert_matches (recorded (), "\ntime_ns," INSTRUCTIONS ",perf::TASK-CLOCK\n");
}

static void
a_processor_without_presets_still_has_mips (void)
{
  if (!papi_knows_this_processor ())
    return;
  g_setenv ("PAPI_CSV_EVENT_FILE", scratch_write ("presets.csv", "# None\n"), TRUE);
  g_assert_cmpint (run_with ("4", "record -o out.assay true").status, ==, 0);
  assert_contains (recorded (),
                   "\ntime_ns,perf::INSTRUCTIONS,perf::CYCLES,perf::L1-DCACHE-LOAD-MISSES\n");
  assert_contains (output_of ("counters out.assay --mhz 1000 --format csv"), "\nmips,");
  g_assert_cmpint (run_with ("4", "record -e PAPI_BR_MSP -o out.assay true").status, ==, 0);
  assert_contains (recorded (), "\ntime_ns,perf::BRANCH-MISSES\n");
  g_unsetenv ("PAPI_CSV_EVENT_FILE");
}

static void
the_kernel_counts_hardware_where_papi_is_disabled (void)
{
  g_setenv ("LIBPFM_FORCE_PMU", "nonesuch", TRUE);
  assert_counts_whole_workload ("4", "", 1);
  assert_contains (recorded (), "\n# Counted with: perf_event_open\n");
  assert_contains (recorded (),
                   "\ntime_ns,perf::INSTRUCTIONS,perf::CYCLES,perf::L1-DCACHE-LOAD-MISSES\n");
  assert_contains (output_of ("counters out.assay --mhz 1000 --format csv"), "\nmips,");
  assert_contains (run_with ("4", "record -e PAPI_FP_OPS -o out.assay true").err,
                   "PAPI cannot use the processor’s counters");
  assert_contains (run_with ("1", "record -e cycles,branches -o out.assay true").err,
                   "no counter left for perf::BRANCHES");
  g_unsetenv ("LIBPFM_FORCE_PMU");
}

/* Works for as long on the second kind of core as then on the first. */
static gboolean
record_on_hybrid (const char *second_type, const char *options)
{
  const char *work = built_path ("record/known-shares");
  int processors[2], n_found = 0;
  cpu_set_t allowed;

  sched_getaffinity (0, sizeof allowed, &allowed);
  for (int i = 0; i < CPU_SETSIZE && n_found < 2; i++)
    if (CPU_ISSET (i, &allowed))
      processors[n_found++] = i;
  if (n_found < 2)
    {
      g_test_skip ("There is only one processor");
      return FALSE;
    }
  scratch_write ("units/cpu_core/cpus", "");
  scratch_write ("units/cpu_core/type", "8\n");
  scratch_write ("units/cpu_atom/cpus", "");
  scratch_write ("units/cpu_atom/type", second_type);
  g_setenv ("FAKE_UNITS", scratch_path ("units/*/cpus"), TRUE);
  g_assert_cmpint (
      run_with ("8",
                hold_printf ("record -e instructions,task-clock %s -o out.assay taskset -c %d sh "
                             "-c 'taskset -c %d \"$0\" 0.05; \"$0\" 0.05' '%s'",
                             options, processors[0], processors[1], work))
          .status,
      ==, 0);
  g_unsetenv ("FAKE_UNITS");
  assert_contains (recorded (), "\n# Counted with: perf_event_open\n");
  /* Leaving out a kind of core, or counting it twice, would be off by half. */
  g_assert_cmpfloat_with_epsilon (sum_column (1), sum_column (2), 0.2 * sum_column (2));
  return TRUE;
}

static void
a_hybrid_is_counted_and_sampled_on_every_kind_of_core (void)
{
  AssayView *view;

  if (!record_on_hybrid ("9\n", ""))
    return;
  assert_contains (recorded (), "\n# Sampled: TIME cycles instructions cache-misses\n");
  view = try_load_view (scratch_path ("out.assay"));
  assert_lacks (warnings_of (view), "had a counter");
  /* These cycles are nanoseconds, and the function runs for 25 ms each time. */
  g_assert_cmpfloat_with_epsilon (
      table_number (rank (view, .statistic = ASSAY_STATISTIC_TOTAL, .metric = "cycles"),
                    "two_lines", "inclusive"),
      50e6, 20e6);
}

static void
a_shared_counter_is_scaled_and_said (void)
{
  if (!record_on_hybrid ("10\n", "--sample cycles"))
    return;
  assert_matches (recorded (), "# Note: The counts are estimates, because .* only [3-6][0-9] %");
  assert_matches (recorded (), "# Note: cycles had a counter for only [3-6][0-9] %");
}

static void
sampling_takes_only_the_counters_that_are_left (void)
{
  g_assert_cmpint (run_with ("2", "record -e cycles,instructions -o out.assay true").status, ==, 0);
  assert_contains (recorded (), "\n# Sampled: TIME\n");
  assert_contains (
      run_with ("2", "record -e cycles,instructions --sample cycles -o out.assay true").err,
      "cycles cannot be sampled: this processor has no counter left");
  g_assert_cmpint (
      run_with ("2", "record -e task-clock --sample PAPI_BR_MSP,page-faults -o out.assay true")
          .status,
      ==, 0);
  assert_contains (recorded (), "\n# Sampled: TIME branch-misses page-faults\n");
}

static void
without_stacks_the_file_is_of_version_1 (void)
{
  Outcome outcome;

  g_assert_cmpint (run ("record --no-stacks -o out.assay true").status, ==, 0);
  g_assert_true (g_str_has_prefix (recorded (), ASSAY_RECORDING_SIGNATURE "1\n"));
  assert_lacks (recorded (), "#thread");

  g_setenv ("FAKE_NO_SAMPLING", "", TRUE);
  outcome = run ("record -o out.assay true");
  g_unsetenv ("FAKE_NO_SAMPLING");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "There are no call stacks, because the kernel refuses");
  g_assert_true (g_str_has_prefix (recorded (), ASSAY_RECORDING_SIGNATURE "1\n"));
  assert_contains (run ("counters out.assay").err, "There are no call stacks");
  g_assert_cmpfloat (sum_column (1), >, 0);
}

static void
the_lack_of_mips_is_said_when_recording_and_when_asked (void)
{
  assert_contains (run ("record -o out.assay true").err, "There is no MIPS");
  assert_contains (output_of ("counters out.assay"), "Page faults");
  assert_contains (output_of ("info out.assay"), "recording");
  assert_contains (run ("counters out.assay --mhz 1000").err, "There is no MIPS");
}

static void
a_set_user_id_program_is_said_to_be_unrecordable (void)
{
  const char *program =
      scratch_write_bytes ("program", read_bytes (built_path ("record/known-shares")));
  struct statvfs system;
  Outcome outcome;

  if (chown (program, 65534, -1) != 0 || geteuid () != 0 || statvfs (program, &system) != 0
      || (system.f_flag & ST_NOSUID) || prctl (PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1)
    {
      g_test_skip ("No set-user-ID program can be made here");
      return;
    }
  g_assert_no_errno (g_chmod (program, 04755));
  outcome = run ("record -o out.assay ./program 0.1");
  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, "cannot be recorded, because it is set-user-ID");
  assert_files ("program");
  assert_contains (run ("record -o out.assay sh -c './program 0.1'").err,
                   "of the command’s work is not recorded");
}

static void
the_command_gets_its_arguments_and_keeps_its_output_and_status (void)
{
  Outcome outcome = run ("record -o out.assay -- sh -c 'printf \"[%s]\" \"$@\"; "
                         "echo oops >&2; exit 7' sh '$HOME' '*' 'a\nb' '' -o é");
  g_autoptr (AssayTrial) trial = assay_load (scratch_path ("out.assay"), NULL, NULL, NULL);

  g_assert_cmpint (outcome.status, ==, 7);
  assert_text (outcome.out, "[$HOME][*][a\nb][][-o][é]");
  assert_contains (outcome.err, "oops\n");
  assert_contains (outcome.err, "The command exited with status 7");
  assert_contains (
      assay_metadata_lookup (assay_trial_get_metadata (trial), ASSAY_RECORDING_COMMAND),
      "sh '$HOME' '*' 'a\nb' '' -o 'é'");
  g_assert_true (g_str_has_suffix (recorded (), "\n# Exit status: 7\n"));
  assert_contains (assay_trial_get_damage (trial), "exit status 7");

  scratch_write ("out.assay", "");
  outcome = run ("record -o out.assay sh -c 'kill -KILL $$'");
  g_assert_cmpint (outcome.status, ==, 128 + SIGKILL);
  g_assert_true (g_str_has_suffix (recorded (), "\n# Signal: 9\n"));
  assert_contains (damage_of ("out.assay"), "signal 9");
  assert_files ("out.assay");
}

/* The command waits until two samples are in the file, and then signals the recorder. */
static int
record_and_send (const char *signal_name)
{
  const char *script =
      hold_printf ("until [ $(grep -c '^[0-9]' out.assay.part) -ge 2 ]; do sleep 0.01; done;"
                   "kill -%s $PPID; while kill -0 $PPID; do sleep 0.01; done",
                   signal_name);
  int status;

  g_assert_true (g_spawn_sync (scratch_path (""),
                               (char *[]){ (char *) g_getenv ("ASSAY_CLI"), "record", "-o",
                                           "out.assay", "sh", "-c", (char *) script, NULL },
                               NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status,
                               NULL));
  return status;
}

static void
a_recording_opens_after_the_recorder_is_killed (void)
{
  Outcome outcome;

  scratch_write ("out.assay", EARLIER);
  g_assert_true (WIFSIGNALED (record_and_send ("KILL")));
  assert_text (recorded (), EARLIER);
  assert_contains (damage_of ("out.assay.part"), "interrupted");
  g_assert_null (assay_trial_get_damage (hold (assay_load (
      scratch_path ("out.assay.part"), &(AssayLoadOptions){ .is_live = TRUE }, NULL, NULL))));
  outcome = run ("samples out.assay.part --format csv");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "interrupted");
  assert_matches (outcome.out, "\n\\d.*\n\\d");
}

static void
a_signal_to_the_recorder_ends_the_command (void)
{
  g_assert_cmpint (WEXITSTATUS (record_and_send ("TERM")), ==, 128 + SIGTERM);
  g_assert_true (g_str_has_suffix (recorded (), "\n# Signal: 15\n"));
}

static void
assert_refused (const char *counters, const char *arguments, int status, const char *advice)
{
  Outcome outcome;

  scratch_write ("out.assay", EARLIER);
  outcome = run_with (counters, arguments);
  assert_contains (outcome.err, advice);
  g_assert_cmpint (outcome.status, ==, status);
  assert_text (recorded (), EARLIER);
  assert_lacks (list_folder (scratch_path ("")), ".part");
  g_assert_false (g_file_test (scratch_path ("ran"), G_FILE_TEST_EXISTS));
}

static void
a_refusal_says_what_to_do_and_changes_nothing (void)
{
  scratch_write ("my-script", "touch ran\n");
  assert_refused (NO_HARDWARE, "record -o out.assay nonesuch", 1, "Install it, or give its path");
  assert_refused (NO_HARDWARE, "record -o out.assay my-script", 1, "write ./my-script");
  assert_refused (NO_HARDWARE, "record -o out.assay ./my-script", 1, "chmod +x");
  g_assert_no_errno (g_chmod (scratch_path ("my-script"), 0700));
  assert_refused (NO_HARDWARE, "record -o out.assay ./my-script", 1, "#!/bin/sh");
  assert_refused (NO_HARDWARE, "record -o no/folder touch ran", 1, "no/folder: No such file");
  assert_refused (NO_HARDWARE, "record -e nonesuch -o out.assay touch ran", 1,
                  "There is no event “nonesuch”. “assay-cli events” lists them");
  assert_refused (NO_HARDWARE, "record -e PAPI_TOT_INS -o out.assay touch ran", 1,
                  "PAPI_TOT_INS cannot be counted");
  assert_refused ("refused", "record -o out.assay touch ran", 1,
                  "sudo sysctl kernel.perf_event_paranoid=2");
  assert_refused (NO_HARDWARE, "record --interval 0 -o out.assay touch ran", 2,
                  "from 0.1 to 60000");
  assert_refused (NO_HARDWARE, "record --rate 0 -o out.assay touch ran", 2, "from 10 to 10000");
  assert_refused (NO_HARDWARE, "record --no-stacks --rate 99 -o out.assay touch ran", 2,
                  "do not go with --no-stacks");
  assert_refused (NO_HARDWARE, "record --sample nonesuch -o out.assay touch ran", 1,
                  "“nonesuch” cannot be sampled");
  assert_refused (NO_HARDWARE, "record --sample cycles -o out.assay touch ran", 1,
                  "there are no hardware counters");
  assert_refused (NO_HARDWARE, "record -o out.assay", 2, "after --");
  assert_refused (NO_HARDWARE, "record touch ran", 2, "with -o");

  g_assert_cmpint (run ("record -o new.assay nonesuch").status, ==, 1);
  g_assert_false (g_file_test (scratch_path ("new.assay"), G_FILE_TEST_EXISTS));
}

static void
too_many_events_are_refused_and_the_default_fits (void)
{
  if (!papi_knows_this_processor ())
    return;
  assert_refused ("2", "record -e PAPI_TOT_INS,PAPI_TOT_CYC,perf::BRANCHES -o out.assay touch ran",
                  1, "no counter left for perf::BRANCHES. Choose fewer");
  g_assert_cmpint (run_with ("2", "record -o out.assay true").status, ==, 0);
  assert_matches (recorded (), "\ntime_ns," INSTRUCTIONS "," CYCLES "\n");
}

static void
assert_outcome (Outcome outcome, int status, const char *message)
{
  assert_contains (outcome.err, message);
  g_assert_cmpint (outcome.status, ==, status);
}

static void
only_a_recording_or_an_empty_file_is_replaced (void)
{
  scratch_write ("data.txt", "1\n2\n");
  scratch_write ("notes", "My notes\n" EARLIER);
  g_assert_no_errno (symlink ("data.txt", scratch_path ("link")));
  assert_outcome (run ("record -o data.txt -- wc -l data.txt"), 1,
                  "data.txt: It exists and is not a recording");
  assert_outcome (run ("record -o link touch ran"), 1, "is not a recording");
  assert_outcome (run ("record -o notes touch ran"), 1, "is not a recording");
  assert_outcome (run ("record -o . touch ran"), 1, "is not a regular file");
  assert_outcome (run ("record -o '' touch ran"), 1, "No such file");
  assert_text (scratch_read ("data.txt"), "1\n2\n");
  assert_files ("data.txt link notes");

  scratch_write ("out.assay", EARLIER);
  scratch_write ("out.assay.part", "mine");
  assert_text (run ("record -o out.assay cat out.assay").out, EARLIER);
  assert_contains (recorded (), "# Command: cat out.assay\n");
  g_assert_null (damage_of ("out.assay"));
  assert_text (scratch_read ("out.assay.part"), "mine");
  assert_files ("data.txt link notes out.assay out.assay.part");
}

static void
a_run_that_ends_badly_is_kept_beside_the_earlier_one (void)
{
  scratch_write ("out.assay", EARLIER);
  assert_outcome (run ("record -o out.assay sh -c 'exit 3'"), 3, "is in out.assay.part\n");
  assert_contains (damage_of ("out.assay.part"), "exit status 3");
  assert_outcome (run ("record -o out.assay sh -c 'kill -KILL $$'"), 128 + SIGKILL,
                  "is in out.assay.2.part\n");
  assert_contains (damage_of ("out.assay.2.part"), "signal 9");
  assert_outcome (run ("record -o out.assay sh -c 'trap \"exit 0\" TERM; kill $PPID; while :; do "
                       "sleep 0.01; done'"),
                  1, "is in out.assay.3.part\n");
  assert_contains (damage_of ("out.assay.3.part"), "told to stop");
  assert_text (recorded (), EARLIER);
}

static void
what_the_command_writes_there_stays (void)
{
  assert_outcome (run ("record -o result sh -c 'echo 42 >result'"), 1, "is in result.part\n");
  assert_text (scratch_read ("result"), "42\n");
  g_assert_null (damage_of ("result.part"));

  scratch_write ("out.assay", EARLIER);
  assert_outcome (run ("record -o out.assay sh -c 'echo 42 >>out.assay'"), 1, "was written to");
  assert_text (recorded (), EARLIER "42\n");
  assert_outcome (run ("record -o new rm new.part"), 1, "new.part was removed");
}

/* The second is the first one's command. */
static void
two_recorders_of_one_name_both_keep_their_recording (void)
{
  assert_outcome (run (hold_printf ("record -o out.assay '%s' record -o out.assay true",
                                    g_getenv ("ASSAY_CLI"))),
                  1, "is in out.assay.part\n");
  assert_contains (recorded (), "# Command: true\n");
  assert_contains (scratch_read ("out.assay.part"), " record -o out.assay true\n");
  g_assert_null (damage_of ("out.assay"));
  g_assert_null (damage_of ("out.assay.part"));
}

/* A limit on the size of files stands in for the disk. */
static void
a_full_disk_costs_no_recording (void)
{
  const char *until_full = "record --interval 0.1 -o out.assay sh -c "
                           "'until [ $(wc -c <out.assay.part) -ge 2000 ]; do sleep 0.01; done'";

  assert_outcome (run ("record -o /dev/full touch ran"), 1, "/dev/full: No space left");
  assert_outcome (run_with_limit (RLIMIT_FSIZE, 0, "record -o out.assay touch ran"), 1,
                  "out.assay: File too large");
  assert_files ("");

  assert_outcome (run_with_limit (RLIMIT_FSIZE, 2000, until_full), 1, "is in out.assay\n");
  assert_contains (damage_of ("out.assay"), "interrupted");

  scratch_write ("out.assay", EARLIER);
  assert_outcome (run_with_limit (RLIMIT_FSIZE, 2000, until_full), 1, "is in out.assay.part\n");
  assert_contains (damage_of ("out.assay.part"), "interrupted");
  assert_text (recorded (), EARLIER);
}

static void
links_and_modes_stay (void)
{
  GStatBuf file;

  scratch_write ("links/other", "");
  g_assert_no_errno (symlink ("../out.assay", scratch_path ("links/latest")));
  g_assert_cmpint (run ("record -o links/latest true").status, ==, 0);
  g_assert_no_errno (g_chmod (scratch_path ("out.assay"), 0662));
  g_assert_cmpint (run ("record -o links/latest echo").status, ==, 0);
  assert_contains (recorded (), "# Command: echo\n");
  g_assert_true (g_file_test (scratch_path ("links/latest"), G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (scratch_path ("out.assay"), &file));
  g_assert_cmpint (file.st_mode & 0777, ==, 0662);
}

static void
what_is_read_only_is_refused (void)
{
  Outcome in_folder;

  g_assert_no_errno (g_chmod (scratch_write ("out.assay", EARLIER), 0444));
  scratch_write ("locked/out.assay", EARLIER);
  g_assert_no_errno (g_chmod (scratch_path ("locked"), 0555));
  in_folder = run_unprivileged ("record -o locked/out.assay touch ran");
  g_assert_no_errno (g_chmod (scratch_path ("locked"), 0755));
  if (in_folder.status == 127)
    {
      g_test_skip ("Permissions do not bind this user");
      return;
    }
  assert_outcome (in_folder, 1, "needs a new file in the same folder: Permission denied");
  assert_outcome (run_unprivileged ("record -o out.assay touch ran"), 1, "Permission denied");
  assert_files ("locked out.assay");
}

/* The outer recorder only provides a shell, in which $0 is assay-cli. */
static Outcome
run_script (const char *script)
{
  return run (hold_printf ("record -o /dev/null sh -c '%s' '%s'", script, g_getenv ("ASSAY_CLI")));
}

static void
streams_are_written_directly (void)
{
  assert_contains (run ("record -o /dev/stdout true").out, "\n# Exit status: 0\n");
  assert_contains (run_script ("mkfifo pipe; \"$0\" record -o pipe true & cat pipe; wait").out,
                   "\n# Exit status: 0\n");
  assert_contains (
      run_script ("exec 3>held 4<held; \"$0\" record -o /dev/stdout true >&3; cat <&4").out,
      "\n# Exit status: 0\n");
  scratch_write ("log", "mine\n");
  assert_outcome (run_script ("\"$0\" record -o /dev/stdout true >>log"), 1, "is not a recording");
  assert_text (scratch_read ("log"), "mine\n");
  assert_files ("held log pipe");
}

static void
a_hangup_under_nohup_is_no_stop (void)
{
  run_script ("nohup \"$0\" record -o out.assay sh -c \"kill -HUP \\$PPID\"");
  g_assert_null (damage_of ("out.assay"));
}

static void
only_what_can_be_added_is_available (void)
{
  const char *without = run ("events --format csv").out;

  assert_contains (without,
                   "event,available,default,description,reason\nperf::TASK-CLOCK,true,true,");
  assert_contains (without, "\nPAPI_TOT_INS,false,false,Instructions completed,");
  assert_lacks (run_with ("refused", "events --format csv").out, "true");
  if (papi_knows_this_processor ())
    assert_matches (run_with ("4", "events --format csv").out, "\n" INSTRUCTIONS ",true,true,");
}

int
main (int argc, char **argv)
{
  g_autofree char *wrapper = NULL;

  g_test_init (&argc, &argv, NULL);
  wrapper = g_test_build_filename (G_TEST_BUILT, "record", "libfake-counters.so", NULL);
  g_setenv ("LD_PRELOAD", wrapper, TRUE);
  g_setenv ("FAKE_COUNTERS", NO_HARDWARE, TRUE);
  g_setenv ("ASAN_OPTIONS", "verify_asan_link_order=0", TRUE);
  ADD_TEST (the_kernel_counts_threads_and_grandchildren);
  ADD_TEST (papi_counts_threads_and_grandchildren);
  ADD_TEST (a_processor_without_presets_still_has_mips);
  ADD_TEST (the_kernel_counts_hardware_where_papi_is_disabled);
  ADD_TEST (a_hybrid_is_counted_and_sampled_on_every_kind_of_core);
  ADD_TEST (a_shared_counter_is_scaled_and_said);
  ADD_TEST (sampling_takes_only_the_counters_that_are_left);
  ADD_TEST (without_stacks_the_file_is_of_version_1);
  ADD_TEST (the_lack_of_mips_is_said_when_recording_and_when_asked);
  ADD_TEST (a_set_user_id_program_is_said_to_be_unrecordable);
  ADD_TEST (the_command_gets_its_arguments_and_keeps_its_output_and_status);
  ADD_TEST (a_recording_opens_after_the_recorder_is_killed);
  ADD_TEST (a_signal_to_the_recorder_ends_the_command);
  ADD_TEST (a_refusal_says_what_to_do_and_changes_nothing);
  ADD_TEST (too_many_events_are_refused_and_the_default_fits);
  ADD_TEST (only_a_recording_or_an_empty_file_is_replaced);
  ADD_TEST (a_run_that_ends_badly_is_kept_beside_the_earlier_one);
  ADD_TEST (what_the_command_writes_there_stays);
  ADD_TEST (two_recorders_of_one_name_both_keep_their_recording);
  ADD_TEST (a_full_disk_costs_no_recording);
  ADD_TEST (links_and_modes_stay);
  ADD_TEST (what_is_read_only_is_refused);
  ADD_TEST (streams_are_written_directly);
  ADD_TEST (a_hangup_under_nohup_is_no_stop);
  ADD_TEST (only_what_can_be_added_is_available);
  return g_test_run ();
}
