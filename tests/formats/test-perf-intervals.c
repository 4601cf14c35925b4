/* The intervals of perf stat, for programs. What is written here is synthetic. */

#include "assay-counter.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"
#include "diagnoses.h"
#include "support.h"

static AssayView *
load_text (const char *text)
{
  return load_view (scratch_write ("counts", requote (text)));
}

static AssayView *
load_warning (const char *text, const char *warning)
{
  return load_view_warning_of (scratch_write ("counts", requote (text)), warning);
}

static void
assert_refused (const char *text, const char *cause)
{
  assert_contains (load_error (scratch_write ("counts", requote (text)))->message, cause);
}

static void
real_output_of_perf_opens (void)
{
  AssayView *csv =
      load_view_with_warnings (source_path ("tests/formats/files/software-events.csv"));
  AssayView *json =
      load_view_with_warnings (source_path ("tests/formats/files/software-events.jsonl"));

  assert_text (warnings_of (csv),
               "Not supported where perf ran, and so left out: instructions:u, cycles:u\n");
  assert_text (series_rows_of (csv, "series samples"),
               "task-clock:u 15\npage-faults:u 15\ncontext-switches:u 15\ncpu_use 15\n");
  g_assert_true (g_str_has_prefix (samples_of (csv), "99130 1133 0\n99850 0 0\n"));
  assert_close (series_mean_of (csv, "cpu_use"), 100 * 906.81 / 1406.702907);
  assert_close (series_mean_of (json, "max(0, TASK_CLOCK)"),
                series_mean_of (json, "\"task-clock:u\""));
  assert_contains (series_rows_of (json, "series max"), "page-faults:u 1137\n");
  g_assert_false (assay_trace_has_mips (assay_view_get_trial (json)));
}

static void
every_form_of_perf_gives_the_same (void)
{
  static const char *const forms[] = {
    "  0.5,1.25,msec,task-clock,9,100.00,,\n  0.5,30,,instructions:u,9,100.00,1,x\n",
    "0.5\t1.25\tMSEC\ttask-clock\t9\t100.00\n0.5\t30\t\tinstructions:u\t9\t100.00",
    "0.5 1.25 msec task-clock 9 100.00\n0.5 30  instructions:u 9 100.00\n",
    "0.5:1.25:msec:task-clock:9:100.00\n0.5:30::instructions:u:9:100.00\n",
    "0.5 | 1.25 | msec | task-clock | 9 | 100.00\n0.5 | 30 |  | instructions:u | 9 | 100.00\n",
    "\xEF\xBB\xBF"
    "0,5;1,25;msec;task-clock;9;100\r\n;;;;;\r\n0,5;30;;instructions:u;9;100\r\n",
    "Run 3, "
    "é\n\n'0,5','1,25','msec','task-clock','9','100'\n'0,5','30','','instructions:u','9','100'\n",
    /* A locale with a decimal comma. */
    "0.5,1,25,msec,task-clock,9,100,00,0,9,x\n0.5,30,,instructions:u,9,100,00,,\n",
    "0,500000000,1,25,msec,task-clock,9,100,00\n0,500000000,30,,instructions:u,9,100,00,,\n",
    /* -r, a derived metric and --summary. */
    "0.5,1.25,msec,task-clock,0.00%,9,100.00\n0.5,30,,instructions:u,1.50%,9,100.00\n0.5,,,,,0.3,"
    "stalls\n"
    "summary,1.25,msec,task-clock,9,100.00\n30,,instructions:u,9,100.00\n",
    "0.5,a b-7,1.00,msec,task-clock,9,100.00\n0.5,7z-8,0.25,msec,task-clock,9,100.00\n"
    "0.5,a b-7,30,,instructions:u,9,100.00\n",
    "{'interval' : 0.5, 'counter-value' : '1,250000', 'unit' : 'msec', 'event' : 'task-clock', "
    "'event-runtime' : 9, 'pcnt-running' : 100,00}\n"
    "{'interval' : 0.5, 'metric-value' : '2'}\n"
    "{'interval' : 0.5, 'counter-value' : 30, 'unit' : '', 'event' : 'instructions:u', "
    "'event-runtime' : 9, 'pcnt-running' : 100.00}\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    assert_text (series_rows_of (load_text (forms[i]), "series mean"),
                 "task-clock 1250\ninstructions:u 30\nmips 0.024\nmips_wall 6e-05\ncpu_use 0.25\n");
}

