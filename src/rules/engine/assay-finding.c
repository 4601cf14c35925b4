#include "assay-finding.h"

void
assay_finding_free (AssayFinding *finding)
{
  g_free (finding->rule);
  g_free (finding->title);
  g_free (finding->message);
  g_free (finding->advice);
  g_free (finding->event_label);
  g_free ((char *) finding->evidence.event_name);
  g_free ((char *) finding->evidence.metric);
  g_clear_pointer (&finding->evidence.threads, g_array_unref);
  g_free (finding);
}

void
assay_skipped_rule_free (AssaySkippedRule *skipped)
{
  g_free (skipped->rule);
  g_free (skipped->file);
  g_free (skipped->reason);
  g_free (skipped->missing);
  g_free (skipped);
}
