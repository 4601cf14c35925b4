/* Records real commands with the real assay-cli. What hardware the machine seems to have is decided
 * by fake-counters.c, so that every path runs everywhere. */

#include <glib/gstdio.h>
#include <signal.h>

#include "assay-load.h"
#include "assay-recording.h"
#include "command.h"
#include "support.h"

#define NO_HARDWARE "0"

static Outcome
run_with (const char *counters, const char *arguments)
{
  g_setenv ("FAKE_COUNTERS", counters, TRUE);
  return run (arguments);
}

static gboolean
papi_knows_this_processor (void)
{
  if (strstr (run_with ("4", "events").out, "PAPI cannot use") == NULL)
    return TRUE;
  g_test_skip ("PAPI does not know this processor");
  return FALSE;
}

/* Which of the two names it has depends on whether PAPI has presets for the processor. */
#define INSTRUCTIONS "(PAPI_TOT_INS|perf::INSTRUCTIONS)"
#define CYCLES "(PAPI_TOT_CYC|perf::CYCLES)"

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_regex_match_simple (pattern, text, 0, 0))
    g_error ("“%s” should match “%s”", text, pattern);
}

static const char *
recorded (void)
{
  return read_bytes (scratch_path ("out.assay"))->str;
}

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
  Outcome outcome = run_with (
      counters, hold_printf ("record %s -o out.assay -- '%s'", options,
                             g_test_get_filename (G_TEST_BUILT, "record", "workload", NULL)));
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
                   "\n# Note: There is no MIPS, because the recording machine cannot count");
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
  assert_lacks (recorded (), "Note");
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
software_events_work_where_papi_is_disabled (void)
{
  Outcome outcome;

  g_setenv ("LIBPFM_FORCE_PMU", "nonesuch", TRUE);
  outcome = run_with ("4", "record -o out.assay true");
  g_unsetenv ("LIBPFM_FORCE_PMU");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "PAPI cannot use the processor’s counters");
  g_assert_cmpfloat (sum_column (1), >, 0);
}

static void
the_command_gets_its_arguments_and_keeps_its_output_and_status (void)
{
  Outcome outcome = run_with (NO_HARDWARE, "record -o out.assay -- sh -c 'printf \"[%s]\" \"$@\"; "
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

  outcome = run_with (NO_HARDWARE, "record -o out.assay sh -c 'kill -KILL $$'");
  g_assert_cmpint (outcome.status, ==, 128 + SIGKILL);
  g_assert_true (g_str_has_suffix (recorded (), "\n# Signal: 9\n"));
}

/* The command waits until two samples are in the file, and then signals the recorder. */
static int
record_and_send (const char *signal_name)
{
  const char *script =
      hold_printf ("until [ $(grep -c '^[0-9]' out.assay) -ge 2 ]; do sleep 0.01; done;"
                   "kill -%s $PPID; while kill -0 $PPID; do sleep 0.01; done",
                   signal_name);
  int status;

  g_setenv ("FAKE_COUNTERS", NO_HARDWARE, TRUE);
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

  g_assert_true (WIFSIGNALED (record_and_send ("KILL")));
  outcome = run ("samples out.assay --format csv");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "interrupted");
  g_assert_true (g_regex_match_simple ("\n\\d.*\n\\d", outcome.out, 0, 0));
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

  scratch_write ("out.assay", "the old recording");
  outcome = run_with (counters, arguments);
  assert_contains (outcome.err, advice);
  g_assert_cmpint (outcome.status, ==, status);
  assert_text (recorded (), "the old recording");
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
a_full_disk_is_an_error (void)
{
  Outcome outcome = run_with (NO_HARDWARE, "record -o /dev/full true");

  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, "/dev/full: No space left");
}

static void
only_what_can_be_added_is_available (void)
{
  const char *without = run_with (NO_HARDWARE, "events --format csv").out;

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
  g_setenv ("ASAN_OPTIONS", "verify_asan_link_order=0", TRUE);
  ADD_TEST (the_kernel_counts_threads_and_grandchildren);
  ADD_TEST (papi_counts_threads_and_grandchildren);
  ADD_TEST (a_processor_without_presets_still_has_mips);
  ADD_TEST (software_events_work_where_papi_is_disabled);
  ADD_TEST (the_command_gets_its_arguments_and_keeps_its_output_and_status);
  ADD_TEST (a_recording_opens_after_the_recorder_is_killed);
  ADD_TEST (a_signal_to_the_recorder_ends_the_command);
  ADD_TEST (a_refusal_says_what_to_do_and_changes_nothing);
  ADD_TEST (too_many_events_are_refused_and_the_default_fits);
  ADD_TEST (a_full_disk_is_an_error);
  ADD_TEST (only_what_can_be_added_is_available);
  return g_test_run ();
}
