#include "assay-call-tree-page.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tables.h"
#include "assay-chart-view.h"
#include "assay-flame-chart.h"
#include "assay-job.h"
#include "assay-metric-choice.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayCallTreePage
{
  AssayPage parent_instance;

  GtkStack *content;
  GtkLabel *message, *caveat, *caption;
  AssayMetricChoice *metric;
  GtkWidget *kinds;
  GtkToggleButton *timers, *samples;
  GtkCheckButton *each_phase;
  GtkEditable *search;
  AssayTableView *table, *callers, *callees;
  AssayChartView *chart;

  AssayCallTree *tree;
  AssayKindChoice kind;
  /* -1 where the selected frame is not in the tree, or nothing is selected. */
  int node;
  GCancellable *building;
};

G_DEFINE_FINAL_TYPE (AssayCallTreePage, assay_call_tree_page, ASSAY_TYPE_PAGE)

typedef struct
{
  AssayView *views[2];
  AssayCallTreeOptions options;
  AssayCallTree *tree;
  AssayTable *table;
  AssayChart *chart;
} Work;

static AssayFlameChart *
get_flame (AssayCallTreePage *self)
{
  return ASSAY_FLAME_CHART (assay_chart_view_get_chart (self->chart));
}

static void
show_neighbours (AssayCallTreePage *self, guint frame)
{
  g_autoptr (AssayTable) callers =
      assay_call_tree_list_neighbours (self->tree, frame, ASSAY_CALLERS);
  g_autoptr (AssayTable) callees =
      assay_call_tree_list_neighbours (self->tree, frame, ASSAY_CALLEES);

  gtk_label_set_text (self->caption, assay_call_tree_get_routine (self->tree, frame)->label);
  assay_table_view_set_table (self->callers, callers, _ ("No caller was recorded"));
  assay_table_view_set_table (self->callees, callees, _ ("No callee was recorded"));
  assay_table_view_select (self->callers, -1, FALSE);
  assay_table_view_select (self->callees, -1, FALSE);
}

static void
show_selection (AssayCallTreePage *self, guint frame, int node)
{
  self->node = node;
  assay_flame_chart_select (get_flame (self), node);
  assay_chart_view_redraw (self->chart);
  show_neighbours (self, frame);
}

static void
choose (AssayCallTreePage *self, guint frame, int node)
{
  int event = assay_call_tree_get_routine (self->tree, frame)->event;

  if (event >= 0)
    assay_document_select_event (assay_page_get_document (self, 0), event);
  show_selection (self, frame, node);
}

static void
on_node_selected (AssayCallTreePage *self, guint node)
{
  choose (self, assay_call_tree_get_node (self->tree, node)->routine, (int) node);
}

static void
on_flame_activated (AssayCallTreePage *self, guint side, guint node)
{
  assay_table_view_select (self->table, node, FALSE);
  on_node_selected (self, node);
  assay_chart_view_show (self->chart, assay_flame_chart_get_span (get_flame (self), node));
}

static void
on_neighbour_activated (AssayCallTreePage *self, guint frame)
{
  int node = assay_call_tree_find_node (self->tree, (int) frame);

  assay_table_view_select (self->table, node, FALSE);
  choose (self, frame, node);
}

gboolean
assay_call_tree_page_has_tree (AssayCallTreePage *self)
{
  return self->tree != NULL && self->tree->nodes->len > 0;
}

void
assay_call_tree_page_follow_hot_path (AssayCallTreePage *self)
{
  guint end = assay_call_tree_follow_hot_path (self->tree, MAX (self->node, 0));

  /* From where a path ends, it starts again at the top. */
  if ((int) end == self->node)
    end = assay_call_tree_follow_hot_path (self->tree, 0);
  gtk_editable_set_text (self->search, "");
  assay_table_view_select (self->table, end, FALSE);
  on_node_selected (self, end);
}

static void
on_search_changed (AssayCallTreePage *self)
{
  assay_table_view_set_search (self->table, gtk_editable_get_text (self->search));
  if (self->tree == NULL)
    return;
  assay_flame_chart_search (get_flame (self), gtk_editable_get_text (self->search));
  assay_chart_view_redraw (self->chart);
}

static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  Work *work = state;

  /* The Events page may be ranking by a ratio, which makes no tree. */
  work->options.with_calls = TRUE;
  if (work->options.metric != NULL)
    work->tree = assay_call_tree_new (work->views[0], work->views[1], &work->options, NULL);
  if (work->tree == NULL)
    work->tree =
        assay_call_tree_new (work->views[0], work->views[1],
                             &(AssayCallTreeOptions){ NULL, work->options.kind,
                                                      work->options.with_each_iteration, TRUE },
                             error);
  if (work->tree == NULL)
    return FALSE;
  work->table = assay_call_tree_to_table (work->tree, G_MAXUINT, -1);
  work->chart = assay_flame_chart_new (work->tree);
  return TRUE;
}

