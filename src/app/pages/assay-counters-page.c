#include "assay-counters-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-chart-view.h"
#include "assay-counter.h"
#include "assay-functions-tab.h"
#include "assay-phase-tables.h"
#include "assay-series-comparison.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-speed-entry.h"
#include "assay-strip-chart.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

/* More would crowd out the measured counters. The legend has them all. */
#define N_FORMULAS_SHOWN_UNASKED 2
#define N_COUNTERS_SHOWN_UNASKED 6
/* A comparison's bars and headings take the room of one strip. */
#define N_COUNTERS_COMPARED_UNASKED 5

struct _AssayCountersPage
{
  AssayPage parent_instance;

  GtkWidget *zoom_button, *spinner;
  AssaySpeedEntry *speed;
  GtkLabel *range, *hint;
  GtkDropDown *statistic;
  GtkScrolledWindow *scroller;
  AssayChartView *chart;
  GtkWidget *lists;
  GtkStack *list_stack;
  AssayTableView *table, *ratio_table, *phase_table;
  AssayPage *functions_tab;

  /* What is on screen, with its levels built. The second is NULL for one trace. */
  AssayView *views[2];
  GArray *pairs;
  /* NULL for an event trace. */
  AssayPhasePairs *phases;
  /* Of the selected function, while the functions are listed; or NULL. */
  AssayPresence *presence;

  gboolean wants_work;
  /* The documents keep one range for both sides, and a viewport in time. */
  AssaySpan selected_times[2], work_viewport;

  /* The documents changed while their series were being prepared. */
  gboolean is_behind;
};

G_DEFINE_FINAL_TYPE (AssayCountersPage, assay_counters_page, ASSAY_TYPE_PAGE)

static const AssaySeriesInfo *
get_info (AssayCountersPage *self, guint index)
{
  return assay_series_pair_get_info (&g_array_index (self->pairs, AssaySeriesPair, index));
}

static gboolean
is_by_work (AssayCountersPage *self)
{
  return self->wants_work && assay_strip_chart_check_work (self->views[0], self->views[1], NULL);
}

/* @place counts the formulas before a formula, and else the other series before it. */
static gboolean
starts_hidden (AssayCountersPage *self, guint index, guint place, gboolean by_work)
{
  const AssaySeriesInfo *info = get_info (self, index);
  AssayCounterKind kind = assay_counter_get_kind (info->counter);

  if (info->is_formula)
    return place >= N_FORMULAS_SHOWN_UNASKED;
  if (info->unit == ASSAY_UNIT_MIPS || g_str_equal (info->id, ASSAY_SERIES_CPU_USE))
    return FALSE;
  /* MIPS says the same, and the room is needed for B's lead. */
  if (by_work && (kind == ASSAY_COUNTS_INSTRUCTIONS || kind == ASSAY_COUNTS_CYCLES))
    return TRUE;
  return assay_strip_is_redundant (self->pairs, index)
         || place >= (self->views[1] != NULL ? N_COUNTERS_COMPARED_UNASKED
                                             : N_COUNTERS_SHOWN_UNASKED);
}

static gboolean *
flag_hidden (AssayCountersPage *self)
{
  GHashTable *choices = assay_page_get_state (self, 0)->hidden_series;
  gboolean *hidden = g_new (gboolean, self->pairs->len);
  gboolean by_work = is_by_work (self);
  guint n_formulas = 0, n_others = 0;

  for (guint i = 0; i < self->pairs->len; i++)
    {
      const AssaySeriesInfo *info = get_info (self, i);
      guint *place = info->is_formula ? &n_formulas : &n_others;
      gpointer choice;

      hidden[i] = g_hash_table_lookup_extended (choices, info->counter, NULL, &choice)
                      ? GPOINTER_TO_INT (choice)
                      : starts_hidden (self, i, *place, by_work);
      /* CPU use takes the task clock's place. */
      *place += !g_str_equal (info->id, ASSAY_SERIES_CPU_USE);
    }
  return hidden;
}

static AssayStripChart *
get_chart (AssayCountersPage *self)
{
  return self->views[0] != NULL ? ASSAY_STRIP_CHART (assay_chart_view_get_chart (self->chart))
                                : NULL;
}

