#include "assay-counters-page.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-chart-view.h"
#include "assay-counter-tables.h"
#include "assay-job.h"
#include "assay-series-list.h"
#include "assay-speed-entry.h"
#include "assay-strip-chart.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

/* More would crowd out the measured counters. The legend has them all. */
#define N_FORMULAS_SHOWN_UNASKED 2
#define N_COUNTERS_SHOWN_UNASKED 6

struct _AssayCountersPage
{
  AssayPage parent_instance;

  GtkWidget *zoom_button, *spinner;
  AssaySpeedEntry *speed;
  GtkLabel *range, *hint;
  GtkDropDown *statistic;
  AssayChartView *chart;
  AssayTableView *table;

  /* What is on screen, with its levels built. The second is NULL for one trace. */
  AssayView *views[2];
  GArray *pairs;
  GCancellable *preparing;
};

G_DEFINE_FINAL_TYPE (AssayCountersPage, assay_counters_page, ASSAY_TYPE_PAGE)

/* The zoom, the selection and the hidden series are read from A and written to both, so that they
 * carry over to each trace's own page and through a swap. */
static guint
count_sides (AssayCountersPage *self)
{
  return assay_page_get_document (self, 1) != NULL ? 2 : 1;
}

static AssayDocumentState *
get_state (AssayCountersPage *self, guint side)
{
  return assay_document_get_state (assay_page_get_document (self, side));
}

static const char *
get_counter (AssayCountersPage *self, guint index)
{
  return assay_series_pair_get_info (&g_array_index (self->pairs, AssaySeriesPair, index))->counter;
}

static gboolean
is_hidden (AssayCountersPage *self, guint index)
{
  const AssaySeriesInfo *info =
      assay_series_pair_get_info (&g_array_index (self->pairs, AssaySeriesPair, index));
  gpointer is_hidden;
  guint n_formulas = 0;

  if (g_hash_table_lookup_extended (get_state (self, 0)->hidden_series, get_counter (self, index),
                                    NULL, &is_hidden))
    return GPOINTER_TO_INT (is_hidden);
  for (guint i = 0; i <= index; i++)
    n_formulas +=
        assay_series_pair_get_info (&g_array_index (self->pairs, AssaySeriesPair, i))->is_formula;
  if (info->is_formula)
    return n_formulas > N_FORMULAS_SHOWN_UNASKED;
  return index >= N_COUNTERS_SHOWN_UNASKED && info->unit != ASSAY_UNIT_MIPS;
}

static const char *
choose_hint (AssayView *a, AssayView *b)
{
  double from, to;

  if (!assay_view_get_time_range (a, &from, &to))
    return _ ("Drag to select a range · scroll to zoom · Shift and drag to pan");
  if (from == to)
    return _ ("A ends before this range");
  return b != NULL && assay_view_get_time_range (b, &from, &to) && from == to
             ? _ ("B ends before this range")
             : "";
}

static void
update_table (AssayCountersPage *self)
{
  AssayChart *chart = assay_chart_view_get_chart (self->chart);
  g_autoptr (AssayTable) table = NULL;
  g_autoptr (AssayView) a = NULL;
  g_autoptr (AssayView) b = NULL;
  g_autofree char *range = NULL;
  AssaySpan selection;
  gboolean has_selection;

  if (chart == NULL)
    return;
  selection = assay_chart_get_selection (chart);
  has_selection = selection.to > selection.from;
  for (guint side = 0; side < count_sides (self); side++)
    assay_document_select_time (assay_page_get_document (self, side), selection);
  if (!has_selection)
    selection = (AssaySpan){ -INFINITY, INFINITY };

  a = assay_view_with_time_range (self->views[0], selection.from, selection.to);
  b = self->views[1] != NULL
          ? assay_view_with_time_range (self->views[1], selection.from, selection.to)
          : NULL;
  table = b != NULL
              ? assay_compare_series (a, b, gtk_drop_down_get_selected (self->statistic), NULL)
              : assay_summarise_series (a, NULL);
  assay_table_view_set_table (self->table, table, NULL);

  range = has_selection ? assay_describe_time_range (selection.from, selection.to)
                        : g_strdup (_ ("Whole trace"));
  gtk_label_set_text (self->range, range);
  gtk_label_set_text (self->hint, choose_hint (a, b));
  gtk_widget_set_visible (self->zoom_button, has_selection);
}

