#include "assay-counters-page.h"

#include <glib/gi18n-lib.h>

#include "assay-chart-view.h"
#include "assay-counter-tables.h"
#include "assay-series-list.h"
#include "assay-speed-entry.h"
#include "assay-strip-chart.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayCountersPage
{
  AssayPage parent_instance;

  GtkWidget *zoom_button;
  AssaySpeedEntry *speed;
  GtkLabel *range, *hint;
  GtkDropDown *statistic;
  AssayChartView *chart;
  AssayTableView *table;

  GArray *pairs;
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
  return g_hash_table_contains (get_state (self, 0)->hidden_series, get_counter (self, index));
}

static void
update_table (AssayCountersPage *self)
{
  AssayChart *chart = assay_chart_view_get_chart (self->chart);
  g_autoptr (AssayTable) table = NULL;
  g_autofree char *range = NULL;
  AssaySpan selection;
  gboolean has_selection;

  if (chart == NULL)
    return;
  selection = assay_chart_get_selection (chart);
  has_selection = selection.to > selection.from;
  for (guint side = 0; side < count_sides (self); side++)
    assay_document_select_time (assay_page_get_document (self, side), selection);

  if (count_sides (self) > 1)
    table = assay_compare_series (assay_page_get_view (self, 0), assay_page_get_view (self, 1),
                                  gtk_drop_down_get_selected (self->statistic), NULL);
  else
    table = assay_summarise_series (assay_page_get_view (self, 0), NULL);
  assay_table_view_set_table (self->table, table, NULL);

  range = has_selection ? assay_describe_time_range (selection.from, selection.to)
                        : g_strdup (_ ("Whole trace"));
  gtk_label_set_text (self->range, range);
  gtk_label_set_text (
      self->hint,
      has_selection ? "" : _ ("Drag to select a range · scroll to zoom · Shift and drag to pan"));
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
  chart =
      assay_strip_chart_new (assay_page_get_view (self, 0), assay_page_get_view (self, 1), hidden);
  if (window.to > window.from)
    assay_chart_set_window (chart, window);
  if (assay_view_get_selected_time (assay_page_get_view (self, 0), &selection.from, &selection.to))
    assay_chart_set_selection (chart, selection);
  assay_chart_view_set_chart (self->chart, chart);
}

static void
on_window_changed (AssayCountersPage *self)
{
  AssayChart *chart = assay_chart_view_get_chart (self->chart);
  AssaySpan window = assay_chart_get_window (chart), extent = assay_chart_get_shape (chart)->extent;

  for (guint side = 0; side < count_sides (self); side++)
    get_state (self, side)->window =
        window.to - window.from < extent.to - extent.from ? window : (AssaySpan){ 0, 0 };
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
    if (hide)
      g_hash_table_add (get_state (self, side)->hidden_series,
                        g_strdup (get_counter (self, index)));
    else
      g_hash_table_remove (get_state (self, side)->hidden_series, get_counter (self, index));
  update_chart (self);
}

static void
assay_counters_page_refresh (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);
  GArray *toggles = g_array_new (FALSE, FALSE, sizeof (AssayRowToggle));

  g_clear_pointer (&self->pairs, g_array_unref);
  self->pairs =
      assay_series_list_pairs (assay_page_get_view (self, 0), assay_page_get_view (self, 1));
  for (guint i = 0; i < self->pairs->len; i++)
    g_array_append_vals (
        toggles, &(AssayRowToggle){ assay_ink_for_series (self->pairs, i), is_hidden (self, i) },
        1);
  assay_table_view_take_toggles (self->table, toggles);

  gtk_widget_set_visible (GTK_WIDGET (self->statistic), count_sides (self) > 1);
  assay_speed_entry_set_document (
      self->speed, count_sides (self) == 1 ? assay_page_get_document (self, 0) : NULL);
  update_chart (self);
  update_table (self);
}

static void
assay_counters_page_clear (AssayPage *page)
{
  AssayCountersPage *self = ASSAY_COUNTERS_PAGE (page);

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