static gboolean
shows_phases (AssayCountersPage *self)
{
  return gtk_stack_get_visible_child (self->list_stack) == GTK_WIDGET (self->phase_table);
}

static gboolean
shows_functions (AssayCountersPage *self)
{
  return gtk_stack_get_visible_child (self->list_stack) == GTK_WIDGET (self->functions_tab);
}

static gboolean
shows_ratios (AssayCountersPage *self)
{
  return gtk_stack_get_visible_child (self->list_stack) == GTK_WIDGET (self->ratio_table);
}

static gboolean
is_of_series_list (const AssayColumn *column)
{
  return !g_str_has_prefix (column->id, ASSAY_RATIO_PREFIX);
}

static gboolean
is_of_ratio_list (const AssayColumn *column)
{
  return column->flags & ASSAY_COLUMN_HEADING || !is_of_series_list (column);
}

/* MIPS and levels have no sum to divide. */
static gboolean
row_has_ratio (AssayTable *table, gsize row)
{
  for (guint i = 0; i < assay_table_get_n_columns (table); i++)
    if (!is_of_series_list (assay_table_get_column (table, i))
        && assay_table_shows_column (table, i) && !isnan (assay_table_get_number (table, row, i)))
      return TRUE;
  return FALSE;
}

/* One counter alone has a column, but nothing to be divided by it. */
static gboolean
has_ratios (AssayTable *table)
{
  for (gsize row = 0; table != NULL && row < assay_table_get_n_rows (table); row++)
    if (row_has_ratio (table, row))
      return TRUE;
  return FALSE;
}

static void
offer_list (AssayCountersPage *self, gpointer list, gboolean is_offered)
{
  if (!is_offered && gtk_stack_get_visible_child (self->list_stack) == list)
    gtk_stack_set_visible_child (self->list_stack, GTK_WIDGET (self->table));
  gtk_stack_page_set_visible (gtk_stack_get_page (self->list_stack, list), is_offered);
  gtk_widget_set_visible (list, is_offered);
}

static const char *
choose_hint (AssayCountersPage *self, AssayView *a, AssayView *b)
{
  double from, to;

  if (shows_phases (self))
    return assay_view_get_time_range (a, &from, &to) ? "" : _ ("Select a phase to see its range");
  if (shows_ratios (self))
    return _ ("Each row’s sum over another counter’s");
  if (assay_trace_is_total (assay_view_get_trial (a)))
    return "";
  if (assay_view_get_sampled_trial (a) != NULL
      && assay_view_has_thread_selection (assay_page_get_view (self, 0)))
    return _ ("The counters are those of all threads");
  if (shows_functions (self) && !assay_view_get_time_range (a, &from, &to))
    return _ ("Drag across the chart for the functions of a range");
  if (shows_functions (self))
    return self->presence == NULL ? _ ("Select a function to see when it ran") : "";
  if (b == NULL && assay_view_has_uneven_counts (a))
    return _ ("The rates of counts are per second.");
  if (!assay_view_get_time_range (a, &from, &to))
    return _ ("Drag to select a range · scroll to zoom");
  if (from == to)
    return _ ("A has nothing in this range");
  return b != NULL && assay_view_get_time_range (b, &from, &to) && from == to
             ? _ ("B has nothing in this range")
             : "";
}

/* The pair whose times are just those selected, or -1. */
static gssize
find_selected_phase (AssayCountersPage *self)
{
  for (guint i = 0; i < self->phases->pairs->len; i++)
    {
      const AssayStretch *sides = assay_phase_pairs_get (self->phases, i)->sides;
      gboolean is_selected = TRUE;

      for (guint side = 0; side < self->phases->n_sides; side++)
        is_selected &= sides[side].from == self->selected_times[side].from
                       && sides[side].to == self->selected_times[side].to;
      if (is_selected)
        return i;
    }
  return -1;
}

