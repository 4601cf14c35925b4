#include "assay-threads-page.h"

#include <glib/gi18n-lib.h>

#include "assay-balance-tab.h"
#include "assay-causes-tab.h"
#include "assay-cluster-settings.h"
#include "assay-correlation-tab.h"
#include "assay-heat-map-tab.h"
#include "assay-job.h"
#include "assay-phases-tab.h"
#include "assay-widgets.h"

#define MAX_OFFERED_GROUPS 100

struct _AssayThreadsPage
{
  AssayPage parent_instance;

  GtkWidget *switcher;
  GtkStack *content, *tabs;
  GtkLabel *message;
  GtkWidget *progress, *stop, *choices, *sort;
  GtkDropDown *selection;
  GtkToggleButton *settings_button;
  AssayClusterSettings *settings;

  GSimpleActionGroup *actions;
  GCancellable *clustering;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayThreadsPage, assay_threads_page, ASSAY_TYPE_PAGE)

typedef struct
{
  AssayView *view;
  AssayClusterOptions options;
  AssayClusters *clusters;
} Work;

static void
set_tabs (AssayThreadsPage *self, AssayDocument *document)
{
  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->tabs)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    assay_page_set_documents (ASSAY_PAGE (tab), document, NULL);
}

static void
show_progress (AssayThreadsPage *self)
{
  gtk_widget_set_visible (self->progress, self->clustering != NULL);
  gtk_widget_set_visible (self->stop, self->clustering != NULL
                                          && assay_page_get_state (self, 0)->clusters != NULL);
}

static void
list_groups (AssayThreadsPage *self, const AssayClusters *clusters)
{
  AssayView *view = assay_page_get_view (self, 0);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_groups =
      assay_clusters_are_several (clusters) ? MIN (clusters->list->len, MAX_OFFERED_GROUPS) : 0;
  guint selected = assay_clusters_find_selected (clusters, view) + 1;

  g_ptr_array_add (names, (gpointer) _ ("All Threads"));
  for (guint i = 0; i < n_groups; i++)
    g_ptr_array_add (names, assay_clusters_get (clusters, i)->name);
  if (assay_view_has_thread_selection (view) && (selected == 0 || selected > n_groups))
    selected = assay_strings_find_or_add (names, _ ("Selected"));
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->selection, names, selected);
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->selection), names->len > 1);
}

static void
on_group_chosen (AssayThreadsPage *self)
{
  guint chosen = gtk_drop_down_get_selected (self->selection);
  const AssayClusters *clusters;

  if (self->is_updating || assay_page_get_document (self, 0) == NULL)
    return;
  clusters = assay_page_get_state (self, 0)->clusters;
  if (clusters != NULL && chosen <= clusters->list->len)
    assay_document_select_threads (assay_page_get_document (self, 0),
                                   chosen > 0 ? assay_clusters_get (clusters, chosen - 1)->threads
                                              : NULL);
}

static gboolean
run_work (gpointer state, GCancellable *cancellable, GError **error)
{
  Work *work = state;
  g_autoptr (AssayWorkload) workload = assay_workload_new (work->view, NULL, error);

  if (workload == NULL)
    return FALSE;
  work->clusters = assay_clusters_new (workload, &work->options, NULL);
  if (work->clusters != NULL)
    return TRUE;
  /* The options may name a formula that is gone, or events that a reload took away. */
  assay_cluster_options_clear (&work->options);
  work->clusters = assay_clusters_new (workload, &work->options, error);
  return work->clusters != NULL;
}

static void
finish_work (gpointer owner, gpointer state, const GError *error)
{
  AssayThreadsPage *self = owner;
  Work *work = state;

  show_progress (self);
  gtk_label_set_text (self->message, error != NULL ? error->message : "");
  gtk_stack_set_visible_child_name (self->content, error != NULL ? "message" : "tabs");
  if (error == NULL)
    assay_document_set_clusters (assay_page_get_document (self, 0), &work->options, work->clusters);
}

static void
clear_work (gpointer state)
{
  Work *work = state;

  g_object_unref (work->view);
  assay_cluster_options_clear (&work->options);
  g_clear_pointer (&work->clusters, assay_clusters_unref);
}

static void
start_clustering (AssayThreadsPage *self, const AssayClusterOptions *options)
{
  static const AssayJobKind kind = { run_work, finish_work, clear_work, sizeof (Work) };
  Work work = { assay_view_with_threads (assay_page_get_view (self, 0), NULL, 0, NULL) };

  assay_cluster_options_copy (&work.options, options);
  assay_job_start (&self->clustering, &kind, self, &work);
  show_progress (self);
}

static void
set_action_state (AssayThreadsPage *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)), state);
}

static void
assay_threads_page_refresh (AssayPage *page)
{
  AssayThreadsPage *self = ASSAY_THREADS_PAGE (page);
  const AssayDocumentState *state = assay_page_get_state (self, 0);
  gboolean is_parallel =
      assay_view_get_profile (assay_page_get_view (self, 0), NULL)->threads->len > 1;

  set_tabs (self, assay_page_get_document (self, 0));
  gtk_widget_set_visible (self->choices, is_parallel);
  if (!is_parallel)
    gtk_toggle_button_set_active (self->settings_button, FALSE);
  /* GTK warns of an entry that turns insensitive while it has the focus. */
  if (state->clusters == NULL && gtk_widget_get_focus_child (GTK_WIDGET (self->settings)) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->settings_button));
  gtk_widget_set_sensitive (GTK_WIDGET (self->settings), state->clusters != NULL);
  set_action_state (self, "order", g_variant_new_int32 (state->lineup.order));
  set_action_state (self, "grouped", g_variant_new_boolean (state->lineup.is_by_cluster));
  if (state->clusters == NULL)
    {
      start_clustering (self, &state->clustering);
      return;
    }
  gtk_stack_set_visible_child_name (self->content, "tabs");
  list_groups (self, state->clusters);
  if (self->clustering == NULL)
    assay_cluster_settings_show (self->settings, &state->clustering, state->clusters);
}

