/* Formulas, power, explanations and repeated runs on the command line. */

#include "command.h"
#include "copies.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

#define MODEL_METRICS                                                                              \
  "TIME,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_L1_TCA,PAPI_L2_TCA,PAPI_L3_TCA,PAPI_FP_OPS"
/* 10 W, and 20 more for each instruction in a cycle. */
#define SIMPLE_MODEL                                                                               \
  "[Power Model]\nMODEL_IDLE_WATTS=10\nMODEL_ACTIVE_WATTS=40\nMODEL_INSTRUCTIONS=0.5\n"

static const char *
csv_of (const char *arguments)
{
  return output_of (hold_printf ("%s --format csv", arguments));
}

static void
write_power_inputs (void)
{
  write_profile ("old", MODEL_METRICS, "solve 1 2000000/4000000 8 16 0 0 0 400");
  write_profile ("new", MODEL_METRICS, "solve 1 4000000 8 16 0 0 0 400");
  scratch_write ("simple.ini", SIMPLE_MODEL);
}

static void
explain_prints_the_sentence_for_people_only (void)
{
  write_inputs ();
  assert_contains (output_of ("explain a b --weak"),
                   "B is 66.9 % faster, on 1 rank against 2. Against ideal weak scaling it gains "
                   "40.5 µs, mostly in solve() and the longest rank’s lead.\n\n");
  assert_text (csv_of ("explain a b --weak -n 1"),
               "event,cause,delta\n\"solve(int, int)\",time_per_call,-20\n,remainder,-20.5\n");
  assert_contains (
      output_of ("explain a b --format json"),
      requote ("[\n  {'event': 'solve(int, int)', 'cause': 'time_per_call', 'delta': -45},"));
  assert_text (csv_of ("explain a b --metadata"), "key,a,b\nThreads,2,1\nHostname,alpha,\n");
}

static void
vs_separates_repeated_runs (void)
{
  write_profile ("a1", "TIME", "f 1 10; g 1 5");
  write_profile ("a2", "TIME", "f 1 10; g 1 7");
  write_profile ("b1", "TIME", "f 1 20; g 1 6");
  write_profile ("b2", "TIME", "f 1 20; g 1 8");
  assert_text (csv_of ("compare a1 a2 --vs b1 -n 1 b2"),
               "event,a,b,delta,ratio,low,high,within_noise,only_in\nf,10,20,10,2,10,10,false,\n");
  /* g: 1 ± t(0.975, 2) · √2 = 1 ± 6.0849 */
  assert_matches (csv_of ("explain a1 a2 --vs b1 b2"),
                  "^event,cause,delta,low,high,within_noise\nf,time_per_call,10,10,10,false\n"
                  "g,time_per_call,1,-5\\.0848\\d*,7\\.0848\\d*,true\n$");
  assert_contains (csv_of ("compare a1 a2 --vs b2"), "only_in\nf,10,20,10,2,\ng,6,8,2,");
}

static void
fail_above_exits_with_3_and_still_prints (void)
{
  static const struct
  {
    const char *arguments, *message;
    gboolean passes;
  } cases[] = {
    { "fast slow --fail-above 5%", "B is 10.00 % slower, and the limit is 5 %" },
    { "fast slow --fail-above 9.9 -n 1", "the limit is 9.9 %" },
    { "fast slow --fail-above 10%",
      "B passes: the change in run time is +10.00 %, and the limit is 10 %", TRUE },
    { "slow fast --fail-above 0", "run time is -9.09 %", TRUE },
    { "fast slow --fail-above 5% --metric OPS", "the change in OPS is +0.00 %", TRUE },
    { "b.pec a.pec --fail-above 99%", "B is 100.00 % slower" },
    { "a.pec b.pec --fail-above 0%", "run time is -50.00 %", TRUE },
  };

  write_inputs ();
  write_profile ("fast", "TIME,OPS", "f 1 60 5; g 1 40 5");
  write_profile ("slow", "TIME,OPS", "f 1 50 5; g 1 60 5");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Outcome outcome = run (hold_printf ("compare %s", cases[i].arguments));

      g_assert_cmpint (outcome.status, ==, cases[i].passes ? 0 : 3);
      assert_contains (outcome.out, "B − A");
      assert_contains (outcome.err, cases[i].message);
      assert_lacks (outcome.out, "limit");
    }
}

