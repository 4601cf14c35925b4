#include "assay-call-tree-page.h"
#include "assay-call-routines.h"

#include <glib/gi18n-lib.h>

#include "assay-call-tables.h"
#include "assay-call-tree-controls.h"
#include "assay-chart-view.h"
#include "assay-flame-chart.h"
#include "assay-lines.h"
#include "assay-metric-choice.h"
#include "assay-shared-steps.h"
#include "assay-table-view.h"
#include "assay-text.h"
#include "assay-widgets.h"

#define BACK_BUTTON 8
#define FORWARD_BUTTON 9

struct _AssayCallTreePage
{
  AssayPage parent_instance;

  GtkStack *content, *lower;
  GtkLabel *message, *caveat, *caption, *zoom_label;
  AssayMetricChoice *metric;
  GtkWidget *kinds, *source_button, *zoom_chip;
  GtkBox *chips;
  GMenu *routine_menu;
  GtkToggleButton *timers, *samples;
  GtkCheckButton *each_phase;
  GtkEditable *search;
  AssayTableView *table, *callers, *callees;
  AssayChartView *chart;

  AssayCallTree *tree;
  AssayKindChoice kind;
  /* -1 where the selected routine is not in the tree, or nothing is selected. */
  int node;
  int routine;

  AssayCallTreeHistory history;
  /* The widgets are being brought in line with it. */
  gboolean is_showing_state;
};

G_DEFINE_FINAL_TYPE (AssayCallTreePage, assay_call_tree_page, ASSAY_TYPE_PAGE)

static AssayFlameChart *
get_flame (AssayCallTreePage *self)
{
  return ASSAY_FLAME_CHART (assay_chart_view_get_chart (self->chart));
}

static AssayCallTreeState *
get_state (AssayCallTreePage *self)
{
  return assay_call_tree_history_get (&self->history);
}

static void
show_neighbours (AssayCallTreePage *self, guint routine)
{
  g_autoptr (AssayTable) callers =
      assay_call_tree_list_neighbours (self->tree, routine, ASSAY_CALLERS);
  g_autoptr (AssayTable) callees =
      assay_call_tree_list_neighbours (self->tree, routine, ASSAY_CALLEES);
  const AssayRoutine *selected = assay_call_tree_get_routine (self->tree, routine);
  g_autoptr (GString) caption = g_string_new (selected->label);

  if (selected->module >= 0 && self->tree->has_libraries)
    assay_text_add_clause (caption, "%s",
                           assay_call_tree_get_module (self->tree, selected->module)->name);
  gtk_label_set_text (self->caption, caption->str);
  assay_table_view_set_table (self->callers, callers, _ ("No caller was recorded"));
  assay_table_view_set_table (self->callees, callees, _ ("No callee was recorded"));
  assay_table_view_select (self->callers, -1, FALSE);
  assay_table_view_select (self->callees, -1, FALSE);
}

