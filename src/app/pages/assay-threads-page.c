#include "assay-threads-page.h"

#include <glib/gi18n-lib.h>

#include "assay-balance-tab.h"
#include "assay-causes-tab.h"
#include "assay-cluster-settings.h"
#include "assay-correlation-tab.h"
#include "assay-heat-map-tab.h"
#include "assay-phases-tab.h"
#include "assay-shared-steps.h"
#include "assay-widgets.h"

#define MAX_OFFERED_CLUSTERS 100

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
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (AssayThreadsPage, assay_threads_page, ASSAY_TYPE_PAGE)

static void show_clusters (gpointer owner, AssayWork *work, const GError *error);

static void
show_progress (AssayThreadsPage *self)
{
  gboolean is_clustering = assay_page_is_working (self, show_clusters);

  gtk_widget_set_visible (self->progress, is_clustering);
  gtk_widget_set_visible (self->stop,
                          is_clustering && assay_page_get_state (self, 0)->clusters != NULL);
}

static void
offer_clusters (AssayThreadsPage *self, const AssayClusters *clusters)
{
  AssayView *view = assay_page_get_view (self, 0);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_clusters =
      assay_clusters_are_several (clusters) ? MIN (clusters->list->len, MAX_OFFERED_CLUSTERS) : 0;
  guint selected = assay_clusters_find_selected (clusters, view) + 1;

  g_ptr_array_add (names, (gpointer) _ ("All Threads"));
  for (guint i = 0; i < n_clusters; i++)
    g_ptr_array_add (names, assay_clusters_get (clusters, i)->name);
  if (assay_view_has_thread_selection (view) && (selected == 0 || selected > n_clusters))
    selected = assay_strings_find_or_add (names, _ ("Selected"));
  self->is_updating = TRUE;
  assay_drop_down_set_strings (self->selection, names, selected);
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->selection), names->len > 1);
}

static void
on_cluster_chosen (AssayThreadsPage *self)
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

static void
free_options (gpointer options)
{
  assay_cluster_options_clear (options);
  g_free (options);
}

static gboolean
run_clustering (AssayWork *work, GError **error)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (work->views[0], NULL, error);

  if (workload == NULL)
    return FALSE;
  work->clusters = assay_clusters_new (workload, work->input, NULL);
  if (work->clusters != NULL)
    return TRUE;
  /* The options may name a formula that is gone, or events that a reload took away. */
  assay_cluster_options_clear (work->input);
  work->clusters = assay_clusters_new (workload, work->input, error);
  return work->clusters != NULL;
}

static void
show_clusters (gpointer owner, AssayWork *work, const GError *error)
{
  AssayThreadsPage *self = owner;

  show_progress (self);
  gtk_label_set_text (self->message, error != NULL ? error->message : "");
  gtk_stack_set_visible_child_name (self->content, error != NULL ? "message" : "tabs");
  if (error == NULL)
    assay_document_set_clusters (assay_page_get_document (self, 0), work->input, work->clusters);
}

static void
start_clustering (AssayThreadsPage *self, const AssayClusterOptions *options)
{
  AssayWork work = { { assay_view_with_threads (assay_page_get_view (self, 0), NULL, 0, NULL) },
                     .input = g_new0 (AssayClusterOptions, 1),
                     .free_input = free_options };

  assay_cluster_options_copy (work.input, options);
  assay_page_start (self, run_clustering, show_clusters, &work);
  show_progress (self);
}

static void
set_action_state (AssayThreadsPage *self, const char *name, GVariant *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name)), state);
}

/* These phases are timers. Those of a sampled trial are on its Counters page. */
static void
offer_phases (AssayThreadsPage *self)
{
  gboolean has_timers =
      !assay_trial_is_sampled (assay_view_get_trial (assay_page_get_view (self, 0)));
  GtkWidget *tab = gtk_stack_get_child_by_name (self->tabs, "phases");

  gtk_widget_set_visible (tab, has_timers);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->tabs, tab), has_timers);
}

static void
assay_threads_page_refresh (AssayPage *page)
{
  AssayThreadsPage *self = ASSAY_THREADS_PAGE (page);
  const AssayDocumentState *state = assay_page_get_state (self, 0);
  gboolean is_parallel =
      assay_view_get_profile (assay_page_get_view (self, 0), NULL)->threads->len > 1;

  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->tabs)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    assay_page_set_documents (ASSAY_PAGE (tab), assay_page_get_document (self, 0), NULL);
  offer_phases (self);
  show_progress (self);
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
  offer_clusters (self, state->clusters);
  if (!assay_page_is_working (self, show_clusters))
    assay_cluster_settings_show (self->settings, &state->clustering, state->clusters);
}

static void
on_settings_edited (AssayThreadsPage *self)
{
  if (assay_page_count_sides (self) > 0)
    start_clustering (self, assay_cluster_settings_get_options (self->settings));
}

/* The last clusters stay, and the settings go back to theirs. */
static void
on_stop (AssayThreadsPage *self)
{
  assay_page_cancel (self, show_clusters);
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

static void
assay_threads_page_show_tab (AssayPage *page, const char *name)
{
  AssayThreadsPage *self = ASSAY_THREADS_PAGE (page);
  GtkWidget *tab = gtk_stack_get_child_by_name (self->tabs, name);

  offer_phases (self);
  if (tab != NULL && gtk_widget_get_visible (tab))
    gtk_stack_set_visible_child (self->tabs, tab);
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

  ASSAY_PAGE_CLASS (assay_threads_page_parent_class)->build (page);
  explain_tabs (self);
  assay_drop_down_ellipsize (self->selection, 5);
}

static void
assay_threads_page_class_init (AssayThreadsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = assay_threads_page_finalize;
  ASSAY_PAGE_CLASS (klass)->build = assay_threads_page_build;
  ASSAY_PAGE_CLASS (klass)->refresh = assay_threads_page_refresh;
  ASSAY_PAGE_CLASS (klass)->show_tab = assay_threads_page_show_tab;
  g_type_ensure (ASSAY_TYPE_BALANCE_TAB);
  g_type_ensure (ASSAY_TYPE_CAUSES_TAB);
  g_type_ensure (ASSAY_TYPE_CLUSTER_SETTINGS);
  g_type_ensure (ASSAY_TYPE_CORRELATION_TAB);
  g_type_ensure (ASSAY_TYPE_HEAT_MAP_TAB);
  g_type_ensure (ASSAY_TYPE_PHASES_TAB);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("pages/threads-page"));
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
  gtk_widget_class_bind_template_callback (widget_class, on_cluster_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_stop);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
}

static void
assay_threads_page_init (AssayThreadsPage *self)
{
  static const GActionEntry entries[] = { { "order", NULL, "i", "0", on_lineup_changed },
                                          { "grouped", NULL, NULL, "true", on_lineup_changed } };

  assay_page_set_scope (self, assay_view_check_profile, 0);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "threads", G_ACTION_GROUP (self->actions));
}
