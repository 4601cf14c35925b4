#include "assay-power-page.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-chart-view.h"
#include "assay-inputs.h"
#include "assay-power.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

#define N_CHARTED_EVENTS 10

struct _AssayPowerPage
{
  AssayPage parent_instance;

  GtkLabel *whole_run;
  GtkDropDown *figure;
  AssayChartView *chart;
  AssayTableView *table;
};

G_DEFINE_FINAL_TYPE (AssayPowerPage, assay_power_page, ASSAY_TYPE_PAGE)

/* Returns the events to chart. */
static AssayTable *
model_side (AssayView *view, AssayPowerFigure figure, char **whole_run, GError **error)
{
  g_autoptr (AssayTable) run = assay_power_of_run (view, error);

  if (run == NULL)
    return NULL;
  *whole_run = assay_power_describe_run (run);
  return assay_power_of_events (view, figure, N_CHARTED_EVENTS, error);
}

static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayView *a = work->views[0], *b = work->views[1];
  g_autofree char *run_a = NULL;
  g_autofree char *run_b = NULL;
  g_autoptr (AssayTable) top_a = model_side (a, work->choice, &run_a, error);
  g_autoptr (AssayTable) top_b = NULL;

  if (top_a == NULL)
    return FALSE;
  if (b == NULL)
    {
      work->summary = g_strdup_printf (_ ("Whole run: %s"), run_a);
      work->chart = assay_bar_chart_new (top_a);
      work->table = assay_power_of_events (a, work->choice, 0, error);
      return work->table != NULL;
    }
  top_b = model_side (b, work->choice, &run_b, error);
  if (top_b == NULL)
    return FALSE;
  work->summary = g_strdup_printf (_ ("A: %s\nB: %s"), run_a, run_b);
  work->chart = assay_bar_chart_new_pair (a, top_a, b, top_b, assay_power_get_disclaimer ());
  work->table = assay_power_regressions (a, b, error);
  return work->table != NULL;
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayPowerPage *self = owner;

  gtk_label_set_text (self->whole_run, error != NULL ? error->message : work->summary);
  assay_chart_view_set_chart (self->chart, work->chart);
  assay_table_view_set_table (self->table, work->table,
                              error == NULL ? _ ("None of A’s 20 largest events is worse in B")
                                            : NULL);
}

static void
assay_power_page_refresh (AssayPage *page)
{
  AssayPowerPage *self = ASSAY_POWER_PAGE (page);
  AssayWork work = { .choice = (int) gtk_drop_down_get_selected (self->figure) };

  /* The model is of the mean process in one run. */
  assay_page_take_views (self, work.views);
  for (guint side = 0; side < assay_page_count_sides (self); side++)
    assay_view_replace (&work.views[side], assay_view_of_run (work.views[side], 0));
  assay_page_start (self, run_work, show_work, &work);
}

static void
assay_power_page_clear (AssayPage *page)
{
  gtk_label_set_text (ASSAY_POWER_PAGE (page)->whole_run, "");
}

static void
assay_power_page_class_init (AssayPowerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_power_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_power_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/power-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, whole_run);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, figure);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, table);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_power_page_init (AssayPowerPage *self)
{
  assay_page_set_scope (self, assay_view_check_power, 0);
}
