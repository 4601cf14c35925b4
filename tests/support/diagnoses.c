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

static void
write_member (const char *name, const char *place, const char *events)
{
  g_auto (GStrv) ids = g_strsplit (place, ".", -1), cells = g_strsplit (events, ";", -1);
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; cells[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit_set (g_strstrip (cells[i]), " /", -1);

      g_string_append_printf (text, "'%s' %s 0 %s %s 0\n", g_strdelimit (words[0], "~", ' '),
                              words[1], words[2], words[g_strv_length (words) - 1]);
    }
  g_string_assign (text, encode_text_profile ("TIME", text->str, NULL));
  if (ids[2] != NULL)
    g_string_replace (text, "ProfileCalls",
                      hold_printf ("ProfileCalls # <metadata><attribute><name>CUDA Device</name>"
                                   "<value>%s</value></attribute></metadata>",
                                   ids[2]),
                      1);
  scratch_write (hold_printf ("%s/profile.%s.0.%s", name, ids[0], ids[1]), text->str);
}

AssayView *
load_team (const char *name, const char *threads)
{
  g_auto (GStrv) members = g_strsplit (threads, "|", -1);
  static guint n_teams;
  const char *folder = hold_printf ("team-%u/%s", n_teams++, name);

  for (guint i = 0; members[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (members[i], ":", 2);

      write_member (folder, g_strstrip (parts[0]), parts[1]);
    }
  return load_view (scratch_path (folder));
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
