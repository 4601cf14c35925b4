#include "diagnoses.h"

#define MARK(name, payload) "insert(new FactWrapper('" name "', " payload ", null)); "

/* Findings are sorted by what is at stake, so the order of firing shows in who is first to mark. */
#define FIRST_WINS(head, pattern, text)                                                            \
  "rule " head " when " pattern " not FactWrapper(factName == 'won') then println(" text           \
  "); " MARK ("won", "''") "end "

static void
one_firing_is_one_finding_about_its_first_fact (void)
{
  const AssayDiagnosis *diagnosis =
      diagnose ("rule 'Pair' when Event(name == 'g') Event(name == 'f') then "
                "println('one'); println(); println('\\ttwo\\n'); end "
                "rule 'Silent' when Event() then end",
                small_run ());
  const AssayFinding *finding = assay_diagnosis_get_finding (diagnosis, 0);

  assert_text (findings_of (diagnosis, "rule title event severity stake advice page"),
               "Pair Pair g 0.3 3e+07 - events\n");
  assert_text (finding->message, "one\n\n\ttwo");
  g_assert_cmpint (finding->evidence.event, ==, 2);
}

static void
a_report_gives_the_title_the_advice_and_the_rank (void)
{
  assert_text (findings_of (diagnose ("rule 'Unknown' when then report('U', '', Double.NaN); end "
                                      "rule 'R' when e : Event(time > 20) then "
                                      "report('T ' + e.name, 'Try', e.calls); end",
                                      small_run ()),
                            "rule title advice severity stake"),
               "R T g Try 0.02 2e+06\nR T f Try 0.01 1e+06\nUnknown U - - -\n");
}

static void
equal_output_for_one_event_is_shown_once (void)
{
  assert_text (
      findings_of (diagnose ("rule 'A' when MeanEventFact(severity > 0.2) then println('a'); "
                             "end rule 'B' when MeanEventFact(eventName == 'h', v : "
                             "mainValue) then println(v); end",
                             small_run ()),
                   "event message"),
      "f a\ng a\nh 1.0E8\nh 0.0\n");
}

static void
a_rule_fires_for_each_combination (void)
{
  assert_text (findings_say ("rule 'A' when Event(time > 20, a : name) Event(time > 20, b : name) "
                             "then println(a + b); end",
                             small_run ()),
               "ff\nfg\ngf\ngg\n");
  assert_text (
      findings_say ("rule 'A' when Event(a : name, time : time) Event(time == time, b : name "
                    "!= a) eval(a.equals('h')) eval(1 < 2) then println(a + b); end "
                    "rule 'Never' when eval(1 > 2) Event() then println('never'); end",
                    small_run ()),
      "hmain\n");
}

static void
a_constraint_binds_what_stands_before_its_comparison (void)
{
  assert_text (
      findings_say ("rule 'A' when Event(each : time / calls > 10 && !isMain, mpi : isMpi, "
                    "size : time > 40 ? 'large' : 'small') then println(size + each + mpi); "
                    "end",
                    small_run ()),
      "large50.0false\nsmall15.0false\n");
}

static void
salience_comes_first_then_the_file_then_severity_then_the_name (void)
{
  AssayView *view = small_run ();

  assert_text (
      findings_say (FIRST_WINS ("'A'", "", "'a'") FIRST_WINS ("'B' salience 1", "", "'b'"), view),
      "b\n");
  assert_text (findings_say (FIRST_WINS ("'A' salience -1", "", "'a'") FIRST_WINS ("'B'", "", "'b'")
                                 FIRST_WINS ("'C'", "", "'c'"),
                             view),
               "b\n");
  assert_text (findings_say (FIRST_WINS ("'A'", "Event(n : name)", "n"), view), "f\n");
  assert_text (findings_say (FIRST_WINS ("'A'", "Event(n : name, time < 20)", "n"), view), "h\n");
}

static void
a_rule_of_higher_salience_interrupts (void)
{
  assert_text (
      findings_say (
          "rule 'Low' when Event(n : name) not FactWrapper(factName == 'stop') then "
          "println(n); " MARK (
              "seen",
              "n") "end "
                   "rule 'High' salience 1 when FactWrapper(factName == 'seen', factType == "
                   "'g') then " MARK ("stop", "''") "end",
          small_run ()),
      "f\ng\n");
}