static void
update_chart (AssayCountersPage *self)
{
  g_autofree gboolean *hidden = g_new (gboolean, self->pairs->len);
  g_autoptr (AssayChart) chart = NULL;
  AssaySpan window = get_state (self, 0)->window, selection;

  for (guint i = 0; i < self->pairs->len; i++)
    hidden[i] = is_hidden (self, i);
  chart = assay_strip_chart_new (self->views[0], self->views[1], hidden);
  if (window.to > window.from)
    assay_chart_set_window (chart, window);
  if (assay_view_get_selected_time (assay_page_get_view (self, 0), &selection.from, &selection.to))
    assay_chart_set_selection (chart, selection);
  assay_chart_view_set_chart (self->chart, chart);
}

static void
on_window_changed (AssayCountersPage *self)
{
  assay_page_remember_window (self, assay_chart_view_get_chart (self->chart));
}

static void
on_clear_selection (AssayCountersPage *self)
{
  assay_chart_view_select (self->chart, (AssaySpan){ 0, 0 });
}

static void
on_series_toggled (AssayCountersPage *self, guint index, gboolean hide)
{
  for (guint side = 0; side < count_sides (self); side++)
    g_hash_table_insert (get_state (self, side)->hidden_series,
                         g_strdup (get_counter (self, index)), GINT_TO_POINTER (hide));
  update_chart (self);
}

/* B shows the series that were derived for A. */
static AssayView *
copy_view (AssayCountersPage *self, guint side)
{
  AssayView *view = assay_page_get_view (self, side);

  return view != NULL ? assay_view_with_derived_series (
             view, assay_view_get_derived_series (assay_page_get_view (self, 0)))
                      : NULL;
}

static void
show_series (AssayCountersPage *self)
{
  GArray *toggles = g_array_new (FALSE, FALSE, sizeof (AssayRowToggle));

  g_clear_pointer (&self->pairs, g_array_unref);
  self->pairs = assay_series_list_pairs (self->views[0], self->views[1]);
  for (guint i = 0; i < self->pairs->len; i++)
    g_array_append_vals (
        toggles, &(AssayRowToggle){ assay_ink_for_series (self->pairs, i), is_hidden (self, i) },
        1);
  assay_table_view_take_toggles (self->table, toggles);

  gtk_widget_set_visible (GTK_WIDGET (self->statistic), count_sides (self) > 1);

  update_chart (self);
  update_table (self);
}

static gboolean
run_preparing (gpointer state, GCancellable *cancellable, GError **error)
{
  AssayView **views = state;

  for (guint side = 0; side < 2 && views[side] != NULL; side++)
    for (guint run = 0; run < assay_view_get_n_runs (views[side]); run++)
      {
        g_autoptr (AssayView) view = assay_view_of_run (views[side], run);

        assay_series_list_prepare (view);
      }
  return TRUE;
}

static void
finish_preparing (gpointer owner, gpointer state, const GError *error)
{
  AssayCountersPage *self = owner;
  AssayView **views = state;

  for (guint side = 0; side < 2; side++)
    g_set_object (&self->views[side], views[side]);
  gtk_widget_set_visible (self->spinner, FALSE);
  show_series (self);
}

static void
clear_views (gpointer state)
{
  AssayView **views = state;

  g_clear_object (&views[0]);
  g_clear_object (&views[1]);
}

static void
assay_counters_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_preparing, finish_preparing, clear_views,
                                     2 * sizeof (gpointer) };
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);
  AssayView *views[2] = { copy_view (self, 0), copy_view (self, 1) };

  assay_speed_entry_set_document (
      self->speed, count_sides (self) == 1 ? assay_page_get_document (self, 0) : NULL);
  gtk_widget_set_visible (self->spinner, !assay_series_list_is_prepared (views[0]));
  assay_job_start (&self->preparing, &kind, self, views);
}

static void
assay_counters_page_clear (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);

  assay_job_cancel (&self->preparing);
  clear_views (self->views);

  assay_speed_entry_set_document (self->speed, NULL);
  assay_chart_view_set_chart (self->chart, NULL);
  assay_table_view_clear (self->table);
  g_clear_pointer (&self->pairs, g_array_unref);
}

static void
assay_counters_page_class_init (AssayCountersPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_counters_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_counters_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("counters-page"));

  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, zoom_button);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, spinner);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, speed);

  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, range);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, hint);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, statistic);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayCountersPage, table);
  gtk_widget_class_bind_template_callback (widget_class, update_table);
  gtk_widget_class_bind_template_callback (widget_class, on_window_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_selection);
  gtk_widget_class_bind_template_callback (widget_class, on_series_toggled);
}

static void
assay_counters_page_init (AssayCountersPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
