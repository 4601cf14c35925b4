#include "assay-explanation-page.h"

#include <glib/gi18n-lib.h>

#include "assay-chart-view.h"
#include "assay-metadata-differences.h"
#include "assay-split.h"
#include "assay-table-view.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"
#include "assay-widgets.h"

#define N_NAMED_EVENTS 10
#define MAX_METADATA_ROWS 100

struct _AssayExplanationPage
{
  AssayPage parent_instance;

  GtkLabel *verdict;
  GtkWidget *scaling, *metadata_panel;
  GtkToggleButton *strong, *weak;
  AssayChartView *chart;
  AssaySplit *split;
  AssayTableView *table;
  GtkListBox *metadata;
};

G_DEFINE_FINAL_TYPE (AssayExplanationPage, assay_explanation_page, ASSAY_TYPE_PAGE)

/* The choice is whether to expect weak scaling. */
static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayView *a = work->views[0], *b = work->views[1];

  if (!assay_work_hold (work, output, assay_explanation_new (a, b, work->choice, error),
                        assay_explanation_unref))
    return FALSE;
  work->summary = assay_explanation_describe (work->output);
  work->chart = assay_waterfall_chart_new (work->output, N_NAMED_EVENTS);
  work->table = assay_explanation_to_table (work->output, 0);
  work->second_table = assay_compare_metadata (a, b);
  return TRUE;
}

static void
show_metadata (AssayExplanationPage *self, AssayTable *metadata)
{
  gsize n_rows = metadata != NULL ? assay_table_get_n_rows (metadata) : 0;

  assay_list_box_clear (self->metadata);
  for (gsize row = 0; row < MIN (n_rows, MAX_METADATA_ROWS); row++)
    {
      g_autofree char *key = assay_table_format_cell (metadata, row, 0);
      g_autofree char *a = assay_table_format_cell (metadata, row, 1);
      g_autofree char *b = assay_table_format_cell (metadata, row, 2);
      g_autofree char *values = g_strdup_printf (_ ("A: %s\nB: %s"), a, b);

      gtk_list_box_row_set_activatable (
          GTK_LIST_BOX_ROW (assay_list_box_add_row (self->metadata, key, values)), FALSE);
    }
  gtk_widget_set_visible (self->metadata_panel, n_rows > 0);
}

/* "B is 10.1 % faster:", without the reasons. */
static void
stress_outcome (GtkLabel *verdict)
{
  const char *text = gtk_label_get_text (verdict), *end = text;

  while (*end != '\0' && (strchr (":,.", *end) == NULL || end[1] != ' '))
    end++;
  assay_label_stress (verdict, end + 1 - text);
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayExplanationPage *self = owner;

  gtk_label_set_text (self->verdict, error != NULL ? error->message : work->summary);
  stress_outcome (self->verdict);
  gtk_widget_set_visible (GTK_WIDGET (self->split), error == NULL);
  gtk_widget_set_visible (self->scaling,
                          error == NULL && assay_explanation_is_of_scaling (work->output));
  assay_chart_view_set_chart (self->chart, work->chart);
  if (work->chart != NULL)
    assay_split_ask_for (self->split, assay_chart_get_shape (work->chart)->height);
  assay_table_view_set_table (self->table, work->table, NULL);
  show_metadata (self, work->second_table);
}

static AssayWaterfallChart *
get_waterfall (AssayExplanationPage *self)
{
  return ASSAY_WATERFALL_CHART (assay_chart_view_get_chart (self->chart));
}

static void
open_change (AssayExplanationPage *self, int change)
{
  assay_waterfall_chart_open (get_waterfall (self), change);
  assay_chart_view_redraw (self->chart);
}

static void
on_part_selected (AssayExplanationPage *self, guint change)
{
  open_change (self, (int) change);
}

static void
on_step_activated (AssayExplanationPage *self, guint side, guint change)
{
  int open =
      assay_waterfall_chart_get_open (get_waterfall (self)) == (int) change ? -1 : (int) change;

  assay_table_view_select (self->table, open, FALSE);
  open_change (self, open);
}

static void
on_kind_toggled (AssayExplanationPage *self)
{
  gboolean is_weak = gtk_toggle_button_get_active (self->weak);

  if (assay_page_count_sides (self) == 0 || assay_page_get_state (self, 0)->is_weak == is_weak)
    return;
  assay_page_get_state (self, 0)->is_weak = is_weak;
  assay_page_refresh (ASSAY_PAGE (self));
}

static void
assay_explanation_page_refresh (AssayPage *page)
{
  AssayExplanationPage *self = ASSAY_EXPLANATION_PAGE (page);
  AssayWork work = { .choice = assay_page_get_state (self, 0)->is_weak };

  gtk_toggle_button_set_active (work.choice ? self->weak : self->strong, TRUE);
  assay_page_take_views (self, work.views);
  /* The same range of two counter traces would have the same length. */
  if (assay_view_get_profile (work.views[0], NULL) == NULL)
    {
      g_clear_object (&work.views[0]);
      g_clear_object (&work.views[1]);
      assay_page_take_whole_runs (self, work.views);
    }
  assay_page_start (self, run_work, show_work, &work);
}

static void
assay_explanation_page_clear (AssayPage *page)
{
  AssayExplanationPage *self = ASSAY_EXPLANATION_PAGE (page);

  gtk_label_set_text (self->verdict, "");
  show_metadata (self, NULL);
}

static void
assay_explanation_page_class_init (AssayExplanationPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_explanation_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_explanation_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/explanation-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, scaling);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, metadata_panel);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, strong);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, weak);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, split);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayExplanationPage, metadata);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_part_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_step_activated);
}

static void
assay_explanation_page_init (AssayExplanationPage *self)
{
}
