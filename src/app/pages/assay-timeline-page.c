#include "assay-timeline-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-captions.h"
#include "assay-chart-view.h"
#include "assay-comparison.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-shared-steps.h"
#include "assay-split.h"
#include "assay-table-view.h"
#include "assay-text.h"
#include "assay-timeline-chart.h"
#include "assay-wait-causes.h"
#include "assay-widgets.h"

#define N_LISTED 100
#define MAX_OFFERED_STRIPS 200
/* Of the trace. A shorter start-up hides nothing. */
#define MIN_SHARE_OF_START_UP 0.2
/* Of what is shown. A click on a shorter wait zooms in. */
#define MIN_SHARE_OF_WAIT 0.02

/* The bits of a work's choice. */
enum
{
  BY_EVENT = 1 << 0,
  SHOWS_WAITS = 1 << 1,
  SHOWS_PATH = 1 << 2,
};

struct _AssayTimelinePage
{
  AssayPage parent_instance;

  GtkToggleButton *by_group, *by_event, *stacks, *waits, *path;
  GtkWidget *strips_button, *zoom_button, *start_up_button, *spinner;
  GtkBox *strips;
  GtkEditable *search;
  GtkLabel *range, *hint;
  AssaySplit *split;
  AssayChartView *chart;
  AssayTableView *table;

  /* The views of the chart that is shown or being made. */
  AssayView *charted[2];
  gboolean has_charted_path;
  /* Of the last trial. The choice of colours holds among trials of one kind. */
  gboolean prefers_events;
};

G_DEFINE_FINAL_TYPE (AssayTimelinePage, assay_timeline_page, ASSAY_TYPE_PAGE)

static AssayTimelineChart *
get_chart (AssayTimelinePage *self)
{
  return ASSAY_TIMELINE_CHART (assay_chart_view_get_chart (self->chart));
}

static AssaySpan
get_selection (AssayTimelinePage *self)
{
  AssaySpan span;

  return assay_view_get_selected_time (assay_page_get_view (self, 0), &span.from, &span.to)
             ? span
             : (AssaySpan){ 0, 0 };
}

static gboolean
run_chart (AssayWork *work, GError **error)
{
  AssayTimelineOptions options = { .by_event = work->choice & BY_EVENT,
                                   .search = work->typed,
                                   .hidden = work->input,
                                   .hides_waits = !(work->choice & SHOWS_WAITS),
                                   .shows_path = work->choice & SHOWS_PATH };

  work->chart = assay_timeline_chart_new (work->views[0], work->views[1], &options, error);
  return work->chart != NULL;
}

static void
offer_to_skip_start_up (AssayTimelinePage *self)
{
  AssayChart *chart = ASSAY_CHART (get_chart (self));
  AssaySpan work =
      chart != NULL ? assay_timeline_chart_get_work (get_chart (self)) : (AssaySpan){ 0, 0 };

  gtk_widget_set_visible (self->start_up_button, work.from > MIN_SHARE_OF_START_UP * work.to
                                                     && get_selection (self).from < work.from);
}

static void
follow_wait (AssayTimelinePage *self, AssayTimelineChart *chart)
{
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    {
      const AssayDocumentState *state = assay_page_get_state (self, side);

      if (state->followed.thread >= 0
          && assay_timeline_chart_follow (chart, side, state->followed.thread, state->followed.time)
                 != NULL)
        return;
    }
  assay_timeline_chart_follow (chart, 0, -1, 0);
}

static void
forget_wait (AssayTimelinePage *self)
{
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    assay_page_get_state (self, side)->followed.thread = -1;
}

/* After lanes have come or gone. */
static void
show_lanes (AssayTimelinePage *self)
{
  assay_split_fit_chart (self->split, ASSAY_CHART (get_chart (self)));
  assay_chart_view_redraw (self->chart);
}

