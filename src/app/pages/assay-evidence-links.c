#include "assay-evidence-links.h"

#include "assay-lines.h"
#include "assay-ranking.h"
#include "assay-wait-chains.h"

static const char *
choose_page (const AssayEvidence *evidence)
{
  switch (evidence->page)
    {
    case ASSAY_EVIDENCE_THREADS:
      return evidence->event >= 0 ? "threads/causes" : "threads/balance";
    case ASSAY_EVIDENCE_CALL_TREE:
      return "call-tree";
    case ASSAY_EVIDENCE_COUNTERS:
      return "counters";
    case ASSAY_EVIDENCE_TIMELINE:
      return "timeline";
    case ASSAY_EVIDENCE_COMPARE:
      return evidence->event >= 0 ? "compare/rankings" : "compare/explanation";
    case ASSAY_EVIDENCE_EVENTS:
    default:
      return "events";
    }
}

/* The call tree selects routines, so a path stands for its last. */
static int
find_routine (AssayView *view, int event)
{
  guint32 flat = assay_profile_event (assay_view_get_profile (view, NULL), event)->function->event;

  return flat != ASSAY_NO_INDEX ? (int) flat : -1;
}

/* The rules that gave the evidence have found the waits, so this is quick. */
static const AssayWait *
find_wait (AssayView *view, const AssayEvidence *evidence)
{
  gboolean has_wait = evidence->page == ASSAY_EVIDENCE_TIMELINE && evidence->threads != NULL
                      && evidence->from < evidence->to;
  const AssayWaits *waits = has_wait ? assay_view_get_waits (view, NULL) : NULL;
  double middle = (evidence->from + evidence->to) / 2;
  AssayWaitList found = { 0 };

  if (waits != NULL)
    found =
        assay_waits_between (waits, g_array_index (evidence->threads, guint, 0), middle, middle);
  return found.length > 0 ? found.items : NULL;
}

GArray *
assay_list_blamed_threads (AssayView *view, const AssayEvidence *evidence)
{
  const AssayWait *wait = find_wait (view, evidence);
  g_autoptr (GArray) chain =
      wait != NULL ? assay_waits_follow (assay_view_get_waits (view, NULL), wait) : NULL;

  if (chain != NULL)
    return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)),
                                &g_array_index (chain, AssayWaitLink, chain->len - 1).wait->cause,
                                1);
  return evidence->threads != NULL && evidence->page != ASSAY_EVIDENCE_TIMELINE
             ? g_array_ref (evidence->threads)
             : NULL;
}

/* Without a wait it is about the critical path, or a function on that. */
static void
show_on_timeline (AssayDocument *document, const AssayEvidence *evidence)
{
  const AssayWait *wait = find_wait (assay_document_get_view (document), evidence);

  if (wait != NULL)
    assay_document_follow_wait (document, wait, TRUE);
  else
    assay_document_show_path (document, evidence->event);
}

void
assay_show_evidence (AssayPage *from, const AssayEvidence *evidence)
{
  g_autoptr (AssayDocument) document = g_object_ref (assay_page_get_document (from, 0));
  AssayDocumentState *state = assay_document_get_state (document);

  /* First, or the page that is left would take the new selection back. */
  gtk_widget_activate_action (GTK_WIDGET (from), "win.page", "s", choose_page (evidence));
  if (evidence->page == ASSAY_EVIDENCE_TIMELINE)
    {
      show_on_timeline (document, evidence);
      return;
    }
  if (evidence->threads != NULL)
    assay_document_visit_evidence (document, evidence->threads);
  if (evidence->from < evidence->to)
    {
      state->viewport = (AssaySpan){ 0, 0 };
      assay_document_select_time (document, (AssaySpan){ evidence->from, evidence->to });
    }
  if (evidence->page == ASSAY_EVIDENCE_EVENTS && evidence->event >= 0)
    {
      g_clear_pointer (&state->query.metric, g_free);
      state->query.by = ASSAY_MEASURE_EXCLUSIVE;
    }
  state->query.sums_groups &= evidence->event < 0;
  if (evidence->metric != NULL && evidence->page == ASSAY_EVIDENCE_COUNTERS)
    assay_document_show_series (document, evidence->metric);
  else if (evidence->metric != NULL)
    assay_document_show_metric (document, evidence->metric);

  if (evidence->event >= 0 && evidence->page == ASSAY_EVIDENCE_CALL_TREE)
    assay_document_select_event (
        document, find_routine (assay_document_get_view (document), evidence->event));
  else if (evidence->event >= 0)
    assay_document_show_event (document, evidence->event);
  assay_document_announce_change (document);
}

gboolean
assay_show_source (AssayPage *from, guint event)
{
  AssayView *view = assay_page_get_view (from, 0);
  AssayTrial *trial = assay_view_get_trial (view);

  if (!assay_trial_is_sampled (trial) && !assay_view_check_lines (view, NULL))
    return FALSE;
  assay_document_select_event (assay_page_get_document (from, 0), (int) event);
  return gtk_widget_activate_action (
      GTK_WIDGET (from), "win.show-source", "s",
      assay_profile_get_event_name (assay_trial_get_profile (trial), event));
}