static void
power_gives_events_the_whole_run_or_regressions (void)
{
  write_power_inputs ();
  assert_text (
      csv_of ("power old --model simple.ini"),
      "event,joules,watts,flop_per_joule,ipc,issued_per_cycle,time\nsolve,100,50,4,2,,2000000\n");
  assert_contains (csv_of ("power old --model simple.ini --whole-run"),
                   "\nsolve,200,50,2,2,,4000000\n");
  assert_text (csv_of ("power old new --model simple.ini"),
               "event,list,a,b,delta,ratio,only_in\nsolve,joules,100,200,100,2,\nsolve,flop_per_"
               "joule,4,2,-2,0.5,\n");
  assert_contains (output_of ("power old"), "not a measurement\nold: ");
}

static void
the_saved_model_applies_unless_another_is_given (void)
{
  write_power_inputs ();
  scratch_write ("config/assay/power-model.ini",
                 "[Power Model]\nMODEL_IDLE_WATTS=3\nMODEL_ACTIVE_WATTS=0\n");
  assert_contains (csv_of ("power old"), "\nsolve,6,3,");
  assert_contains (csv_of ("top old --metric WATTS --model simple.ini"), "\nsolve,50,50,");
  scratch_write ("config/assay/power-model.ini", "damaged");
  g_assert_cmpint (run ("power old").status, ==, 1);
  assert_contains (csv_of ("top old"), "\nsolve,2000000,");
}

static void
saved_formulas_apply_to_profiles_and_traces (void)
{
  write_inputs ();
  scratch_write ("config/assay/formulas.ini", "[Formulas]\nkilo ins=instructions / 1000\n");
  assert_contains (csv_of ("top cycles.ppk --metric 'kilo ins'"), "\nf,0.6,0.6,1,100,work,cpu\n");
  assert_contains (csv_of ("samples a.pec --metric 'kilo ins' --metric IPC"),
                   ",kilo ins,IPC\n0,8,32000,64000,32,32,0.5\n");
  assert_contains (csv_of ("metrics cycles.ppk"), "\nkilo ins,");
  assert_contains (csv_of ("formulas a"),
                   "\nkilo ins,user,Needs instructions,,instructions / 1000\n");
  assert_contains (csv_of ("formulas cycles.ppk"),
                   "\nIPC,preset,,Instructions per cycle,PAPI_TOT_INS / PAPI_TOT_CYC\n");
}

static void
damaged_formulas_and_clashing_units_only_warn (void)
{
  Outcome outcome;

  write_inputs ();
  scratch_write ("config/assay/formulas.ini", "damaged");
  outcome = run ("top b --metric TIME+CALLS --format csv");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.out, "\nmain,16,21,");
  assert_contains (outcome.err, "formulas.ini");
  assert_contains (outcome.err, "warning: The units do not go together");
}

static void
draws_the_waterfall_and_the_energy (void)
{
  write_power_inputs ();
  assert_contains (svg_of ("explain old new"), ">+2.00 s<");
  assert_contains (svg_of ("power old --model simple.ini"), ">100 J<");
  assert_contains (svg_of ("power old new --model simple.ini"), ">200 J<");
  assert_contains (svg_of ("power old new"), "not a measurement");
}