static void
show_zoom_and_selection (AssayTimelinePage *self, AssayChart *chart)
{
  AssaySpan viewport = assay_page_get_state (self, 0)->viewport;

  follow_wait (self, ASSAY_TIMELINE_CHART (chart));
  assay_chart_set_viewport (
      chart, viewport.to > viewport.from ? viewport : assay_chart_get_shape (chart)->extent);
  assay_chart_set_selection (chart, get_selection (self));
  assay_chart_view_set_chart (self->chart, chart);
  assay_split_fit_chart (self->split, chart);
  offer_to_skip_start_up (self);
}

static void
show_chart (gpointer owner, AssayWork *work, const GError *error)
{
  AssayTimelinePage *self = owner;

  gtk_widget_set_visible (self->spinner, FALSE);
  if (error != NULL)
    {
      assay_chart_view_set_chart (self->chart, NULL);
      gtk_label_set_text (self->hint, error->message);
      return;
    }
  assay_timeline_chart_expand (ASSAY_TIMELINE_CHART (work->chart), -1,
                               gtk_toggle_button_get_active (self->stacks));
  if (get_chart (self) != NULL)
    assay_timeline_chart_copy_rows (ASSAY_TIMELINE_CHART (work->chart), get_chart (self));
  show_zoom_and_selection (self, work->chart);
}

static const AssaySeriesInfo *
get_info (const GArray *pairs, guint index)
{
  return assay_series_pair_get_info (&g_array_index (pairs, AssaySeriesPair, index));
}

static gboolean
is_hidden (AssayTimelinePage *self, const GArray *pairs, guint index)
{
  gpointer is_hidden;

  return g_hash_table_lookup_extended (assay_page_get_state (self, 0)->hidden_in_timeline,
                                       get_info (pairs, index)->counter, NULL, &is_hidden)
             ? GPOINTER_TO_INT (is_hidden)
             : assay_timeline_hides_series (pairs, index);
}

static void
update_chart (AssayTimelinePage *self)
{
  g_autoptr (GArray) pairs = NULL;
  gboolean *hidden;

  if (self->charted[0] == NULL)
    return;
  pairs = assay_series_list_pairs (self->charted[0], self->charted[1]);
  hidden = g_new (gboolean, pairs->len + 1);
  for (guint i = 0; i < pairs->len; i++)
    hidden[i] = is_hidden (self, pairs, i);
  gtk_widget_set_visible (self->spinner, TRUE);
  self->has_charted_path = assay_page_get_state (self, 0)->shows_path;
  assay_page_start (
      self, run_chart, show_chart,
      &(AssayWork){ { g_object_ref (self->charted[0]),
                      self->charted[1] != NULL ? g_object_ref (self->charted[1]) : NULL },
                    .choice = (gtk_toggle_button_get_active (self->by_event) ? BY_EVENT : 0)
                              | (gtk_toggle_button_get_active (self->waits) ? SHOWS_WAITS : 0)
                              | (self->has_charted_path ? SHOWS_PATH : 0),
                    .typed = g_strdup (gtk_editable_get_text (self->search)),
                    .input = hidden,
                    .free_input = g_free });
}

static void
on_strip_toggled (AssayTimelinePage *self, GtkCheckButton *check)
{
  g_hash_table_insert (assay_page_get_state (self, 0)->hidden_in_timeline,
                       g_strdup (g_object_get_data (G_OBJECT (check), "counter")),
                       GINT_TO_POINTER (!gtk_check_button_get_active (check)));
  update_chart (self);
}

static void
offer_strips (AssayTimelinePage *self)
{
  g_autoptr (GArray) pairs = assay_series_list_pairs (self->charted[0], self->charted[1]);

  assay_box_clear (self->strips);
  for (guint i = 0; i < MIN (pairs->len, MAX_OFFERED_STRIPS); i++)
    {
      g_autofree char *title = assay_text_keep_ends (get_info (pairs, i)->title, 70);
      GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", title, "active",
                                       !is_hidden (self, pairs, i), NULL);

      g_object_set_data_full (G_OBJECT (check), "counter", g_strdup (get_info (pairs, i)->counter),
                              g_free);
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_strip_toggled), self);
      gtk_box_append (self->strips, check);
    }
  gtk_widget_set_visible (self->strips_button, pairs->len > 0);
}

