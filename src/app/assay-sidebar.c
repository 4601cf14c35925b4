#include "assay-sidebar.h"

#include "assay-details.h"
#include "assay-trial-row.h"
#include "assay-widgets.h"

struct _AssaySidebar
{
  AdwBin parent_instance;

  GtkListView *list;
  AssayPage *details;
  /* Only compared with. */
  gconstpointer scrolled_to;
};

G_DEFINE_FINAL_TYPE (AssaySidebar, assay_sidebar, ADW_TYPE_BIN)

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (ASSAY_TYPE_TRIAL_ROW, NULL));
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

/* In the second frame, when a new row has its size. */
static gboolean
scroll_to_selection (GtkWidget *list, GdkFrameClock *clock, gpointer n_frames)
{
  g_autoptr (GtkBitset) selected =
      gtk_selection_model_get_selection (gtk_list_view_get_model (GTK_LIST_VIEW (list)));

  if (++*(guint *) n_frames < 2)
    return G_SOURCE_CONTINUE;
  if (gtk_bitset_get_size (selected) == 1)
    gtk_widget_activate_action (list, "list.scroll-to-item", "u",
                                gtk_bitset_get_minimum (selected));
  return G_SOURCE_REMOVE;
}

static void
on_session_changed (AssaySidebar *self, AssaySession *session)
{
  AssayDocument *current = assay_session_get_current (session);
  gboolean is_loaded = current != NULL && assay_document_get_view (current) != NULL;

  assay_page_set_documents (self->details, is_loaded ? current : NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->details), is_loaded);
  if (current != self->scrolled_to)
    gtk_widget_add_tick_callback (GTK_WIDGET (self->list), scroll_to_selection, g_new0 (guint, 1),
                                  g_free);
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
}

static void
assay_sidebar_class_init (AssaySidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (ASSAY_TYPE_DETAILS);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("sidebar"));
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, list);
  gtk_widget_class_bind_template_child (widget_class, AssaySidebar, details);
}

static void
assay_sidebar_init (AssaySidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