/* B ends after its first sample, and so seems to take half of A's time. */
static void
write_crashed_pair (void)
{
  static const char start[] = "# Assay recording, version 1\ntime_ns,perf::TASK-CLOCK\n1000,900\n";

  scratch_write ("whole.assay", hold_printf ("%s2000,900\n# Exit status: 0\n", start));
  scratch_write ("again.assay", hold_printf ("%s2100,900\n# Exit status: 0\n", start));
  scratch_write ("crashed.assay", hold_printf ("%s# Signal: 11\n", start));
}

static void
a_damaged_side_passes_no_gate (void)
{
  static const Complaint cases[] = {
    { "compare whole.assay crashed.assay --fail-above 5%", "B (crashed.assay) is not a whole run",
      1 },
    { "compare crashed.assay whole.assay --fail-above 500%", "A (crashed.assay) is not a whole run",
      1 },
    { "compare whole.assay --vs again.assay crashed.assay --fail-above 5%", "signal 11", 1 },
    { "compare whole cut --fail-above 5%", "B (cut) is not a whole run", 1 },
  };

  write_crashed_pair ();
  write_run ("whole", "'main' 1 1 10 30 0\n'f' 1 0 20 20 0\n", NULL);
  scratch_write ("cut/profile.0.0.0",
                 "2 templated_functions_MULTI_TIME\n#\n\"main\" 1 1 10 40 0\n\"f");
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

static void
a_damaged_side_is_never_called_faster (void)
{
  static const char *const commands[] = { "explain whole.assay crashed.assay",
                                          "explain crashed.assay whole.assay",
                                          "diagnose crashed.assay whole.assay" };

  write_crashed_pair ();
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      const char *text = run (commands[i]).out;

      assert_contains (text, "Neither side can be called faster, because ");
      assert_no_match (text, "s faster|slower|more processor time|No rule found");
    }
  g_assert_cmpint (run ("chart explain whole.assay crashed.assay -o out.svg").status, ==, 0);
  assert_lacks (scratch_read ("out.svg"), "Faster");
}

static void
a_damaged_run_has_no_speedup (void)
{
  Outcome outcome;

  write_run ("one", "'main' 1 0 40 40 0\n", NULL);
  write_run ("two", "'main' 1 0 20 20 0\n", "'main' 1 0 20 20 0\n", NULL);
  write_run ("cut", "'main' 1 0 9 9 0\n", "'main' 1 0 9 9 0\n", NULL);
  scratch_write ("cut/profile.2.0.0",
                 "2 templated_functions_MULTI_TIME\n#\n\"main\" 1 0 9 9 0\n\"f");
  outcome = run ("scaling one two cut");
  assert_contains (outcome.err, "cut is left out, because it is not a whole run");
  assert_contains (outcome.out, "From 1 to 2 ranks the speedup is 2.0");
  g_assert_cmpint (run ("scaling one cut").status, ==, 1);
}

static void
totals_have_no_phases_and_no_time_that_they_do_not_state (void)
{
  static const char counts[] = " Performance counter stats for './app':\n\n 9000000000 "
                               "instructions\n\n %s seconds time elapsed\n";

  scratch_write ("a.txt", hold_printf (counts, "2.000000000"));
  scratch_write ("b.txt", hold_printf (counts, "3.000000000"));
  scratch_write ("bare.csv", "9000000000,,instructions,2000000000,100.00,,\n");
  assert_contains (output_of ("explain a.txt b.txt"),
                   "B is 1.00 s slower: the run went from 2.00 s to 3.00 s");
  assert_contains (output_of ("diagnose a.txt b.txt"), "1. b.txt is slower than a.txt");
  g_assert_cmpint (run ("compare a.txt b.txt --fail-above 5%").status, ==, 3);
  g_assert_cmpint (run ("compare a.txt bare.csv --fail-above 5%").status, ==, 1);
  assert_contains (run ("info bare.csv --format json").out, "\"duration\": null");
}

