#include "assay-diagnosis.h"

#include <glib/gi18n-lib.h>

#include "assay-amounts.h"
#include "assay-error.h"
#include "assay-fact-supply.h"
#include "assay-rule-engine.h"
#include "assay-rule-file.h"
#include "assay-rule-set.h"

/* What has changed first, then B before A, and then by the time at stake. A profile without a clock
 * has none, and goes by the share of the run. */
static int
compare_findings (gconstpointer a, gconstpointer b)
{
  const AssayFinding *left = *(const AssayFinding *const *) a;
  const AssayFinding *right = *(const AssayFinding *const *) b;
  int order = (right->evidence.page == ASSAY_EVIDENCE_COMPARE)
              - (left->evidence.page == ASSAY_EVIDENCE_COMPARE);

  if (order == 0)
    order = right->is_of_b - left->is_of_b;
  if (order == 0)
    order = assay_compare_amounts (left->stake, right->stake);
  return order != 0 ? order : assay_compare_amounts (left->severity, right->severity);
}

static void
run_rules (AssayDiagnosis *diagnosis, const GPtrArray *rules, AssayFactSource *source,
           const AssayFactSupply *supply)
{
  g_autoptr (GHashTable) stopped = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree AssaySkippedRule **skipped = g_new (AssaySkippedRule *, rules->len);
  g_autoptr (GPtrArray) runnable = g_ptr_array_new ();

  for (guint i = 0; i < rules->len; i++)
    {
      skipped[i] = assay_fact_supply_check_rule (supply, rules->pdata[i]);
      if (skipped[i] == NULL)
        g_ptr_array_add (runnable, rules->pdata[i]);
    }
  assay_rules_run (runnable, source, diagnosis->findings, stopped);

  for (guint i = 0; i < rules->len; i++)
    {
      const char *reason = g_hash_table_lookup (stopped, rules->pdata[i]);

      if (reason != NULL)
        skipped[i] = assay_skipped_rule_new (rules->pdata[i], ASSAY_SKIP_STOPPED, reason, NULL);
      if (skipped[i] != NULL)
        g_ptr_array_add (diagnosis->skipped, skipped[i]);
    }
}

static char *
find_faulty_file (const AssayRuleSet *rules, const GPtrArray *skipped)
{
  for (guint i = 0; i < rules->files->len; i++)
    {
      const AssayRuleFile *file = rules->files->pdata[i];
      guint n_faulty = 0;

      for (guint j = 0; j < skipped->len; j++)
        {
          const AssaySkippedRule *rule = skipped->pdata[j];

          n_faulty += assay_skipped_rule_is_faulty (rule) && g_str_equal (rule->file, file->name);
        }
      if (n_faulty >= file->rules->len)
        return g_strdup (file->name);
    }
  return NULL;
}

AssayDiagnosis *
assay_diagnose (AssayRuleSet *rules, AssayView *view, AssayView *other, GError **error)
{
  g_autoptr (AssayFactSource) source = assay_fact_source_new (view, other, error);
  g_autoptr (AssayFactSupply) supply =
      source != NULL ? assay_fact_supply_new (source, rules->rules, NULL) : NULL;
  g_autoptr (AssayDiagnosis) diagnosis = NULL;
  g_autoptr (GError) damage = NULL;

  if (source == NULL || !assay_check_cancelled (error))
    return NULL;
  diagnosis = g_atomic_rc_box_new (AssayDiagnosis);
  *diagnosis = (AssayDiagnosis){
    g_ptr_array_new_with_free_func ((GDestroyNotify) assay_finding_free),
    g_ptr_array_new_with_free_func ((GDestroyNotify) assay_skipped_rule_free),
    assay_rule_set_ref (rules),
  };
  run_rules (diagnosis, rules->rules, source, supply);
  if (!assay_check_cancelled (error))
    return NULL;

  if (other != NULL && !assay_views_check_whole (view, other, &damage))
    diagnosis->damage = g_strconcat (damage->message, ".", NULL);
  if (rules->was_asked_for)
    diagnosis->faulty_file = find_faulty_file (rules, diagnosis->skipped);
  g_ptr_array_sort (diagnosis->findings, compare_findings);
  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      AssayFinding *finding = diagnosis->findings->pdata[i];

      if (finding->evidence.event_name != NULL)
        finding->event_label = assay_fact_source_label_event (source, finding->evidence.event_name);
    }
  return g_steal_pointer (&diagnosis);
}

gboolean
assay_diagnosis_add_b (AssayDiagnosis *diagnosis, AssayView *b, GError **error)
{
  g_autoptr (AssayDiagnosis) of_b = assay_diagnose (diagnosis->rules, b, NULL, error);

  if (of_b == NULL)
    return FALSE;
  /* They move to the other array. */
  g_ptr_array_set_free_func (of_b->findings, NULL);
  for (guint i = 0; i < of_b->findings->len; i++)
    {
      AssayFinding *finding = of_b->findings->pdata[i];

      finding->is_of_b = TRUE;
      g_ptr_array_add (diagnosis->findings, finding);
    }
  g_ptr_array_sort (diagnosis->findings, compare_findings);
  diagnosis->has_b = TRUE;
  return TRUE;
}

gboolean
assay_diagnosis_check_files (const AssayDiagnosis *diagnosis, GError **error)
{
  for (guint i = 0; diagnosis->faulty_file != NULL && i < diagnosis->skipped->len; i++)
    {
      const AssaySkippedRule *first = diagnosis->skipped->pdata[i];

      if (g_str_equal (first->file, diagnosis->faulty_file))
        return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                           _ ("%s: every rule has an error, so none could run. The first is “%s”, "
                              "in line %u. %s"),
                           first->file, first->rule, first->line, first->reason);
    }
  return TRUE;
}

static void
clear_diagnosis (AssayDiagnosis *diagnosis)
{
  g_ptr_array_unref (diagnosis->findings);
  g_ptr_array_unref (diagnosis->skipped);
  assay_rule_set_unref (diagnosis->rules);
  g_free (diagnosis->damage);
  g_free (diagnosis->faulty_file);
}

ASSAY_DEFINE_SHARED (AssayDiagnosis, assay_diagnosis, clear_diagnosis)
