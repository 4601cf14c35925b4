#include "assay-window.h"

#include <glib/gi18n-lib.h>

#include "assay-banner.h"
#include "assay-compare-page.h"
#include "assay-installation.h"
#include "assay-library-actions.h"
#include "assay-recent.h"
#include "assay-sidebar.h"
#include "assay-study-page.h"
#include "assay-welcome.h"
#include "assay-widgets.h"
#include "assay-window-keys.h"
#include "assay-window-recording.h"

struct _AssayWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *window_title;
  GtkWidget *selection_button, *menu_bar;
  AssayRecordingBar *recording_bar;
  AssaySidebar *sidebar;
  GtkStack *content;
  AdwStatusPage *loading_page;
  GtkProgressBar *loading_progress;
  GtkLabel *selection_label;
  AssayBanner *banner;
  AssayPageSwitcher *switcher;
  AdwViewStack *pages;
  GMenu *recent_menu;

  AssayStudyPage *study_page;
  AssaySession *session;
  /* Follows the progress of the current document. */
  GSignalGroup *current_signals;
  gboolean wants_sidebar;
};

G_DEFINE_FINAL_TYPE (AssayWindow, assay_window, ADW_TYPE_APPLICATION_WINDOW)

static guint content_changed_signal, page_changed_signal;

AssaySession *
assay_window_get_session (AssayWindow *self)
{
  return self->session;
}

AssayPageSwitcher *
assay_window_get_switcher (AssayWindow *self)
{
  return self->switcher;
}

static gboolean
shows_pages (AssayWindow *self)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->content), "pages") == 0;
}

static gboolean
shows_study (AssayWindow *self)
{
  return shows_pages (self)
         && adw_view_stack_get_visible_child (self->pages) == GTK_WIDGET (self->study_page);
}

AssayPage *
assay_window_get_shown_page (AssayWindow *self)
{
  if (shows_study (self))
    return assay_study_page_get_tab (self->study_page);
  return shows_pages (self) ? ASSAY_PAGE (adw_view_stack_get_visible_child (self->pages)) : NULL;
}

const char *
assay_window_get_page (AssayWindow *self)
{
  if (shows_study (self))
    return assay_study_page_get_tab_name (self->study_page);
  return shows_pages (self) ? adw_view_stack_get_visible_child_name (self->pages)
                            : gtk_stack_get_visible_child_name (self->content);
}

char *
assay_window_get_page_and_tab (AssayWindow *self)
{
  GtkWidget *page = GTK_WIDGET (assay_window_get_shown_page (self));
  GtkStackSwitcher *tabs = page != NULL && ASSAY_PAGE_GET_CLASS (page)->show_tab != NULL
                               ? assay_widget_find_shown (page, GTK_TYPE_STACK_SWITCHER)
                               : NULL;

  return g_strjoin (
      "/", assay_window_get_page (self),
      tabs != NULL ? gtk_stack_get_visible_child_name (gtk_stack_switcher_get_stack (tabs)) : NULL,
      NULL);
}

void
assay_window_show_page (AssayWindow *self, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", 2);
  GtkWidget *page =
      parts[0] != NULL ? adw_view_stack_get_child_by_name (self->pages, parts[0]) : NULL;

  if (page == NULL && parts[0] != NULL && assay_study_page_show_tab (self->study_page, parts[0]))
    page = GTK_WIDGET (self->study_page);
  if (page == NULL || assay_page_get_document (page, 0) == NULL)
    return;
  if (parts[1] != NULL && ASSAY_PAGE_GET_CLASS (page)->show_tab != NULL)
    {
      assay_page_build (ASSAY_PAGE (page));
      ASSAY_PAGE_GET_CLASS (page)->show_tab (ASSAY_PAGE (page), parts[1]);
    }
  adw_view_stack_set_visible_child (self->pages, page);
  assay_switcher_move_focus (GTK_WINDOW (self));
}

/* Of several, the one that has the focus. */
static gpointer
find_on_page (AssayWindow *self, GType type)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *focused = focus != NULL ? gtk_widget_get_ancestor (focus, type) : NULL;
  /* The page before it can stay mapped for a moment. */
  GtkWidget *page = adw_view_stack_get_visible_child (self->pages);

  if (!shows_pages (self))
    return NULL;
  if (focused != NULL && gtk_widget_get_mapped (focused) && gtk_widget_is_ancestor (focused, page))
    return focused;
  return assay_widget_find_shown (page, type);
}

AssayChartView *
assay_window_get_chart_view (AssayWindow *self)
{
  AssayChartView *view = find_on_page (self, ASSAY_TYPE_CHART_VIEW);

  return view != NULL && assay_chart_view_get_chart (view) != NULL ? view : NULL;
}

AssayTableView *
assay_window_get_table_view (AssayWindow *self)
{
  AssayTableView *view = find_on_page (self, ASSAY_TYPE_TABLE_VIEW);

  return view != NULL && assay_table_view_get_table (view) != NULL ? view : NULL;
}

