#include "assay-heat-map-tab.h"

#include "assay-heat-map.h"
#include "assay-metric-choice.h"
#include "assay-widgets.h"

#define N_EVENTS 40

struct _AssayHeatMapTab
{
  AssayLineupTab parent_instance;

  AssayMetricChoice *metric;
  GtkDropDown *measure;
};

G_DEFINE_FINAL_TYPE (AssayHeatMapTab, assay_heat_map_tab, ASSAY_TYPE_LINEUP_TAB)

static gboolean
run (AssayWork *work, GError **error)
{
  work->query.limit = N_EVENTS;
  work->chart = assay_heat_map_new (work->clusters, work->lineup, &work->query, error);
  return work->chart != NULL;
}

static void
show (AssayThreadsTab *tab, const AssayWork *work)
{
  AssayHeatMapTab *self = ASSAY_HEAT_MAP_TAB (tab);

  ASSAY_THREADS_TAB_CLASS (assay_heat_map_tab_parent_class)->show (tab, work);
  assay_metric_choice_offer (self->metric, work->views[0], NULL, work->query.metric);
  assay_drop_down_name_counts (self->measure,
                               assay_trial_is_sampled (assay_view_get_trial (work->views[0])));
  gtk_drop_down_set_selected (self->measure, assay_page_get_state (self, 0)->query.by);
}

static void
on_metric_chosen (AssayHeatMapTab *self, const char *metric)
{
  assay_document_show_metric (assay_page_get_document (self, 0), metric);
}

static void
on_measure_chosen (AssayHeatMapTab *self)
{
  assay_page_get_state (self, 0)->query.by = gtk_drop_down_get_selected (self->measure);
  assay_page_refresh (ASSAY_PAGE (self));
}

static void
assay_heat_map_tab_class_init (AssayHeatMapTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_THREADS_TAB_CLASS (klass)->run = run;
  ASSAY_THREADS_TAB_CLASS (klass)->show = show;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/heat-map-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayHeatMapTab, metric);
  gtk_widget_class_bind_template_child (widget_class, AssayHeatMapTab, measure);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_measure_chosen);
}

static void
assay_heat_map_tab_init (AssayHeatMapTab *self)
{
}
