#include "command.h"
#include "support.h"

#define LARGEST                                                                                    \
  "rule 'Largest' when e : Event(rank == 1, !isSample, share > 0.25) then\n"                       \
  "println(e.share + ' in ' + e.name); report('Large', 'Shrink it', e.time / 2); end\n"

static void
write_rules (const char *name, const char *text)
{
  scratch_write (name, requote (text));
}

static void
people_get_paragraphs_and_programs_a_table (void)
{
  write_inputs ();
  write_rules ("my.drl", LARGEST);
  assert_text (output_of ("diagnose a --rules my.drl"),
               " 1. Large · solve() · 12.5 µs (20.7 %) at stake\n"
               "    0.5 in solve(int, int)\n"
               "    What to try: Shrink it\n\n");
  assert_text (
      output_of ("diagnose a --rules my.drl --format json"),
      requote (
          "[\n  {'rule': 'Largest', 'title': 'Large', 'event': 'solve(int, int)', "
          "'severity': 0.2066115702479339, 'stake': 12.5, 'message': '0.5 in solve(int, int)', "
          "'advice': 'Shrink it', 'page': 'events', 'metric': null, "
          "'threads': null, 'from': null, 'to': null}\n]\n"));
}

static void
programs_get_the_same_in_every_locale (void)
{
  write_inputs ();
  write_rules ("my.drl",
               LARGEST "rule 'Percent' when f : MeanEventFact(metric == '(TIME*0.5)') then "
                       "println(f.getPercentage() + f.eventValue); end");
  assert_text (run_in_locale ("de_DE.UTF-8", "diagnose a --rules my.drl --format csv").out,
               output_of ("diagnose a --rules my.drl --format csv"));
  assert_contains (output_of ("diagnose a --rules my.drl --format csv"), ",50.00%12.5,");
}

static void
saved_rules_run_with_the_built_in_ones_unless_a_file_is_named (void)
{
  write_inputs ();
  write_rules ("config/assay/rules/saved.drl", LARGEST);
  write_rules ("my.drl", "rule 'Mine' when then println('mine'); end");
  assert_contains (output_of ("diagnose b --format csv"), "\nUnmeasured Time,");
  assert_contains (output_of ("diagnose b --format csv"), "\nLargest,");
  assert_text (output_of ("diagnose b --rules my.drl"), " 1. Mine\n    mine\n\n");
  assert_contains (output_of ("diagnose b --rules my.drl --rules config/assay/rules/saved.drl"),
                   " 2. Mine");
}

static void
a_syntax_error_fails_a_named_file_and_is_a_warning_for_a_saved_one (void)
{
  Outcome outcome;

  write_inputs ();
  write_rules ("config/assay/rules/bad.drl", "\nrule ?");
  outcome = run ("diagnose b");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_contains (outcome.err, "bad.drl:2:6: Expected a name");
  assert_contains (outcome.out, "does not say where");

  outcome = run ("diagnose b --rules config/assay/rules/bad.drl");
  g_assert_cmpint (outcome.status, ==, 1);
  assert_contains (outcome.err, ": config/assay/rules/bad.drl:2:6: Expected a name");
  assert_text (outcome.out, "");
}

static void
rules_that_did_not_run_are_named (void)
{
  Outcome outcome;

  write_inputs ();
  write_rules ("my.drl", "rule 'Odd' when\nOdd() then end\n"
                         "rule 'IPC' when EventMetric(metric == 'IPC') then end\n"
                         "rule 'Pair' when Comparison() then end");
  outcome = run ("diagnose a --rules my.drl");
  g_assert_cmpint (outcome.status, ==, 0);
  assert_text (outcome.out, "No rule could run.\n3 of 3 rules did not run; --skipped says more.\n");
  assert_contains (outcome.err, "my.drl:2: the rule “Odd” is skipped. Assay has no facts");
  assert_contains (outcome.err, "my.drl:3: the rule “IPC” is skipped. It needs PAPI_TOT_INS, ");
  assert_contains (output_of ("diagnose a --rules my.drl --skipped --format csv"),
                   "\nPair,my.drl,4,no_facts,,It needs a second trial\n");
}

static void
options_make_the_view (void)
{
  write_inputs ();
  write_rules ("my.drl",
               "rule 'Mine' when EventMetric(metric == 'Half', v : value) then println(v); end");
  scratch_write ("config/assay/formulas.ini", "[Formulas]\nHalf=TIME / 2\n");
  assert_contains (output_of ("diagnose a --rules my.drl --thread 1"), "\n    9.75\n");
  assert_contains (output_of ("diagnose cycles.ppk --rules my.drl --mhz 500"), "\n    2.0\n");
  assert_text (output_of ("diagnose a.pec --from 0.001 --mhz 128 --facts Trace --format csv"),
               "name,start,time,busy\na.pec,0.001,0.001,0.5\n");
}

static void
a_pair_says_which_trial_a_finding_is_of (void)
{
  write_inputs ();
  write_run ("c", "'main' 1 1 15 40 0\n'solve(int, int)' 1 0 25 25 0\n", NULL);
  assert_contains (output_of ("diagnose b c"), " 1. solve() has become slower · 20.0 µs (50.0 %)");
  assert_contains (output_of ("diagnose b c"), " · main · in b · 15.0 µs (");
  assert_contains (output_of ("diagnose b c"), " 2. solve() is the hot spot · in c · 12.5 µs (");
  assert_contains (output_of ("diagnose b c --format csv"), ",,b\n");
}

