#include "assay-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-inputs.h"
#include "assay-job.h"
#include "assay-least-speed.h"
#include "assay-metric-choice.h"
#include "assay-panel.h"
#include "assay-query-bar.h"
#include "assay-runs.h"
#include "assay-speed-entry.h"
#include "assay-split.h"
#include "assay-text.h"
#include "assay-thread-sides.h"
#include "assay-trial-file.h"
#include "assay-widgets.h"

typedef struct
{
  AssayDocument *documents[2];
  /* Results hold indexes into these, so they do not outlast a reload. */
  AssayTrial *trials[2];
  /* The window holds it. */
  AssaySession *session;
  gboolean (*applies) (AssayView *view, GError **error);
  AssayPageFlags flags;
  /* From an AssayShowFunc to the slot of the job that ends in it. */
  GHashTable *slots;
  gboolean was_built, was_interrupted;
} AssayPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayPage, assay_page, ADW_TYPE_BIN)

static AssayPagePrivate *
get_private (gpointer self)
{
  return assay_page_get_instance_private (self);
}

void
assay_page_set_scope (gpointer page, gboolean (*applies) (AssayView *view, GError **error),
                      AssayPageFlags flags)
{
  get_private (page)->applies = applies;
  get_private (page)->flags = flags;
}

gboolean
assay_page_applies_to_view (gpointer page, AssayView *view)
{
  AssayPagePrivate *priv = get_private (page);
  g_autoptr (AssayView) counters = NULL;

  if (view == NULL)
    return FALSE;
  if (priv->applies == NULL || priv->applies (view, NULL))
    return TRUE;
  /* A sampled trial is a counter trace too. */
  counters = assay_view_of_counters (view);
  return priv->applies (counters, NULL);
}

gboolean
assay_page_applies (gpointer page, AssayDocument *document)
{
  return document != NULL && assay_page_applies_to_view (page, assay_document_get_view (document));
}

void
assay_page_build (AssayPage *self)
{
  if (get_private (self)->was_built)
    return;
  ASSAY_PAGE_GET_CLASS (self)->build (self);
  get_private (self)->was_built = TRUE;
}

/* GTK asks for this to be done at once for the sake of construct properties and of subclasses with
 * templates of their own, and pages have neither. */
static void
build_from_template (AssayPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
assay_page_follow (AssayPage *self, AssaySession *session)
{
  get_private (self)->session = session;
  ASSAY_PAGE_GET_CLASS (self)->follow (self, session);
}

static void
follow_current (AssayPage *self, AssaySession *session)
{
  AssayDocument *current = assay_session_get_current (session);

  assay_page_set_documents (self, assay_page_applies (self, current) ? current : NULL, NULL);
}

AssaySession *
assay_page_get_session (gpointer page)
{
  while (get_private (page)->session == NULL)
    page = gtk_widget_get_ancestor (gtk_widget_get_parent (page), ASSAY_TYPE_PAGE);
  return get_private (page)->session;
}

AssayRuleBook *
assay_page_use_rules (gpointer page)
{
  AssayRuleBook *book = assay_session_get_rule_book (assay_page_get_session (page));

  if (g_signal_handler_find (book, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, page) == 0)
    g_signal_connect_object (book, "changed", G_CALLBACK (assay_page_refresh), page,
                             G_CONNECT_SWAPPED);
  return book;
}

AssayWork
assay_page_make_work (gpointer page)
{
  const AssayDocumentState *state = assay_page_get_state (page, 0);
  AssayWork work = { .lineup = state->lineup };

  assay_page_take_views (page, work.views);
  assay_query_copy (&work.query, &state->query);
  work.clusters = state->clusters != NULL ? assay_clusters_ref (state->clusters) : NULL;
  return work;
}

static GCancellable **
get_slot (gpointer page, AssayShowFunc show)
{
  GHashTable *slots = get_private (page)->slots;

  if (!g_hash_table_contains (slots, show))
    g_hash_table_insert (slots, show, g_new0 (GCancellable *, 1));
  return g_hash_table_lookup (slots, show);
}

void
assay_page_start (gpointer page, AssayRunFunc run, AssayShowFunc show, const AssayWork *work)
{
  assay_work_start (get_slot (page, show), page, run, show, work);
}

void
assay_page_cancel (gpointer page, AssayShowFunc show)
{
  assay_job_cancel (get_slot (page, show));
}

gboolean
assay_page_is_working (gpointer page, AssayShowFunc show)
{
  return *get_slot (page, show) != NULL;
}

gboolean
assay_page_was_interrupted (gpointer page)
{
  return get_private (page)->was_interrupted;
}

static void
cancel_work (gpointer show, gpointer slot, gpointer page)
{
  get_private (page)->was_interrupted |= *(GCancellable **) slot != NULL;
  assay_job_cancel (slot);
}

static void
empty_children (GtkWidget *parent)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (ASSAY_IS_PAGE (child))
      assay_page_set_documents (ASSAY_PAGE (child), NULL, NULL);
    else if (ASSAY_IS_PANEL (child))
      assay_panel_show_message (ASSAY_PANEL (child), "");
    else if (ASSAY_IS_CHART_VIEW (child))
      assay_chart_view_set_chart (ASSAY_CHART_VIEW (child), NULL);
    else if (ASSAY_IS_TABLE_VIEW (child))
      assay_table_view_clear (ASSAY_TABLE_VIEW (child));
    else
      empty_children (child);
}

