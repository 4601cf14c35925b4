#include "assay-correlation-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-metric-choice.h"
#include "assay-ranking.h"
#include "assay-scatter-chart.h"
#include "assay-widgets.h"

#define N_OFFERED_EVENTS 100

struct _AssayCorrelationTab
{
  AssayThreadsTab parent_instance;

  GtkDropDown *x_event, *y_event;
  AssayMetricChoice *x_metric, *y_metric;
  AssayPanel *panel;

  GArray *choices;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayCorrelationTab, assay_correlation_tab, ASSAY_TYPE_THREADS_TAB)

static guint
find_or_add (GArray *events, guint event)
{
  for (guint i = 0; i < events->len; i++)
    if (g_array_index (events, guint, i) == event)
      return i;
  return g_array_append_val (events, event)->len - 1;
}

static gboolean
run (AssayTabWork *work, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (work->view, &(AssayQuery){ 0 }, error);
  AssayVariable x = { assay_view_get_event (work->view), work->query.metric, work->query.by },
                y = x;
  AssayScatter *scatter;

  if (ranking == NULL)
    return FALSE;
  if (ranking->events->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("No events match"));
  if (assay_view_get_event (work->view) < 0)
    {
      g_autoptr (AssayView) without = work->view;

      x.event = g_array_index (ranking->events, guint, 0);
      work->view = assay_view_with_event (without, (int) x.event);
    }
  if (work->partner_metric != NULL)
    y.metric = work->partner_metric;
  if (!work->keeps_table
      && (work->table = assay_list_correlations (work->view, &x, &y, 0, error)) == NULL)
    return FALSE;
  if (work->partner < 0)
    work->partner = work->table != NULL && assay_table_get_n_rows (work->table) > 0
                        ? (int) assay_table_get_key (work->table, 0)
                        : (int) x.event;
  y.event = work->partner;
  work->choices = g_array_set_size (g_array_ref (ranking->events),
                                    MIN (ranking->events->len, N_OFFERED_EVENTS));
  find_or_add (work->choices, x.event);
  find_or_add (work->choices, y.event);
  work->if_empty = _ ("Nothing moves with this event");
  scatter = assay_scatter_new (work->view, &x, &y, error);
  if (scatter != NULL)
    work->chart = assay_scatter_chart_new (scatter, work->clusters);
  return scatter != NULL;
}

static void
show (AssayThreadsTab *tab, const AssayTabWork *work)
{
  AssayCorrelationTab *self = ASSAY_CORRELATION_TAB (tab);
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();

  assay_metric_choice_offer (self->x_metric, work->view, NULL, work->query.metric);
  assay_metric_choice_offer (self->y_metric, work->view, NULL,
                             work->partner_metric != NULL ? work->partner_metric
                                                          : work->query.metric);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->x_event)),
                          assay_view_get_n_threads (work->view) > 2);
  g_clear_pointer (&self->choices, g_array_unref);
  if (work->chart == NULL)
    return;
  self->choices = g_array_ref (work->choices);
  for (guint i = 0; i < self->choices->len; i++)
    g_ptr_array_add (
        labels, (gpointer) assay_profile_get_event_label (assay_view_get_profile (work->view, NULL),
                                                          g_array_index (self->choices, guint, i)));
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->x_event, labels,
                               find_or_add (self->choices, assay_view_get_event (work->view)));
  assay_drop_down_set_strings (self->y_event, labels, find_or_add (self->choices, work->partner));
  self->is_updating = FALSE;
  assay_table_view_select (assay_panel_get_table_view (self->panel), work->partner, FALSE);
}

static void
on_partner_selected (AssayCorrelationTab *self, guint event)
{
  assay_page_get_state (self, 0)->partner = (int) event;
  assay_threads_tab_update (self, TRUE);
}

static void
on_event_chosen (AssayCorrelationTab *self, GParamSpec *spec, GtkDropDown *choice)
{
  guint event;

  if (self->is_updating || self->choices == NULL)
    return;
  event = g_array_index (self->choices, guint, gtk_drop_down_get_selected (choice));
  if (choice == self->y_event)
    {
      on_partner_selected (self, event);
      return;
    }
  assay_page_get_state (self, 0)->partner = -1;
  assay_document_select_event (assay_page_get_document (self, 0), (int) event);
  assay_threads_tab_update (self, FALSE);
}

static void
on_metric_chosen (AssayCorrelationTab *self, const char *metric, AssayMetricChoice *choice)
{
  AssayDocumentState *state = assay_page_get_state (self, 0);

  if (choice == self->x_metric)
    {
      assay_document_show_metric (assay_page_get_document (self, 0), metric);
      return;
    }
  g_free (state->partner_metric);
  state->partner_metric = g_strdup (metric);
  assay_threads_tab_update (self, FALSE);
}

static void
clear (AssayPage *page)
{
  ASSAY_PAGE_CLASS (assay_correlation_tab_parent_class)->clear (page);
  g_clear_pointer (&ASSAY_CORRELATION_TAB (page)->choices, g_array_unref);
}

static void
assay_correlation_tab_class_init (AssayCorrelationTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->clear = clear;
  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  g_type_ensure (ASSAY_TYPE_METRIC_CHOICE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("correlation-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, x_event);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, y_event);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, x_metric);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, y_metric);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, panel);
  gtk_widget_class_bind_template_callback (widget_class, on_event_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
}

static void
assay_correlation_tab_init (AssayCorrelationTab *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  assay_drop_down_ellipsize (self->x_event, 6);
  assay_drop_down_ellipsize (self->y_event, 6);
  assay_threads_tab_set_panel (ASSAY_THREADS_TAB (self), self->panel);
  g_signal_connect_swapped (assay_panel_get_table_view (self->panel), "row-selected",
                            G_CALLBACK (on_partner_selected), self);
}