static void
update_table (AssayCountersPage *self)
{
  g_autoptr (AssayTable) table = NULL;
  g_autoptr (AssayView) a = NULL;
  g_autoptr (AssayView) b = NULL;
  g_autofree char *range = NULL;

  if (get_chart (self) == NULL)
    return;
  range = assay_strip_chart_describe_selection (get_chart (self));
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    {
      AssaySpan time = assay_strip_chart_get_selected_time (get_chart (self), side);

      self->selected_times[side] = time;
      assay_document_select_time (assay_page_get_document (self, side), time);
      if (range == NULL)
        time = (AssaySpan){ -INFINITY, INFINITY };
      *(side == 0 ? &a : &b) = assay_view_with_time_range (self->views[side], time.from, time.to);
    }
  table = b != NULL
              ? assay_compare_series (a, b, gtk_drop_down_get_selected (self->statistic), NULL)
              : assay_summarise_series (a, NULL);
  assay_table_view_set_table (self->table, table, NULL);
  if (shows_ratios (self))
    assay_table_view_set_table (self->ratio_table, table, NULL);
  if (shows_phases (self) && self->phases != NULL)
    assay_table_view_select (self->phase_table, find_selected_phase (self), FALSE);

  gtk_label_set_text (self->range, range != NULL ? range : _ ("Whole trace"));
  gtk_label_set_text (self->hint, choose_hint (self, a, b));
  gtk_widget_set_visible (self->zoom_button, range != NULL);
}

/* The list of phases is only filled while it is on screen. */
static void
update_lists (AssayCountersPage *self)
{
  g_autoptr (AssayTable) table = NULL;

  if (get_chart (self) == NULL)
    return;
  if (shows_phases (self) && self->phases != NULL)
    {
      table = assay_phase_pairs_to_table (self->phases, self->views[0]);
      assay_table_view_set_table (self->phase_table, table, _ ("No samples"));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->statistic),
                          assay_page_count_sides (self) > 1 && !shows_phases (self));
  update_table (self);
}

static void
restore_selection (AssayCountersPage *self, AssayStripChart *chart)
{
  const AssaySpan *last = self->selected_times;
  AssaySpan time;
  gboolean is_selected =
      assay_view_get_selected_time (assay_page_get_view (self, 0), &time.from, &time.to);

  if (is_selected ? time.from == last[0].from && time.to == last[0].to : last[0].from == last[0].to)
    assay_strip_chart_select_times (chart, last);
  else if (is_selected)
    assay_chart_set_selection (ASSAY_CHART (chart),
                               (AssaySpan){ assay_strip_chart_locate (chart, 0, time.from),
                                            assay_strip_chart_locate (chart, 0, time.to) });
}

static void
update_chart (AssayCountersPage *self)
{
  g_autofree gboolean *hidden = flag_hidden (self);
  g_autoptr (AssayChart) chart = NULL;
  AssaySpan viewport =
      is_by_work (self) ? self->work_viewport : assay_page_get_state (self, 0)->viewport;

  chart = assay_strip_chart_new_full (self->views[0], self->views[1], hidden, self->phases,
                                      is_by_work (self));
  if (self->presence != NULL)
    assay_strip_chart_add_presence (ASSAY_STRIP_CHART (chart), self->presence);
  if (viewport.to > viewport.from)
    assay_chart_set_viewport (chart, viewport);
  restore_selection (self, ASSAY_STRIP_CHART (chart));
  assay_chart_view_set_chart (self->chart, chart);
}

static gboolean
run_presence (AssayWork *work, GError **error)
{
  return assay_work_hold (
      work, output, assay_presence_new (work->views[0], assay_view_get_event (work->views[0])),
      assay_presence_unref);
}

static void
show_presence (gpointer owner, AssayWork *work, const GError *error)
{
  AssayCountersPage *self = owner;

  g_clear_pointer (&self->presence, assay_presence_unref);
  self->presence = g_steal_pointer (&work->output);
  if (get_chart (self) == NULL)
    return;
  update_chart (self);
  update_table (self);
}

static void
update_presence (AssayCountersPage *self)
{
  AssayView *view = assay_page_get_view (self, 0);

  assay_page_cancel (self, show_presence);
  if (shows_functions (self) && view != NULL && assay_view_get_event (view) >= 0)
    assay_page_start (self, run_presence, show_presence, &(AssayWork){ { g_object_ref (view) } });
  else if (self->presence != NULL)
    show_presence (self, &(AssayWork){ 0 }, NULL);
}