void
assay_page_clear (AssayPage *self)
{
  g_hash_table_foreach (get_private (self)->slots, cancel_work, self);
  if (ASSAY_PAGE_GET_CLASS (self)->clear != NULL)
    ASSAY_PAGE_GET_CLASS (self)->clear (self);
  empty_children (GTK_WIDGET (self));
  assay_widget_announce_content (GTK_WIDGET (self));
}

void
assay_page_refresh (AssayPage *self)
{
  AssayPagePrivate *priv = get_private (self);
  gboolean has_other_trials = FALSE, is_mapped = gtk_widget_get_mapped (GTK_WIDGET (self));

  for (guint side = 0; side < 2; side++)
    {
      AssayTrial *trial =
          priv->documents[side] != NULL ? assay_document_get_trial (priv->documents[side]) : NULL;
      /* Its old results stay valid, and would flicker if they went before the new ones came. */
      gboolean has_grown =
          is_mapped && trial != NULL && priv->trials[side] != NULL
          && assay_document_is_growing (priv->documents[side])
          && g_str_equal (assay_trial_get_path (trial), assay_trial_get_path (priv->trials[side]));

      has_other_trials |= g_set_object (&priv->trials[side], trial) && !has_grown;
    }
  if (has_other_trials && priv->was_built)
    assay_page_clear (self);
  if (priv->documents[0] == NULL || !is_mapped)
    return;
  ASSAY_PAGE_GET_CLASS (self)->refresh (self);
  priv->was_interrupted = FALSE;
}

void
assay_page_set_documents (AssayPage *self, AssayDocument *a, AssayDocument *b)
{
  AssayPagePrivate *priv = get_private (self);

  if (priv->documents[0] != a || priv->documents[1] != b)
    {
      for (guint side = 0; side < 2; side++)
        if (priv->documents[side] != NULL)
          g_signal_handlers_disconnect_by_func (priv->documents[side], assay_page_refresh, self);
      g_set_object (&priv->documents[0], a);
      g_set_object (&priv->documents[1], b);
      for (guint side = 0; side < 2; side++)
        if (priv->documents[side] != NULL && (side == 0 || a != b))
          g_signal_connect_object (priv->documents[side], "changed",
                                   G_CALLBACK (assay_page_refresh), self, G_CONNECT_SWAPPED);
      assay_page_refresh (self);
    }
}

AssayDocument *
assay_page_get_document (gpointer page, guint side)
{
  return get_private (page)->documents[side];
}

guint
assay_page_count_sides (gpointer page)
{
  return (assay_page_get_document (page, 0) != NULL) + (assay_page_get_document (page, 1) != NULL);
}

gboolean
assay_page_compares_threads (gpointer page)
{
  return assay_page_count_sides (page) > 1
         && assay_page_get_document (page, 0) == assay_page_get_document (page, 1)
         && assay_page_get_state (page, 0)->compared != NULL;
}

