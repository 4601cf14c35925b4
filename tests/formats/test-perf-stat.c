/* The layout of perf stat for people, its totals, and counters that did not always run. What is
 * written here is synthetic. */

#include <math.h>

#include "assay-explanation.h"
#include "assay-phase-tables.h"
#include "assay-series-comparison.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-strip-chart.h"
#include "support.h"

#define TITLE "\n Performance counter stats for './app 1':\n\n"
#define ELAPSED "\n       2.500000000 seconds time elapsed\n"
#define COLUMNS "#           time             counts unit events\n"

static const char *
write_text (const char *text)
{
  static guint n_files;

  return scratch_write (hold_printf ("counts-%u", n_files++), text);
}

static AssayView *
load_text (const char *text)
{
  return load_view (write_text (text));
}

static AssayView *
load_remark (const char *text, const char *warning)
{
  AssayView *view = load_view_warning_of (write_text (text), warning);

  g_assert_null (loss_of (view));
  return view;
}

static AssayView *
load_damaged (const char *text, const char *warning)
{
  AssayView *view = load_view_with_warnings (write_text (text));

  assert_contains (loss_of (view), warning);
  return view;
}

static double
length_of (AssayView *view)
{
  return assay_stretch_get_length (assay_stretch_of_view (view));
}

static void
real_output_for_people_opens (void)
{
  AssayView *totals = load_view (source_path ("tests/formats/files/repeated-german.txt"));
  AssayView *intervals =
      load_view_with_warnings (source_path ("tests/formats/files/intervals-french.txt"));

  assert_text (samples_of (totals), "419420 27305 1005000 381443.333\n");
  assert_close (length_of (totals), 1005000);
  assert_contains (metadata_of (totals), "Command=./w.sh\nRuns=3\n");
  assert_text (warnings_of (intervals), "Never counted, and so left out: user_time, system_time\n");
  assert_text (samples_of (intervals), "126950 9225 200396.524\n168900 18043 204027.083\n"
                                       "143010 0 200426.801\n0 0 200426.381\n89140 4 112826.645\n");
}

static void
totals_pair_however_much_they_differ (void)
{
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (
      load_text (TITLE "  9000000000 instructions\n  9000000000 cycles\n" ELAPSED),
      load_text (TITLE "  9000000 instructions\n  9000000 cycles\n" ELAPSED));

  g_assert_cmpuint (phases->pairs->len, ==, 1);
}

