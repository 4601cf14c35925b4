#include "assay-events-page.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-chart-view.h"
#include "assay-evidence-links.h"
#include "assay-per-thread.h"
#include "assay-query-bar.h"
#include "assay-shared-steps.h"
#include "assay-split.h"
#include "assay-table-view.h"
#include "assay-thread-chart.h"
#include "assay-widgets.h"

struct _AssayEventsPage
{
  AssayPage parent_instance;

  AssayQueryBar *bar;
  AssayTableView *table;
  AssayChartView *chart;
  AssaySplit *split;
  GtkWidget *chart_choice;
  GtkToggleButton *across_threads;
  GtkLabel *caption;

  /* While the rows are groups: the view that has them as its events, and the selected one. */
  AssayView *of_groups;
  int table_height;
};

G_DEFINE_FINAL_TYPE (AssayEventsPage, assay_events_page, ASSAY_TYPE_PAGE)

/* The choice is whether the selected event has to be listed. */
static void
start_work (AssayEventsPage *self, AssayRunFunc run, AssayShowFunc show, AssayView *view)
{
  AssayWork work = { { g_object_ref (view) },
                     .choice = assay_page_get_state (self, 0)->must_list_event };

  assay_work_set_query (&work, assay_query_bar_get_query (self->bar));
  work.query.sums_groups &= !work.choice;
  assay_page_start (self, run, show, &work);
}

static gboolean
run_across_threads (AssayWork *work, GError **error)
{
  g_autoptr (AssayView) all_threads = assay_view_with_threads (work->views[0], NULL, 0, NULL);

  work->table = assay_event_across_threads (all_threads, &work->query, error);
  return work->table != NULL;
}

static void
show_across_threads (gpointer owner, AssayWork *work, const GError *error)
{
  AssayEventsPage *self = owner;
  const AssayEvent *event = assay_profile_event (assay_view_get_profile (work->views[0], NULL),
                                                 assay_view_get_event (work->views[0]));
  g_autoptr (AssayChart) chart = NULL;

  if (error == NULL)
    chart = assay_thread_chart_new (work->table, assay_ink_for_function (event->function),
                                    assay_page_get_view (self, 0));
  assay_chart_view_set_chart (self->chart, chart);
}

static void
update_chart (AssayEventsPage *self)
{
  AssayTable *table = assay_table_view_get_table (self->table);
  g_autoptr (AssayChart) ranking = NULL;

  assay_page_cancel (self, show_across_threads);
  if (table != NULL && assay_table_get_n_rows (table) > 0)
    {
      if (gtk_widget_get_visible (self->chart_choice)
          && gtk_toggle_button_get_active (self->across_threads))
        {
          start_work (self, run_across_threads, show_across_threads,
                      self->of_groups != NULL ? self->of_groups : assay_page_get_view (self, 0));
          return;
        }
      ranking = assay_bar_chart_new (table);
    }
  assay_chart_view_set_chart (self->chart, ranking);
}

static void
on_event_selected (AssayEventsPage *self, guint event)
{
  g_autoptr (AssayView) of_groups = g_steal_pointer (&self->of_groups);

  if (of_groups != NULL)
    self->of_groups = assay_view_with_event (of_groups, (int) event);
  else
    assay_document_select_event (assay_page_get_document (self, 0), (int) event);
  update_chart (self);
}

/* A group opens to its events, and an event to its source. */
static void
on_row_activated (AssayEventsPage *self, guint key)
{
  AssayQuery *query = &assay_page_get_state (self, 0)->query;

  if (self->of_groups == NULL)
    assay_show_source (ASSAY_PAGE (self), key);
  if (self->of_groups == NULL || assay_view_get_event_groups (self->of_groups, key) == NULL)
    return;
  query->sums_groups = FALSE;
  g_free (query->group);
  query->group =
      g_strdup (assay_profile_get_event_name (assay_view_get_profile (self->of_groups, NULL), key));
  assay_document_announce_change (assay_page_get_document (self, 0));
}

