#include "assay-diagnose-command.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "assay-finding-texts.h"
#include "assay-rule-folder.h"
#include "assay-terminal.h"
#include "assay-text.h"

#define LINE_WIDTH 76
#define INDENT "    "

static void
warn_of_each (const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    assay_terminal_warn (NULL, problems->pdata[i]);
}

AssayRuleSet *
assay_request_load_rules (const AssayRequest *request, GError **error)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  AssayRuleSet *rules =
      request->rule_files != NULL
          ? assay_rule_set_load_all ((const char *const *) request->rule_files, error)
          : assay_load_usual_rules (problems);

  warn_of_each (problems);
  return rules;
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
describe_finding (const AssayRequest *request, const AssayFinding *finding)
{
  g_autofree char *heading = assay_finding_make_heading (finding);
  g_autofree char *stake = assay_finding_describe_stake (finding);
  g_autoptr (GString) line = g_string_new (heading);

  if (request->n_sides == 2 && finding->evidence.page != ASSAY_EVIDENCE_COMPARE)
    assay_text_add_clause (line, _ ("in %s"), assay_view_get_name (request->views[0]));
  if (*stake != '\0')
    assay_text_add_clause (line, "%s", stake);
  return assay_text_printable (line->str);
}

/* Sentences do not fit the columns of a table. */
static char *
describe_diagnosis (const AssayRequest *request, const AssayDiagnosis *diagnosis)
{
  g_autofree char *skipped = assay_diagnosis_describe_skipped (diagnosis);
  g_autofree char *silence = assay_text_printable (assay_diagnosis_describe_silence (diagnosis));
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const AssayFinding *finding = assay_diagnosis_get_finding (diagnosis, i);
      g_autofree char *heading = describe_finding (request, finding);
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

/* Takes @table, which may be NULL. */
static gboolean
write_table (const AssayRequest *request, AssayTable *table, GOutputStream *out, GError **error)
{
  g_autoptr (AssayTable) owned = table;

  return owned != NULL && assay_table_write (owned, NULL, request->format, out, NULL, error);
}

gboolean
assay_run_diagnose (AssayRequest *request, GError **error)
{
  g_autoptr (GOutputStream) out = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (AssayDiagnosis) diagnosis = NULL;
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *text = NULL;

  if (request->fact_type != NULL && request->wants_skipped)
    return assay_fail_usage (error, _ ("Give --facts or --skipped, not both"));
  rules = assay_request_load_rules (request, error);
  if (rules == NULL)
    return FALSE;
  if (request->fact_type != NULL)
    return write_table (
        request,
        assay_list_facts (rules, request->views[0], request->views[1], request->fact_type, error),
        out, error);

  diagnosis = assay_diagnose (rules, request->views[0], request->views[1], NULL, error);
  if (diagnosis == NULL)
    return FALSE;
  if (request->wants_skipped)
    return write_table (request, assay_diagnosis_skipped_to_table (diagnosis), out, error);
  assay_diagnosis_list_problems (diagnosis, problems);
  warn_of_each (problems);
  if (!assay_diagnosis_check_files (diagnosis, error))
    return FALSE;
  if (request->format != ASSAY_TABLE_TEXT)
    return write_table (request, assay_diagnosis_to_table (diagnosis), out, error);
  text = describe_diagnosis (request, diagnosis);
  return g_output_stream_write_all (out, text, strlen (text), NULL, NULL, error);
}
