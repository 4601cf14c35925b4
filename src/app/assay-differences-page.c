#include "assay-differences-page.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-chart-view.h"
#include "assay-job.h"
#include "assay-query-bar.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayDifferencesPage
{
  AssayPage parent_instance;

  AssayQueryBar *bar;
  AssayChartView *chart;
  AssayTableView *table;

  AssayComparison *comparison;
  GCancellable *comparing;
};

G_DEFINE_FINAL_TYPE (AssayDifferencesPage, assay_differences_page, ASSAY_TYPE_PAGE)

typedef struct
{
  AssayView *views[2];
  AssayQuery query;
  AssayComparison *comparison;
  AssayTable *table;
  AssayChart *chart;
} Work;

static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  Work *work = state;

  work->comparison = assay_comparison_new (work->views[0], work->views[1], &work->query, error);
  if (work->comparison == NULL)
    return FALSE;
  /* The limit is for the rankings. The table scrolls, and an event that appeared may be small. */
  work->chart = assay_bar_chart_new_comparison (work->comparison);
  work->comparison->a->query.limit = 0;
  work->table = assay_comparison_to_table (work->comparison);
  return TRUE;
}

static void
clear_work (gpointer state)
{
  Work *work = state;

  g_object_unref (work->views[0]);
  g_object_unref (work->views[1]);
  assay_query_clear (&work->query);
  g_clear_pointer (&work->comparison, assay_comparison_free);
  g_clear_object (&work->table);
  g_clear_object (&work->chart);
}

static void
on_event_selected (AssayDifferencesPage *self, guint key)
{
  int events[2];

  assay_comparison_split_key (self->comparison, key, &events[0], &events[1]);
  for (guint side = 0; side < 2; side++)
    if (events[side] >= 0 && !self->comparison->a->query.sums_groups)
      assay_document_select_event (assay_page_get_document (self, side), events[side]);
  assay_bar_chart_highlight (ASSAY_BAR_CHART (assay_chart_view_get_chart (self->chart)), events[0],
                             events[1]);
  assay_chart_view_redraw (self->chart);
}

static void
on_bar_activated (AssayDifferencesPage *self, guint side, guint event)
{
  guint key = side == 0 ? event : assay_comparison_key_of_b (self->comparison, event);

  assay_table_view_select (self->table, key, FALSE);
  on_event_selected (self, key);
}

static void
finish_work (gpointer owner, gpointer state, const GError *error)
{
  AssayDifferencesPage *self = owner;
  Work *work = state;

  g_clear_pointer (&self->comparison, assay_comparison_free);
  self->comparison = g_steal_pointer (&work->comparison);
  assay_chart_view_set_chart (self->chart, work->chart);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), error == NULL);
  assay_table_view_set_table (self->table, work->table,
                              error != NULL ? error->message : _ ("No events match"));
  assay_table_view_select (self->table, -1, FALSE);
  if (error != NULL)
    return;
  assay_query_bar_show_outcome (self->bar, self->comparison->a, self->comparison->b);
  if (assay_view_get_event (work->views[0]) >= 0 && !work->query.sums_groups)
    on_bar_activated (self, 0, assay_view_get_event (work->views[0]));
}

static void
assay_differences_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_work, clear_work, sizeof (Work) };
  AssayDifferencesPage *self = ASSAY_DIFFERENCES_PAGE (page);
  AssayDocument *document = assay_page_get_document (self, 0);
  Work work = { 0 };

  assay_page_take_views (self, work.views);
  assay_query_bar_set (
      self->bar, &assay_document_get_state (document)->query,
      assay_view_has_thread_selection (work.views[0]) ? assay_document_get_thread (document) : -1);
  assay_query_bar_offer (self->bar, work.views[0], work.views[1]);
  assay_query_copy (&work.query, assay_query_bar_get_query (self->bar));
  assay_job_start (&self->comparing, &kind, self, &work);
}

/* The query is A's, so it carries over from and to its Events page. */
static void
on_query_edited (AssayDifferencesPage *self)
{
  assay_query_bar_store (self->bar, assay_page_get_document (self, 0));
}

static void
assay_differences_page_clear (AssayPage *page)
{
  AssayDifferencesPage *self = ASSAY_DIFFERENCES_PAGE (page);

  assay_job_cancel (&self->comparing);
  assay_chart_view_set_chart (self->chart, NULL);
  assay_table_view_clear (self->table);
  g_clear_pointer (&self->comparison, assay_comparison_free);
}

static void
assay_differences_page_class_init (AssayDifferencesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_page_build_template;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_differences_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_differences_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("differences-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, bar);
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_query_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_bar_activated);
}

static void
assay_differences_page_init (AssayDifferencesPage *self)
{
}