static void
assay_call_tree_page_clear (AssayPage *page)
{
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);

  assay_job_cancel (&self->building);
  g_clear_pointer (&self->tree, assay_call_tree_unref);
  self->kind = ASSAY_KIND_AUTOMATIC;
  gtk_label_set_text (self->message, "");
  gtk_stack_set_visible_child_name (self->content, "message");
  assay_table_view_clear (self->table);
  assay_table_view_clear (self->callers);
  assay_table_view_clear (self->callees);
  assay_chart_view_set_chart (self->chart, NULL);
}

static void
show_controls (AssayCallTreePage *self)
{
  const AssayCallTree *tree = self->tree;

  assay_metric_choice_offer (self->metric, tree->views[0], tree->views[1], tree->metric->name);
  gtk_widget_set_visible (self->kinds, tree->has_both_kinds);
  gtk_toggle_button_set_active (tree->kind == ASSAY_KIND_SAMPLES ? self->samples : self->timers,
                                TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->each_phase), tree->has_iterations);
  assay_label_show (self->caveat, tree->caveat);
}

static void
finish_work (gpointer owner, gpointer state, const GError *error)
{
  AssayCallTreePage *self = owner;
  Work *work = state;
  int frame, node;

  if (error != NULL || work->tree->nodes->len == 0)
    {
      assay_call_tree_page_clear (owner);
      gtk_label_set_text (self->message,
                          error != NULL ? error->message : _ ("These threads have no call paths"));
      return;
    }
  g_clear_pointer (&self->tree, assay_call_tree_unref);
  self->tree = assay_call_tree_ref (work->tree);
  gtk_stack_set_visible_child_name (self->content, "tree");
  show_controls (self);
  assay_flame_chart_search (ASSAY_FLAME_CHART (work->chart), gtk_editable_get_text (self->search));
  assay_chart_view_set_chart (self->chart, work->chart);
  assay_table_view_set_table (self->table, work->table, _ ("No events match"));

  frame = assay_call_tree_find_routine (self->tree,
                                        assay_view_get_event (assay_page_get_view (self, 0)));
  node = frame >= 0 ? assay_call_tree_find_node (self->tree, frame) : 0;
  assay_table_view_select (self->table, node, FALSE);
  show_selection (
      self, frame >= 0 ? (guint) frame : assay_call_tree_get_node (self->tree, 0)->routine, node);
}

static void
clear_work (gpointer state)
{
  Work *work = state;

  g_clear_object (&work->views[0]);
  g_clear_object (&work->views[1]);
  g_free ((char *) work->options.metric);
  g_clear_pointer (&work->tree, assay_call_tree_unref);
  g_clear_object (&work->table);
  g_clear_object (&work->chart);
}

static void
assay_call_tree_page_refresh (AssayPage *page)
{
  static const AssayJobKind kind = { run_work, finish_work, clear_work, sizeof (Work) };
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);
  Work work = { .options = { g_strdup (assay_page_get_state (self, 0)->query.metric), self->kind,
                             gtk_check_button_get_active (self->each_phase) } };

  assay_page_take_views (self, work.views);
  assay_job_start (&self->building, &kind, self, &work);
}

static void
on_kind_chosen (AssayCallTreePage *self, GtkToggleButton *button)
{
  self->kind = button == self->samples ? ASSAY_KIND_SAMPLES : ASSAY_KIND_TIMERS;
  assay_page_refresh (ASSAY_PAGE (self));
}

static void
on_metric_chosen (AssayCallTreePage *self, const char *metric)
{
  assay_document_show_metric (assay_page_get_document (self, 0), metric);
}

static void
assay_call_tree_page_class_init (AssayCallTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ASSAY_PAGE_CLASS (klass)->build = assay_page_build_template;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_call_tree_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_call_tree_page_clear;
  g_type_ensure (ASSAY_TYPE_METRIC_CHOICE);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("call-tree-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, content);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, message);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, caveat);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, caption);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, metric);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, kinds);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, timers);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, samples);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, each_phase);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, search);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, table);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, callers);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, callees);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, chart);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, assay_widget_announce_content);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_neighbour_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_node_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
}

static void
assay_call_tree_page_init (AssayCallTreePage *self)
{
}
