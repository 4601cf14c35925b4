#include "assay-differences-page.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-chart-view.h"
#include "assay-query-bar.h"
#include "assay-shared-steps.h"
#include "assay-split.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayDifferencesPage
{
  AssayPage parent_instance;

  AssayQueryBar *bar;
  AssayChartView *chart;
  AssaySplit *split;
  AssayTableView *table;

  AssayComparison *comparison;
};

G_DEFINE_FINAL_TYPE (AssayDifferencesPage, assay_differences_page, ASSAY_TYPE_PAGE)

static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayComparison *comparison =
      assay_comparison_new (work->views[0], work->views[1], &work->query, error);

  if (!assay_work_hold (work, output, comparison, assay_comparison_free))
    return FALSE;
  /* The limit is for the rankings. The table scrolls, and an event that appeared may be small. */
  work->chart = assay_bar_chart_new_comparison (comparison);
  comparison->a->query.limit = 0;
  work->table = assay_comparison_to_table (comparison);
  return TRUE;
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
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayDifferencesPage *self = owner;

  g_clear_pointer (&self->comparison, assay_comparison_free);
  self->comparison = g_steal_pointer (&work->output);
  assay_chart_view_set_chart (self->chart, work->chart);
  if (work->chart != NULL)
    assay_split_ask_for (self->split, assay_chart_get_shape (work->chart)->height);
  gtk_widget_set_visible (GTK_WIDGET (self->chart), error == NULL);
  assay_table_view_set_table (self->table, work->table,
                              error != NULL ? error->message : _ ("No events match"));
  assay_table_view_select (self->table, -1, FALSE);
  if (error != NULL)
    {
      assay_query_bar_show_failure (self->bar, work->views[0], work->views[1]);
      return;
    }
  assay_query_bar_show_outcome (self->bar, self->comparison->a, self->comparison->b);
  if (assay_view_get_event (work->views[0]) >= 0 && !work->query.sums_groups)
    on_bar_activated (self, 0, assay_view_get_event (work->views[0]));
}

static void
assay_differences_page_refresh (AssayPage *page)
{
  AssayDifferencesPage *self = ASSAY_DIFFERENCES_PAGE (page);
  AssayDocument *document = assay_page_get_document (self, 0);
  AssayWork work = assay_page_make_work (self);

  assay_query_bar_set (self->bar, &assay_document_get_state (document)->query,
                       assay_view_has_thread_selection (work.views[0])
                               && !assay_page_compares_threads (self)
                           ? assay_document_get_thread (document)
                           : -1);
  assay_query_bar_offer (self->bar, work.views[0], work.views[1]);
  assay_work_set_query (&work, assay_query_bar_get_query (self->bar));
  assay_page_start (self, run_work, show_work, &work);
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
  g_clear_pointer (&ASSAY_DIFFERENCES_PAGE (page)->comparison, assay_comparison_free);
}

static void
assay_differences_page_class_init (AssayDifferencesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_differences_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_differences_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/differences-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, bar);
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, split);
  gtk_widget_class_bind_template_child (widget_class, AssayDifferencesPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_query_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_bar_activated);
}

static void
assay_differences_page_init (AssayDifferencesPage *self)
{
  assay_page_set_scope (self, assay_view_check_profile, 0);
}