static void
processors_are_added_up (void)
{
  static const char *const places[][2] = {
    { "CPU0", "CPU11" },      { "S0-D0-C0,2", "S0-D0-C1,2" },
    { "S0-D0,8", "S0-D1,8" }, { "S0,16", "S1,16" },
    { "N0,4", "N1,4" },       { "S0-D0-L3-ID0,4", "S0-D0-L3-ID1,4" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      AssayView *view = load_text (hold_printf (
          "0.1,%s,10,,cycles,9,100.00\n0.1,%s,32,,cycles,9,100.00\n0.1,%s,,,,,1,stalls\n"
          "0.1,%s,100.00,msec,task-clock,9,100.00\n",
          places[i][0], places[i][1], places[i][0], places[i][0]));

      /* An idle processor's clock runs too, so it gives no CPU use. */
      assert_text (series_rows_of (view, "series sum"), "cycles 42\ntask-clock 100000\n");
    }
}

static void
a_thread_that_is_not_listed_counted_nothing (void)
{
  assert_text (samples_of (load_text ("0.1,sh-1,5,,a,9,100.00\n0.2,sh-1,6,,a,9,100.00\n0.2,sh-1,7,,"
                                      "b,9,100.00\n0.3,sh-2,8,,b,9,100.00\n")),
               "5 0\n6 7\n0 8\n");
}

static void
hybrid_cores_count_their_time_once (void)
{
  AssayView *command = load_text ("0.1,400,,cpu_core/instructions/u,750,75.00\n"
                                  "0.1,200,,cpu_atom/instructions/u,250,25.00\n"
                                  "0.2,500,,cpu_core/instructions/u,1000,100.00\n"
                                  "0.2,<not counted>,,cpu_atom/instructions/u,0,0.00\n");
  AssayView *machine = load_text (
      "0.1,400,,cpu_core/cycles:u/,8000,100.00\n0.1,200,,cpu_atom/cycles:u/,8000,100.00\n");

  assert_text (samples_of (command), "350\n500\n");
  assert_contains (series_rows_of (command, "series"), "instructions:u\nmips_wall\n");
  assert_text (series_rows_of (machine, "series sum"), "cycles:u 600\n");
  assert_text (samples_of (load_warning (
                   "0.1,400,,cpu_core/cycles/,4000,50.00\n0.1,200,,cpu_atom/cycles/,2000,50.00\n",
                   "as little as 50 % of an interval: cycles")),
               "600\n");
}

static void
like_events_stay_apart (void)
{
  AssayView *view =
      load_text ("0.1,1,,instructions:k,9,100.00\n0.1,2,,instructions:u,9,100.00\n"
                 "0.1,3,,instructions,9,100.00\n0.1,6,,cycles,9,100.00\n0.1,7,,cycles,9,100.00\n"
                 "0.1,8,,cpu/event=0x3c,umask=1/,9,100.00\n0.1,9,,faults,web,9,100.00\n");

  assert_text (series_rows_of (view, "series sum"),
               "instructions:k 1\ninstructions:u 2\ninstructions 3\ncycles 6\n"
               "cycles#2 7\ncpu/event=0x3c,umask=1/ 8\nfaults@web 9\nmips_wall -\n");
  assert_close (series_mean_of (view, "IPC"), 0.5);
  assert_close (series_mean_of (view, "mips_wall"), 3e-5);
}

static void
sleep_is_zero_but_a_starved_event_has_no_value (void)
{
  AssayView *view = load_warning (
      "0.1,<not counted>,,instructions,0,100.00\n0.2,<not counted>,,instructions,0,0.00\n"
      "0.4,600,,instructions,9,100.00\n",
      "no value in 1 of the 3 intervals");

  assert_contains (series_rows_of (view, "series sum min"), "instructions 600 0\n");
  assert_close (series_mean_of (view, "mips_wall"), 600 / 3e5);
}

static void
perf_cut_anywhere_yields_whole_intervals (void)
{
  static const char text[] =
      "0.1,1,,a,9,100.00\n0.1,2,,b,9,100.00\n0.2,3,,a,9,100.00\n0.2,4,,b,9,100.00\n"
      "0.3,55,,a,9,100.00\n0.3,66,,b,9,100.00\n";

  for (gssize length = strstr (text, "0.3") - text + 1; length < strrchr (text, ',') - text;
       length++)
    assert_text (samples_of (load_warning (hold_bytes (text, length)->str, "cut off")),
                 "1 2\n3 4\n");
}

static void
bad_output_of_perf_names_the_cause (void)
{
  assert_refused (" time,\n     0.050134810,\n", "--metric-only");
  assert_refused ("{\n'interval': 1,\n'counter-value': '3'\n}\n", "one object on each line");
  assert_refused ("0.1,<not supported>,,cycles,0,100.00\n", "Not supported where perf ran");
  assert_refused ("0.100000001,1.5,min,task-clock,9,100\n", "“min” is not a unit of time");
  assert_text (samples_of (load_warning ("1 2 3 4\n0.1,1,,a,9,100\n0.2,2,ms,a,9,100\n",
                                         "the unit of a changes")),
               "1\n");
  assert_refused ("0,100000001;1.133;;faults;9;100\n", "“1.133” is not a plain number");
  assert_contains (
      load_error (scratch_write_bytes ("wide", LITERAL_BYTES ("\xFF\xFE#\0 \0s\0")))->message,
      "UTF-16");
  assert_text (samples_of (load_warning ("0.1,1,,a,9,100\n0.2,2,,a,9,100\n0.1,3,,a,9,100\n",
                                         "Line 3: the time goes back")),
               "1\n2\n");
  assert_text (samples_of (load_warning ("0.1,1,,a,9,100\nstep 5 done\n0.2,2,,a,9,100\n",
                                         "passed over: line 2")),
               "1\n2\n");
}

static void
counters_have_one_name_in_every_spelling (void)
{
  static const char *const instructions[] = { "PAPI_TOT_INS",
                                              "instructions:uD",
                                              "cpu/instructions/u",
                                              "cpu/instructions:u/",
                                              "perf::INSTRUCTIONS:u=1:k=0",
                                              "perf::PERF_COUNT_HW_INSTRUCTIONS" };
  static const char *const others[] = { "instructions:k",
                                        "perf::INSTRUCTIONS:u=0",
                                        "instructions/TIME",
                                        "cycles/s",
                                        "instructions:raw",
                                        "cpu/instructions,cmask=1/",
                                        "",
                                        ":" };

  for (guint i = 0; i < G_N_ELEMENTS (instructions); i++)
    assert_text (assay_counter_get_usual_name (instructions[i]), "PAPI_TOT_INS");
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    assert_text (assay_counter_get_usual_name (others[i]), others[i]);
}

static void
presets_work_with_the_events_of_perf (void)
{
  static const char *const counts[] = {
    "2000,,instructions",    "4000,,cycles",         "40,,cache-misses",
    "160,,cache-references", "500,,L1-dcache-loads", "50,,L1-dcache-load-misses",
    "400,,branches",         "4,,branch-misses",     "1000,,stalled-cycles-backend",
    "10,,node-loads",        "3,,node-load-misses"
  };
  GString *text = hold_bytes ("", 0);
  AssayView *view;

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    g_string_append_printf (text, "0.1,%s:u,9,100.00\n", counts[i]);
  /* Only Intel has such cores. */
  view = load_text (g_string_append (text, "0.1,7,,cpu_core/ref-cycles/u,9,100.00\n")->str);
  assert_close (series_mean_of (view, "IPC"), 0.5);
  assert_close (series_mean_of (view, "L3_MPKI"), 20);
  assert_close (series_mean_of (view, "L3_MISS_RATE"), 25);
  assert_close (series_mean_of (view, "L1_MISS_RATE"), 10);
  assert_close (series_mean_of (view, "BRANCH_MISS_RATE"), 1);
  assert_close (series_mean_of (view, "STALL_SHARE"), 25);
  assert_close (series_mean_of (view, "REMOTE_MEMORY_SHARE"), 30);
  assert_close (series_mean_of (at_megahertz (view, 1000), "MIPS"), 500);
}

static void
the_rules_find_the_cache_misses_of_perf (void)
{
  for (guint misses = 4; misses <= 6; misses += 2)
    {
      GString *text = hold_bytes ("", 0);

      for (guint i = 1; i <= 20; i++)
        g_string_append_printf (
            text,
            "%u.0,1000.00,msec,task-clock:u,9,100.00\n%u.0,1000000,,instructions:u,9,100.00\n"
            "%u.0,2000000,,cycles:u,9,100.00\n%u.0,%u000,,cpu_core/cache-misses/u,9,100.00\n",
            i, i, i, i, misses);
      assert_text (built_in_findings (load_text (text->str), NULL, "rule"),
                   misses > 5 ? "Stretch with Last-level Misses\n" : "");
    }
}

static void
cache_misses_are_the_last_level_only_on_intel (void)
{
  static const char counts[] = "0.1,2000,,instructions,9,100.00\n0.1,40,,%s,9,100.00\n";
  AssayView *unknown = load_text (hold_printf (counts, "cache-misses"));
  g_autoptr (GError) error = NULL;

  assert_contains (series_rows_of (unknown, "title sum"), "\nCache misses 40\n");
  g_assert_null (assay_series_derive (unknown, "L3_MPKI", NULL, &error));
  assert_contains (error->message, "needs PAPI_L3_TCM");
  assert_close (
      series_mean_of (load_text (hold_printf (counts, "cpu_core/cache-misses/")), "L3_MPKI"), 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (real_output_of_perf_opens);
  ADD_TEST (every_form_of_perf_gives_the_same);
  ADD_TEST (processors_are_added_up);
  ADD_TEST (a_thread_that_is_not_listed_counted_nothing);
  ADD_TEST (hybrid_cores_count_their_time_once);
  ADD_TEST (like_events_stay_apart);
  ADD_TEST (sleep_is_zero_but_a_starved_event_has_no_value);
  ADD_TEST (perf_cut_anywhere_yields_whole_intervals);
  ADD_TEST (bad_output_of_perf_names_the_cause);
  ADD_TEST (counters_have_one_name_in_every_spelling);
  ADD_TEST (presets_work_with_the_events_of_perf);
  ADD_TEST (the_rules_find_the_cache_misses_of_perf);
  ADD_TEST (cache_misses_are_the_last_level_only_on_intel);
  return g_test_run ();
}