static void
on_bar_activated (AssayEventsPage *self, guint side, guint event)
{
  assay_table_view_select (self->table, event, FALSE);
  on_event_selected (self, event);
}

static gboolean
run_ranking (AssayWork *work, GError **error)
{
  int event = assay_view_get_event (work->views[0]);

  if (!assay_work_hold (work, output, assay_ranking_new (work->views[0], &work->query, error),
                        assay_ranking_free))
    return FALSE;
  if (work->choice && event >= 0)
    assay_ranking_include_event (work->output, event);
  work->table = assay_ranking_to_table (work->output);
  return TRUE;
}

static void
adopt_widened_query (AssayEventsPage *self, const AssayQuery *widened)
{
  AssayDocument *document = assay_page_get_document (self, 0);
  AssayDocumentState *state = assay_document_get_state (document);

  state->must_list_event = FALSE;
  assay_document_state_set_query (state, widened);
  assay_query_bar_set (self->bar, widened, assay_document_get_thread (document));
}

static void
show_ranking (gpointer owner, AssayWork *work, const GError *error)
{
  AssayEventsPage *self = owner;
  const AssayRanking *ranking = work->output;
  g_autoptr (GString) caption =
      g_string_new (error == NULL ? assay_table_get_caption (work->table)->title : "");
  gssize event;

  if (error == NULL && work->choice)
    adopt_widened_query (self, &ranking->query);
  if (error == NULL)
    assay_ranking_add_caveats (ranking, caption);
  assay_table_view_set_table (self->table, work->table,
                              error != NULL ? error->message : _ ("No events match"));
  gtk_label_set_text (self->caption, caption->str);
  /* The chart stays put while a search is typed. */
  if (work->query.match == NULL || *work->query.match == '\0' || self->table_height == 0)
    self->table_height = assay_table_view_measure_rows (self->table);
  assay_split_ask_for (self->split, self->table_height);
  if (error == NULL)
    assay_query_bar_show_outcome (self->bar, ranking, NULL);
  g_clear_object (&self->of_groups);
  if (error == NULL && work->query.sums_groups)
    self->of_groups = g_object_ref (ranking->view);
  event = assay_table_view_select (
      self->table,
      self->of_groups == NULL ? assay_view_get_event (assay_page_get_view (self, 0)) : -1, TRUE);
  if (event >= 0)
    on_event_selected (self, (guint) event);
  else
    update_chart (self);
}

static void
assay_events_page_refresh (AssayPage *page)
{
  AssayEventsPage *self = ASSAY_EVENTS_PAGE (page);
  AssayDocument *document = assay_page_get_document (self, 0);
  AssayView *view = assay_document_get_view (document);

  assay_query_bar_set (self->bar, &assay_document_get_state (document)->query,
                       assay_document_get_thread (document));
  assay_query_bar_set_document (self->bar, document);
  assay_query_bar_offer (self->bar, view, NULL);
  gtk_widget_set_visible (self->chart_choice,
                          assay_view_get_profile (view, NULL)->threads->len > 1);
  start_work (self, run_ranking, show_ranking, view);
}

static void
on_query_edited (AssayEventsPage *self)
{
  assay_query_bar_store (self->bar, assay_page_get_document (self, 0));
}

static void
assay_events_page_clear (AssayPage *page)
{
  AssayEventsPage *self = ASSAY_EVENTS_PAGE (page);

  g_clear_object (&self->of_groups);
  assay_query_bar_set_document (self->bar, NULL);
}

static void
assay_events_page_class_init (AssayEventsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_events_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_events_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/events-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, bar);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, split);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, chart_choice);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, across_threads);
  gtk_widget_class_bind_template_child (widget_class, AssayEventsPage, caption);
  gtk_widget_class_bind_template_callback (widget_class, on_query_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_bar_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, update_chart);
}

static void
assay_events_page_init (AssayEventsPage *self)
{
  assay_page_set_scope (self, assay_view_check_profile, 0);
}
