#include "assay-user-events-page.h"

#include <glib/gi18n-lib.h>

#include "assay-chart-view.h"
#include "assay-job.h"
#include "assay-table-view.h"
#include "assay-thread-chart.h"
#include "assay-user-events.h"
#include "assay-widgets.h"

struct _AssayUserEventsPage
{
  AssayPage parent_instance;

  GtkEditable *search;
  GtkLabel *threads;

  AssayTableView *table;
  AssayChartView *chart;

  gssize selected;
  GCancellable *listing, *charting;
};

G_DEFINE_FINAL_TYPE (AssayUserEventsPage, assay_user_events_page, ASSAY_TYPE_PAGE)

/* The choice is a user event, or -1 to list them all. */
static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  AssayPageWork *work = state;

  work->table = work->choice < 0
                    ? assay_list_user_events (work->views[0], error)
                    : assay_user_event_across_threads (work->views[0], work->choice, error);
  return work->table != NULL;
}

static void
finish_chart (gpointer owner, gpointer state, const GError *error)
{
  AssayUserEventsPage *self = owner;
  g_autoptr (AssayChart) chart = NULL;

  if (error == NULL)
    chart = assay_thread_chart_new (((AssayPageWork *) state)->table, ASSAY_INK_BLUE,
                                    assay_page_get_view (self, 0));
  assay_chart_view_set_chart (self->chart, chart);
}

static void
update_chart (AssayUserEventsPage *self)
{
  static const AssayJobKind kind = { run_work, finish_chart, assay_page_work_clear,
                                     sizeof (AssayPageWork) };

  assay_job_cancel (&self->charting);
  if (self->selected >= 0 && gtk_widget_get_visible (GTK_WIDGET (self->chart)))
    assay_job_start (&self->charting, &kind, self,
                     &(AssayPageWork){
                         { assay_view_with_threads (assay_page_get_view (self, 0), NULL, 0, NULL) },
                         (int) self->selected });
  else
    assay_chart_view_set_chart (self->chart, NULL);
}

static void
on_event_selected (AssayUserEventsPage *self, guint user_event)
{
  self->selected = user_event;
  update_chart (self);
}

static void
select_again (AssayUserEventsPage *self)
{
  self->selected = assay_table_view_select (self->table, self->selected, TRUE);
  update_chart (self);
}

static void
on_search_changed (AssayUserEventsPage *self)
{
  assay_table_view_set_search (self->table, gtk_editable_get_text (self->search));
  select_again (self);
}

static void
finish_list (gpointer owner, gpointer state, const GError *error)
{
  AssayUserEventsPage *self = owner;

  assay_table_view_set_table (self->table, ((AssayPageWork *) state)->table,
                              error != NULL ? error->message : _ ("No user events match"));
  select_again (self);
}

static void
assay_user_events_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_list, assay_page_work_clear,
                                     sizeof (AssayPageWork) };
  AssayUserEventsPage *self = ASSAY_USER_EVENTS_PAGE (page);
  AssayView *view = assay_page_get_view (self, 0);

  gtk_label_set_text (self->threads, assay_view_has_thread_selection (view)
                                         ? _ ("The selected threads together")
                                         : _ ("All threads together"));
  gtk_widget_set_visible (GTK_WIDGET (self->chart),
                          assay_view_get_profile (view, NULL)->threads->len > 1);
  assay_job_start (&self->listing, &kind, self, &(AssayPageWork){ { g_object_ref (view) }, -1 });
}

static void
assay_user_events_page_clear (AssayPage *page)
{
  AssayUserEventsPage *self = ASSAY_USER_EVENTS_PAGE (page);

  assay_job_cancel (&self->listing);
  assay_table_view_clear (self->table);
  select_again (self);
}

static void
assay_user_events_page_class_init (AssayUserEventsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_page_build_template;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_user_events_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_user_events_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("user-events-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, search);
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, threads);

  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, chart);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);

  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
}

static void
assay_user_events_page_init (AssayUserEventsPage *self)
{
  self->selected = -1;
}
