/* What would take all time or memory is stopped and named, and the rest runs. */

#include "diagnoses.h"

#define GOOD_RULE " rule 'Good' salience -1 when Event(rank == 1, n : name) then println(n); end"

/* "f" and events that take less, each with a path from the one before. */
static AssayView *
load_chain (guint n_events)
{
  GString *lines = hold_bytes ("'f' 1 0 1e9 1e9 0\n", -1);

  for (guint i = 1; i < n_events; i++)
    g_string_append_printf (lines, "'e%u' 1 0 %u %u 0\n'f => e%u => e%u' 1 0 1 1 0\n", i, i, i,
                            i - 1, i);
  return load_run ("chain", lines->str);
}

static void
assert_stopped (AssayView *view, const char *body, const char *reason)
{
  const AssayDiagnosis *diagnosis =
      diagnose (hold_printf ("rule 'Bad' %s end" GOOD_RULE, body), view);

  assert_text (skipped_of (diagnosis, "rule"), "Bad\n");
  g_assert_true (assay_skipped_rule_is_faulty (diagnosis->skipped->pdata[0]));
  assert_contains (skipped_of (diagnosis, "reason"), reason);
  assert_text (findings_of (diagnosis, "rule message"), "Good f\n");
}

static void
a_rule_that_feeds_itself_is_stopped (void)
{
  static const char *const bodies[] = {
    "when FactWrapper(t : factType) then println(t); insert(new FactWrapper('x', t + 1, null));",
    "when w : FactWrapper() then retract(w); insert(new FactWrapper('x', '', w));",
    "when FactWrapper() FactWrapper() then insert(new FactWrapper('x', '', null));",
    "when FactWrapper(t : factType) then insert(new FactWrapper('x', t + t, null));",
  };

  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    assert_stopped (small_run (), bodies[i], "It feeds itself");
}

static void
of_two_rules_that_feed_each_other_one_is_stopped_and_its_facts_go (void)
{
  const AssayDiagnosis *diagnosis = diagnose (
      "rule 'A' when FactWrapper(factName != 'a') then insert(new FactWrapper('a', '', null)); end "
      "rule 'B' when FactWrapper(factName == 'a') then insert(new FactWrapper('b', '', null)); end "
      "rule 'Left' salience -1 when FactWrapper(n : factName, factType == '') then println(n); end",
      small_run ());

  assert_text (skipped_of (diagnosis, "rule cause"), "A stopped\n");
  assert_text (findings_of (diagnosis, "message"), "b\n");
}

static void
a_huge_join_is_stopped (void)
{
  AssayView *view = load_chain (600);

  assert_stopped (view, "when Event() Event() Event() then", "limit of 200000 matches");
  assert_stopped (view, "when a : Event() b : Event() Event(time > a.time + b.time + 1e4) then",
                  "limit of 100000000 steps");
}

/* Without indexes each of these is past the limit on steps. */
static void
joins_on_equality_are_indexed (void)
{
  const AssayDiagnosis *diagnosis = diagnose (
      "rule 'Late' salience 1 when Event(n : name) FactWrapper(factName == 'seen', factType == n) "
      "not Event(name == n + '!') then println('late'); end "
      "rule 'Path' when Event(a : name, r : rank) Event(rank == r - 1, b : name) "
      "FactWrapper(factName == 'Callpath name/value', path : factType) "
      "eval(path.equals(a + ' => ' + b)) then insert(new FactWrapper('seen', a, null)); end",
      load_chain (20000));

  assert_text (skipped_of (diagnosis, "rule reason"), "");
  g_assert_cmpuint (diagnosis->findings->len, ==, 19998);
}

static void
a_huge_text_is_stopped (void)
{
  assert_stopped (small_run (),
                  hold_printf ("when Run(t : '%s') then println(t%s);", hold_repeated ("x", 1000),
                               hold_repeated (" + t", 70)),
                  "limit of 65536 bytes");
}

static void
a_huge_rule_is_skipped (void)
{
  AssayView *view = small_run ();
  GString *doubling = hold_bytes ("when Run(v0 : time", -1);

  assert_stopped (view, hold_printf ("when eval(%s", hold_repeated ("(", 100000)),
                  "nested past the limit");
  assert_stopped (view, hold_printf ("when eval(%s", hold_repeated ("!", 100000)),
                  "nested past the limit");
  assert_stopped (view, hold_printf ("when eval(%s", hold_repeated ("true ? 1 : ", 50000)),
                  "nested past the limit");
  assert_stopped (view, hold_printf ("when eval(1%s", hold_repeated (" + 1", 100000)),
                  "1000 parts");
  assert_stopped (view, hold_printf ("when eval(1%s", hold_repeated (" .toString()", 50000)),
                  "1000 parts");
  assert_stopped (view, hold_printf ("when %s then", hold_repeated ("Run() ", 33)), "32 patterns");
  assert_stopped (view, hold_printf ("when %s then", hold_repeated ("eval(true) ", 257)),
                  "256 tests");
  assert_stopped (view, hold_printf ("when eval(format(''%s", hold_repeated (", 1", 16)),
                  "16 values");

  for (guint i = 1; i < 60; i++)
    g_string_append_printf (doubling, ", v%u : v%u + v%u", i, i - 1, i - 1);
  assert_stopped (view, doubling->str, "1000 parts");
}

static void
too_many_metrics_are_not_derived (void)
{
  GString *rules = hold_bytes ("", 0);

  for (guint i = 0; i <= 200; i++)
    g_string_append_printf (rules, "rule 'R%u' when EventMetric(metric == '%u * TIME') then end ",
                            i, i);
  assert_text (skipped_of (diagnose (rules->str, small_run ()), "rule reason"),
               "R200 The rules together are past the limit of 200 metrics\n");
}

static void
a_huge_file_is_refused (void)
{
  const char *const cases[][2] = {
    { hold_repeated (" ", (1 << 20) + 1), "big.drl is past the limit of 1 MiB" },
    { hold_repeated ("rule a when then end\n", 2001),
      ":2001:1: The file is past the limit of 2000 rules" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_rule_set_load_all (
          (const char *[]){ scratch_write ("big.drl", cases[i][0]), NULL }, &error));
      assert_contains (error->message, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_rule_that_feeds_itself_is_stopped);
  ADD_TEST (of_two_rules_that_feed_each_other_one_is_stopped_and_its_facts_go);
  ADD_TEST (a_huge_join_is_stopped);
  ADD_TEST (joins_on_equality_are_indexed);
  ADD_TEST (a_huge_text_is_stopped);
  ADD_TEST (a_huge_rule_is_skipped);
  ADD_TEST (too_many_metrics_are_not_derived);
  ADD_TEST (a_huge_file_is_refused);
  return g_test_run ();
}
