#include <expat.h>

#include "assay-report-contents.h"
#include "parallel.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

#define HOSTILE "<script>alert(1)</script>&\"x\""

static AssayReport *
tell (AssayView *a, AssayView *b, const char *metric)
{
  g_autoptr (AssayRuleSet) rules = assay_rule_set_new_built_in ();
  g_autoptr (GError) error = NULL;
  AssayReport *report =
      assay_report_compose (&(AssayReportRequest){ { a, b }, rules, metric }, &error);

  g_assert_no_error (error);
  return hold_with (report, (GDestroyNotify) assay_report_free);
}

static GString *
save (const AssayReport *report, const char *name)
{
  g_assert_true (assay_report_save (report, scratch_path (name), NULL, NULL));
  return read_bytes (scratch_path (name));
}

static void
check_element (void *data, const char *name, const char **attributes)
{
  g_assert_false (
      g_strv_contains ((const char *[]){ "script", "img", "image", "link", "a", NULL }, name));
  for (; *attributes != NULL; attributes += 2)
    g_assert_false (g_str_has_prefix (*attributes, "on") || g_str_has_suffix (*attributes, "href")
                    || g_str_equal (*attributes, "src"));
  g_string_append_c (data, '|');
}

static void
collect_text (void *data, const char *text, int length)
{
  g_string_append_len (data, text, length);
}

/* What a reader sees, with a | where each element starts. It has to be well-formed, and to refer to
 * nothing outside itself. */
static const char *
read_html (const AssayReport *report)
{
  GString *html = save (report, "report.html"), *text = hold_bytes ("", 0);
  XML_Parser parser = XML_ParserCreate (NULL);

  XML_SetUserData (parser, text);
  XML_SetStartElementHandler (parser, check_element);
  XML_SetCharacterDataHandler (parser, collect_text);
  g_assert_cmpint (XML_Parse (parser, html->str, (int) html->len, TRUE), ==, XML_STATUS_OK);
  XML_ParserFree (parser);
  g_string_replace (text, "\n", "", 0);
  return text->str;
}

/* With a space between any two words. */
static const char *
read_pdf (const AssayReport *report)
{
  const char *command[] = { "pdftotext", "-layout", scratch_path ("report.pdf"), "-", NULL };
  g_autoptr (GRegex) spaces = g_regex_new ("[ \\n]+", 0, 0, NULL);
  g_autofree char *text = NULL;

  save (report, "report.pdf");
  g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &text, NULL, NULL, NULL));
  return hold_text (g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL));
}

static void
a_profile_has_figures_findings_charts_tables_and_inputs (void)
{
  const char *text = read_html (tell (load_two_jobs (), NULL, NULL));

  assert_contains (text, "|100 µs|run time");
  assert_contains (text, " more to do than another|20.0 µs (20.0 %) at stake|");
  assert_contains (text, "|What each thread did|");
  assert_contains (text, "|solve|40.0 µs|40.0 µs|");
  assert_contains (text, "|Load balance|Mean computation / most computation|");
  assert_contains (text, hold_printf ("|Trial|%s|", scratch_path ("jobs")));
}

static void
the_pdf_says_the_same (void)
{
  const char *text = read_pdf (tell (load_two_jobs (), NULL, NULL));

  assert_contains (text, " more to do than another 20.0 µs (20.0 %) at stake");
  assert_contains (text, "What each thread did");
  assert_contains (text, "solve 40.0 µs 40.0 µs");
  assert_contains (text, "Written by Assay");
}

static void
names_stay_text (void)
{
  AssayView *a = load_run ("<b>&", "'main' 1 1 1 91 0\n'" HOSTILE "' 1 0 90 90 0\n'main => " HOSTILE
                                   "' 1 0 90 90 0\n'\x01\xff' 1 0 9 9 0\n");
  AssayView *b = load_run ("<i>", "'main' 1 1 1 901 0\n'" HOSTILE "' 1 0 900 900 0\n");

  assert_contains (read_html (tell (a, NULL, NULL)), "|<script>alert()|");
  assert_contains (read_html (tell (a, b, NULL)), "|<b>& against <i>|");
  assert_contains (read_pdf (tell (a, b, NULL)), "<b>& against <i>");
}