static void
control_characters_do_not_reach_the_terminal (void)
{
  write_inputs ();
  write_rules ("my.drl", "rule 'a\\u001b[2J' when then println('b\\u001b\\rc'); end");
  assert_text (output_of ("diagnose a --rules my.drl"), " 1. a [2J\n    b  c\n\n");
}

static void
says_what_is_wrong_with_a_request (void)
{
  static const Complaint cases[] = {
    { "diagnose a --rules none.drl", "none.drl", 1 },
    { "diagnose a --rules empty.drl", "empty.drl: The file has no rules", 1 },
    { "diagnose a --rules odd.drl", "odd.drl: every rule has an error", 1 },
    { "diagnose a --rules good.drl --rules odd.drl", "The first is “Odd”, in line 1. Assay has no",
      1 },
    { "report a --rules odd.drl -o a.html", "odd.drl: every rule has an error", 1 },
    { "diagnose a --rules odd.drl --skipped", "", 0 },
    { "diagnose a --facts Odd", "“Odd”. There are Run, Event,", 1 },
    { "diagnose a --facts Trace", "Trace: It needs a counter trace", 1 },
    { "diagnose a --facts Run --skipped", "not both", 2 },
    { "diagnose a a.pec", "Compare two of one kind", 1 },
  };

  write_inputs ();
  write_rules ("empty.drl", "// Nothing yet.");
  write_rules ("odd.drl", "rule 'Odd' when Odd() then end\n"
                          "rule 'Bad' when EventMetric(metric == 'TIME +') then end");
  write_rules ("good.drl", LARGEST);
  assert_complaints (cases, G_N_ELEMENTS (cases));
}

/* Each block of rules is saved under the name that the command after it gives. */
static void
the_manuals_examples_print_what_it_shows (void)
{
  const char *manual = read_bytes (source_path ("docs/rules.md"))->str;
  g_autoptr (GRegex) example = g_regex_new ("```drl\n([^`]*)```\n[^$]*?```console\n\\$ assay-cli "
                                            "([^\n]* --rules (\\S+)[^\n]*)\n([^`]*)```",
                                            0, 0, NULL);
  g_auto (GStrv) blocks = g_strsplit (manual, "```drl", -1);
  g_autoptr (GMatchInfo) match = NULL;
  guint n_examples = 0;

  for (g_regex_match (example, manual, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL), n_examples++)
    {
      char **parts = hold_with (g_match_info_fetch_all (match), (GDestroyNotify) g_strfreev);
      GString *arguments = hold_bytes (parts[2], -1);

      g_string_replace (arguments, "data/samples", hold_quoted (sample_path (".")), 0);
      scratch_write (parts[3], parts[1]);
      assert_text (g_strchomp (hold_text (g_strdup (output_of (arguments->str)))),
                   g_strchomp (parts[4]));
    }
  g_assert_cmpuint (n_examples, >, 0);
  g_assert_cmpuint (n_examples, ==, g_strv_length (blocks) - 1);
}

static void
write_heap (const char *name, guint grown)
{
  scratch_write (name, requote (hold_printf ("{'shared': {'frames': [{'name': 'main'}, {'name': "
                                             "'parse'}, {'name': 'read'}]}, 'profiles': "
                                             "[{'type': 'sampled', 'unit': 'bytes', 'samples': "
                                             "[[0, 1], [0, 2]], 'weights': [%u, 2000000]}]}",
                                             grown)));
}

static void
bytes_are_never_called_time (void)
{
  const char *said;

  write_heap ("a", 3000000);
  write_heap ("b", 6000000);
  assert_contains (output_of ("activities a"),
                   "Of 5.00 MB in all, parse has the largest share, 60 %.");
  assert_contains (output_of ("explain a b"),
                   "B has 8.00 MB against 5.00 MB in A: 60.0 % more, mostly in parse.");
  assert_contains (output_of ("diagnose a b"), "parse has grown");
  assert_contains (run ("compare a b --fail-above 5").err,
                   "Judged by bytes, B is 60.00 % higher than A");
  said = hold_printf ("%s%s%s%s%s", output_of ("activities a"), output_of ("explain a b"),
                      output_of ("diagnose a b"), svg_of ("explain a b"), svg_of ("flame a b"));
  assert_no_match (said, "(?i)\\b(time|slow|fast|ranks?\\b|MPI)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (people_get_paragraphs_and_programs_a_table);
  ADD_TEST (programs_get_the_same_in_every_locale);
  ADD_TEST (saved_rules_run_with_the_built_in_ones_unless_a_file_is_named);
  ADD_TEST (a_syntax_error_fails_a_named_file_and_is_a_warning_for_a_saved_one);
  ADD_TEST (rules_that_did_not_run_are_named);
  ADD_TEST (options_make_the_view);
  ADD_TEST (a_pair_says_which_trial_a_finding_is_of);
  ADD_TEST (control_characters_do_not_reach_the_terminal);
  ADD_TEST (bytes_are_never_called_time);
  ADD_TEST (says_what_is_wrong_with_a_request);
  ADD_TEST (the_manuals_examples_print_what_it_shows);
  return g_test_run ();
}