static void
an_inserted_fact_fires_earlier_rules_and_a_call_path_names_the_finding (void)
{
  const AssayDiagnosis *diagnosis = diagnose (
      "rule 'Chained' when FactWrapper(factName == 'big', a : factType) "
      "FactWrapper(factName == 'big', b : factType != a) "
      "FactWrapper(factName == 'Callpath name/value', path : factType) "
      "eval(path.equals(a + ' => ' + b)) then println(a + ' calls ' + b); end "
      "rule 'Mark' when Event(n : name) then assert(new FactWrapper('big', n, null)); end",
      small_run ());

  assert_text (findings_of (diagnosis, "rule event message page"),
               "Chained main => f main calls f call_tree\n");
  g_assert_cmpint (assay_diagnosis_get_finding (diagnosis, 0)->evidence.event, ==, 4);
}

/* However the facts arrive: all at once, a few at a time, or one by one. */
static void
each_new_combination_fires_exactly_once (void)
{
  static const char *const feeders[] = {
    "when a : Event() b : Event() then insert(new FactWrapper('n', '', 4 * a.rank + b.rank - 4));",
    "when FactWrapper(factName == 'n', i : factData < 16) then "
    "insert(new FactWrapper('n', '', i + 1));",
  };

  for (guint feeder = 0; feeder < G_N_ELEMENTS (feeders); feeder++)
    for (int salience = -1; salience <= 1; salience++)
      {
        const char *rules = hold_printf (
            "rule 'Pairs' salience %d when FactWrapper(factName == 'n', a : factData) "
            "FactWrapper(factName == 'n', b : factData) then "
            "insert(new FactWrapper('pair', a + ' ' + b, null)); end "
            "rule 'Seed' when then insert(new FactWrapper('n', '', %u)); end rule 'Feed' %s end "
            "rule 'All' when FactWrapper(factName == 'pair', t : factType) then println(t); end "
            "rule 'Twice' when p : FactWrapper(factName == 'pair') "
            "q : FactWrapper(factType == p.factType) eval(p != q) then println('twice'); end",
            salience, feeder, feeders[feeder]);
        const AssayDiagnosis *diagnosis = diagnose (rules, small_run ());
        guint n_numbers = 17 - feeder;

        g_assert_cmpuint (diagnosis->findings->len, ==, (guint64) n_numbers * n_numbers);
        assert_lacks (findings_of (diagnosis, "rule"), "Twice");
      }
}

static void
a_wrapper_is_about_the_event_that_it_carries (void)
{
  assert_text (
      findings_of (
          diagnose (
              "rule 'A' when Event(name == 'f') then " MARK ("x", "'g'") MARK (
                  "x",
                  "'no event'") "end "
                                "rule 'B' when FactWrapper(factName == 'x', t : factType) then "
                                "println(t); end",
              small_run ()),
          "message event severity"),
      "no event f 0.5\ng g -\n");
}

static void
a_retracted_fact_fires_nothing_more (void)
{
  assert_text (
      findings_say ("rule 'Drop' salience 1 when e : Event(time > 20) then retract(e); "
                    "retract(e); end "
                    "rule 'Eat' when a : Event() b : Event(rank != a.rank) then "
                    "println(a.name + ' eats ' + b.name + count(Event())); retract(b); end",
                    small_run ()),
      "h eats main2\n");
}

static void
a_retraction_frees_a_rule_without_repeating_it (void)
{
  assert_text (
      findings_say (
          "rule 'Top' when e : Event(!isMain) not (Event(time > e.time)) then "
          "println(e.name); insert(new FactWrapper('top', '', e)); end "
          "rule 'Drop' when e : Event(name == 'f') FactWrapper(factData == e) then "
          "retract(e); end "
          "rule 'Once' salience 1 when not Event(time > 99) then " MARK (
              "once",
              "''") "end rule 'Twice' when a : FactWrapper(factName == 'once') "
                    "b : FactWrapper(factName == 'once') eval(a != b) then println('!'); end",
          small_run ()),
      "f\ng\n");
}

