#include "assay-sidebar.h"

#include "assay-context-menu.h"
#include "assay-details.h"
#include "assay-library-browser.h"
#include "assay-trial-row.h"
#include "assay-widgets.h"

struct _AssaySidebar
{
  AdwBin parent_instance;

  GtkWidget *trials;
  GtkScrolledWindow *scroller;
  GtkListView *list;
  GMenuModel *menu;
  AssayLibraryBrowser *library;
  GtkLabel *notes;
  AssayPage *details;

  /* The window holds it. */
  AssaySession *session;
  /* Only compared with. */
  gconstpointer scrolled_to;
};

G_DEFINE_FINAL_TYPE (AssaySidebar, assay_sidebar, ADW_TYPE_BIN)

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  assay_list_item_set_child (item, g_object_new (ASSAY_TYPE_TRIAL_ROW, NULL));
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item, AssaySession *session)
{
  assay_trial_row_show (ASSAY_TRIAL_ROW (gtk_list_item_get_child (item)), session,
                        gtk_list_item_get_item (item));
}

static void
unbind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  assay_trial_row_show (ASSAY_TRIAL_ROW (gtk_list_item_get_child (item)), NULL, NULL);
}

static const AssayLibraryEntry *
find_current_entry (AssaySidebar *self)
{
  AssayDocument *current = assay_session_get_current (self->session);

  return assay_library_index_find_id (assay_session_get_library (self->session),
                                      current != NULL ? assay_document_get_library_id (current)
                                                      : 0);
}

static void
on_library_changed (AssaySidebar *self)
{
  const AssayLibraryEntry *entry = find_current_entry (self);
  const char *notes = entry != NULL && *entry->notes != '\0' ? entry->notes : NULL;
  g_autofree char *start = assay_shorten_long_text (notes);
  gboolean is_blank = assay_library_index_is_blank (assay_session_get_library (self->session));

  assay_label_show (self->notes, start != NULL ? g_strdelimit (start, "\n", ' ') : NULL);
  assay_widget_set_long_tooltip (GTK_WIDGET (self->notes), notes);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trials.rename", entry != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "trials.notes", entry != NULL);
  /* The spare height goes to a library that has trials, and to the details while they are open. */
  gtk_scrolled_window_set_max_content_height (self->scroller, is_blank ? 640 : 300);
  gtk_widget_set_vexpand (GTK_WIDGET (self->library), !is_blank);
  gtk_widget_set_vexpand_set (GTK_WIDGET (self->details), is_blank);
}

static void
edit_entry (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (
      widget, g_str_equal (action, "trials.rename") ? "win.library-rename" : "win.library-notes",
      "s", find_current_entry (ASSAY_SIDEBAR (widget))->location);
}

static void
copy_location (GtkWidget *widget, const char *action, GVariant *parameter)
{
  AssayDocument *current = assay_session_get_current (ASSAY_SIDEBAR (widget)->session);
  g_autofree char *shown = g_filename_display_name (assay_document_get_path (current));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), shown);
}

static gboolean
aim_menu (gpointer self, GtkWidget *target, double x, double y)
{
  return assay_select_row_for_menu (gtk_list_view_get_model (ASSAY_SIDEBAR (self)->list), target);
}

static void
on_session_changed (AssaySidebar *self, AssaySession *session)
{
  AssayDocument *current = assay_session_get_current (session);
  gboolean is_loaded = current != NULL && assay_document_get_view (current) != NULL;

  assay_page_set_documents (self->details, is_loaded ? current : NULL, NULL);
  gtk_widget_set_visible (self->trials, current != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->details), is_loaded);
  on_library_changed (self);
  if (current != self->scrolled_to)
    assay_list_view_go_to_selection (self->list, FALSE);
  self->scrolled_to = current;
}

void
assay_sidebar_set_session (AssaySidebar *self, AssaySession *session)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_row), NULL);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_row), session, 0);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_row), NULL);
  gtk_list_view_set_factory (self->list, factory);
  g_object_unref (factory);
  gtk_list_view_set_model (self->list, assay_session_get_selection (session));
  g_signal_connect_object (session, "changed", G_CALLBACK (on_session_changed), self,
                           G_CONNECT_SWAPPED);
  self->session = session;
  assay_library_browser_set_session (self->library, session);
  g_signal_connect_object (assay_session_get_library (session), "changed",
                           G_CALLBACK (on_library_changed), self, G_CONNECT_SWAPPED);
  on_session_changed (self, session);
}

void
assay_sidebar_show_details (AssaySidebar *self, const char *name)
{
  assay_details_open (ASSAY_DETAILS (self->details), name);
}

static void
assay_sidebar_class_init (AssaySidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_install_action (widget_class, "trials.rename", NULL, edit_entry);
  gtk_widget_class_install_action (widget_class, "trials.notes", NULL, edit_entry);
  gtk_widget_class_install_action (widget_class, "trials.copy-location", NULL, copy_location);
  g_type_ensure (ASSAY_TYPE_DETAILS);
  g_type_ensure (ASSAY_TYPE_LIBRARY_BROWSER);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("window/sidebar"));
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, trials);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, scroller);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, list);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, menu);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, library);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, notes);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, details);
}

static void
assay_sidebar_init (AssaySidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  assay_context_menu_add (self, GTK_WIDGET (self->list), self->menu, aim_menu);
}