/* Its samples have 64,000 cycles in a millisecond. */
static void
a_speed_below_the_traces_least_is_questioned (void)
{
  static const Complaint cases[] = {
    { "counters a.pec --mhz 50",
      "50 MHz cannot be the processor speed: the cycles in the trace need at least 64 MHz", 0 },
    { "compare a.pec b.pec --mhz 64,63", "b.pec: 63 MHz cannot be", 0 },
    { "library add a.pec --as app/experiment --mhz 50", "at least 64 MHz", 0 },
    { "counters lib:app/experiment/a.pec", "at least 64 MHz", 0 },
    { "report a.pec --mhz 50 -o a.html", "at least 64 MHz", 0 },
  };

  write_inputs ();
  assert_complaints (cases, G_N_ELEMENTS (cases));
  assert_contains (scratch_read ("a.html"), "at least 64 MHz");
  assert_contains (output_of ("counters a.pec --mhz 64"), "Running MIPS");
}

static void
unreadable_saved_formulas_are_the_cause_of_an_unknown_name (void)
{
  static const char *const cases[][2] = {
    { "[Formulas]\nTwice: 2 * TIME\n", "An entry has the form NAME=VALUE\n" },
    { "Twice=2 * TIME\n", "formulas.ini: The heading [Formulas] is missing\n" },
  };

  write_inputs ();
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Outcome outcome;

      scratch_write ("config/assay/formulas.ini", cases[i][0]);
      outcome = run ("top a --metric Twice");
      g_assert_cmpint (outcome.status, ==, 1);
      assert_contains (outcome.err, "“Twice” may be a saved formula, and those cannot be read");
      assert_lacks (outcome.err, "no metric");
      g_assert_true (g_str_has_suffix (outcome.err, cases[i][1]));
    }
}

static void
formulas_and_models_keep_their_point_where_people_write_a_comma (void)
{
  static const char *const cases[][3] = {
    { "top old --metric 'PAPI_TOT_CYC * 1.5e-1' --format csv", "\nsolve,1.2," },
    { "power old --model simple.ini --format csv", "\nsolve,100,50," },
    { "compare short long --fail-above 100.5% --format csv", "\nsolve,2000000,",
      "the limit is 100.5 %" },
    { "explain short long", "B is 100,0 % slower: 2,00 s more" },
  };

  write_power_inputs ();
  write_profile ("short", "TIME", "solve 1 2000000");
  write_profile ("long", "TIME", "solve 1 4000000");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Outcome outcome = run_in_locale ("de_DE.UTF-8", cases[i][0]);

      if (cases[i][2] != NULL)
        assert_contains (outcome.err, cases[i][2]);
      else
        assert_text (outcome.err, "");
      assert_contains (outcome.out, cases[i][1]);
    }
}

/* 200 MIPS at 640 MHz, but for @n_samples at @mips in the middle. */
static void
write_phased_trace (const char *name, guint n_samples, guint32 mips)
{
  g_autofree PecSample *samples = g_new (PecSample, n_samples + 600);

  for (guint i = 0; i < n_samples + 600; i++)
    samples[i] = (PecSample){ 4000, 1000 * (i >= 300 && i < 300 + n_samples ? mips : 200), 10000 };
  scratch_write_bytes (
      name, encode_pec (PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, n_samples + 600));
}