static void
no_loop_keeps_a_rule_from_its_own_facts (void)
{
  assert_text (
      findings_say ("rule 'A' no-loop when FactWrapper(t : factType) then println(t); " MARK (
                        "x", "t + '!'") "end",
                    small_run ()),
      "main => f\n");
}

static void
a_rule_that_lacks_counters_is_listed_with_all_of_them (void)
{
  const AssayDiagnosis *diagnosis =
      diagnose ("rule 'Formula' when MeanEventFact(metric == '((A+TIME)/B)') then end\n"
                "rule 'Preset' when EventMetric(metric == 'IPC') then end\n"
                "rule 'Faulty' when EventMetric(metric == 'TIME +') then end\n"
                "rule 'Pair' when DifferenceOperation() then end\n"
                "rule 'Trace' when StretchMetric(metric == 'IPC') then end\n"
                "rule 'Runs' when not EventMetric(metric == 'IPC') "
                "EventMetric(metric == 'CPI' || metric == '2 * CALLS', name == 'h', v : value) "
                "then println(v); end",
                small_run ());

  assert_text (skipped_of (diagnosis, "rule line cause missing"),
               "Formula 1 no_metric A, B\nPreset 2 no_metric PAPI_TOT_INS, PAPI_TOT_CYC\n"
               "Faulty 3 stopped -\nPair 4 no_facts -\nTrace 5 no_facts -\n");
  assert_contains (skipped_of (diagnosis, "reason"), "It needs A, B, which small lacks\n");
  assert_contains (skipped_of (diagnosis, "reason"), "“TIME +” is no formula. Column 7: ");
  assert_text (findings_of (diagnosis, "message metric"), "8.0 2 * CALLS\n");
}

static void
a_cancelled_diagnosis_is_an_error (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_cancellable_push_current (cancellable);
  g_assert_null (
      assay_diagnose (parse_rules ("rule 'A' when Event() then end"), small_run (), NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_cancellable_pop_current (cancellable);
}

static gpointer
diagnose_in_thread (gpointer pair)
{
  return assay_diagnose (((gpointer *) pair)[0], ((gpointer *) pair)[1], NULL, NULL);
}

static void
threads_share_a_set_and_a_diagnosis_outlives_it (void)
{
  gpointer pair[] = { assay_rule_set_new_built_in (), load_profile ("run", "TIME", "main 1 5") };
  AssayDiagnosis *diagnoses[4];
  GThread *threads[G_N_ELEMENTS (diagnoses)];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, diagnose_in_thread, pair);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    diagnoses[i] = hold_with (g_thread_join (threads[i]), (GDestroyNotify) assay_diagnosis_unref);
  assay_rule_set_unref (pair[0]);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    assert_text (findings_of (diagnoses[i], "rule event"), "Unmeasured Time main\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (one_firing_is_one_finding_about_its_first_fact);
  ADD_TEST (a_report_gives_the_title_the_advice_and_the_rank);
  ADD_TEST (equal_output_for_one_event_is_shown_once);
  ADD_TEST (a_rule_fires_for_each_combination);
  ADD_TEST (a_constraint_binds_what_stands_before_its_comparison);
  ADD_TEST (salience_comes_first_then_the_file_then_severity_then_the_name);
  ADD_TEST (a_rule_of_higher_salience_interrupts);
  ADD_TEST (an_inserted_fact_fires_earlier_rules_and_a_call_path_names_the_finding);
  ADD_TEST (each_new_combination_fires_exactly_once);
  ADD_TEST (a_wrapper_is_about_the_event_that_it_carries);
  ADD_TEST (a_retracted_fact_fires_nothing_more);
  ADD_TEST (a_retraction_frees_a_rule_without_repeating_it);
  ADD_TEST (no_loop_keeps_a_rule_from_its_own_facts);
  ADD_TEST (a_rule_that_lacks_counters_is_listed_with_all_of_them);
  ADD_TEST (a_cancelled_diagnosis_is_an_error);
  ADD_TEST (threads_share_a_set_and_a_diagnosis_outlives_it);
  return g_test_run ();
}
