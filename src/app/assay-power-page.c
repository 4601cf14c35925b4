#include "assay-power-page.h"

#include <glib/gi18n-lib.h>

#include "assay-bar-chart.h"
#include "assay-chart-view.h"
#include "assay-job.h"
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

  GCancellable *working;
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
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  AssayPageWork *work = state;
  AssayView *a = work->views[0], *b = work->views[1];
  g_autofree char *run_a = NULL;
  g_autofree char *run_b = NULL;
  g_autoptr (AssayTable) top_a = model_side (a, work->choice, &run_a, error);
  g_autoptr (AssayTable) top_b = NULL;

  if (top_a == NULL)
    return FALSE;
  if (b == NULL)
    {
      work->text = g_strdup_printf (_ ("Whole run: %s"), run_a);
      work->chart = assay_bar_chart_new (top_a);
      work->table = assay_power_of_events (a, work->choice, 0, error);
      return work->table != NULL;
    }
  top_b = model_side (b, work->choice, &run_b, error);
  if (top_b == NULL)
    return FALSE;
  work->text = g_strdup_printf (_ ("A: %s\nB: %s"), run_a, run_b);
  work->chart = assay_bar_chart_new_pair (a, top_a, b, top_b, assay_power_get_disclaimer ());
  work->table = assay_power_regressions (a, b, error);
  return work->table != NULL;
}

static void
finish_work (gpointer owner, gpointer state, const GError *error)
{
  AssayPowerPage *self = owner;
  AssayPageWork *work = state;

  gtk_label_set_text (self->whole_run, error != NULL ? error->message : work->text);
  assay_chart_view_set_chart (self->chart, work->chart);
  assay_table_view_set_table (self->table, work->table,
                              error == NULL ? _ ("None of A’s 20 largest events is worse in B")
                                            : NULL);
}

static void
assay_power_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_work, assay_page_work_clear,
                                     sizeof (AssayPageWork) };
  AssayPowerPage *self = ASSAY_POWER_PAGE (page);
  AssayPageWork work = { .choice = (int) gtk_drop_down_get_selected (self->figure) };

  assay_page_take_views (self, work.views);
  /* The model is of the mean process in one run. */
  for (guint side = 0; side < 2 && work.views[side] != NULL; side++)
    {
      g_autoptr (AssayView) all_runs = work.views[side];

      work.views[side] = assay_view_of_run (all_runs, 0);
    }
  assay_job_start (&self->working, &kind, self, &work);
}

static void
assay_power_page_clear (AssayPage *page)
{
  AssayPowerPage *self = ASSAY_POWER_PAGE (page);

  assay_job_cancel (&self->working);
  gtk_label_set_text (self->whole_run, "");
  assay_chart_view_set_chart (self->chart, NULL);
  assay_table_view_clear (self->table);
}

static void
assay_power_page_class_init (AssayPowerPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_page_build_template;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_power_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_power_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("power-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, whole_run);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, figure);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, chart);
  gtk_widget_class_bind_template_child (widget_class, AssayPowerPage, table);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
}

static void
assay_power_page_init (AssayPowerPage *self)
{
}