static void
show_selection (AssayCallTreePage *self, guint routine, int node)
{
  self->node = node;
  self->routine = (int) routine;
  assay_fill_routine_menu (self->routine_menu, self->tree, self->routine);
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
select_frame (AssayCallTreePage *self, guint node)
{
  assay_table_view_select (self->table, node, FALSE);
  on_node_selected (self, node);
}

static void
on_frame_aimed (AssayCallTreePage *self, guint side, guint node)
{
  select_frame (self, node);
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
  return self->tree != NULL && self->routine >= 0 && gtk_widget_get_visible (self->source_button)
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
  return self->tree != NULL;
}

void
assay_call_tree_page_follow_hot_path (AssayCallTreePage *self)
{
  guint end;

  if (self->tree->nodes->len == 0)
    return;
  end = assay_call_tree_follow_hot_path (self->tree, MAX (self->node, 0));
  /* From where a path ends, it starts again at the top. */
  if ((int) end == self->node)
    end = assay_call_tree_follow_hot_path (self->tree, 0);
  gtk_editable_set_text (self->search, "");
  select_frame (self, end);
}

static void
show_zoom_chip (AssayCallTreePage *self)
{
  GStrv zoom = get_state (self)->zoom;
  g_autofree char *name =
      assay_shorten_long_text (zoom != NULL ? zoom[g_strv_length (zoom) - 1] : "");
  g_autofree char *printable = assay_text_printable (name);
  g_autofree char *text = g_strdup_printf (_ ("Zoom: %s"), printable);

  gtk_label_set_text (self->zoom_label, text);
  gtk_widget_set_visible (self->zoom_chip, zoom != NULL);
}

/* Other threads, or another range, may not have the frame. */
static void
show_zoom (AssayCallTreePage *self)
{
  AssayCallTreeState *state = get_state (self);
  int node = state->zoom != NULL ? assay_call_tree_find_path (self->tree, state->zoom, NULL) : -1;

  self->is_showing_state = TRUE;
  if (node >= 0)
    assay_chart_view_show (self->chart, assay_flame_chart_get_span (get_flame (self), node));
  else
    assay_chart_view_show_all (self->chart);
  self->is_showing_state = FALSE;
  if (node < 0)
    g_clear_pointer (&state->zoom, g_strfreev);
  show_zoom_chip (self);
}

static void
show_chips (AssayCallTreePage *self)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->chips)) != NULL;

  assay_show_tool_chips (self->chips, get_state (self));
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
show_search (AssayCallTreePage *self)
{
  const char *search = get_state (self)->search;

  self->is_showing_state = TRUE;
  if (!g_str_equal (gtk_editable_get_text (self->search), search))
    gtk_editable_set_text (self->search, search);
  self->is_showing_state = FALSE;
  assay_table_view_set_search (self->table, search);
  assay_flame_chart_search (get_flame (self), search);
}

/* The tree on screen can still be that of an earlier state. */
static void
show_state (AssayCallTreePage *self, const AssayCallTreeState *before)
{
  const AssayCallTreeState *state = get_state (self);
  gboolean has_other_tools = !assay_call_tools_equal (&state->tools, &before->tools);

  if (has_other_tools || state->is_by_module != before->is_by_module)
    show_chips (self);
  if (!g_str_equal (state->search, before->search))
    show_search (self);
  assay_flame_chart_colour_by_module (get_flame (self), state->is_by_module);
  assay_chart_view_redraw (self->chart);
  if (has_other_tools)
    assay_page_refresh (ASSAY_PAGE (self));
  else if (!assay_call_tree_states_share_zoom (state, before)
           && assay_call_tools_equal (&state->tools, &self->tree->tools))
    show_zoom (self);
  assay_widget_announce_content (GTK_WIDGET (self));
}

const AssayCallTreeHistory *
assay_call_tree_page_get_history (AssayCallTreePage *self)
{
  return &self->history;
}

void
assay_call_tree_page_set_state (AssayCallTreePage *self, const AssayCallTreeState *state)
{
  g_auto (AssayCallTreeState) before = assay_call_tree_state_copy (get_state (self));

  assay_call_tree_history_add (&self->history, state);
  show_state (self, &before);
}

void
assay_call_tree_page_go (AssayCallTreePage *self, int step)
{
  g_auto (AssayCallTreeState) before = assay_call_tree_state_copy (get_state (self));

  assay_call_tree_history_go (&self->history, step);
  show_state (self, &before);
}

/* On X11, GTK 4.8 keeps its grab after these buttons, and would give the next click to the same
 * widget. It lets go of one that is not sensitive. Later versions do not, and would only lose the
 * next press of these buttons too. */
static void
end_grab (AssayCallTreePage *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GtkWidget) focus = NULL;

  g_set_object (&focus, gtk_root_get_focus (root));
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  gtk_root_set_focus (root, focus);
}

static gboolean
on_side_button (AssayCallTreePage *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  guint button = type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE
                     ? gdk_button_event_get_button (event)
                     : 0;

  if (button != BACK_BUTTON && button != FORWARD_BUTTON)
    return GDK_EVENT_PROPAGATE;
  if (type == GDK_BUTTON_RELEASE && gtk_get_minor_version () == 8)
    end_grab (self);
  else if (type == GDK_BUTTON_PRESS && self->tree != NULL)
    assay_call_tree_page_go (self, button == BACK_BUTTON ? -1 : 1);
  return GDK_EVENT_STOP;
}

