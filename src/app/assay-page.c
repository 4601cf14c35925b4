#include "assay-page.h"

#include <math.h>

#include "assay-chart-view.h"
#include "assay-query-bar.h"
#include "assay-speed-entry.h"
#include "assay-table-view.h"

typedef struct
{
  AssayDocument *documents[2];
  /* Results hold indexes into these, so they do not outlast a reload. */
  AssayTrial *trials[2];
  gboolean was_built;
} AssayPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayPage, assay_page, ADW_TYPE_BIN)

static gboolean
has_widgets (AssayPage *self)
{
  AssayPagePrivate *priv = assay_page_get_instance_private (self);

  return priv->was_built || ASSAY_PAGE_GET_CLASS (self)->build == NULL;
}

void
assay_page_build (AssayPage *self)
{
  AssayPagePrivate *priv = assay_page_get_instance_private (self);

  if (has_widgets (self))
    return;
  ASSAY_PAGE_GET_CLASS (self)->build (self);
  priv->was_built = TRUE;
}

void
assay_page_build_template (AssayPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
assay_page_refresh (AssayPage *self)
{
  AssayPagePrivate *priv = assay_page_get_instance_private (self);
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
  if (has_other_trials && has_widgets (self))
    ASSAY_PAGE_GET_CLASS (self)->clear (self);
  if (priv->documents[0] != NULL && is_mapped)
    ASSAY_PAGE_GET_CLASS (self)->refresh (self);
}

void
assay_page_set_documents (AssayPage *self, AssayDocument *a, AssayDocument *b)
{
  AssayPagePrivate *priv = assay_page_get_instance_private (self);

  if (priv->documents[0] != a || priv->documents[1] != b)
    {
      for (guint side = 0; side < 2; side++)
        if (priv->documents[side] != NULL)
          g_signal_handlers_disconnect_by_func (priv->documents[side], assay_page_refresh, self);
      g_set_object (&priv->documents[0], a);
      g_set_object (&priv->documents[1], b);
      for (guint side = 0; side < 2; side++)
        if (priv->documents[side] != NULL)
          g_signal_connect_object (priv->documents[side], "changed",
                                   G_CALLBACK (assay_page_refresh), self, G_CONNECT_SWAPPED);
      assay_page_refresh (self);
    }
}

AssayDocument *
assay_page_get_document (gpointer page, guint side)
{
  AssayPagePrivate *priv = assay_page_get_instance_private (page);

  return priv->documents[side];
}

guint
assay_page_count_sides (gpointer page)
{
  return (assay_page_get_document (page, 0) != NULL) + (assay_page_get_document (page, 1) != NULL);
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

static void
replace_view (AssayView **view, AssayView *edited)
{
  g_object_unref (*view);
  *view = edited;
}

static void
widen_to_whole_runs (AssayView *views[2])
{
  for (guint side = 0; side < 2 && views[side] != NULL; side++)
    replace_view (&views[side], assay_view_with_time_range (views[side], -INFINITY, INFINITY));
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

void
assay_page_take_views (gpointer page, AssayView *views[2])
{
  AssayView *a = assay_page_get_view (page, 0), *b = assay_page_get_view (page, 1);
  const AssayProfile *of_a = assay_view_get_profile (a, NULL),
                     *of_b = b != NULL ? assay_view_get_profile (b, NULL) : NULL;
  gboolean is_alike =
      of_a != NULL && of_b != NULL
      && (of_a->threads->len == of_b->threads->len || assay_view_get_n_threads (a) == 1);

  views[1] = is_alike ? assay_view_with_threads_of (b, a) : NULL;
  /* Repeats belong to a comparison. */
  if (b == NULL)
    views[0] = assay_view_of_run (a, 0);
  else
    views[0] = views[1] != NULL ? g_object_ref (a) : assay_view_with_threads (a, NULL, 0, NULL);
  if (b != NULL && views[1] == NULL)
    views[1] = assay_view_with_threads (b, NULL, 0, NULL);
  if (b == NULL)
    return;
  replace_view (&views[1], assay_view_with_grouping (views[1], assay_view_get_grouping (a)));
  if (!have_same_time (a, b))
    widen_to_whole_runs (views);
}

void
assay_page_take_whole_runs (gpointer page, AssayView *views[2])
{
  assay_page_take_views (page, views);
  widen_to_whole_runs (views);
}

void
assay_page_remember_window (gpointer page, AssayChart *chart)
{
  AssaySpan window = assay_chart_get_viewport (chart),
            extent = assay_chart_get_shape (chart)->extent;

  for (guint side = 0; side < assay_page_count_sides (page); side++)
    assay_page_get_state (page, side)->window =
        window.to - window.from < extent.to - extent.from ? window : (AssaySpan){ 0, 0 };
}

void
assay_page_work_clear (gpointer work)
{
  AssayPageWork *self = work;

  g_clear_object (&self->views[0]);
  g_clear_object (&self->views[1]);
  g_clear_object (&self->table);
  g_clear_object (&self->chart);
  g_free (self->text);
}

static void
assay_page_map (GtkWidget *widget)
{
  assay_page_build (ASSAY_PAGE (widget));
  GTK_WIDGET_CLASS (assay_page_parent_class)->map (widget);
  assay_page_refresh (ASSAY_PAGE (widget));
}

static void
assay_page_dispose (GObject *object)
{
  assay_page_set_documents (ASSAY_PAGE (object), NULL, NULL);
  G_OBJECT_CLASS (assay_page_parent_class)->dispose (object);
}

static void
assay_page_class_init (AssayPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = assay_page_dispose;
  GTK_WIDGET_CLASS (klass)->map = assay_page_map;

  /* What the pages' templates are made of. */
  g_type_ensure (ASSAY_TYPE_CHART_VIEW);
  g_type_ensure (ASSAY_TYPE_QUERY_BAR);
  g_type_ensure (ASSAY_TYPE_SPEED_ENTRY);
  g_type_ensure (ASSAY_TYPE_TABLE_VIEW);
}

static void
assay_page_init (AssayPage *self)
{
}
