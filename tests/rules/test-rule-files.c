/* What is read, what is skipped, and what is an error. */

#include "diagnoses.h"

#define GOOD_RULE "rule 'Good' when Event(rank == 1, n : name) then println(n); end\n"

static const char *
error_of (const char *text)
{
  g_autoptr (GError) error = NULL;

  if (assay_rule_set_parse ("my.drl", requote (text), &error) != NULL)
    g_error ("\"%s\" should be refused", text);
  return hold_printf ("%s", error->message);
}

static void
reads_the_dialect_of_drools_3 (void)
{
  assert_text (
      findings_say ("#created: today\n"
                    "package a.b.c\n"
                    "import a.b.MeanEventFact;;\n"
                    "import a.b.*\n"
                    "global java.util.List list;\n"
                    "function int twice(int end) { if (end > 0) { return 2 * end; } }\n"
                    "rule 'First'\n"
                    "  salience -5\n"
                    "  no-loop true\n"
                    "  when\n"
                    "    // the end of a comment's line\n"
                    "    $f : MeanEventFact ( severity : severity > 0.4, # end\n"
                    "      e:eventName, factType == 'Compared to Main', metric )\n"
                    "  then\n"
                    "    /* System.out.println('end');\n end */\n"
                    "    System.out.println('/* ' + e + ' => //\\t' + $f.getPercentage());\n"
                    "end",
                    small_run ()),
      "/* f => //\t50.00%\n");
}

static void
line_ends_and_a_byte_order_mark_change_nothing (void)
{
  static const char *const starts[] = { "", "\xEF\xBB\xBF" }, *const ends[] = { "\n", "\r\n",
                                                                                "\r" };

  for (guint start = 0; start < G_N_ELEMENTS (starts); start++)
    for (guint end = 0; end < G_N_ELEMENTS (ends); end++)
      {
        GString *text = hold_bytes (starts[start], -1);
        g_autoptr (AssayRuleSet) rules = NULL;
        const AssayDiagnosis *diagnosis;

        g_string_append (text, requote ("// é\n" GOOD_RULE "rule 'Odd'\nwhen\nOdd() then end\n"));
        g_string_replace (text, "\n", ends[end], 0);
        rules = assay_rule_set_load_all (
            (const char *[]){ scratch_write_bytes ("file.drl", text), NULL }, NULL);
        diagnosis = diagnose_with (rules, small_run (), NULL);
        assert_text (findings_of (diagnosis, "rule message"), "Good f\n");
        assert_text (skipped_of (diagnosis, "rule line"), "Odd 5\n");
        assert_text (error_of (hold_printf ("%s%s  ?", starts[start], ends[end])),
                     "my.drl:2:3: Expected “rule”, not “?”");
      }
}

