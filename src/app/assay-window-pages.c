#include "assay-window-pages.h"

#include "assay-power.h"
#include "assay-scaling-page.h"

static AssayPage *
get_page (AdwViewStack *pages, const char *name)
{
  return ASSAY_PAGE (adw_view_stack_get_child_by_name (pages, name));
}

static void
assign_current (AdwViewStack *pages, AssayDocument *current)
{
  AssayTrial *trial = current != NULL ? assay_document_get_trial (current) : NULL;
  const AssayProfile *profile = trial != NULL ? assay_trial_get_profile (trial) : NULL;
  const AssayTimeline *timeline = trial != NULL ? assay_trial_get_timeline (trial) : NULL;
  const struct
  {
    const char *name;
    gboolean has_data;
  } needs[] = {
    { "overview", trial != NULL },
    { "findings", trial != NULL },
    { "events", profile != NULL },
    { "call-tree", profile != NULL },
    { "threads", profile != NULL },
    { "user-events", profile != NULL && profile->user_events->len > 0 },
    { "counters", trial != NULL && assay_trial_get_series (trial)->len > 0 },
    { "power",
      profile != NULL && assay_view_check_power (assay_document_get_view (current), NULL) },
    { "timeline", timeline != NULL },
    { "messages", timeline != NULL && timeline->n_messages > 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (needs); i++)
    assay_page_set_documents (get_page (pages, needs[i].name), needs[i].has_data ? current : NULL,
                              NULL);
}

/* The selected profiles; or with just one selected, all that are open of its program. Empty unless
 * they are three or more, and of more than one size. The array does not own them. */
static GPtrArray *
list_series (AssaySession *session)
{
  g_autoptr (GPtrArray) selected = assay_session_list_selected (session);
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  const GPtrArray *candidates = selected->len >= ASSAY_FEWEST_TO_SCALE ? selected : loaded;
  AssayDocument *current = assay_session_get_current (session);
  const AssaySignature *wanted = current != NULL ? assay_document_get_signature (current) : NULL;
  GPtrArray *series = g_ptr_array_new ();
  guint fewest = G_MAXUINT, most = 0;

  for (guint i = 0; i < candidates->len && current != NULL; i++)
    {
      const AssaySignature *signature = assay_document_get_signature (candidates->pdata[i]);
      guint n_threads;

      if (signature == NULL
          || (candidates == loaded
              && (wanted == NULL || !assay_signatures_match (signature, wanted))))
        continue;
      n_threads = assay_profile_count_threads (
          assay_trial_get_profile (assay_document_get_trial (candidates->pdata[i])));
      fewest = MIN (fewest, n_threads);
      most = MAX (most, n_threads);
      g_ptr_array_add (series, candidates->pdata[i]);
    }
  if (series->len < ASSAY_FEWEST_TO_SCALE || fewest == most)
    g_ptr_array_set_size (series, 0);
  return series;
}

void
assay_assign_pages (AdwViewStack *pages, AssaySession *session)
{
  g_autoptr (GPtrArray) series = list_series (session);
  GtkWidget *overview = adw_view_stack_get_child_by_name (pages, "overview");
  GtkWidget *shown = adw_view_stack_get_visible_child (pages);
  AssayDocument *a, *b;

  assay_session_get_pair (session, &a, &b);
  assign_current (pages, assay_session_get_current (session));
  assay_page_set_documents (get_page (pages, "compare"), a, b);
  assay_scaling_page_set_series (ASSAY_SCALING_PAGE (get_page (pages, "scaling")), series);

  /* A trial that is still loading opens on its overview too, not on a comparison. */
  if (assay_page_get_document (shown, 0) == NULL || assay_page_get_document (overview, 0) == NULL)
    adw_view_stack_set_visible_child (pages, overview);
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (pages)); page != NULL;
       page = gtk_widget_get_next_sibling (page))
    adw_view_stack_page_set_visible (adw_view_stack_get_page (pages, page),
                                     page == overview || assay_page_get_document (page, 0) != NULL);
}