static void
on_list_chosen (AssayCountersPage *self)
{
  /* The stack has its first list before the template is bound. */
  if (self->list_stack == NULL)
    return;
  /* The functions share the height with the chart, and have to stay under the pointer when a click
   * adds a strip. */
  gtk_widget_set_vexpand (GTK_WIDGET (self->list_stack), shows_functions (self));
  gtk_scrolled_window_set_propagate_natural_height (self->scroller, !shows_functions (self));
  update_lists (self);
  update_presence (self);
}

/* A trial that has functions starts on them. */
static void
offer_functions (AssayCountersPage *self)
{
  GtkWidget *tab = GTK_WIDGET (self->functions_tab);
  gboolean has_functions = assay_page_count_sides (self) == 1
                           && assay_view_get_sampled_trial (assay_page_get_view (self, 0)) != NULL;
  gboolean is_new = has_functions && !gtk_widget_get_visible (tab);

  assay_page_set_documents (self->functions_tab,
                            has_functions ? assay_page_get_document (self, 0) : NULL, NULL);
  offer_list (self, tab, has_functions);
  if (is_new)
    gtk_stack_set_visible_child (self->list_stack, tab);
  update_presence (self);
}

static void
on_viewport_changed (AssayCountersPage *self)
{
  if (is_by_work (self))
    self->work_viewport = assay_chart_get_viewport (ASSAY_CHART (get_chart (self)));
  else
    assay_page_remember_viewport (self, ASSAY_CHART (get_chart (self)));
}

static void
on_phase_selected (AssayCountersPage *self, guint index)
{
  const AssayStretch *sides = assay_phase_pairs_get (self->phases, index)->sides;

  assay_strip_chart_select_times (
      get_chart (self),
      (AssaySpan[]){ { sides[0].from, sides[0].to }, { sides[1].from, sides[1].to } });
  assay_chart_view_select (self->chart, assay_chart_get_selection (ASSAY_CHART (get_chart (self))));
}

static void
on_phase_clicked (AssayCountersPage *self, guint side, guint index)
{
  on_phase_selected (self, index);
}

static void
on_phase_activated (AssayCountersPage *self, guint index)
{
  on_phase_selected (self, index);
  assay_chart_view_show_selection (self->chart);
}

/* The window's action would go to the flame graph, if that has the focus. */
static void
zoom_to_selection (AssayCountersPage *self)
{
  if (get_chart (self) != NULL)
    assay_chart_view_show_selection (self->chart);
}

static void
on_series_toggled (AssayCountersPage *self, guint index, gboolean hide)
{
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    g_hash_table_insert (assay_page_get_state (self, side)->hidden_series,
                         g_strdup (get_info (self, index)->counter), GINT_TO_POINTER (hide));
  update_chart (self);
}

/* B shows the series that were derived for A. */
static AssayView *
copy_view (AssayCountersPage *self, guint side)
{
  AssayView *view = assay_page_get_view (self, side);
  g_autoptr (AssayView) counters = view != NULL ? assay_view_of_counters (view) : NULL;

  return view != NULL ? assay_view_with_derived_series (
             counters, assay_view_get_derived_series (assay_page_get_view (self, 0)))
                      : NULL;
}

static void
show_series (AssayCountersPage *self)
{
  GArray *toggles = g_array_new (FALSE, FALSE, sizeof (AssayRowToggle));
  g_autofree AssayInk *inks = NULL;
  g_autofree gboolean *hidden = NULL;
  g_autoptr (AssayView) all = assay_view_with_time_range (self->views[0], -INFINITY, INFINITY);
  g_autoptr (AssayTable) whole = self->views[1] == NULL ? assay_summarise_series (all, NULL) : NULL;

  g_clear_pointer (&self->pairs, g_array_unref);
  self->pairs = assay_series_list_pairs (self->views[0], self->views[1]);
  inks = assay_strip_choose_inks (self->pairs);
  hidden = flag_hidden (self);
  for (guint i = 0; i < self->pairs->len; i++)
    g_array_append_vals (toggles, &(AssayRowToggle){ inks[i], hidden[i] }, 1);
  assay_table_view_take_toggles (self->table, toggles);

  update_chart (self);
  offer_list (self, self->phase_table, self->phases != NULL);
  offer_list (self, self->ratio_table, has_ratios (whole));
  gtk_widget_set_visible (self->lists, self->phases != NULL || has_ratios (whole));
  update_lists (self);
}