static void
a_syntax_error_has_its_file_line_and_column (void)
{
  static const char *const cases[][2] = {
    { "rule when then end", "1:6: Expected a name in quotes, not “when”" },
    { "rule 'é' Event() then end", "1:10: Expected “when”, not “Event”" },
    { "rule 'a' salience 1.5 when then end", "1:19: Expected a whole number, not “1.5”" },
    { "rule 'a' when\n  Event(share > 1\nthen end",
      "3:1: Expected an operator, “,” or “)”, not “then”" },
    { "rule 'a' when Event(share > ) then end", "1:29: Expected a value, not “)”" },
    { "rule 'a' when Event(name = 'f') then end", "1:26: Expected “==”, not “=”" },
    { "rule 'a' when Event(share > 0,5) then end", "1:30: Write numbers with a decimal point" },
    { "rule 'a' when Event(share > 1e999) then end", "1:29: The number is too large" },
    { "rule 'a' when Event() println('a'); end", "1:23: Expected a condition or “then”" },
    { "rule 'a' when Event() end", "1:23: Expected a condition or “then”, not “end”" },
    { "rule 'a' when then println('a') end", "1:33: Expected “;”, not “end”" },
    { "rule 'a' when then println(“a”); end", "1:28: Expected a value, not ““”" },
    { "rule 'a' when then println('a);\nend", "1:28: The quote is not closed" },
    { "rule 'a' when then println('a\\q'); end", "1:30: There is no such escape" },
    { "rule 'a' when then println('\\u0000'); end", "1:29: There is no such escape" },
    { "rule 'a' when then\n" GOOD_RULE, "2:1: Expected a statement or “end”, not “rule”" },
    { "rule 'a' when Odd() then\n" GOOD_RULE, "2:1: Expected “end”, not “rule”" },
    { "rule 'a' when then", "1:19: The file ends where it needs a statement or “end”" },
    { "function f() { {", "1:17: The file ends where it needs “}”" },
    { "\x1B[0m", "1:1: Expected “rule”, not “U+001B”" },
    { "\n /* open", "2:2: The comment is not closed" },
    { "// caf\xE9", "1:7: The file has to be saved as UTF-8 text" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (error_of (cases[i][0]), hold_printf ("my.drl:%s", cases[i][1]));
}

static void
a_rule_outside_the_language_is_skipped_and_the_rest_runs (void)
{
  static const char *const cases[][2] = {
    { "when DataNeeded() then", "no facts of the type “DataNeeded”" },
    { "when Event(tme > 1) then", "Event has no “tme”. It has name, rank, time," },
    { "when e : Event() then println(e.getTme());", "Event has no “getTme”" },
    { "dialect 'java' when then println(format('%.2f', 1));", "format() knows only %s" },
    { "when exists Event() then", "cannot have “exists”" },
    { "when Event() or Run() then", "cannot have “or”" },
    { "when Event() from list then", "cannot have “from”" },
    { "when Event(name matches 'f.*') then", "cannot have “matches”" },
    { "when Event(time > 1 && < 5) then", "Name the field again" },
    { "agenda-group 'a' when then", "no attributes but salience and no-loop" },
    { "when then if (true) { int end = 1; }", "A statement starts with “if”" },
    { "when then Runtime.getRuntime().exec('ls');", "A statement starts with “Runtime”" },
    { "when then println(System.getenv('HOME'));", "have no “System.getenv”" },
    { "when then println(new java.io.File('a'));", "have no “new”" },
    { "when then println('a'.getClass());", "no method “getClass”" },
    { "when then println((Double) 1);", "no variable “Double”" },
    { "when not Event(n : name) then println(n);", "no variable “n”" },
    { "when then insert(new Event());", "only insert a new FactWrapper" },
    { "when then report('a', 'b');", "“report” is given the wrong number of values" },
    { "when then println(Math.abs());", "“abs” is given the wrong number of values" },
    { "when then retract('a');", "“retract” needs a fact, and has a text" },
    { "when Event(name > 1) then", "“>” needs a number, and has a text" },
    { "when Event(name == 1) then", "“==” needs a text, and has a number" },
    { "when eval(1 + 1) then", "is neither true nor false" },
    { "when Event(t : time) Run(t : time) then", "“t” is bound twice" },
    { "when eval(count(FactWrapper()) > 0) then", "cannot take facts that rules insert" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AssayRuleSet *rules =
          parse_rules (hold_printf ("rule 'Odd'\n%s end " GOOD_RULE, cases[i][0]));
      const AssayDiagnosis *diagnosis = diagnose_with (rules, small_run (), NULL);
      g_autoptr (GPtrArray) skipped = assay_rule_set_list_skipped (rules);

      assert_text (skipped_of (diagnosis, "rule file line cause"), "Odd my.drl 2 unsupported\n");
      g_assert_cmpuint (skipped->len, ==, 1);
      assert_contains (((const AssaySkippedRule *) skipped->pdata[0])->reason, cases[i][1]);
      assert_text (findings_of (diagnosis, "rule"), "Good\n");
    }
}

static void
a_query_is_skipped_like_a_rule (void)
{
  assert_text (skipped_of (diagnose ("query 'All' Event() end " GOOD_RULE, small_run ()), "reason"),
               "Assay’s rules have no “query”\n");
}

static void
a_file_that_cannot_be_read_is_named (void)
{
  const char *const paths[] = { scratch_path ("missing.drl"), scratch_path (""),
                                scratch_write_bytes ("nul.drl", LITERAL_BYTES ("rule\0")) };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (assay_rule_set_load_all ((const char *[]){ paths[i], NULL }, &error));
      assert_contains (error->message, hold_text (g_path_get_basename (paths[i])));
    }
}

static void
files_share_their_facts (void)
{
  const char *paths[] = {
    scratch_write (
        "a.drl", requote ("rule 'A' when FactWrapper(factName == 'x') then println('seen'); end")),
    scratch_write ("b.drl",
                   requote ("rule 'B' when then insert(new FactWrapper('x', '', null)); end")),
    NULL,
  };
  g_autoptr (AssayRuleSet) both = assay_rule_set_load_all (paths, NULL);

  assert_text (findings_of (diagnose_with (both, small_run (), NULL), "rule message"), "A seen\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (reads_the_dialect_of_drools_3);
  ADD_TEST (line_ends_and_a_byte_order_mark_change_nothing);
  ADD_TEST (a_syntax_error_has_its_file_line_and_column);
  ADD_TEST (a_rule_outside_the_language_is_skipped_and_the_rest_runs);
  ADD_TEST (a_query_is_skipped_like_a_rule);
  ADD_TEST (a_file_that_cannot_be_read_is_named);
  ADD_TEST (files_share_their_facts);
  return g_test_run ();
}