static void
on_settings_edited (AssayThreadsPage *self)
{
  if (assay_page_count_sides (self) > 0)
    start_clustering (self, assay_cluster_settings_get_options (self->settings));
}

static void
stop_clustering (AssayThreadsPage *self)
{
  assay_job_cancel (&self->clustering);
  show_progress (self);
}

/* The last clusters stay, and the settings go back to theirs. */
static void
on_stop (AssayThreadsPage *self)
{
  stop_clustering (self);
  assay_page_refresh (ASSAY_PAGE (self));
}

static void
on_lineup_changed (GSimpleAction *action, GVariant *value, gpointer self)
{
  AssayLineup *lineup = &assay_page_get_state (self, 0)->lineup;

  g_simple_action_set_state (action, value);
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    lineup->is_by_cluster = g_variant_get_boolean (value);
  else
    lineup->order = g_variant_get_int32 (value);
  assay_page_refresh (ASSAY_PAGE (gtk_stack_get_visible_child (ASSAY_THREADS_PAGE (self)->tabs)));
}

static void
on_tab_changed (AssayThreadsPage *self, GParamSpec *spec, GtkStack *tabs)
{
  if (self->sort == NULL || gtk_widget_in_destruction (GTK_WIDGET (tabs)))
    return;
  gtk_widget_set_sensitive (self->sort, ASSAY_IS_LINEUP_TAB (gtk_stack_get_visible_child (tabs)));
  assay_widget_announce_content (GTK_WIDGET (self));
}

void
assay_threads_page_show (AssayThreadsPage *self, const char *name)
{
  assay_page_build (ASSAY_PAGE (self));
  if (gtk_stack_get_child_by_name (self->tabs, name) != NULL)
    gtk_stack_set_visible_child_name (self->tabs, name);
}

static void
assay_threads_page_clear (AssayPage *page)
{
  stop_clustering (ASSAY_THREADS_PAGE (page));
  set_tabs (ASSAY_THREADS_PAGE (page), NULL);
}

/* Off screen, it would not hear that the result is out of date. */
static void
assay_threads_page_unmap (GtkWidget *widget)
{
  stop_clustering (ASSAY_THREADS_PAGE (widget));
  GTK_WIDGET_CLASS (assay_threads_page_parent_class)->unmap (widget);
}

static void
assay_threads_page_finalize (GObject *object)
{
  g_object_unref (ASSAY_THREADS_PAGE (object)->actions);
  G_OBJECT_CLASS (assay_threads_page_parent_class)->finalize (object);
}

/* A stack's pages have no tooltips to give to their buttons. */
static void
explain_tabs (AssayThreadsPage *self)
{
  const char *tooltips[] = {
    _ ("How long each thread computes, and how long it spends in MPI"),
    _ ("The events that are spread least evenly over the threads"),
    _ ("The largest events against the threads"),
    _ ("The events that rise and fall with the selected one, from thread to thread"),
    _ ("The balance in each iteration"),
  };
  GtkWidget *button = gtk_widget_get_first_child (self->switcher);

  for (guint i = 0; i < G_N_ELEMENTS (tooltips) && button != NULL; i++)
    {
      gtk_widget_set_tooltip_text (button, tooltips[i]);
      button = gtk_widget_get_next_sibling (button);
    }
}

static void
assay_threads_page_build (AssayPage *page)
{
  AssayThreadsPage *self = ASSAY_THREADS_PAGE (page);

  assay_page_build_template (page);
  explain_tabs (self);
  assay_drop_down_ellipsize (self->selection, 5);
}

static void
assay_threads_page_class_init (AssayThreadsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_threads_page_finalize;
  widget_class->unmap = assay_threads_page_unmap;
  ASSAY_PAGE_CLASS (klass)->build = assay_threads_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_threads_page_refresh;
  ASSAY_PAGE_CLASS (klass)->clear = assay_threads_page_clear;
  g_type_ensure (ASSAY_TYPE_BALANCE_TAB);
  g_type_ensure (ASSAY_TYPE_CAUSES_TAB);
  g_type_ensure (ASSAY_TYPE_CLUSTER_SETTINGS);
  g_type_ensure (ASSAY_TYPE_CORRELATION_TAB);
  g_type_ensure (ASSAY_TYPE_HEAT_MAP_TAB);
  g_type_ensure (ASSAY_TYPE_PHASES_TAB);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("threads-page"));
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, content);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, tabs);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, switcher);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, message);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, progress);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, stop);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, choices);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, sort);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, selection);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, settings_button);
  gtk_widget_class_bind_template_child (widget_class, AssayThreadsPage, settings);
  gtk_widget_class_bind_template_callback (widget_class, on_group_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
}

static void
assay_threads_page_init (AssayThreadsPage *self)
{
  static const GActionEntry entries[] = { { "order", NULL, "i", "0", on_lineup_changed },
                                          { "grouped", NULL, NULL, "true", on_lineup_changed } };

  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "threads", G_ACTION_GROUP (self->actions));
}