static void
every_locale_gives_the_same (void)
{
  static const char *const locales[][4] = {
    { "1234.50", "12345678", "1234", "." },
    { "1,234.50", "12,345,678", "1,234", "." },
    { "1.234,50", "12.345.678", "1.234", "," },
    { "1 234,50", "12 345 678", "1 234", "," },
    { "1'234.50", "12'345'678", "1'234", "." },
    { "1’234.50", "12’345’678", "1’234", "." },
    { "1\u00A0234,50", "12\u00A0345\u00A0678", "1\u00A0234", "," },
    { "1\u202F234,50", "12\u202F345\u202F678", "1\u202F234", "," },
    { "1\240234,50", "12\240345\240678", "1\240234", "," },
    { "1,234.50", "1,23,45,678", "1,234", "." },
    { "1234.50", "1234,5678", "1234", "." },
    { "1٬234٫50", "12٬345٬678", "1٬234", "٫" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (locales); i++)
    {
      const char *const *in = locales[i];

      assert_text (samples_of (load_text (hold_printf (
                       TITLE "  %s msec task-clock\n  %s      cycles\n  %s      faults\n\n"
                             "  2%s500 +- 0%s100 seconds time elapsed  ( +-  4%s00%% )\n",
                       in[0], in[1], in[2], in[3], in[3], in[3]))),
                   "1234500 12345678 1234 2500000\n");
      assert_text (samples_of (load_text (
                       hold_printf (COLUMNS " 2.000000000 S0-D0-C0    2    %s msec cpu-clock\n"
                                            " 2.000000000 S0-D0-C0    %s      cycles\n",
                                    in[0], in[1]))),
                   "1234500 12345678\n");
    }
}

static void
a_rewritten_number_goes_by_the_rest_of_the_file (void)
{
  assert_text (samples_of (load_text (TITLE " 1.234 msec task-clock\n" ELAPSED)), "1234 2500000\n");
  assert_text (samples_of (load_text (TITLE " 1.234 msec task-clock\n 2,5 seconds time elapsed\n")),
               "1234000 2500000\n");
  assert_contains (
      load_error (write_text (COLUMNS " 1.000000000    1,234 msec cpu-clock\n"))->message,
      "Line 2: “1,234” can be read in two ways");
  assert_contains (load_error (write_text (TITLE " 1,23,4      cycles\n" ELAPSED))->message,
                   "Line 4: “1,23,4” is not a number");
}

static void
every_version_gives_the_same (void)
{
  static const char *const versions[] = {
    "  2000.000000  task-clock-msecs  #  0.800 CPUs\n"
    "         9000  instructions      #  1.500 IPC  (scaled from 49.77%)\n",
    "  2000.000000 task-clock         #  0.800 CPUs utilized\n"
    "        9,000 instructions       #  1.50  insns per cycle  [49.77%]\n",
    "  2000.000000      task-clock (msec)  #  0.800 CPUs utilized  ( +-  0.10% )\n"
    "        9,000      instructions       #  1.50  insn per cycle\n"
    "                                      #  0.20  stalled cycles per insn  ( +-  1.20% )  "
    "(49.77%)\n",
    "     2,000.00 msec task-clock [software]  #  0.800 CPUs utilized\n"
    "        9,000      instructions [cpu]                  (49.77%)\n",
    "  2,000,000,000      task-clock    #  0.8 CPUs  CPUs_utilized\n"
    "          9,000      instructions  #  1.5 instructions  insn_per_cycle  (49.77%)\n"
    "           TopdownL1                #  4.8 %  tma_bad_speculation\n"
    "                                    #  17.2 %  tma_frontend_bound  (10.00%)\n",
    "   GC Thread#0-7    1,500.00 msec task-clock\n   5 a, b-8    500.00 msec task-clock\n"
    "   GC Thread#0-7    9,000      instructions   (49.77%)\n"
    "   5 a, b-8    <not counted>      instructions\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
    assert_text (series_rows_of (
                     load_remark (hold_printf (TITLE "%s" ELAPSED, versions[i]), "49 % of the run"),
                     "series mean"),
                 "task-clock 2e+06\ninstructions 9000\nduration_time 2.5e+06\nmips 0.0045\n"
                 "mips_wall 0.0036\ncpu_use 80\n");
}

static void
the_whole_machine_has_no_cpu_use (void)
{
  static const char *const places[] = { "", "CPU0  ", "S0    8  ", "S0-D0-C1    2  ", "N0   4  " };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    assert_text (series_rows_of (load_text (hold_printf (
                                     " Performance counter stats for 'system wide':\n"
                                     "%s 100.00 msec task-clock\n%s 123      faults  web\n" ELAPSED,
                                     places[i], places[i])),
                                 "series sum"),
                 "task-clock 100000\nfaults@web 123\nduration_time 2.5e+06\n");
}

static void
the_output_of_the_command_is_not_counted (void)
{
  GString *chatter = hold_bytes ("", 0);
  AssayView *view;

  for (guint i = 0; i < 2000; i++)
    g_string_append (chatter, "   1,234      cycles\n1,2,3,4\n0.5,12,x,y\n12 ms left 5 10.25\n");
  view =
      load_text (hold_printf ("%sdone\n Performance counter stats for 'sh -c a:\n 5  cycles':\n"
                              " 7      cycles\n" ELAPSED "\n 1.5 seconds user\n 0.25 seconds sys\n"
                              " 9      cycles\nSome events weren't counted.\n",
                              chatter->str));
  assert_text (series_rows_of (view, "series sum"),
               "cycles 7\nduration_time 2.5e+06\nuser_time 1.5e+06\nsystem_time 250000\n");
  assert_text (samples_of (load_remark (hold_printf ("%s 0.100000000,1,,a,9,100.00\n1,2,3,4\n"
                                                     "50%%     0.200000000,2,,a,9,100.00\n",
                                                     chatter->str),
                                        "1 line is not perf’s")),
               "1\n2\n");
  assert_text (samples_of (load_text ("done5.00,msec,task-clock,5000000,100.00\n"
                                      "9,ns,duration_time,9,100.00\n")),
               "5000 0.009\n");
  assert_text (samples_of (load_damaged ("step 15,,cycles,9,100.00\n7,,faults,9,100.00\n",
                                         "Line 1: the command’s output runs into the count")),
               "7\n");
  assert_contains (load_error (write_text (chatter->str))->message, "This is not a");
}

static void
lost_totals_are_damage (void)
{
  static const char text[] = TITLE " 1,000      cycles\n 2,000      faults\n" ELAPSED;

  for (gssize length = strstr (text, "2,000") - text; length < strstr (text, "elapsed") - text;
       length++)
    g_assert_true (g_str_has_prefix (
        samples_of (load_damaged (hold_bytes (text, length)->str, "cut off")), "1000"));
  assert_text (samples_of (load_damaged (hold_printf ("%s%s", text, text), "a second run begins")),
               "1000 2000 2500000\n");
  load_damaged ("1,,cycles,9,100.00\n# started on Fri\n2,,cycles,9,100.00\n", "a second run");
  load_damaged ("1,,cycles,9,100.00\n2,,cycles,9,100.00\n", "Every event comes again");
  load_damaged (hold_printf ("./app: Segmentation fault\n%s", text), "(Segmentation fault)");
  load_damaged ("0.1,1,,a,9,100.00\n0.1,1,,b,9,100.00\n0.2,1,,a,9,100.00\n", "last interval");
  assert_contains (load_error (write_text ("n/a,,cycles,9,100.00\n7,,faults,9,100.00\n"))->message,
                   "Line 1: “n/a” is not a number");
  assert_contains (load_error (write_text ("9.000.000;;cycles;9;100,00\n"))->message,
                   "without thousands separators");
  assert_contains (load_error (write_text (" 5      cycles\n" ELAPSED))->message,
                   "lacks its title");
}

static void
totals_with_separators_last_as_long_as_the_file_says (void)
{
  static const char *const forms[] = {
    "2000.00,msec,task-clock,9,100.00,,\n2500000000,ns,duration_time,9,100.00,,\n",
    "2000,00,msec,task-clock,1,84%,9,100,00,0,CPUs "
    "utilized\n2500000000,ns,duration_time,9,100,00\n",
    "summary;2000.00;msec;task-clock;9;100.00;0.800;CPUs utilized\n;;;;;\n;;;;;0.2;stalls\n",
    "2000.000000,,task-clock,9,100.00,0.800,CPUs utilized\n",
    "a, b-1|1500.00|msec|task-clock|9|100.00\nc-2|500.00|msec|task-clock|9|100.00\n"
    "a, b-1|2500000000|ns|duration_time|9|100.00\nc-2|2500000000|ns|duration_time|9|100.00\n",
    "done{'counter-value' : '2000,000000', 'unit' : 'msec', 'event' : 'task-clock', "
    "'event-runtime' : 9, 'pcnt-running' : 100,00, 'metric-value' : 0,800000, "
    "'metric-unit' : 'CPUs utilized'}\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      AssayView *view = load_text (requote (forms[i]));

      assert_text (series_rows_of (view, "series mean"),
                   "task-clock 2e+06\nduration_time 2.5e+06\ncpu_use 80\n");
      assert_close (length_of (view), 2.5e6);
    }
}

static void
no_time_is_invented (void)
{
  /* Two digits of CPUs utilized are too few to go by. */
  AssayView *view = load_remark ("2.00,msec,task-clock,9,100.00,0.012,CPUs utilized\n"
                                 "9000,,instructions,9,100.00\n6000,,cycles,9,100.00\n",
                                 "does not say how long the run took");
  g_autoptr (GError) error = NULL;

  assert_text (series_rows_of (view, "series mean"),
               "task-clock 2000\ninstructions 9000\ncycles 6000\nmips 4.5\n");
  assert_close (series_mean_of (view, "IPC"), 1.5);
  g_assert_true (isnan (series_mean_of (view, "cycles / TIME")));
  g_assert_true (isnan (length_of (view)));
  assert_text (rows_of (hold (assay_list_samples (view, NULL)), "cycles"), "6000\n");
  g_assert_false (assay_view_check_counter_trace (view, &error));
  assert_contains (error->message, "duration_time");
}

static const char *
texts_of_chart (AssayView *a, AssayView *b)
{
  return texts_of (lay_out (hold (assay_strip_chart_new (a, b, NULL)), 900, 400));
}

static void
totals_compare_as_totals (void)
{
  AssayView *a = load_text (TITLE " 600      cycles\n" ELAPSED);
  AssayView *b = load_text (TITLE " 900      cycles\n 5.0 seconds time elapsed\n");
  AssayView *intervals = load_text ("1.0,100,,cycles,9,100.00\n3.0,200,,cycles,9,100.00\n");
  g_autoptr (AssayMeter) meter = assay_meter_new (a, NULL);

  assert_text (
      rows_of (hold (assay_compare_series (a, b, ASSAY_STATISTIC_MEAN, NULL)), "series a b"),
      "run_time 2.5e+06 5e+06\ncycles 600 900\nduration_time 2.5e+06 5e+06\n");
  assert_contains (
      rows_of (hold (assay_compare_series (a, intervals, ASSAY_STATISTIC_MEAN, NULL)), "title a b"),
      "Cycles per s 240 100\n");
  assert_contains (texts_of_chart (a, b), "\nCycles\n600\n900\n+50.0");
  assert_contains (texts_of_chart (a, NULL), "\nCycles\n600\nElapsed time\n2.50");
  /* Cycles alone do not show how busy the processor was. */
  g_assert_false (assay_meter_has (meter, ASSAY_QUANTITY_BUSY));
}

static void
hybrid_cores_are_weighed_by_their_running_times (void)
{
  static const char *const cases[][2] = {
    { "1.0,3000,,cpu_atom/cycles/,15000,1.00\n1.0,6000,,cpu_core/cycles/,985000,98.00\n",
      "5955\n" },
    { "1.0,3000,,cycles [cpu_atom],5000,0.00\n1.0,6000,,cycles [cpu_core],995000,99.00\n",
      "5985\n" },
    { COLUMNS " 1.000000000    3,000      cpu_atom/cycles/    (1.50%)\n"
              " 1.000000000    6,000      cpu_core/cycles/    (98.50%)\n",
      "5955\n" },
    { TITLE
      " 1,000      cpu_atom/cycles/  (28.00%)\n 2,000      cpu_core/cycles/  (97.00%)\n" ELAPSED,
      "2220 2500000\n" },
    { TITLE " <not counted>      cpu_atom/cycles/  (0.00%)\n 2,000      cpu_core/cycles/\n" ELAPSED,
      "2000 2500000\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (samples_of (load_text (cases[i][0])), cases[i][1]);
  /* On the whole machine, the clock runs for both kinds together. */
  assert_text (samples_of (load_remark ("1.0,2.00,msec,cpu-clock,2000000,100.00\n"
                                        "1.0,300,,cpu_atom/cycles/,500000,50.00\n"
                                        "1.0,600,,cpu_core/cycles/,500000,50.00\n",
                                        "50 %")),
               "2000 900\n");
}

static void
names_lose_their_unit_and_threads_keep_their_commas (void)
{
  assert_text (
      series_rows_of (load_text ("0.100000000,pool 1, io-7,5,,page-faults [software],9,100.00\n"
                                 "0.100000000,1,2 a-8,6,,page-faults [software],9,100.00\n"),
                      "series title sum"),
      "page-faults Page faults 11\n");
}

static void
ratios_are_of_the_intervals_in_which_both_ran (void)
{
  GString *text = hold_bytes ("", 0);
  g_autoptr (AssayMeter) meter = NULL;
  AssayView *view;

  /* The intervals without instructions have other cycles, and come first. */
  for (guint i = 1; i <= 1000; i++)
    g_string_append_printf (text, "%u.0,500.00,msec,task-clock,9,100.00\n%u.0,%s\n%u.0,%s\n", i, i,
                            i % 4 == 0 ? "1000000,,cycles,9,100.00" : "1050000,,cycles,9,100.00", i,
                            i % 4 == 0 ? "2000000,,instructions,9,100.00"
                                       : "<not counted>,,instructions,0,0.00");
  view = load_remark (text->str, "no value in 750 of");
  meter = assay_meter_new (view, NULL);
  assert_contains (series_rows_of (view, "series per_cycles"), "\ninstructions 2\n");
  assert_contains (series_rows_of (view, "series per_instructions"), "\ncycles 0.5\n");
  assert_close (series_mean_of (view, "IPC"), 2);
  assert_close (series_mean_of (view, "mips"), 4);
  assert_close (series_mean_of (view, "mips / cycles"), 4e-6);
  assert_close (assay_meter_read (meter, ASSAY_QUANTITY_INSTRUCTIONS, assay_stretch_of_view (view)),
                2e9);
  g_assert_false (assay_strip_chart_check_work (view, NULL, NULL));
}

static void
a_gap_is_no_phase (void)
{
  GString *text = hold_bytes ("", 0);
  AssayView *view;

  for (guint i = 1; i <= 300; i++)
    g_string_append_printf (text, "%u.0,1000000,,cycles,9,100.00\n%u.0,%s\n", i, i,
                            i / 100 == 1 ? "2000000,,instructions,9,100.00"
                                         : "<not counted>,,instructions,0,0.00");
  view = load_remark (text->str, "no value in 200 of");
  g_assert_cmpuint (assay_trace_get_phases (assay_view_get_trial (view))->len, ==, 1);
}

static void
a_sum_that_lacks_a_busy_place_is_no_value (void)
{
  AssayView *view = load_remark (
      "1.0,a-1,100,,cycles,9,100.00\n1.0,b-2,100,,cycles,9,100.00\n"
      "1.0,a-1,200,,instructions,9,100.00\n1.0,b-2,<not counted>,,instructions,0,0.00\n"
      "2.0,a-1,1000,,cycles,9,100.00\n2.0,b-2,1,,cycles,9,100.00\n"
      "2.0,a-1,2002,,instructions,9,100.00\n2.0,b-2,<not counted>,,instructions,0,0.00\n",
      "a busy CPU or thread had no counter for it: instructions");

  assert_contains (series_rows_of (view, "series sum per_cycles"), "instructions 2002 2\n");
}

static void
text_for_the_running_time_is_no_cgroup (void)
{
  static const char *const endings[] = { "n/a,100.00,11.429,K/sec", "n/a,49.87,11.429,K/sec",
                                         "n/a,100,11.4,K/sec",      "n/a,50,11,K/sec",
                                         "n/a,100,00,11,429,K/sec", ",100.00,11.429,K/sec" };

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    assert_text (
        samples_of (load_damaged (
            hold_printf ("0.100000000,5,,faults,900,100.00\n0.200000000,6,,faults,900,100.00\n"
                         "0.300000000,7,,faults,%s\n",
                         endings[i]),
            "Line 3: ")),
        "5\n6\n");
  assert_text (
      series_rows_of (
          load_text (
              "0.1,9,,faults,web,900,100.00,11.429,K/sec\n0.1,8,,faults,,900,100.00,1,K/sec\n"),
          "series sum"),
      "faults@web 9\nfaults 8\n");
  assert_contains (
      series_rows_of (
          load_text (
              "9,,faults,web,0.50%,900,100.00,,\n9,ns,duration_time,web,0,50%,900,100,00,,\n"),
          "series sum"),
      "faults@web 9\n");
}

static void
intervals_without_their_times_are_no_totals (void)
{
  static const char *const texts[] = {
    "\t5\t\tcycles\t900\t100.00\n\t6\t\tcycles\t900\t100.00\n",
    ",5,,cycles,900,100.00\n,6,,cycles,900,100.00\n",
    "\"\";5;;cycles;900;100,00\n",
    ",CPU0,5,,cycles,900,100.00\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_contains (load_error (write_text (texts[i]))->message,
                     "Line 1: the first column, where perf puts the time, is empty");
  assert_contains (
      load_error (
          write_text ("{\"interval\" : null, \"counter-value\" : \"5\", \"event\" : \"cycles\", "
                      "\"event-runtime\" : 900, \"pcnt-running\" : 100.00}\n"))
          ->message,
      "Line 1: the time of the interval is empty");
  load_damaged ("0.1\t5\t\tcycles\t900\t100.00\n0.2\t5\t\tcycles\t900\t100.00\n"
                "\t6\t\tcycles\t900\t100.00\n",
                "Line 3: the first column");
}

static void
a_line_break_in_a_name_loses_no_event_unnoticed (void)
{
  assert_contains (
      load_error (write_text ("5,,\"page\nfaults\",900,100.00,,\n6,,cycles,900,100.00,,\n"))
          ->message,
      "Line 2: a line break");
  assert_contains (
      load_error (write_text ("5;;page\nfaults;900;100.00\n6;;cycles;900;100.00\n"))->message,
      "Line 2: a line break");
  assert_contains (
      load_error (write_text ("0.1,5,,\"page\nfaults\",900,100.00\n0.1,6,,cycles,900,100.00\n"))
          ->message,
      "Line 2: a line break");
  load_damaged ("6,,cycles,900,100.00\n5,,\"page\nfaults\",900,100.00\n", "Line 3: a line break");
  assert_text (samples_of (load_text ("12 rows\nsum,900,100.00\n0.1,6,,cycles,900,100.00\n")),
               "6\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (real_output_for_people_opens);
  ADD_TEST (totals_pair_however_much_they_differ);
  ADD_TEST (every_locale_gives_the_same);
  ADD_TEST (a_rewritten_number_goes_by_the_rest_of_the_file);
  ADD_TEST (every_version_gives_the_same);
  ADD_TEST (the_whole_machine_has_no_cpu_use);
  ADD_TEST (the_output_of_the_command_is_not_counted);
  ADD_TEST (lost_totals_are_damage);
  ADD_TEST (totals_with_separators_last_as_long_as_the_file_says);
  ADD_TEST (no_time_is_invented);
  ADD_TEST (totals_compare_as_totals);
  ADD_TEST (hybrid_cores_are_weighed_by_their_running_times);
  ADD_TEST (names_lose_their_unit_and_threads_keep_their_commas);
  ADD_TEST (ratios_are_of_the_intervals_in_which_both_ran);
  ADD_TEST (a_gap_is_no_phase);
  ADD_TEST (a_sum_that_lacks_a_busy_place_is_no_value);
  ADD_TEST (text_for_the_running_time_is_no_cgroup);
  ADD_TEST (intervals_without_their_times_are_no_totals);
  ADD_TEST (a_line_break_in_a_name_loses_no_event_unnoticed);
  return g_test_run ();
}