static void
on_search_changed (AssayCallTreePage *self)
{
  AssayCallTreeState state = *get_state (self);

  state.search = (char *) gtk_editable_get_text (self->search);
  if (!self->is_showing_state && self->tree != NULL)
    assay_call_tree_page_set_state (self, &state);
}

/* Makes it a step, and leaves the flame graph as it is. */
static void
note_zoom (AssayCallTreePage *self, GStrv zoom)
{
  AssayCallTreeState state = *get_state (self);

  state.zoom = zoom;
  assay_call_tree_history_add (&self->history, &state);
  show_zoom_chip (self);
  assay_widget_announce_content (GTK_WIDGET (self));
}

static void
on_viewport_changed (AssayCallTreePage *self)
{
  if (!self->is_showing_state && get_state (self)->zoom != NULL)
    note_zoom (self, NULL);
}

static void
on_zoom_chip_clicked (AssayCallTreePage *self)
{
  if (self->tree == NULL)
    return;
  note_zoom (self, NULL);
  show_zoom (self);
}

static void
on_flame_activated (AssayCallTreePage *self, guint side, guint node)
{
  AssaySpan span = assay_flame_chart_get_span (get_flame (self), node);
  AssaySpan extent = assay_chart_get_shape (ASSAY_CHART (get_flame (self)))->extent;
  g_auto (GStrv) zoom = span.to - span.from < extent.to - extent.from
                            ? assay_call_tree_spell_path (self->tree, node)
                            : NULL;

  select_frame (self, node);
  note_zoom (self, zoom);
  show_zoom (self);
}

/* With Shift, the arrows are left to the chart, which pans. */
static gboolean
on_flame_key (AssayCallTreePage *self, guint key, guint code, GdkModifierType modifiers)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int node;

  if (self->tree == NULL || !GTK_IS_DRAWING_AREA (focus)
      || modifiers & gtk_accelerator_get_default_mod_mask ())
    return GDK_EVENT_PROPAGATE;
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && self->node >= 0)
    {
      on_flame_activated (self, 0, self->node);
      return GDK_EVENT_STOP;
    }
  if (across == 0 && down == 0)
    return GDK_EVENT_PROPAGATE;
  node = assay_flame_chart_find_neighbour (get_flame (self), across, down);
  if (node >= 0)
    select_frame (self, node);
  return GDK_EVENT_STOP;
}

gboolean
assay_call_tree_page_is_filled (AssayCallTreePage *self)
{
  return !gtk_widget_get_visible (GTK_WIDGET (self->table));
}

void
assay_call_tree_page_set_filled (AssayCallTreePage *self, gboolean is_filled)
{
  if (is_filled)
    {
      gtk_stack_set_visible_child_name (self->lower, "flame");
      gtk_widget_grab_focus (
          assay_widget_find_shown (GTK_WIDGET (self->chart), GTK_TYPE_DRAWING_AREA));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->table), !is_filled);
  assay_widget_announce_content (GTK_WIDGET (self));
}