static gboolean
run_ranking (AssayWork *work, GError **error)
{
  AssayQuery query = { .limit = N_LISTED, .match = work->typed };
  g_autoptr (AssayComparison) comparison =
      work->views[1] != NULL ? assay_comparison_new (work->views[0], work->views[1], &query, error)
                             : NULL;
  g_autoptr (AssayRanking) ranking =
      work->views[1] == NULL ? assay_ranking_new (work->views[0], &query, error) : NULL;

  if (comparison != NULL)
    work->table = assay_comparison_to_table (comparison);
  if (ranking != NULL)
    work->table = assay_ranking_to_table (ranking);
  return work->table != NULL;
}

static void
show_ranking (gpointer owner, AssayWork *work, const GError *error)
{
  assay_table_view_set_table (ASSAY_TIMELINE_PAGE (owner)->table, work->table,
                              error != NULL ? error->message : _ ("No events match"));
}

static void
show_range (AssayTimelinePage *self)
{
  AssaySpan selection = get_selection (self);
  gboolean has_selection = selection.to > selection.from;
  g_autofree char *range = assay_describe_time_range (selection.from, selection.to);
  g_autofree char *threads =
      assay_page_count_sides (self) == 1
          ? assay_query_describe_threads (&(AssayQuery){ 0 }, assay_page_get_view (self, 0))
          : g_strdup (assay_views_describe_statistic (self->charted[0], self->charted[1]));
  g_autoptr (GString) hint = g_string_new (threads);

  gtk_label_set_text (self->range, has_selection ? range : _ ("Whole trace"));
  if (!has_selection)
    assay_text_add_clause (
        hint, "%s",
        _ ("drag to select a range · scroll to zoom · click a name for its call stack"));
  gtk_label_set_text (self->hint, hint->str);
  gtk_widget_set_visible (self->zoom_button, has_selection);
  offer_to_skip_start_up (self);
}

/* A document announces when its profile has caught up with the selection. */
static void
update_table (AssayTimelinePage *self)
{
  AssayWork work = { 0 };

  for (guint side = 0; side < assay_page_count_sides (self); side++)
    if (assay_view_needs_cut (assay_page_get_view (self, side)))
      return;
  /* Repeats cannot be cut to a range, so its table is of the two traces that are drawn. */
  if (get_selection (self).to > get_selection (self).from)
    assay_page_take_first_runs (self, work.views);
  else
    assay_page_take_views (self, work.views);
  work.typed = g_strdup (gtk_editable_get_text (self->search));
  assay_page_start (self, run_ranking, show_ranking, &work);
}

/* Whether the two views give the same lanes and strips. */
static gboolean
are_alike (AssayView *one, AssayView *other)
{
  const GArray *these, *those;

  if (one == NULL || other == NULL)
    return one == other;
  these = assay_view_get_selected_threads (one);
  those = assay_view_get_selected_threads (other);
  return assay_view_get_trial (one) == assay_view_get_trial (other)
         && g_str_equal (assay_view_get_name (one), assay_view_get_name (other))
         && assay_view_get_speed (one) == assay_view_get_speed (other)
         && assay_view_get_grouping (one) == assay_view_get_grouping (other)
         && assay_view_get_definitions (one) == assay_view_get_definitions (other)
         && g_strv_equal (assay_view_get_derived_series (one),
                          assay_view_get_derived_series (other))
         && (these == NULL || those == NULL
                 ? these == those
                 : these->len == those->len
                       && memcmp (these->data, those->data, these->len * sizeof (guint)) == 0);
}