AssayDocumentState *
assay_page_get_state (gpointer page, guint side)
{
  return assay_document_get_state (assay_page_get_document (page, side));
}

AssayView *
assay_page_get_view (gpointer page, guint side)
{
  AssayDocument *document = assay_page_get_document (page, side);

  return document != NULL ? assay_document_get_view (document) : NULL;
}

void
assay_page_take_met_views (gpointer page, AssayView *views[2])
{
  for (guint side = 0; side < 2; side++)
    {
      AssayView *view = assay_page_get_view (page, side);

      views[side] = view != NULL ? g_object_ref (view) : NULL;
    }
  assay_views_meet (views);
}

static gboolean
have_like_threads (AssayView *a, AssayView *b)
{
  const AssayProfile *of_a = assay_view_get_profile (a, NULL),
                     *of_b = assay_view_get_profile (b, NULL);

  return of_a != NULL && of_b != NULL
         && (of_a->threads->len == of_b->threads->len || assay_view_get_n_threads (a) == 1);
}

/* Repeats are never cut to a range, and a profile without a timeline cannot be. */
static gboolean
have_same_time (AssayView *a, AssayView *b)
{
  AssaySpan of_a, of_b;

  assay_view_get_selected_time (a, &of_a.from, &of_a.to);
  assay_view_get_selected_time (b, &of_b.from, &of_b.to);
  return of_a.from == of_b.from && of_a.to == of_b.to
         && assay_view_get_n_runs (a) + assay_view_get_n_runs (b) == 2
         && assay_trial_is_event_trace (assay_view_get_trial (a))
                == assay_trial_is_event_trace (assay_view_get_trial (b));
}

static void
take_views (gpointer page, AssayView *views[2], AssayPageFlags flags, gboolean with_repeats)
{
  g_autoptr (AssayView) a = NULL;
  g_autoptr (AssayView) b = NULL;
  const AssayDocumentState *state = assay_page_get_state (page, 0);
  AssayView *sides[2];

  assay_page_take_met_views (page, views);
  a = views[0];
  b = views[1];
  flags |= get_private (page)->flags;
  views[0] = with_repeats && b != NULL ? g_object_ref (a) : assay_view_of_run (a, 0);
  views[1] = NULL;
  if (assay_page_compares_threads (page)
      && assay_view_split_threads (a, (const char *const *) state->compared, state->clusters, sides,
                                   NULL))
    {
      assay_view_replace (&views[0], sides[0]);
      views[1] = sides[1];
      flags &= ~ASSAY_PAGE_IGNORES_THREADS;
    }
  else if (b != NULL)
    {
      g_autoptr (AssayView) runs = with_repeats ? g_object_ref (b) : assay_view_of_run (b, 0);
      g_autoptr (AssayView) alike =
          have_like_threads (a, b) ? assay_view_with_threads_of (runs, a) : NULL;

      views[1] =
          assay_view_with_grouping (alike != NULL ? alike : runs, assay_view_get_grouping (a));
      flags |= alike != NULL ? 0 : ASSAY_PAGE_IGNORES_THREADS;
      flags |= have_same_time (views[0], views[1]) ? 0 : ASSAY_PAGE_IGNORES_TIME;
    }
  for (guint side = 0; side < 2 && views[side] != NULL; side++)
    {
      if (flags & ASSAY_PAGE_IGNORES_THREADS)
        assay_view_replace (&views[side], assay_view_with_threads (views[side], NULL, 0, NULL));
      if (flags & ASSAY_PAGE_IGNORES_TIME)
        assay_view_replace (&views[side],
                            assay_view_with_time_range (views[side], -INFINITY, INFINITY));
    }
}

void
assay_page_take_views (gpointer page, AssayView *views[2])
{
  take_views (page, views, 0, TRUE);
}

void
assay_page_take_whole_runs (gpointer page, AssayView *views[2])
{
  take_views (page, views, ASSAY_PAGE_IGNORES_TIME, TRUE);
}

void
assay_page_take_first_runs (gpointer page, AssayView *views[2])
{
  take_views (page, views, 0, FALSE);
}