static void
phases_are_listed_paired_and_explained (void)
{
  write_phased_trace ("slow.pec", 800, 100);
  write_phased_trace ("quick.pec", 200, 400);
  assert_contains (output_of ("phases slow.pec --mhz 640 --from 0.5 --format csv"),
                   "phase,start,duration,mips,mips_wall,ipc,mpki,cpu_use,busy,instructions,");
  assert_contains (output_of ("phases slow.pec --mhz 640 --from 0.5 --format csv"),
                   "\n2,500000,600000,100,100,0.15625,40,");
  assert_contains (output_of ("phases slow.pec"), "Give it with --mhz");
  assert_contains (output_of ("phases slow.pec quick.pec --format csv"),
                   "\n2:2,2,2,-600000,300000,300000,800000,200000,");
  assert_contains (
      output_of ("explain slow.pec quick.pec --mhz 640"),
      "B is 600 ms faster because the phase from 300 ms went from 800 ms to 200 ms, "
      "with MIPS up from 100 to 400 and misses per 1000 instructions down from 40.0 to 10.0.");
  assert_contains (output_of ("explain slow.pec quick.pec --format csv"),
                   "\nphase 2,cycles_per_instruction,-600000,");

  assert_contains (output_of ("diagnose quick.pec slow.pec --mhz 640"),
                   "The phase from 300 ms has become slower");

  output_of ("chart compare slow.pec quick.pec --x-axis instructions --to 0.7 -o work.svg");
  assert_contains (scratch_read ("work.svg"), "B is 300 ms ahead after 100 M");
  output_of ("report slow.pec quick.pec -o report.html");
  assert_contains (scratch_read ("report.html"), "B is 600 ms faster because");
  assert_contains (scratch_read ("report.html"), "Instructions executed so far");
}

static void
phases_and_work_say_what_they_need (void)
{
  write_inputs ();
  scratch_write_bytes ("branches.pec", encode_pec (PEC_124, 5, 6, PEC_SAMPLES ({ 1, 1, 1 })));
  assert_contains (run ("counters branches.pec").err, "branches.pec: There is no MIPS, because");
  assert_contains (run ("phases branches.pec").err, "branches.pec: There is no MIPS, because");
  assert_contains (output_of ("counters a.pec"), "Wall MIPS");
  assert_contains (run ("phases a").err, "a is a profile");
  assert_contains (run ("chart compare a b --x-axis instructions -o x.svg").err, "a is a profile");
  assert_contains (run ("chart compare a.pec branches.pec --x-axis instructions -o x.svg").err,
                   "branches.pec counts no instructions");
  g_assert_cmpint (run ("chart compare a.pec b.pec --x-axis work -o x.svg").status, ==, 2);
}

static void
the_charts_of_a_sampled_run_show_its_functions (void)
{
  scratch_write_bytes ("run.trial", encode_trial (load_samples ("run", sampled_scripts[0])));
  assert_contains (svg_of ("counters run.trial --event solve"),
                   ">solve: share of the CPU time (%)<");
  assert_contains (svg_of ("timeline run.trial"), ">By event · estimated from samples<");
  assert_contains (svg_of ("timeline run.trial --colour group"), ">By group · ");
  assert_contains (output_of ("top run.trial"), " Samples ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (explain_prints_the_sentence_for_people_only);
  ADD_TEST (vs_separates_repeated_runs);
  ADD_TEST (fail_above_exits_with_3_and_still_prints);
  ADD_TEST (power_gives_events_the_whole_run_or_regressions);
  ADD_TEST (the_saved_model_applies_unless_another_is_given);
  ADD_TEST (saved_formulas_apply_to_profiles_and_traces);
  ADD_TEST (damaged_formulas_and_clashing_units_only_warn);
  ADD_TEST (draws_the_waterfall_and_the_energy);
  ADD_TEST (a_damaged_side_passes_no_gate);
  ADD_TEST (a_damaged_side_is_never_called_faster);
  ADD_TEST (a_damaged_run_has_no_speedup);
  ADD_TEST (totals_have_no_phases_and_no_time_that_they_do_not_state);
  ADD_TEST (a_speed_below_the_traces_least_is_questioned);
  ADD_TEST (unreadable_saved_formulas_are_the_cause_of_an_unknown_name);
  ADD_TEST (formulas_and_models_keep_their_point_where_people_write_a_comma);
  ADD_TEST (phases_are_listed_paired_and_explained);
  ADD_TEST (phases_and_work_say_what_they_need);
  ADD_TEST (the_charts_of_a_sampled_run_show_its_functions);
  return g_test_run ();
}