static void
a_chosen_metric_comes_with_the_formulas_behind_it (void)
{
  AssayView *view = load_profile ("run", "TIME,PAPI_TOT_INS,PAPI_TOT_CYC", "f 1 10 60 40");
  const char *text = read_html (tell (
      with_formula (with_formula (view, "Twice", "2 * IPC"), "Unused", "CALLS"), NULL, "Twice"));

  assert_contains (text, "|f|3.00|3.00|");
  assert_contains (text, "|Twice|2 * IPC|");
  assert_contains (text, "|IPC|PAPI_TOT_INS / PAPI_TOT_CYC|");
  assert_lacks (text, "Unused");
}

static void
a_comparison_leads_with_its_verdict (void)
{
  AssayView *a = load_profile ("a", "TIME", "f 1 10; g 1 10"),
            *b = load_profile ("b", "TIME", "f 1 30; g 1 10");
  const char *text = read_html (tell (a, b, NULL));

  assert_contains (text, "|a against b|B is 100.0 % slower");
  assert_contains (text, "|f has become slower|");
  assert_contains (text, "|f|10.0 µs|30.0 µs|+20.0 µs|3.00|");
}

static void
what_narrows_it_is_among_the_inputs (void)
{
  AssayView *trace = at_megahertz (load_view (sample_path ("synthetic-phone.pec")), 434);
  const char *text = read_html (tell (in_range (trace, 2e6, 4e6), NULL, NULL));

  assert_contains (text, "|2.00 s|run time");
  assert_contains (text, "|Processor speed|434 MHz|");
  assert_contains (text, "|Only the time|2");
  /* A tick of the strips, which show that time too. */
  assert_contains (text, "|3.8|");
  assert_contains (read_html (tell (only_threads (load_two_jobs (), "0-2,5"), NULL, NULL)),
                   "|Only the threads|0-2,5|");
}

static void
a_long_table_goes_on_over_pages_with_its_titles (void)
{
  AssayReport *report = hold_with (assay_report_new ("Long"), (GDestroyNotify) assay_report_free);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  const char *text;

  assay_table_add_text_column (table, "name", "Name", 0);
  for (guint i = 0; i < 200; i++)
    {
      assay_table_add_row (table, i);
      assay_table_put_text (table, hold_printf ("row%u.", i));
    }
  assay_report_take_table (report, table);
  text = read_pdf (report);
  for (guint i = 0; i < 200; i++)
    assert_contains (text, hold_printf ("row%u.", i));
  assert_contains (text, "\fName ");
}

static void
a_profile_and_a_trace_make_no_report (void)
{
  g_autoptr (AssayRuleSet) rules = assay_rule_set_new_built_in ();
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_report_compose (
      &(AssayReportRequest){ { load_two_jobs (), load_view (sample_path ("synthetic-phone.pec")) },
                             rules },
      &error));
  assert_contains (error->message, "synthetic-phone.pec");
}

static void
a_finding_of_too_many_lines_shows_that_it_is_cut (void)
{
  AssayReport *report = hold_with (assay_report_new ("Long"), (GDestroyNotify) assay_report_free);
  GString *message = hold_bytes ("", 0);

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (message, "line%u\n", i);
  assay_report_add_finding (report,
                            &(AssayFinding){ "Rule", "Title", message->str, "Less.", NAN, NAN });
  assert_contains (read_pdf (report), "… What to try: Less.");
}

static void
figures_wrap_at_the_margin (void)
{
  AssayReport *report = hold_with (assay_report_new ("Wide"), (GDestroyNotify) assay_report_free);
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (AssayFigure));

  for (guint i = 0; i < 6; i++)
    g_array_append_vals (
        figures, &(AssayFigure){ "1", (char *) hold_printf ("a caption of some length %u", i) }, 1);
  assay_report_take_figures (report, figures);
  assert_contains (read_pdf (report), "a caption of some length 5");
}

static void
a_sampled_trial_has_its_functions_flame_graph_and_counters (void)
{
  AssayView *a = load_samples ("a", sampled_scripts[0]);
  const char *alone = read_html (tell (a, NULL, NULL));
  const char *pair = read_html (tell (a, load_samples ("b", "1000x90 1000 main>solve"), NULL));

  assert_contains (alone, "|CPU time|");
  assert_contains (alone, "|Samples|");
  assert_contains (alone, "|Calls in a|");
  assert_contains (alone, "|Counters of a|");
  assert_lacks (alone, "Parallel efficiency");
  assert_contains (pair, "|In Noise|");
  assert_contains (pair, "|On the same scales|");
}