static void
choose_usual_colours (AssayTimelinePage *self)
{
  gboolean prefers_events = assay_timeline_prefers_events (assay_page_get_view (self, 0));

  if (prefers_events != self->prefers_events)
    gtk_toggle_button_set_active (prefers_events ? self->by_event : self->by_group, TRUE);
  self->prefers_events = prefers_events;
}

static void
offer_waits (AssayTimelinePage *self)
{
  gboolean has_waits = FALSE;

  for (guint side = 0; side < assay_page_count_sides (self); side++)
    has_waits |= assay_view_check_waits (assay_page_get_view (self, side), NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->waits), has_waits);
  gtk_widget_set_visible (GTK_WIDGET (self->path), has_waits);
  gtk_toggle_button_set_active (self->path, assay_page_get_state (self, 0)->shows_path);
}

static void
on_path_toggled (AssayTimelinePage *self)
{
  gboolean shows_path = gtk_toggle_button_get_active (self->path);

  if (assay_page_count_sides (self) == 0
      || assay_page_get_state (self, 0)->shows_path == shows_path)
    return;
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    assay_page_get_state (self, side)->shows_path = shows_path;
  update_chart (self);
}

static void
assay_timeline_page_refresh (AssayPage *page)
{
  AssayTimelinePage *self = ASSAY_TIMELINE_PAGE (page);
  g_autofree char *sought = g_steal_pointer (&assay_page_get_state (self, 0)->sought);
  AssayView *whole[2];

  /* The user was sent here, and goes on with the keys. */
  if (sought != NULL)
    {
      gtk_editable_set_text (self->search, sought);
      assay_chart_view_take_focus (self->chart);
    }
  choose_usual_colours (self);
  offer_waits (self);
  if (assay_page_count_sides (self) > 1)
    assay_document_select_time (assay_page_get_document (self, 1), get_selection (self));
  assay_page_take_whole_runs (self, whole);
  if (assay_page_was_interrupted (self) || !are_alike (whole[0], self->charted[0])
      || !are_alike (whole[1], self->charted[1])
      || self->has_charted_path != assay_page_get_state (self, 0)->shows_path)
    {
      g_set_object (&self->charted[0], whole[0]);
      g_set_object (&self->charted[1], whole[1]);
      offer_strips (self);
      update_chart (self);
    }
  else if (get_chart (self) != NULL)
    {
      show_zoom_and_selection (self, ASSAY_CHART (get_chart (self)));
    }
  g_clear_object (&whole[0]);
  g_clear_object (&whole[1]);
  show_range (self);
  update_table (self);
}

static void
assay_timeline_page_clear (AssayPage *page)
{
  AssayTimelinePage *self = ASSAY_TIMELINE_PAGE (page);

  g_clear_object (&self->charted[0]);
  g_clear_object (&self->charted[1]);
  gtk_editable_set_text (self->search, "");
}

static void
on_selection_changed (AssayTimelinePage *self)
{
  AssaySpan selection = assay_chart_get_selection (ASSAY_CHART (get_chart (self)));

  for (guint side = 0; side < assay_page_count_sides (self); side++)
    assay_document_select_time (assay_page_get_document (self, side), selection);
  if (!(selection.to > selection.from))
    {
      forget_wait (self);
      follow_wait (self, get_chart (self));
      show_lanes (self);
    }
  show_range (self);
}

static void
on_viewport_changed (AssayTimelinePage *self)
{
  assay_page_remember_viewport (self, ASSAY_CHART (get_chart (self)));
}

static void
on_name_activated (AssayTimelinePage *self, guint side, guint row)
{
  assay_timeline_chart_expand (get_chart (self), (int) row,
                               !assay_timeline_chart_is_expanded (get_chart (self), row));
  show_lanes (self);
}

