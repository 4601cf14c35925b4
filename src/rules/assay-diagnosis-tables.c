#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-diagnosis.h"
#include "assay-error.h"
#include "assay-fact-supply.h"
#include "assay-fact-types.h"
#include "assay-rule-set.h"

static const char *const page_ids[] = {
  [ASSAY_EVIDENCE_EVENTS] = "events",       [ASSAY_EVIDENCE_THREADS] = "threads",
  [ASSAY_EVIDENCE_CALL_TREE] = "call_tree", [ASSAY_EVIDENCE_COUNTERS] = "counters",
  [ASSAY_EVIDENCE_COMPARE] = "compare",     [ASSAY_EVIDENCE_TIMELINE] = "timeline",
};

static const char *const cause_ids[] = {
  [ASSAY_SKIP_UNSUPPORTED] = "unsupported",
  [ASSAY_SKIP_NO_METRIC] = "no_metric",
  [ASSAY_SKIP_NO_FACTS] = "no_facts",
  [ASSAY_SKIP_STOPPED] = "stopped",
};

static void
put_evidence (AssayTable *table, const AssayEvidence *evidence)
{
  g_autoptr (GString) threads = g_string_new (NULL);
  gboolean has_range = evidence->from < evidence->to;

  for (guint i = 0; evidence->threads != NULL && i < evidence->threads->len; i++)
    g_string_append_printf (threads, "%s%u", i > 0 ? " " : "",
                            g_array_index (evidence->threads, guint, i));
  assay_table_put_text (table, page_ids[evidence->page]);
  assay_table_put_text (table, evidence->metric);
  assay_table_put_text (table, evidence->threads != NULL ? threads->str : NULL);
  assay_table_put_number (table, has_range ? evidence->from : NAN);
  assay_table_put_number (table, has_range ? evidence->to : NAN);
}

AssayTable *
assay_diagnosis_to_table (const AssayDiagnosis *diagnosis)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "rule", _ ("Rule"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "title", _ ("Finding"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "event", _ ("Event"), 0);
  assay_table_add_number_column (table, "severity", _ ("Severity"), ASSAY_UNIT_PLAIN, 0);
  assay_table_add_number_column (table, "stake", _ ("At Stake"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_RANKED);
  assay_table_add_text_column (table, "message", _ ("Message"), ASSAY_COLUMN_PROSE);
  assay_table_add_text_column (table, "advice", _ ("What to Try"), ASSAY_COLUMN_PROSE);
  assay_table_add_text_column (table, "page", _ ("Page"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "metric", _ ("Metric"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "threads", _ ("Threads"), ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "from", _ ("From"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "to", _ ("To"), ASSAY_UNIT_MICROSECONDS,
                                 ASSAY_COLUMN_DETAIL);
  if (diagnosis->has_b)
    assay_table_add_text_column (table, "trial", _ ("Trial"), 0);

  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const AssayFinding *finding = assay_diagnosis_get_finding (diagnosis, i);

      assay_table_add_row (table, i);
      assay_table_put_text (table, finding->rule);
      assay_table_put_text (table, finding->title);
      assay_table_put_labelled (table, finding->evidence.event_name, finding->event_label);
      assay_table_put_number (table, finding->severity);
      assay_table_put_number (table, finding->stake);
      assay_table_put_text (table, finding->message);
      assay_table_put_text (table, finding->advice);
      put_evidence (table, &finding->evidence);
      if (diagnosis->has_b)
        assay_table_put_text (table, finding->evidence.page == ASSAY_EVIDENCE_COMPARE ? NULL
                                     : finding->is_of_b                               ? "b"
                                                                                      : "a");
    }
  return table;
}

AssayTable *
assay_diagnosis_skipped_to_table (const AssayDiagnosis *diagnosis)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "rule", _ ("Rule"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "file", _ ("File"), 0);
  assay_table_add_number_column (table, "line", _ ("Line"), ASSAY_UNIT_INDEX, 0);
  assay_table_add_text_column (table, "cause", _ ("Cause"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "missing", _ ("Missing"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "reason", _ ("Reason"), ASSAY_COLUMN_PROSE);

  for (guint i = 0; i < diagnosis->skipped->len; i++)
    {
      const AssaySkippedRule *skipped = diagnosis->skipped->pdata[i];

      assay_table_add_row (table, i);
      assay_table_put_text (table, skipped->rule);
      assay_table_put_text (table, skipped->file);
      assay_table_put_number (table, skipped->line);
      assay_table_put_text (table, cause_ids[skipped->cause]);
      assay_table_put_text (table, skipped->missing);
      assay_table_put_text (table, skipped->reason);
    }
  return table;
}

static void
add_field_column (AssayTable *table, const AssayField *field)
{
  if (field->kind == ASSAY_DATUM_TEXT || field->kind == ASSAY_DATUM_NULL)
    assay_table_add_text_column (table, field->name, field->name, 0);
  else
    assay_table_add_number_column (table, field->name, field->name,
                                   field->kind == ASSAY_DATUM_NUMBER ? ASSAY_UNIT_PLAIN
                                                                     : ASSAY_UNIT_INDEX,
                                   field->kind == ASSAY_DATUM_BOOLEAN ? ASSAY_COLUMN_YES_OR_NO : 0);
}

static AssayTable *
tabulate_facts (const AssayFactType *type, const GPtrArray *facts)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  for (guint field = 0; field < type->n_fields; field++)
    add_field_column (table, &type->fields[field]);
  for (guint i = 0; i < facts->len; i++)
    {
      const AssayFact *fact = facts->pdata[i];

      assay_table_add_row (table, i);
      for (guint field = 0; field < type->n_fields; field++)
        if (assay_table_get_column (table, field)->type == ASSAY_COLUMN_TEXT)
          assay_table_put_text (table, fact->values[field].text);
        else
          assay_table_put_number (table, fact->values[field].number);
    }
  return table;
}

static void
fail_for_type (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; assay_fact_types[i] != NULL; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", assay_fact_types[i]->name);
  assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
              _ ("There are no facts of the type “%s”. There are %s"), name, names->str);
}

AssayTable *
assay_list_facts (AssayRuleSet *rules, AssayView *view, AssayView *other, const char *type,
                  GError **error)
{
  const AssayFactType *found = assay_find_fact_type (type);
  g_autoptr (AssayFactSource) source = NULL;
  g_autoptr (AssayFactSupply) supply = NULL;
  const GError *lack;

  if (found == NULL)
    fail_for_type (type, error);
  else
    source = assay_fact_source_new (view, other, error);
  if (source == NULL)
    return NULL;

  supply = assay_fact_supply_new (source, rules->rules, found);
  lack = assay_fact_supply_get_error (supply, found);
  if (lack == NULL)
    return tabulate_facts (found, assay_fact_store_list (source->store, found));
  g_propagate_prefixed_error (error, g_error_copy (lack), "%s: ", type);
  return NULL;
}