void
assay_page_remember_viewport (gpointer page, AssayChart *chart)
{
  AssaySpan viewport = assay_chart_get_viewport (chart),
            extent = assay_chart_get_shape (chart)->extent;

  for (guint side = 0; side < assay_page_count_sides (page); side++)
    assay_page_get_state (page, side)->viewport =
        viewport.to - viewport.from < extent.to - extent.from ? viewport : (AssaySpan){ 0, 0 };
}

char *
assay_page_describe_warnings (AssayPage *page)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_sides =
      page != NULL ? assay_page_count_sides (page) - assay_page_compares_threads (page) : 0;

  for (guint side = 0; side < n_sides; side++)
    {
      AssayDocument *document = assay_page_get_document (page, side);
      g_autoptr (GPtrArray) warnings =
          assay_trial_rank_warnings (assay_document_get_trial (document));
      g_autofree char *doubt = get_private (page)->flags & ASSAY_PAGE_WARNS_OF_SPEED
                                   ? assay_view_warn_of_speed (assay_document_get_view (document))
                                   : NULL;

      if (doubt != NULL)
        assay_text_add_clause (line, "%s", doubt);
      if (warnings->len == 0)
        continue;
      if (n_sides > 1)
        assay_text_add_clause (line, "%s: %s", assay_document_get_name (document),
                               (const char *) warnings->pdata[0]);
      else
        assay_text_add_clause (line, "%s", (const char *) warnings->pdata[0]);
      if (warnings->len > 1)
        assay_text_add_clause (
            line, assay_ngettext ("%'u more warning", "%'u more warnings", warnings->len - 1),
            warnings->len - 1);
    }
  return assay_text_printable (line->str);
}

char *
assay_page_describe_selection (AssayPage *page)
{
  g_autofree char *threads = NULL;
  AssayView *views[2];
  GString *text;

  if (page == NULL || assay_page_count_sides (page) == 0)
    return g_strdup ("");
  assay_page_take_views (page, views);
  if (assay_view_has_thread_selection (views[0]) && !assay_page_compares_threads (page))
    threads = assay_describe_selection (views[0], assay_page_get_state (page, 0)->clusters);
  text = g_string_new (threads);
  assay_view_add_time_clause (views[0], text);
  g_clear_object (&views[0]);
  g_clear_object (&views[1]);
  return g_string_free (text, FALSE);
}

static void
assay_page_map (GtkWidget *widget)
{
  assay_page_build (ASSAY_PAGE (widget));
  GTK_WIDGET_CLASS (assay_page_parent_class)->map (widget);
  assay_page_refresh (ASSAY_PAGE (widget));
}

static void
assay_page_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (assay_page_parent_class)->unmap (widget);
  g_hash_table_foreach (get_private (widget)->slots, cancel_work, widget);
}

static void
assay_page_dispose (GObject *object)
{
  assay_page_set_documents (ASSAY_PAGE (object), NULL, NULL);
  G_OBJECT_CLASS (assay_page_parent_class)->dispose (object);
}

static void
assay_page_finalize (GObject *object)
{
  g_hash_table_unref (get_private (object)->slots);
  G_OBJECT_CLASS (assay_page_parent_class)->finalize (object);
}

static void
assay_page_class_init (AssayPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = assay_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = assay_page_finalize;
  GTK_WIDGET_CLASS (klass)->map = assay_page_map;
  GTK_WIDGET_CLASS (klass)->unmap = assay_page_unmap;
  klass->build = build_from_template;
  klass->follow = follow_current;

  /* What the pages' templates are made of. */
  g_type_ensure (ASSAY_TYPE_CHART_VIEW);
  g_type_ensure (ASSAY_TYPE_METRIC_CHOICE);
  g_type_ensure (ASSAY_TYPE_PANEL);
  g_type_ensure (ASSAY_TYPE_QUERY_BAR);
  g_type_ensure (ASSAY_TYPE_SPEED_ENTRY);
  g_type_ensure (ASSAY_TYPE_SPLIT);
  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
}

static void
assay_page_init (AssayPage *self)
{
  get_private (self)->slots = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}
