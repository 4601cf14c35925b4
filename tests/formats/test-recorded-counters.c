/* The counters of a recording. What is written here is synthetic. */

#include "assay-load.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "support.h"

#define RECORDING "# Assay recording, version 1\n"
#define TWO_SAMPLES RECORDING "time_ns,PAPI_TOT_INS,perf::TASK-CLOCK\n1000,50,900\n3000,7,1500\n"

static AssayView *
load_whole (const char *text)
{
  return load_view (scratch_write ("run.assay", requote (text)));
}

static AssayView *
load_warning (const char *text, const char *warning)
{
  return load_view_warning_of (scratch_write ("run.assay", text), warning);
}

static void
assert_refused (const char *text, const char *cause)
{
  assert_contains (load_error (scratch_write ("run.assay", text))->message, cause);
}

static const char *
times_of (AssayView *view)
{
  return rows_of (hold (assay_list_samples (view, NULL)), "time");
}

static void
a_recording_of_version_1_opens (void)
{
  AssayView *view = load_view (source_path ("tests/formats/files/synthetic-version-1.assay"));

  assert_text (format_of (view), "recording");
  assert_text (times_of (view), "0\n10000\n20500\n30000\n");
  assert_text (samples_of (view), "20000000 24000000 100000 10000\n6000000 12000000 300000 5000\n"
                                  "0 0 0 0\n10000000 9600000 5000 4000\n");
  assert_contains (metadata_of (view), "Command=./solve --input 'größe 1.dat' 'a\\b'\n");
  assert_contains (metadata_of (view), "Clock MHz=2400\n");
  g_assert_false (assay_trial_takes_speed (assay_view_get_trial (view)));
  assert_close (series_mean_of (view, "MIPS"), 36e6 / 19000);
  assert_close (series_mean_of (at_megahertz (view, 100), "MIPS"), 36e6 / 19000);
  assert_close (series_mean_of (view, "mips_wall"), 36e6 / 32000);
  assert_close (series_mean_of (view, "cpu_use"), 100 * 19.0 / 32);
  assert_close (series_mean_of (view, "IPC"), 36 / 45.6);
  assert_close (series_mean_of (view, "L3_MPKI"), 405 / 36.0);
}

static void
a_recording_cut_anywhere_yields_whole_samples (void)
{
  static const char text[] = TWO_SAMPLES;
  gsize first_end = strstr (text, "3000") - text;

  for (gsize length = strlen (RECORDING); length < sizeof text; length++)
    {
      const char *path = scratch_write_bytes ("cut.assay", hold_bytes (text, (gssize) length));
      g_autoptr (GError) error = NULL;
      g_autoptr (AssayTrial) live =
          assay_load (path, &(AssayLoadOptions){ .is_live = TRUE }, NULL, &error);
      AssayView *view = try_load_view (path);

      if (length < first_end)
        {
          g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_MISSING);
          continue;
        }
      g_assert_cmpuint (assay_trial_get_warnings (live)->len, ==, 0);
      assert_contains (warnings_of (view), "interrupted");
      assert_text (samples_of (view), length < strlen (text) ? "50 0.9\n" : "50 0.9\n7 1.5\n");
    }
}

static void
a_recording_tells_how_it_ended (void)
{
  load_whole (TWO_SAMPLES "# Exit status: 0");
  load_warning (TWO_SAMPLES "# Exit status: 3\n", "exit status 3");
  assert_lacks (warnings_of (load_warning (TWO_SAMPLES "# Signal: 9\n", "signal 9")),
                "interrupted");
  load_warning (TWO_SAMPLES "# Note: 100%s so\\\n# Exit status: 0\n", "100%s so");
}

static void
a_bad_recording_names_the_cause (void)
{
  assert_refused ("# Assay recording, version 3\ntime_ns,a\n1,1\n", "version 3 of the format");
  assert_refused (RECORDING "1,2\n", "Line 2: expected “time_ns”");
  assert_refused (RECORDING "time_ns,a\n#DIV/0!,1\n2,1\n", "“#DIV/0!” is not a number");
  assert_refused (RECORDING "time_ns,a,a\n", "column 3 needs a name of its own");
  assert_refused (RECORDING "time_ns;a\n5;1.234\n", "“1.234” is not a plain number");
  assert_refused (RECORDING "time_ns,a\n5,-1\n", "“-1” cannot be a count");
  assert_text (
      samples_of (load_warning (TWO_SAMPLES "3000,1,1\n", "Line 5: the time does not rise")),
      "50 0.9\n7 1.5\n");
  assert_text (samples_of (load_warning (TWO_SAMPLES "4000,1,x\n", "Line 5: “x” is not a number")),
               "50 0.9\n7 1.5\n");
}

static void
too_many_events_are_refused (void)
{
  GString *text = hold_bytes (RECORDING "time_ns", -1);

  for (guint i = 0; i <= 1024; i++)
    g_string_append_printf (text, ",e%u", i);
  assert_refused (g_string_append_c (text, '\n')->str, "limit of 1024 events");
}

static void
a_recording_survives_a_spreadsheet (void)
{
  AssayView *view =
      load_whole ("\xEF\xBB\xBFMy run;;\r\n# Assay recording; version 1;\r\n"
                  "'# Command: a;b';;\r\n;;\r\n'time_ns';'PAPI_TOT_INS';perf::TASK-CLOCK\r\n"
                  "1000;50;900\r\n\r\n3000;7;1,5E+03\r\n# Exit status: 0;;\r\n");

  assert_text (samples_of (view), "50 0.9\n7 1.5\n");
  assert_contains (metadata_of (view), "Command=a;b\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_recording_of_version_1_opens);
  ADD_TEST (a_recording_cut_anywhere_yields_whole_samples);
  ADD_TEST (a_recording_tells_how_it_ended);
  ADD_TEST (a_bad_recording_names_the_cause);
  ADD_TEST (too_many_events_are_refused);
  ADD_TEST (a_recording_survives_a_spreadsheet);
  return g_test_run ();
}