AssayCallTreePage *
assay_window_get_call_tree (AssayWindow *self)
{
  AssayCallTreePage *page = find_on_page (self, ASSAY_TYPE_CALL_TREE_PAGE);

  return page != NULL && assay_call_tree_page_has_tree (page) ? page : NULL;
}

GtkWidget *
assay_window_get_search_entry (AssayWindow *self)
{
  return find_on_page (self, GTK_TYPE_SEARCH_ENTRY);
}

void
assay_window_take_reported_views (AssayWindow *self, AssayView *views[2])
{
  GtkWidget *page = adw_view_stack_get_visible_child (self->pages);

  if (!ASSAY_IS_COMPARE_PAGE (page))
    page = adw_view_stack_get_child_by_name (self->pages, "overview");
  assay_page_take_whole_runs (page, views);
}

AssayDocument *
assay_window_get_leading_document (AssayWindow *self)
{
  return shows_pages (self) ? assay_page_get_document (assay_window_get_shown_page (self), 0)
                            : NULL;
}

static void
update_for_content (AssayWindow *self)
{
  g_autofree char *selection = assay_page_describe_selection (assay_window_get_shown_page (self));

  gtk_label_set_text (self->selection_label, selection);
  gtk_widget_set_visible (self->selection_button, *selection != '\0');
  g_signal_emit (self, content_changed_signal, 0);
}

/* Gives each document the badge of its side, or none. */
static void
mark_sides (AssaySession *session, gboolean is_comparing)
{
  const char *names[] = { _ ("A"), _ ("B") };
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (session);
  g_auto (AssaySides) sides = assay_session_get_sides (session);

  for (guint i = 0; i < loaded->len; i++)
    {
      int side = is_comparing ? assay_sides_find (&sides, loaded->pdata[i]) : -1;

      assay_document_set_side (loaded->pdata[i], side >= 0 ? names[side] : NULL);
    }
}

/* What depends on the page as well as on the session. */
static void
on_page_changed (AssayWindow *self)
{
  if (self->session == NULL)
    return;
  assay_banner_show (self->banner, assay_window_get_shown_page (self));
  mark_sides (self->session, ASSAY_IS_COMPARE_PAGE (assay_window_get_shown_page (self)));
  update_for_content (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    g_signal_emit (self, page_changed_signal, 0);
}

static void
on_current_changed (AssayWindow *self, AssayDocument *document)
{
  if (document != assay_session_get_current (self->session))
    return;
  assay_page_switcher_follow (self->switcher, self->session);
  update_for_content (self);
}

static void
show_progress (AssayWindow *self, AssayDocument *current)
{
  gtk_progress_bar_set_fraction (self->loading_progress, assay_document_get_progress (current));
}

static void
update_sidebar (AssayWindow *self)
{
  gtk_widget_set_visible (
      GTK_WIDGET (self->sidebar),
      self->wants_sidebar
          && (assay_session_get_current (self->session) != NULL
              || !assay_library_index_is_blank (assay_session_get_library (self->session))));
}

static void
on_session_changed (AssayWindow *self)
{
  AssayDocument *current = assay_session_get_current (self->session);
  const char *name = current != NULL ? assay_document_get_name (current) : _ ("Assay");
  g_autofree char *title =
      current != NULL ? g_strdup_printf (_ ("%s – Assay"), name) : g_strdup (name);
  g_autofree char *opening = g_strdup_printf (_ ("Opening %s"), name);

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->window_title, name);
  adw_status_page_set_title (self->loading_page, opening);
  g_signal_group_set_target (self->current_signals, current);
  gtk_progress_bar_set_fraction (self->loading_progress,
                                 current != NULL ? assay_document_get_progress (current) : 0);
  update_sidebar (self);

  assay_page_switcher_follow (self->switcher, self->session);
  if (current == NULL)
    gtk_stack_set_visible_child_name (self->content, "welcome");
  else
    gtk_stack_set_visible_child_name (
        self->content, assay_document_get_trial (current) != NULL ? "pages" : "loading");
  on_page_changed (self);
}

/* The study of a stored trial follows its experiment. */
static void
on_library_changed (AssayWindow *self)
{
  AssayDocument *current = assay_session_get_current (self->session);

  update_sidebar (self);
  if (current != NULL && assay_document_get_library_id (current) != 0)
    on_current_changed (self, current);
}

void
assay_window_set_sidebar_wanted (AssayWindow *self, gboolean wanted)
{
  self->wants_sidebar = wanted;
  on_session_changed (self);
}

void
assay_window_show_details (AssayWindow *self, const char *name)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self), "sidebar",
                                      g_variant_new_boolean (TRUE));
  assay_sidebar_show_details (self->sidebar, name);
}

static void
on_content_changed (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (ASSAY_WINDOW (widget)->session != NULL)
    update_for_content (ASSAY_WINDOW (widget));
}

