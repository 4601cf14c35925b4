#include "assay-call-tree-page.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tables.h"
#include "assay-chart-view.h"
#include "assay-flame-chart.h"
#include "assay-lines.h"
#include "assay-metric-choice.h"
#include "assay-shared-steps.h"
#include "assay-table-view.h"
#include "assay-widgets.h"

struct _AssayCallTreePage
{
  AssayPage parent_instance;

  GtkStack *content;
  GtkLabel *message, *caveat, *caption;
  AssayMetricChoice *metric;
  GtkWidget *kinds, *source_button;
  GtkToggleButton *timers, *samples;
  GtkCheckButton *each_phase;
  GtkEditable *search;
  AssayTableView *table, *callers, *callees;
  AssayChartView *chart;

  AssayCallTree *tree;
  AssayKindChoice kind;
  /* -1 where the selected routine is not in the tree, or nothing is selected. */
  int node;
  guint routine;
};

G_DEFINE_FINAL_TYPE (AssayCallTreePage, assay_call_tree_page, ASSAY_TYPE_PAGE)

static AssayFlameChart *
get_flame (AssayCallTreePage *self)
{
  return ASSAY_FLAME_CHART (assay_chart_view_get_chart (self->chart));
}

static void
show_neighbours (AssayCallTreePage *self, guint routine)
{
  g_autoptr (AssayTable) callers =
      assay_call_tree_list_neighbours (self->tree, routine, ASSAY_CALLERS);
  g_autoptr (AssayTable) callees =
      assay_call_tree_list_neighbours (self->tree, routine, ASSAY_CALLEES);

  gtk_label_set_text (self->caption, assay_call_tree_get_routine (self->tree, routine)->label);
  assay_table_view_set_table (self->callers, callers, _ ("No caller was recorded"));
  assay_table_view_set_table (self->callees, callees, _ ("No callee was recorded"));
  assay_table_view_select (self->callers, -1, FALSE);
  assay_table_view_select (self->callees, -1, FALSE);
}

static void
show_selection (AssayCallTreePage *self, guint routine, int node)
{
  self->node = node;
  self->routine = routine;
  assay_flame_chart_select (get_flame (self), node);
  assay_chart_view_redraw (self->chart);
  show_neighbours (self, routine);
}

static void
choose (AssayCallTreePage *self, guint routine, int node)
{
  int event = assay_call_tree_get_routine (self->tree, routine)->event;

  if (event >= 0)
    assay_document_select_event (assay_page_get_document (self, 0), event);
  show_selection (self, routine, node);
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
on_neighbour_activated (AssayCallTreePage *self, guint routine)
{
  int node = assay_call_tree_find_node (self->tree, (int) routine);

  assay_table_view_select (self->table, node, FALSE);
  choose (self, routine, node);
}

static gboolean
show_source (AssayCallTreePage *self)
{
  return self->tree != NULL && gtk_widget_get_visible (self->source_button)
         && gtk_widget_activate_action (
             GTK_WIDGET (self), "win.show-source", "s",
             assay_call_tree_get_routine (self->tree, self->routine)->name);
}

static void
on_source_wanted (AssayCallTreePage *self)
{
  show_source (self);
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

/* The choice is whether to keep each phase apart. */
static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayCallTreeOptions options = { work->query.metric, work->query.kind, work->choice,
                                   .with_calls = TRUE };
  AssayCallTree *tree = options.metric != NULL
                            ? assay_call_tree_new (work->views[0], work->views[1], &options, NULL)
                            : NULL;

  /* The Events page may be ranking by a ratio, which makes no tree. */
  options.metric = NULL;
  if (tree == NULL)
    tree = assay_call_tree_new (work->views[0], work->views[1], &options, error);
  if (!assay_work_hold (work, output, tree, assay_call_tree_unref))
    return FALSE;
  work->table = assay_call_tree_to_table (tree, G_MAXUINT, -1);
  work->chart = assay_flame_chart_new (tree);
  return TRUE;
}

static void
assay_call_tree_page_clear (AssayPage *page)
{
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);

  g_clear_pointer (&self->tree, assay_call_tree_unref);
  self->kind = ASSAY_KIND_AUTOMATIC;
  gtk_label_set_text (self->message, "");
  gtk_stack_set_visible_child_name (self->content, "message");
}

static void
show_controls (AssayCallTreePage *self)
{
  const AssayCallTree *tree = self->tree;
  gboolean has_source =
      assay_view_check_lines (tree->views[0], NULL)
      && (tree->views[1] == NULL || assay_view_check_lines (tree->views[1], NULL));

  gtk_widget_set_visible (self->source_button, has_source);
  assay_table_view_set_activates_tree (
      self->table, has_source && assay_trial_is_sampled (assay_view_get_trial (tree->views[0])));
  assay_metric_choice_offer (self->metric, tree->views[0], tree->views[1], tree->metric->name);
  gtk_widget_set_visible (self->kinds, tree->has_both_kinds);
  gtk_toggle_button_set_active (tree->kind == ASSAY_KIND_SAMPLES ? self->samples : self->timers,
                                TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self->each_phase), tree->has_iterations);
  assay_label_show (self->caveat, tree->caveat);
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayCallTreePage *self = owner;
  int routine, node;

  if (error != NULL || assay_table_get_n_rows (work->table) == 0)
    {
      assay_page_clear (owner);
      gtk_label_set_text (self->message,
                          error != NULL ? error->message : _ ("These threads have no call paths"));
      return;
    }
  g_clear_pointer (&self->tree, assay_call_tree_unref);
  self->tree = assay_call_tree_ref (work->output);
  gtk_stack_set_visible_child_name (self->content, "tree");
  show_controls (self);
  assay_flame_chart_search (ASSAY_FLAME_CHART (work->chart), gtk_editable_get_text (self->search));
  assay_chart_view_set_chart (self->chart, work->chart);
  assay_table_view_set_table (self->table, work->table, _ ("No events match"));

  routine = assay_call_tree_find_routine (self->tree,
                                          assay_view_get_event (assay_page_get_view (self, 0)));
  node = routine >= 0 ? assay_call_tree_find_node (self->tree, routine) : 0;
  assay_table_view_select (self->table, node, FALSE);
  show_selection (
      self, routine >= 0 ? (guint) routine : assay_call_tree_get_node (self->tree, 0)->routine,
      node);
}

static void
assay_call_tree_page_refresh (AssayPage *page)
{
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);
  AssayWork work = assay_page_make_work (self);

  work.query.kind = self->kind;
  work.choice = gtk_check_button_get_active (self->each_phase);
  assay_page_start (self, run_work, show_work, &work);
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

  ASSAY_PAGE_CLASS (klass)->refresh = assay_call_tree_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_call_tree_page_clear;
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/call-tree-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, content);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, message);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, caveat);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, caption);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, metric);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, kinds);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, source_button);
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
  gtk_widget_class_bind_template_callback (widget_class, on_source_wanted);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
}

static void
assay_call_tree_page_init (AssayCallTreePage *self)
{
  assay_page_set_scope (self, assay_view_check_profile, 0);
}
