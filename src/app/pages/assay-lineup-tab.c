#include "assay-lineup-tab.h"

#include "assay-widgets.h"

typedef struct
{
  AssayChartView *chart;
  AssayTableView *table;
  /* The order and the metric that the chart was made with, as one text. */
  char *charted;
  gboolean is_dragging;
} AssayLineupTabPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (AssayLineupTab, assay_lineup_tab, ASSAY_TYPE_THREADS_TAB)

static AssayLineupTabPrivate *
get_private (gpointer self)
{
  return assay_lineup_tab_get_instance_private (self);
}

static AssayLineupChart *
get_chart (gpointer self)
{
  return (AssayLineupChart *) assay_chart_view_get_chart (get_private (self)->chart);
}

static void
show_selection (gpointer self)
{
  AssayLineupTabPrivate *priv = get_private (self);
  AssayView *view = assay_page_get_view (self, 0);
  int cluster =
      assay_clusters_find_selected (assay_lineup_chart_get_clusters (get_chart (self)), view);

  if (!priv->is_dragging)
    assay_chart_set_selection (ASSAY_CHART (get_chart (self)), (AssaySpan){ 0, 0 });
  assay_lineup_chart_mark (get_chart (self), view);
  assay_chart_view_redraw (priv->chart);
  assay_table_view_select (priv->table, cluster >= 0 ? cluster + 1 : -1, FALSE);
  assay_widget_announce_content (self);
}

static void
assay_lineup_tab_refresh (AssayPage *page)
{
  AssayLineupTabPrivate *priv = get_private (page);
  const AssayDocumentState *state = assay_page_get_state (page, 0);
  g_autofree char *wanted =
      g_strdup_printf ("%d %d %d %s", state->lineup.order, state->lineup.is_by_cluster,
                       state->query.by, state->query.metric != NULL ? state->query.metric : "");

  if (get_chart (page) != NULL && !assay_page_was_interrupted (page)
      && assay_lineup_chart_get_clusters (get_chart (page)) == state->clusters
      && g_strcmp0 (wanted, priv->charted) == 0)
    {
      show_selection (page);
      return;
    }
  g_free (priv->charted);
  priv->charted = g_steal_pointer (&wanted);
  assay_threads_tab_update (page, FALSE);
}

static void
assay_lineup_tab_show (AssayThreadsTab *self, const AssayWork *work)
{
  if (get_chart (self) != NULL)
    show_selection (self);
}

static void
on_range_selected (AssayLineupTab *self)
{
  g_autoptr (GArray) threads = assay_lineup_chart_list_selected (get_chart (self));

  get_private (self)->is_dragging = TRUE;
  assay_document_select_threads (assay_page_get_document (self, 0), threads);
  get_private (self)->is_dragging = FALSE;
}

/* The table's first row is the whole run. */
static void
on_cluster_selected (AssayLineupTab *self, guint key)
{
  const AssayClusters *clusters = assay_lineup_chart_get_clusters (get_chart (self));

  assay_document_select_threads (assay_page_get_document (self, 0),
                                 key > 0 ? assay_clusters_get (clusters, key - 1)->threads : NULL);
}

/* A second click on what is selected clears the selection. */
static void
on_spot_activated (AssayLineupTab *self, AssaySpotKind kind, guint key)
{
  AssayDocument *document = assay_page_get_document (self, 0);
  int cluster = assay_clusters_find_selected (assay_lineup_chart_get_clusters (get_chart (self)),
                                              assay_document_get_view (document));

  if (kind == ASSAY_SPOT_CLUSTER)
    on_cluster_selected (self, cluster == (int) key ? 0 : key + 1);
  else if (kind == ASSAY_SPOT_EVENT)
    gtk_widget_activate_action (GTK_WIDGET (self), "content.show-event", "i", (int) key);
  else if (assay_view_get_profile (assay_document_get_view (document), NULL)->threads->len > 1)
    assay_document_select_thread (
        document, assay_document_get_thread (document) == (int) key ? -1 : (int) key);
}

static void
on_cluster_aimed (AssayLineupTab *self, guint key)
{
  const AssayClusters *clusters = assay_lineup_chart_get_clusters (get_chart (self));

  if (key > 0)
    assay_widget_aim_at_threads (self, assay_clusters_get (clusters, key - 1)->threads);
}

static void
on_spot_aimed (AssayLineupTab *self, AssaySpotKind kind, guint key)
{
  if (kind == ASSAY_SPOT_CLUSTER)
    on_cluster_aimed (self, key + 1);
  else if (kind == ASSAY_SPOT_THREAD)
    assay_widget_aim_at_thread (self, (int) key);
}

static void
assay_lineup_tab_build (AssayPage *self)
{
  AssayLineupTabPrivate *priv = get_private (self);

  ASSAY_PAGE_CLASS (assay_lineup_tab_parent_class)->build (self);
  priv->chart = assay_panel_get_chart_view (assay_threads_tab_get_panel (self));
  priv->table = assay_panel_get_table_view (assay_threads_tab_get_panel (self));
  g_signal_connect_swapped (priv->chart, "activated", G_CALLBACK (on_spot_activated), self);
  g_signal_connect_swapped (priv->chart, "aimed", G_CALLBACK (on_spot_aimed), self);
  g_signal_connect_swapped (priv->table, "row-aimed", G_CALLBACK (on_cluster_aimed), self);
  g_signal_connect_swapped (priv->chart, "selection-changed", G_CALLBACK (on_range_selected), self);
  g_signal_connect_swapped (priv->table, "row-selected", G_CALLBACK (on_cluster_selected), self);
}

static void
assay_lineup_tab_finalize (GObject *object)
{
  g_free (get_private (object)->charted);
  G_OBJECT_CLASS (assay_lineup_tab_parent_class)->finalize (object);
}

static void
assay_lineup_tab_class_init (AssayLineupTabClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_lineup_tab_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_lineup_tab_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_lineup_tab_refresh;
  ASSAY_THREADS_TAB_CLASS (klass)->show = assay_lineup_tab_show;
}

static void
assay_lineup_tab_init (AssayLineupTab *self)
{
}
