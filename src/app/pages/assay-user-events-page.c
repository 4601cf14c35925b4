#include "assay-user-events-page.h"

#include <glib/gi18n-lib.h>

#include "assay-chart-view.h"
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
};

G_DEFINE_FINAL_TYPE (AssayUserEventsPage, assay_user_events_page, ASSAY_TYPE_PAGE)

/* The choice is a user event, or -1 to list them all. */
static gboolean
run_work (AssayWork *work, GError **error)
{
  work->table = work->choice < 0
                    ? assay_list_user_events (work->views[0], error)
                    : assay_user_event_across_threads (work->views[0], work->choice, error);
  return work->table != NULL;
}

static void
show_chart (gpointer owner, AssayWork *work, const GError *error)
{
  AssayUserEventsPage *self = owner;
  g_autoptr (AssayChart) chart = NULL;

  if (error == NULL)
    chart = assay_thread_chart_new (work->table, ASSAY_INK_BLUE, assay_page_get_view (self, 0));
  assay_chart_view_set_chart (self->chart, chart);
}

static void
update_chart (AssayUserEventsPage *self)
{
  assay_page_cancel (self, show_chart);
  if (self->selected >= 0 && gtk_widget_get_visible (GTK_WIDGET (self->chart)))
    assay_page_start (
        self, run_work, show_chart,
        &(AssayWork){ { assay_view_with_threads (assay_page_get_view (self, 0), NULL, 0, NULL) },
                      .choice = (int) self->selected });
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
show_list (gpointer owner, AssayWork *work, const GError *error)
{
  AssayUserEventsPage *self = owner;

  assay_table_view_set_table (self->table, work->table,
                              error != NULL ? error->message : _ ("No user events match"));
  select_again (self);
}

static void
assay_user_events_page_refresh (AssayPage *page)
{
  AssayUserEventsPage *self = ASSAY_USER_EVENTS_PAGE (page);
  AssayView *view = assay_page_get_view (self, 0);

  gtk_label_set_text (self->threads, assay_view_has_thread_selection (view)
                                         ? _ ("The selected threads together")
                                         : _ ("All threads together"));
  gtk_widget_set_visible (GTK_WIDGET (self->chart),
                          assay_view_get_profile (view, NULL)->threads->len > 1);
  assay_page_start (self, run_work, show_list,
                    &(AssayWork){ { g_object_ref (view) }, .choice = -1 });
}

static void
assay_user_events_page_clear (AssayPage *page)
{
  ASSAY_USER_EVENTS_PAGE (page)->selected = -1;
}

static void
assay_user_events_page_class_init (AssayUserEventsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_user_events_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_user_events_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/user-events-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, search);
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, threads);

  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayUserEventsPage, chart);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);

  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
}

static gboolean
has_user_events (AssayView *view, GError **error)
{
  const AssayProfile *profile = assay_trial_get_profile (assay_view_get_trial (view));

  return profile != NULL && profile->user_events->len > 0;
}

static void
assay_user_events_page_init (AssayUserEventsPage *self)
{
  assay_page_set_scope (self, has_user_events, 0);
  self->selected = -1;
}