static void
on_focus_moved (AssayWindow *self)
{
  if (self->session != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    g_signal_emit (self, content_changed_signal, 0);
}

static void
on_show_event (GtkWidget *widget, const char *action, GVariant *event)
{
  assay_document_show_event (assay_window_get_leading_document (ASSAY_WINDOW (widget)),
                             g_variant_get_int32 (event));
  assay_window_show_page (ASSAY_WINDOW (widget), "events");
}

static void
on_show_thread (GtkWidget *widget, const char *action, GVariant *thread)
{
  AssayWindow *self = ASSAY_WINDOW (widget);

  assay_document_select_thread (assay_session_get_current (self->session),
                                g_variant_get_int32 (thread));
  if (!g_str_equal (assay_window_get_page (self), "timeline"))
    assay_window_show_page (self, "events");
}

static void
on_time_unit_changed (AssayWindow *self)
{
  g_autoptr (GPtrArray) loaded = assay_session_list_loaded (self->session);

  for (guint i = 0; i < loaded->len; i++)
    assay_document_refresh_texts (loaded->pdata[i]);
}

/* Ctrl+Shift+D swaps the sides of a comparison, and elsewhere would toggle GTK's inspector. */
static gboolean
assay_window_enable_debugging (GtkWindow *window, gboolean toggles)
{
  return toggles || GTK_WINDOW_CLASS (assay_window_parent_class)->enable_debugging (window, FALSE);
}

static void
assay_window_dispose (GObject *object)
{
  AssayWindow *self = ASSAY_WINDOW (object);
  g_autoptr (AssaySession) session = g_steal_pointer (&self->session);

  if (session != NULL)
    {
      g_signal_handlers_disconnect_by_data (session, self);
      g_signal_handlers_disconnect_by_data (assay_session_get_library (session), self);
    }
  g_clear_object (&self->current_signals);
  G_OBJECT_CLASS (assay_window_parent_class)->dispose (object);
}

static void
assay_window_class_init (AssayWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_window_dispose;
  GTK_WINDOW_CLASS (klass)->enable_debugging = assay_window_enable_debugging;
  gtk_widget_class_install_action (widget_class, "content.changed", NULL, on_content_changed);
  gtk_widget_class_install_action (widget_class, "content.show-event", "i", on_show_event);
  gtk_widget_class_install_action (widget_class, "content.show-thread", "i", on_show_thread);
  content_changed_signal = g_signal_new ("content-changed", ASSAY_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  page_changed_signal = g_signal_new ("page-changed", ASSAY_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (ASSAY_TYPE_BANNER);
  g_type_ensure (ASSAY_TYPE_PAGE_SWITCHER);
  g_type_ensure (ASSAY_TYPE_RECORDING_BAR);
  g_type_ensure (ASSAY_TYPE_SIDEBAR);
  g_type_ensure (ASSAY_TYPE_WELCOME);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("window/window"));
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, menu_bar);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, recording_bar);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, content);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, loading_page);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, loading_progress);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, selection_button);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, selection_label);
  gtk_widget_class_bind_template_child (widget_class, AssayWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

static void
assay_window_init (AssayWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_settings_bind (assay_get_settings (), "window-width", self, "default-width",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  g_settings_bind (assay_get_settings (), "window-height", self, "default-height",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_GET_NO_CHANGES);
  assay_recent_fill_menu (self->recent_menu);
  assay_bin_keep_width (gtk_widget_get_parent (GTK_WIDGET (self->content)));
  assay_page_switcher_fill (self->switcher, self->pages);
  self->study_page = ASSAY_STUDY_PAGE (adw_view_stack_get_child_by_name (self->pages, "study"));
  g_signal_connect_swapped (self->study_page, "tab-changed", G_CALLBACK (on_page_changed), self);
  assay_menu_bar_steady (self->menu_bar);

  self->current_signals = g_signal_group_new (ASSAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->current_signals, "status", G_CALLBACK (show_progress),
                                  self);
  /* A speed can give a profile the time that its Power page needs. */
  g_signal_group_connect_swapped (self->current_signals, "changed", G_CALLBACK (on_current_changed),
                                  self);
  assay_add_key_actions (GTK_WINDOW (self), GTK_WIDGET (self->pages), GTK_WIDGET (self->sidebar));

  self->session = g_object_new (ASSAY_TYPE_SESSION, NULL);
  g_signal_connect_swapped (self->session, "changed", G_CALLBACK (on_session_changed), self);
  g_signal_connect_swapped (assay_session_get_library (self->session), "changed",
                            G_CALLBACK (on_library_changed), self);
  g_signal_connect_object (assay_get_settings (), "changed::time-unit",
                           G_CALLBACK (on_time_unit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
  assay_sidebar_set_session (self->sidebar, self->session);
  assay_add_library_actions (assay_library_browser_find (GTK_WINDOW (self)));
  assay_set_up_recording (self->recording_bar, self->session);
  assay_window_set_sidebar_wanted (self, TRUE);
}
