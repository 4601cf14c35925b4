#include "diagnoses.h"

/* A tick is 64 cycles. */
#define TICKS_A_SAMPLE 1000

AssayRuleSet *
parse_rules (const char *text)
{
  g_autoptr (GError) error = NULL;
  AssayRuleSet *rules = assay_rule_set_parse ("my.drl", requote (text), &error);

  g_assert_no_error (error);
  return hold_with (rules, (GDestroyNotify) assay_rule_set_unref);
}

AssayDiagnosis *
diagnose_with (AssayRuleSet *rules, AssayView *view, AssayView *other)
{
  g_autoptr (GError) error = NULL;
  AssayDiagnosis *diagnosis = assay_diagnose (rules, view, other, &error);

  g_assert_no_error (error);
  return hold_with (diagnosis, (GDestroyNotify) assay_diagnosis_unref);
}

const char *
findings_of (const AssayDiagnosis *diagnosis, const char *column_ids)
{
  return rows_of (hold (assay_diagnosis_to_table (diagnosis)), column_ids);
}

const char *
skipped_of (const AssayDiagnosis *diagnosis, const char *column_ids)
{
  return rows_of (hold (assay_diagnosis_skipped_to_table (diagnosis)), column_ids);
}

const char *
findings_say (const char *text, AssayView *view)
{
  const AssayDiagnosis *diagnosis = diagnose (text, view);

  assert_text (skipped_of (diagnosis, "rule reason"), "");
  return findings_of (diagnosis, "message");
}

AssayTable *
facts_of (const char *type, const char *rules, AssayView *view, AssayView *other)
{
  g_autoptr (GError) error = NULL;
  AssayTable *table = assay_list_facts (parse_rules (rules), view, other, type, &error);

  g_assert_no_error (error);
  return hold (table);
}

AssayDiagnosis *
diagnose_built_in (AssayView *view, AssayView *other)
{
  g_autoptr (AssayRuleSet) rules = assay_rule_set_new_built_in ();
  AssayDiagnosis *diagnosis = diagnose_with (rules, view, other);

  for (guint i = 0; i < diagnosis->skipped->len; i++)
    if (assay_skipped_rule_is_faulty (diagnosis->skipped->pdata[i]))
      g_error ("%s", skipped_of (diagnosis, "rule cause reason"));
  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const AssayFinding *finding = assay_diagnosis_get_finding (diagnosis, i);
      const char *all = hold_printf ("%s %s", finding->title, finding->message);

      g_assert_nonnull (finding->advice);
      assert_lacks (all, "%s");
      assert_lacks (all, "unknown");
    }
  return diagnosis;
}

const char *
built_in_faults (AssayView *view, AssayView *other, const char *column_ids)
{
  AssayDiagnosis *diagnosis = diagnose_built_in (view, other);

  for (guint i = diagnosis->findings->len; i-- > 0;)
    if (g_str_equal (assay_diagnosis_get_finding (diagnosis, i)->rule, "Hot Spot"))
      g_ptr_array_remove_index (diagnosis->findings, i);
  return findings_of (diagnosis, column_ids);
}

AssayView *
small_run (void)
{
  return load_run ("small", "'main' 1 3 10e6 100e6 0\n'f' 1 0 50e6 50e6 0\n"
                            "'g' 2 0 30e6 30e6 0\n'h' 4 0 10e6 10e6 0\n"
                            "'main => f' 1 0 50e6 50e6 0\n");
}

AssayView *
load_trace_of_paces (const char *name, const Pace *paces)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (PecSample));

  for (; paces->milliseconds > 0; paces++)
    for (guint i = 0; i < paces->milliseconds; i++)
      {
        double ticks = round (TICKS_A_SAMPLE * paces->busy);
        double instructions = round (64 * ticks * paces->ipc);
        PecSample sample = { (guint32) round (instructions * paces->misses_in_1000 / 1000),
                             (guint32) instructions, (guint32) ticks };

        g_array_append_val (samples, sample);
      }
  return load_pec (name, PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                   (const PecSample *) samples->data, samples->len);
}