static void
on_name_aimed (AssayTimelinePage *self, guint side, guint row)
{
  if (assay_page_count_sides (self) == 1 || assay_page_compares_threads (self))
    assay_widget_aim_at_thread (self,
                                assay_timeline_chart_get_thread (get_chart (self), side, row));
}

/* A click beside the waits ends the following, and a second one the selection. */
static gboolean
on_clicked (AssayTimelinePage *self, const AssayScene *scene, double x, double y)
{
  AssaySpan viewport = assay_chart_get_viewport (ASSAY_CHART (get_chart (self)));
  guint side, last = assay_page_count_sides (self) - 1;
  const AssayWait *wait = assay_timeline_chart_find_wait (get_chart (self), scene, x, y, &side);
  gboolean was_following = assay_page_get_state (self, 0)->followed.thread >= 0
                           || assay_page_get_state (self, last)->followed.thread >= 0;

  forget_wait (self);
  if (wait == NULL)
    {
      follow_wait (self, get_chart (self));
      show_lanes (self);
      return was_following;
    }
  if (wait->end > viewport.to
      || wait->end - wait->start < MIN_SHARE_OF_WAIT * (viewport.to - viewport.from))
    {
      assay_wait_frame (wait, &viewport.from, &viewport.to);
      assay_chart_view_show (self->chart, viewport);
    }
  assay_document_follow_wait (assay_page_get_document (self, side), wait, FALSE);
  return TRUE;
}

/* It is selected too, so that the table and the other pages leave start-up out as well. */
static void
on_skip_start_up (AssayTimelinePage *self)
{
  AssaySpan work;

  if (get_chart (self) == NULL)
    return;
  work = assay_timeline_chart_get_work (get_chart (self));
  assay_chart_view_select (self->chart, work);
  assay_chart_view_show (self->chart, work);
}

static void
on_stacks_toggled (AssayTimelinePage *self)
{
  if (get_chart (self) != NULL)
    assay_timeline_chart_expand (get_chart (self), -1, gtk_toggle_button_get_active (self->stacks));
  show_lanes (self);
}

static void
on_search_changed (AssayTimelinePage *self)
{
  if (self->charted[0] == NULL)
    return;
  update_chart (self);
  update_table (self);
}

static void
on_next_match (AssayTimelinePage *self)
{
  AssaySpan viewport = get_chart (self) != NULL
                           ? assay_timeline_chart_go_to_match (get_chart (self))
                           : (AssaySpan){ 0, 0 };

  if (!(viewport.to > viewport.from))
    return;
  forget_wait (self);
  assay_chart_view_show (self->chart, viewport);
}

static void
on_event_selected (AssayTimelinePage *self, guint key)
{
  if (assay_page_count_sides (self) == 1)
    assay_document_select_event (assay_page_get_document (self, 0), (int) key);
}

static void
on_event_activated (AssayTimelinePage *self, guint key)
{
  AssayTable *table = assay_table_view_get_table (self->table);

  for (gsize row = 0; row < assay_table_get_n_rows (table); row++)
    if (assay_table_get_key (table, row) == key)
      gtk_editable_set_text (self->search, assay_table_get_text (table, row, 0));
}

static void
assay_timeline_page_class_init (AssayTimelinePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_timeline_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_timeline_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/timeline-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, by_group);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, by_event);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, stacks);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, waits);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, path);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, start_up_button);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, strips_button);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, spinner);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, strips);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, search);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, range);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, hint);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, split);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayTimelinePage, table);
  gtk_widget_class_bind_template_callback (widget_class, update_chart);
  gtk_widget_class_bind_template_callback (widget_class, assay_chart_view_unselect);
  gtk_widget_class_bind_template_callback (widget_class, on_event_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_event_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_name_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_bind_template_callback (widget_class, on_name_aimed);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_path_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_skip_start_up);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stacks_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_viewport_changed);
}

static void
assay_timeline_page_init (AssayTimelinePage *self)
{
  assay_page_set_scope (self, assay_view_check_timeline, 0);
}
