#include "assay-finding-texts.h"

#include <glib/gi18n-lib.h>

#include "assay-text.h"

#define LINE_WIDTH 76
#define INDENT "    "

GPtrArray *
assay_diagnosis_select (const AssayDiagnosis *diagnosis, gboolean of_comparison)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < diagnosis->findings->len; i++)
    if (!of_comparison
        || assay_diagnosis_get_finding (diagnosis, i)->evidence.page == ASSAY_EVIDENCE_COMPARE)
      g_ptr_array_add (selected, diagnosis->findings->pdata[i]);
  return selected;
}

const char *
assay_findings_get_caveat (void)
{
  return _ (
      "Ranked by what is at stake. Each is an estimate, and they overlap, so they do not add up.");
}

const char *
assay_diagnosis_describe_no_findings (const AssayDiagnosis *diagnosis)
{
  if (diagnosis->damage != NULL)
    return diagnosis->damage;
  return diagnosis->skipped->len < diagnosis->rules->rules->len ? _ ("No rule found anything.")
                                                                : _ ("No rule could run.");
}

char *
assay_diagnosis_describe_skipped (const AssayDiagnosis *diagnosis)
{
  guint n = diagnosis->skipped->len;

  for (guint i = 0; i < n; i++)
    if (assay_skipped_rule_is_faulty (diagnosis->skipped->pdata[i]))
      return assay_text_format (
          assay_ngettext ("%'u of %'u rules did not run", "%'u of %'u rules did not run", n), n,
          diagnosis->rules->rules->len);
  return assay_text_format (
      assay_ngettext ("%'u of %'u rules needs other data", "%'u of %'u rules need other data", n),
      n, diagnosis->rules->rules->len);
}

char *
assay_finding_make_heading (const AssayFinding *finding)
{
  g_autoptr (GString) line = g_string_new (finding->title);
  const char *label = finding->event_label;
  const char *arrow = label != NULL ? g_strrstr (label, " => ") : NULL;

  if (label != NULL
      && strstr (finding->title, arrow != NULL ? arrow + strlen (" => ") : label) == NULL)
    assay_text_add_clause (line, "%s", label);
  return assay_text_printable (line->str);
}

char *
assay_finding_describe_stake (const AssayFinding *finding)
{
  g_autofree char *time = assay_unit_format (ASSAY_UNIT_MICROSECONDS, finding->stake);
  g_autofree char *share = assay_unit_format (ASSAY_UNIT_PERCENT, 100 * finding->severity);
  g_autofree char *both = *time != '\0' && *share != '\0' ? g_strdup_printf ("%s (%s)", time, share)
                                                          : g_strconcat (time, share, NULL);

  return *both != '\0' ? g_strdup_printf (_ ("%s at stake"), both) : g_strdup ("");
}

char *
assay_finding_format_message (const AssayFinding *finding)
{
  g_auto (GStrv) lines = g_strsplit (finding->message, "\n", -1);
  GString *text = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *printable = assay_text_printable (lines[i]);

      g_string_append_printf (text, "%s%s%s", i > 0 ? "\n" : "", *lines[i] == '\t' ? "   " : "",
                              printable);
    }
  /* No line breaks before a percent sign. */
  g_string_replace (text, " %", "\u00a0%", 0);
  return g_strchomp (g_string_free (text, FALSE));
}

char *
assay_finding_format_advice (const AssayFinding *finding)
{
  g_autofree char *advice = finding->advice != NULL ? assay_text_printable (finding->advice) : NULL;

  return advice != NULL ? g_strdup_printf (_ ("What to try: %s"), advice) : g_strdup ("");
}

char *
assay_skipped_rule_describe (const AssaySkippedRule *skipped)
{
  return g_strdup_printf (_ ("%s:%u: the rule “%s” is skipped. %s"), skipped->file, skipped->line,
                          skipped->rule, skipped->reason);
}

void
assay_diagnosis_list_problems (const AssayDiagnosis *diagnosis, GPtrArray *problems)
{
  for (guint i = 0; i < diagnosis->skipped->len; i++)
    {
      const AssaySkippedRule *skipped = diagnosis->skipped->pdata[i];

      if (assay_skipped_rule_is_faulty (skipped)
          || (diagnosis->rules->was_asked_for && skipped->cause == ASSAY_SKIP_NO_METRIC))
        g_ptr_array_add (problems, assay_skipped_rule_describe (skipped));
    }
}

static void
append_wrapped_line (GString *out, const char *line)
{
  gsize n_tabs = strspn (line, "\t");
  g_autofree char *printable = assay_text_printable (line + n_tabs);
  g_auto (GStrv) words = g_strsplit (printable, " ", -1);
  const char *indent = n_tabs > 0 ? INDENT "  " : INDENT;
  glong width = 0;

  for (guint i = 0; words[i] != NULL; i++)
    {
      glong length = g_utf8_strlen (words[i], -1);

      /* A unit stays with its number. */
      if (width > 0 && width + length > LINE_WIDTH - (glong) strlen (indent)
          && !g_ascii_isdigit (out->str[out->len - 1]))
        {
          g_string_append_c (out, '\n');
          width = 0;
        }
      g_string_append (g_string_append (out, width == 0 ? indent : " "), words[i]);
      width += length + 1;
    }
  g_string_append_c (out, '\n');
}

static void
append_paragraph (GString *out, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    append_wrapped_line (out, lines[i]);
}

static char *
describe_finding (const AssayFinding *finding, AssayView *a, AssayView *b)
{
  g_autofree char *heading = assay_finding_make_heading (finding);
  g_autofree char *stake = assay_finding_describe_stake (finding);
  g_autoptr (GString) line = g_string_new (heading);

  if (b != NULL && finding->evidence.page != ASSAY_EVIDENCE_COMPARE)
    assay_text_add_clause (line, _ ("in %s"), assay_view_get_name (finding->is_of_b ? b : a));
  if (*stake != '\0')
    assay_text_add_clause (line, "%s", stake);
  return assay_text_printable (line->str);
}

char *
assay_diagnosis_to_text (const AssayDiagnosis *diagnosis, AssayView *a, AssayView *b)
{
  g_autofree char *skipped = assay_diagnosis_describe_skipped (diagnosis);
  g_autofree char *silence =
      assay_text_printable (assay_diagnosis_describe_no_findings (diagnosis));
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const AssayFinding *finding = assay_diagnosis_get_finding (diagnosis, i);
      g_autofree char *heading = describe_finding (finding, a, b);
      g_autofree char *advice = assay_finding_format_advice (finding);

      g_string_append_printf (out, "%2u. %s\n", i + 1, heading);
      append_paragraph (out, finding->message);
      append_paragraph (out, advice);
      g_string_append_c (out, '\n');
    }
  if (diagnosis->findings->len == 0 || diagnosis->damage != NULL)
    g_string_append_printf (out, "%s\n", silence);
  if (diagnosis->skipped->len > 0)
    g_string_append_printf (out, _ ("%s; --skipped says more.\n"), skipped);
  return g_string_free (out, FALSE);
}