void
assay_counters_page_set_by_work (AssayCountersPage *self, gboolean by_work)
{
  self->wants_work = by_work;
  if (self->chart != NULL && get_chart (self) != NULL)
    show_series (self);
}

static gboolean
run_preparing (AssayWork *work, GError **error)
{
  for (guint side = 0; side < 2 && work->views[side] != NULL; side++)
    for (guint run = 0; run < assay_view_get_n_runs (work->views[side]); run++)
      {
        g_autoptr (AssayView) view = assay_view_of_run (work->views[side], run);

        assay_series_list_prepare (view);
      }
  assay_series_prepare_shown_pairs (work->views[0], work->views[1]);
  (void) assay_work_hold (work, output,
                          assay_strip_chart_find_phases (work->views[0], work->views[1]),
                          assay_phase_pairs_unref);
  return TRUE;
}

static void
show_prepared (gpointer owner, AssayWork *work, const GError *error)
{
  AssayCountersPage *self = owner;

  for (guint side = 0; side < 2; side++)
    g_set_object (&self->views[side], work->views[side]);
  g_clear_pointer (&self->phases, assay_phase_pairs_unref);
  self->phases = g_steal_pointer (&work->output);
  gtk_widget_set_visible (self->spinner, FALSE);
  show_series (self);
  if (self->is_behind)
    assay_page_refresh (ASSAY_PAGE (self));
}

static void
assay_counters_page_refresh (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);
  gboolean is_growing = self->views[0] != NULL
                        && assay_view_get_trial (self->views[0])
                               != assay_trial_get_counter_trace (
                                   assay_view_get_trial (assay_page_get_view (self, 0)));
  AssayWork work = { 0 };

  assay_speed_entry_set_document (
      self->speed, assay_page_count_sides (self) == 1 ? assay_page_get_document (self, 0) : NULL);
  offer_functions (self);
  /* Were each change to replace the job, a trace that grows faster than that would never show. */
  self->is_behind = assay_page_is_working (self, show_prepared);
  if (self->is_behind)
    return;
  for (guint side = 0; side < 2; side++)
    work.views[side] = copy_view (self, side);
  gtk_widget_set_visible (self->spinner,
                          !is_growing && !assay_series_list_is_prepared (work.views[0]));
  assay_page_start (self, run_preparing, show_prepared, &work);
}

static void
assay_counters_page_clear (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);

  for (guint side = 0; side < 2; side++)
    {
      g_clear_object (&self->views[side]);
      self->selected_times[side] = (AssaySpan){ 0, 0 };
    }
  self->work_viewport = (AssaySpan){ 0, 0 };

  assay_speed_entry_set_document (self->speed, NULL);
  g_clear_pointer (&self->pairs, g_array_unref);
  g_clear_pointer (&self->phases, assay_phase_pairs_unref);
  g_clear_pointer (&self->presence, assay_presence_unref);
}

static void
assay_counters_page_build (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);

  ASSAY_PAGE_CLASS (assay_counters_page_parent_class)->build (page);
  assay_table_view_choose_columns (self->table, is_of_series_list);
  assay_table_view_choose_columns (self->ratio_table, is_of_ratio_list);
  assay_table_view_choose_rows (self->ratio_table, row_has_ratio);
}

static void
assay_counters_page_class_init (AssayCountersPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_counters_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_counters_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_counters_page_clear;
  g_type_ensure (ASSAY_TYPE_FUNCTIONS_TAB);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/counters-page"));

  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, speed);

  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, range);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, hint);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, statistic);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, lists);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, list_stack);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, ratio_table);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, phase_table);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, functions_tab);
  gtk_widget_class_bind_template_callback (widget_class, update_presence);
  gtk_widget_class_bind_template_callback (widget_class, update_table);
  gtk_widget_class_bind_template_callback (widget_class, on_list_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_phase_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_phase_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_phase_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_viewport_changed);
  gtk_widget_class_bind_template_callback (widget_class, zoom_to_selection);
  gtk_widget_class_bind_template_callback (widget_class, assay_chart_view_unselect);
  gtk_widget_class_bind_template_callback (widget_class, on_series_toggled);
}

static void
assay_counters_page_init (AssayCountersPage *self)
{
  assay_page_set_scope (self, assay_view_check_series, 0);
}
