#include "assay-functions-tab.h"

#include <glib/gi18n-lib.h>

#include "assay-call-routines.h"
#include "assay-chart-view.h"
#include "assay-evidence-links.h"
#include "assay-flame-chart.h"
#include "assay-ranking.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayFunctionsTab
{
  AssayPage parent_instance;

  AssayTableView *functions;
  AssayChartView *flame;

  /* NULL while there is no flame graph. */
  AssayCallTree *tree;
  /* The one that the table has selected. */
  int event;
};

G_DEFINE_FINAL_TYPE (AssayFunctionsTab, assay_functions_tab, ASSAY_TYPE_PAGE)

static guint selected_signal;

/* Without a @node, the flame graph marks the function's largest. */
static void
mark_in_flame (AssayFunctionsTab *self, int event, int node)
{
  if (node < 0)
    node = assay_call_tree_find_node (self->tree, assay_call_tree_find_routine (self->tree, event));
  assay_flame_chart_select (ASSAY_FLAME_CHART (assay_chart_view_get_chart (self->flame)), node);
  assay_chart_view_redraw (self->flame);
}

static void
choose (AssayFunctionsTab *self, int event, int node)
{
  self->event = event;
  mark_in_flame (self, event, node);
  assay_document_select_event (assay_page_get_document (self, 0), event);
  g_signal_emit (self, selected_signal, 0);
}

static void
on_row_selected (AssayFunctionsTab *self, guint event)
{
  choose (self, (int) event, -1);
}

static void
on_node_clicked (AssayFunctionsTab *self, guint side, guint node)
{
  guint routine = assay_call_tree_get_node (self->tree, node)->routine;
  int event = assay_call_tree_get_routine (self->tree, routine)->event;

  assay_table_view_select (self->functions, event, FALSE);
  choose (self, event, (int) node);
}

static gboolean
show_source (AssayFunctionsTab *self)
{
  int event = assay_view_get_event (assay_page_get_view (self, 0));

  return event >= 0 && assay_show_source (ASSAY_PAGE (self), event);
}

static void
on_row_activated (AssayFunctionsTab *self, guint event)
{
  on_row_selected (self, event);
  show_source (self);
}

static gboolean
run_work (AssayWork *work, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (work->views[0], &work->query, error);

  if (ranking == NULL
      || !assay_work_hold (
          work, output,
          assay_call_tree_new (work->views[0], NULL, &(AssayCallTreeOptions){ 0 }, error),
          assay_call_tree_unref))
    return FALSE;
  work->table = assay_ranking_to_table (ranking);
  /* Beside the flame graph there is no room for these. */
  assay_table_hide_column (work->table, "calls");
  assay_table_hide_column (work->table, "percent");
  work->chart = assay_flame_chart_new (work->output);
  return TRUE;
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayFunctionsTab *self = owner;
  int event = assay_view_get_event (assay_page_get_view (self, 0));
  gboolean is_first = self->tree == NULL;

  g_clear_pointer (&self->tree, assay_call_tree_unref);
  self->tree = g_steal_pointer (&work->output);
  assay_table_view_set_table (self->functions, work->table,
                              error != NULL ? error->message : _ ("No samples in this range"));
  assay_chart_view_set_chart (self->flame, work->chart);
  /* Selecting scrolls, and a new range is to be seen from its largest function down. */
  if (is_first || event != self->event)
    assay_table_view_select (self->functions, event, FALSE);
  self->event = event;
  if (error == NULL)
    mark_in_flame (self, event, -1);
}

/* A document announces when its profile has caught up with the selection. */
static void
assay_functions_tab_refresh (AssayPage *page)
{
  AssayWork work = { 0 };

  if (assay_view_needs_cut (assay_page_get_view (page, 0)))
    return;
  assay_page_take_views (page, work.views);
  assay_page_start (page, run_work, show_work, &work);
}

static void
assay_functions_tab_clear (AssayPage *page)
{
  g_clear_pointer (&ASSAY_FUNCTIONS_TAB (page)->tree, assay_call_tree_unref);
}

static void
assay_functions_tab_class_init (AssayFunctionsTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->refresh = assay_functions_tab_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_functions_tab_clear;
  selected_signal = g_signal_new ("function-selected", ASSAY_TYPE_FUNCTIONS_TAB, G_SIGNAL_RUN_LAST,
                                  0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/functions-tab"));
  gtk_widget_class_bind_template_child (widget_class, AssayFunctionsTab, functions);
  gtk_widget_class_bind_template_child (widget_class, AssayFunctionsTab, flame);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_node_clicked);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
}

static void
assay_functions_tab_init (AssayFunctionsTab *self)
{
}