/* The choice is whether to keep each phase apart. */
static gboolean
run_work (AssayWork *work, GError **error)
{
  AssayCallTreeOptions options = { work->query.metric, work->query.kind, work->choice,
                                   .with_calls = TRUE, .tools = *(AssayCallTools *) work->input };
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
  assay_call_tree_history_restart (&self->history);
  assay_show_tool_chips (self->chips, get_state (self));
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

/* Other tools start at the top, unless the selected function is there or is seen from above. */
static void
select_at_first (AssayCallTreePage *self, gboolean has_other_tools)
{
  const AssayCallTree *tree = self->tree;
  int routine =
      assay_call_tree_find_routine (tree, assay_view_get_event (assay_page_get_view (self, 0)));
  int node = assay_call_tree_find_node (tree, routine);

  if (routine < 0
      || (has_other_tools
          && (node < 0
              || (tree->tools.is_bottom_up && assay_call_tree_get_node (tree, node)->depth > 0))))
    {
      node = 0;
      routine = (int) assay_call_tree_get_node (tree, 0)->routine;
    }
  if (assay_call_tree_get_measure (tree) == ASSAY_MEASURE_EXCLUSIVE
      && *get_state (self)->search == '\0')
    assay_table_view_close_all (self->table);
  assay_table_view_select (self->table, node, FALSE);
  show_selection (self, routine, node);
}

static void
select_nothing (AssayCallTreePage *self)
{
  self->node = self->routine = -1;
  assay_fill_routine_menu (self->routine_menu, self->tree, -1);
  gtk_label_set_text (self->caption, "");
  assay_table_view_clear (self->callers);
  assay_table_view_clear (self->callees);
}

static void
show_work (gpointer owner, AssayWork *work, const GError *error)
{
  AssayCallTreePage *self = owner;
  const AssayCallTreeState *state = get_state (self);
  g_autoptr (AssayCallTree) before = NULL;
  g_autoptr (GError) missing = NULL;

  /* Where a tool has left nothing, its controls have to stay. */
  if (error != NULL || (assay_table_get_n_rows (work->table) == 0 && state->tools.focus == NULL))
    {
      assay_page_clear (owner);
      gtk_label_set_text (self->message,
                          error != NULL ? error->message : _ ("These threads have no call paths"));
      return;
    }
  before = self->tree;
  self->tree = assay_call_tree_ref (work->output);
  gtk_stack_set_visible_child_name (self->content, "tree");
  show_controls (self);
  assay_flame_chart_search (ASSAY_FLAME_CHART (work->chart), state->search);
  assay_flame_chart_colour_by_module (ASSAY_FLAME_CHART (work->chart), state->is_by_module);
  assay_chart_view_set_chart (self->chart, work->chart);
  show_zoom (self);
  if (self->tree->nodes->len == 0)
    assay_call_tree_find_named (self->tree, state->tools.focus, &missing);
  assay_table_view_set_table (self->table, work->table,
                              missing != NULL ? missing->message : _ ("No events match"));
  if (self->tree->nodes->len > 0)
    select_at_first (self,
                     before != NULL && !assay_call_tools_equal (&before->tools, &state->tools));
  else
    select_nothing (self);
}

static void
assay_call_tree_page_refresh (AssayPage *page)
{
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);
  AssayWork work = assay_page_make_work (self);

  work.query.kind = self->kind;
  work.choice = gtk_check_button_get_active (self->each_phase);
  work.input = g_new (AssayCallTools, 1);
  work.free_input = (GDestroyNotify) assay_call_tools_free;
  *(AssayCallTools *) work.input = assay_call_tools_copy (&get_state (self)->tools);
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
assay_call_tree_page_build (AssayPage *page)
{
  AssayCallTreePage *self = ASSAY_CALL_TREE_PAGE (page);

  ASSAY_PAGE_CLASS (assay_call_tree_page_parent_class)->build (page);
  assay_table_view_extend_menu (self->table, G_MENU_MODEL (self->routine_menu));
  assay_chart_view_extend_menu (self->chart, G_MENU_MODEL (self->routine_menu));
}

static void
assay_call_tree_page_finalize (GObject *object)
{
  assay_call_tree_history_clear (&ASSAY_CALL_TREE_PAGE (object)->history);
  G_OBJECT_CLASS (assay_call_tree_page_parent_class)->finalize (object);
}

static void
assay_call_tree_page_class_init (AssayCallTreePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_call_tree_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_call_tree_page_build;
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
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, lower);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, chips);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, zoom_chip);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, zoom_label);
  gtk_widget_class_bind_template_child (widget_class, AssayCallTreePage, routine_menu);
  gtk_widget_class_bind_template_callback (widget_class, assay_page_refresh);
  gtk_widget_class_bind_template_callback (widget_class, assay_widget_announce_content);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_neighbour_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_node_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_source_wanted);
  gtk_widget_class_bind_template_callback (widget_class, on_flame_key);
  gtk_widget_class_bind_template_callback (widget_class, on_side_button);
  gtk_widget_class_bind_template_callback (widget_class, on_viewport_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_zoom_chip_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_frame_aimed);
  gtk_widget_class_bind_template_callback (widget_class, show_source);
}

static void
assay_call_tree_page_init (AssayCallTreePage *self)
{
  assay_call_tree_history_init (&self->history);
  assay_page_set_scope (self, assay_view_check_profile, 0);
}
