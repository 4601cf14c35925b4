#include "assay-correlation-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-metric-choice.h"
#include "assay-ranking.h"
#include "assay-scatter-chart.h"
#include "assay-widgets.h"

#define N_OFFERED_EVENTS 100
/* Each document keeps under this key the metric that was chosen for the y axis, if any. */
#define METRIC_KEY "assay-partner-metric"
/* The event on that axis, plus 1. It is an index into the trial, and so is kept with that. Without
 * it, the strongest partner is shown. */
#define PARTNER_KEY "assay-partner"

struct _AssayCorrelationTab
{
  AssayThreadsTab parent_instance;

  GtkDropDown *x_event, *y_event;
  AssayMetricChoice *x_metric, *y_metric;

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

static void
set_partner (AssayCorrelationTab *self, int event)
{
  g_object_set_data (G_OBJECT (assay_view_get_trial (assay_page_get_view (self, 0))), PARTNER_KEY,
                     GINT_TO_POINTER (event + 1));
}

static void
prepare (AssayThreadsTab *self, AssayWork *work)
{
  work->choice = GPOINTER_TO_INT (g_object_get_data (
                     G_OBJECT (assay_view_get_trial (work->views[0])), PARTNER_KEY))
                 - 1;
  work->typed =
      g_strdup (g_object_get_data (G_OBJECT (assay_page_get_document (self, 0)), METRIC_KEY));
}

static gboolean
run (AssayWork *work, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (work->views[0], &(AssayQuery){ 0 }, error);
  AssayVariable x = { assay_view_get_event (work->views[0]), work->query.metric, work->query.by },
                y = x;
  AssayScatter *scatter;

  if (ranking == NULL)
    return FALSE;
  if (ranking->events->len == 0)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("No events match"));
  if (assay_view_get_event (work->views[0]) < 0)
    {
      g_autoptr (AssayView) without = work->views[0];

      x.event = g_array_index (ranking->events, guint, 0);
      work->views[0] = assay_view_with_event (without, (int) x.event);
    }
  if (work->typed != NULL)
    y.metric = work->typed;
  if (!work->is_chart_only
      && (work->table = assay_list_correlations (work->views[0], &x, &y, 0, error)) == NULL)
    return FALSE;
  if (work->choice < 0)
    work->choice = work->table != NULL && assay_table_get_n_rows (work->table) > 0
                       ? (int) assay_table_get_key (work->table, 0)
                       : (int) x.event;
  y.event = work->choice;
  (void) assay_work_hold (work, output, g_array_ref (ranking->events), g_array_unref);
  g_array_set_size (work->output, MIN (ranking->events->len, N_OFFERED_EVENTS));
  find_or_add (work->output, x.event);
  find_or_add (work->output, y.event);
  work->if_empty = _ ("Nothing moves with this event");
  scatter = assay_scatter_new (work->views[0], &x, &y, error);
  if (scatter != NULL)
    work->chart = assay_scatter_chart_new (scatter, work->clusters);
  return scatter != NULL;
}

static void
show (AssayThreadsTab *tab, const AssayWork *work)
{
  AssayCorrelationTab *self = ASSAY_CORRELATION_TAB (tab);
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();

  assay_metric_choice_offer (self->x_metric, work->views[0], NULL, work->query.metric);
  assay_metric_choice_offer (self->y_metric, work->views[0], NULL,
                             work->typed != NULL ? work->typed : work->query.metric);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->x_event)),
                          assay_view_get_n_threads (work->views[0]) > 2);
  g_clear_pointer (&self->choices, g_array_unref);
  if (work->chart == NULL)
    return;
  self->choices = g_array_ref (work->output);
  for (guint i = 0; i < self->choices->len; i++)
    g_ptr_array_add (labels, (gpointer) assay_profile_get_event_label (
                                 assay_view_get_profile (work->views[0], NULL),
                                 g_array_index (self->choices, guint, i)));
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->x_event, labels,
                               find_or_add (self->choices, assay_view_get_event (work->views[0])));
  assay_drop_down_set_strings (self->y_event, labels, find_or_add (self->choices, work->choice));
  self->is_updating = FALSE;
  assay_table_view_select (assay_panel_get_table_view (assay_threads_tab_get_panel (self)),
                           work->choice, FALSE);
}

static void
on_partner_selected (AssayCorrelationTab *self, guint event)
{
  set_partner (self, (int) event);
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
  set_partner (self, -1);
  assay_document_select_event (assay_page_get_document (self, 0), (int) event);
  assay_threads_tab_update (self, FALSE);
}

static void
on_metric_chosen (AssayCorrelationTab *self, const char *metric, AssayMetricChoice *choice)
{
  if (choice == self->x_metric)
    {
      assay_document_show_metric (assay_page_get_document (self, 0), metric);
      return;
    }
  g_object_set_data_full (G_OBJECT (assay_page_get_document (self, 0)), METRIC_KEY,
                          g_strdup (metric), g_free);
  assay_threads_tab_update (self, FALSE);
}

static void
clear (AssayPage *page)
{
  g_clear_pointer (&ASSAY_CORRELATION_TAB (page)->choices, g_array_unref);
}

static void
assay_correlation_tab_build (AssayPage *page)
{
  AssayCorrelationTab *self = ASSAY_CORRELATION_TAB (page);

  ASSAY_PAGE_CLASS (assay_correlation_tab_parent_class)->build (page);
  assay_drop_down_ellipsize (self->x_event, 6);
  assay_drop_down_ellipsize (self->y_event, 6);
}

static void
assay_correlation_tab_class_init (AssayCorrelationTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_correlation_tab_build;
  ASSAY_PAGE_CLASS (klass)->clear = clear;
  ASSAY_THREADS_TAB_CLASS (klass)->prepare = prepare;
  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/correlation-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, x_event);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, y_event);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, x_metric);
  gtk_widget_class_bind_template_child (widget_class, AssayCorrelationTab, y_metric);
  gtk_widget_class_bind_template_callback (widget_class, on_event_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_partner_selected);
}

static void
assay_correlation_tab_init (AssayCorrelationTab *self)
{
}