static void
names_stay_text_in_markdown (void)
{
  static const char *const cases[][2] = {
    { "a|b", "a\\|b" },
    { "`x`", "\\`x\\`" },
    { "<b>&amp;</b>", "\\<b\\>\\&amp;\\</b\\>" },
    { "ask @all|me", "ask `@all`\\|me" },
    { "[x](http://a.b) www.c.d", "`[x](http://a.b)` `www.c.d`" },
    { "![x](y) #12 GH-3", "!\\[x\\](y) `#12` `GH-3`" },
    { "a::b::c $x$", "`a::b::c` `$x$`" },
    { "*a* _b_ c_d ~e~ \\", "\\*a\\* \\_b\\_ c_d \\~e\\~ \\\\" },
    { "two\nlines", "two lines" },
  };
  AssayReport *report = hold_with (assay_report_new ("# A"), (GDestroyNotify) assay_report_free);
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);
  const char *text;

  assay_table_add_text_column (table, "name", "Name", 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assay_table_add_row (table, i);
      assay_table_put_text (table, cases[i][0]);
    }
  assay_report_take_table (report, table);
  assay_report_add_text (report, ASSAY_BLOCK_TEXT, "    - x");
  assay_report_add_text (report, ASSAY_BLOCK_TEXT, "1. x");
  text = save (report, "report.md")->str;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (text, hold_printf ("\n| %s |\n", cases[i][1]));
  assert_contains (text, "## \\# A\n");
  assert_contains (text, "\n\\- x\n\n1\\. x\n");
}

static void
markdown_fits_a_comment (void)
{
  AssayReport *report = tell (load_two_jobs (), NULL, NULL);
  const char *text = save (report, "report.md")->str;

  assert_contains (text, "**100 µs** run time");
  assert_contains (text, "<details>\n<summary>Details</summary>\n\n### Events\n\n| Event |");
  assert_lacks (text, "### Calls");
  for (guint i = 0; i < 1000; i++)
    assay_report_add_text (report, ASSAY_BLOCK_TEXT, hold_text (g_strnfill (5000, '*')));
  text = save (report, "report.md")->str;
  g_assert_cmpuint (strlen (text), <, 32000);
  g_assert_true (
      g_str_has_suffix (text, "The rest is in a report as HTML or PDF.\n\n</details>\n"));
}

static void
repeated_runs_are_told_by_their_means (void)
{
  AssayView *a = with_repeat (load_profile ("a1", "TIME", "f 1 100 | f 1 100"),
                              load_profile ("a2", "TIME", "f 1 200 | f 1 100"));
  const char *text =
      save (tell (a, load_profile ("b", "TIME", "f 1 300 | f 1 300"), NULL), "report.md")->str;

  assert_contains (text, "A: the mean of a1 and 1 repeat");
  assert_contains (text, "**150 µs** run time");
  assert_contains (text, "**0.88** load balance");
  assert_contains (text, "B: b");
  assert_contains (text, "**300 µs** run time");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_profile_has_figures_findings_charts_tables_and_inputs);
  ADD_TEST (the_pdf_says_the_same);
  ADD_TEST (names_stay_text);
  ADD_TEST (a_chosen_metric_comes_with_the_formulas_behind_it);
  ADD_TEST (a_comparison_leads_with_its_verdict);
  ADD_TEST (repeated_runs_are_told_by_their_means);
  ADD_TEST (what_narrows_it_is_among_the_inputs);
  ADD_TEST (a_long_table_goes_on_over_pages_with_its_titles);
  ADD_TEST (a_profile_and_a_trace_make_no_report);
  ADD_TEST (a_finding_of_too_many_lines_shows_that_it_is_cut);
  ADD_TEST (figures_wrap_at_the_margin);
  ADD_TEST (a_sampled_trial_has_its_functions_flame_graph_and_counters);
  ADD_TEST (names_stay_text_in_markdown);
  ADD_TEST (markdown_fits_a_comment);
  return g_test_run ();
}
