#include "assay-library-browser.h"

#include <glib/gi18n-lib.h>

#include "assay-context-menu.h"
#include "assay-job.h"
#include "assay-library-row.h"
#include "assay-run-sets.h"
#include "assay-study.h"
#include "assay-widgets.h"

#define BROWSER_KEY "assay-library-browser"

struct _AssayLibraryBrowser
{
  AdwBin parent_instance;

  GtkWidget *add_button, *search, *hint, *content;
  GtkListView *list;
  GtkLabel *message;
  GMenuModel *menu;

  /* The window holds the session. */
  AssaySession *session;
  AssayLibraryIndex *index;
  AssayLibraryTree *tree;
  GtkSelectionModel *selection;
  GCancellable *searching;
  char *expected;
};

G_DEFINE_FINAL_TYPE (AssayLibraryBrowser, assay_library_browser, ADW_TYPE_BIN)

/* What the menu and the keys do with the selected rows. */
static const struct
{
  const char *name, *window_action;
  gboolean takes_several;
} commands[] = {
  { "library.open", "win.library-open", TRUE },
  { "library.compare", "win.library-compare", TRUE },
  { "library.scaling", "win.library-scaling", TRUE },
  { "library.study", "win.library-study", TRUE },
  { "library.remove", "win.library-remove", TRUE },
  { "library.rename", "win.library-rename" },
  { "library.notes", "win.library-notes" },
  { "library.export", "win.library-export" },
};

/* The tree holds it. */
static AssayLibraryNode *
node_at (AssayLibraryBrowser *self, guint position)
{
  g_autoptr (AssayLibraryNode) node =
      g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  return node;
}

static GPtrArray *
list_selected (AssayLibraryBrowser *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  GPtrArray *nodes = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  for (gboolean is_valid = gtk_bitset_iter_init_first (&iter, selected, &position); is_valid;
       is_valid = gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (nodes, node_at (self, position));
  return nodes;
}

static gboolean
has_all_its_trials (AssayLibraryBrowser *self, AssayLibraryNode *node)
{
  GPtrArray *all = assay_library_index_get_entries (self->index);
  g_autofree char *prefix = g_strconcat (node->location, "/", NULL);
  guint count = 0;

  if (node->depth == ASSAY_DEPTH_TRIAL)
    return TRUE;
  for (guint i = 0; i < all->len; i++)
    count += g_str_has_prefix (((const AssayLibraryEntry *) all->pdata[i])->location, prefix);
  return count == node->n_trials;
}

/* In a search, a row stands for the trials that were found, and not for all under its name. */
static GStrv
name_selected (AssayLibraryBrowser *self, gboolean only_found)
{
  g_autoptr (GPtrArray) nodes = list_selected (self);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      AssayLibraryNode *node = nodes->pdata[i];

      if (!only_found || has_all_its_trials (self, node))
        g_strv_builder_add (names, node->location);
      else
        for (guint j = 0; j < node->n_trials; j++)
          g_strv_builder_add (names, assay_library_node_get_entry (node, j)->location);
    }
  return g_strv_builder_end (names);
}

static void
run_command (GtkWidget *widget, const char *action, GVariant *parameter)
{
  guint i = 0;
  g_auto (GStrv) names = NULL;

  while (!g_str_equal (commands[i].name, action))
    i++;
  names = name_selected (ASSAY_LIBRARY_BROWSER (widget), commands[i].takes_several);
  if (names[0] != NULL && commands[i].takes_several)
    gtk_widget_activate_action (widget, commands[i].window_action, "^as", names);
  else if (names[0] != NULL)
    gtk_widget_activate_action (widget, commands[i].window_action, "s", names[0]);
}

static void
copy_names (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_auto (GStrv) names = name_selected (ASSAY_LIBRARY_BROWSER (widget), FALSE);
  g_autofree char *lines = g_strjoinv ("\n", names);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), lines);
}

static void
update_commands (AssayLibraryBrowser *self)
{
  g_autoptr (GPtrArray) nodes = list_selected (self);
  GtkWidget *widget = GTK_WIDGET (self);
  guint n_trials = 0;

  for (guint i = 0; i < nodes->len; i++)
    n_trials += ASSAY_LIBRARY_NODE (nodes->pdata[i])->n_trials;
  gtk_widget_action_set_enabled (widget, "library.compare", n_trials > 1);
  gtk_widget_action_set_enabled (widget, "library.scaling", n_trials >= ASSAY_FEWEST_TO_SCALE);
  gtk_widget_action_set_enabled (widget, "library.study", n_trials >= ASSAY_FEWEST_TO_STUDY);
  gtk_widget_action_set_enabled (widget, "library.rename", nodes->len == 1);
  gtk_widget_action_set_enabled (widget, "library.export", nodes->len == 1);
  gtk_widget_action_set_enabled (
      widget, "library.notes",
      nodes->len == 1 && ASSAY_LIBRARY_NODE (nodes->pdata[0])->depth == ASSAY_DEPTH_TRIAL);
}

static gboolean
aim_menu (gpointer self, GtkWidget *target, double x, double y)
{
  return assay_select_row_for_menu (ASSAY_LIBRARY_BROWSER (self)->selection, target);
}

static void
fold (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *location;
  gboolean is_open;

  g_variant_get (parameter, "(&sb)", &location, &is_open);
  assay_library_tree_set_open (ASSAY_LIBRARY_BROWSER (widget)->tree, location, is_open);
}

static void
on_activated (AssayLibraryBrowser *self, guint position)
{
  AssayLibraryNode *node = node_at (self, position);

  if (node->depth < ASSAY_DEPTH_TRIAL)
    assay_library_tree_set_open (self->tree, node->location, !node->is_open);
  else if (gtk_selection_model_is_selected (self->selection, position))
    run_command (GTK_WIDGET (self), "library.open", NULL);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-path", "s", node->location);
}

static void
go_to_row (AssayLibraryBrowser *self, guint position, gboolean takes_focus)
{
  gtk_selection_model_select_item (self->selection, position, TRUE);
  assay_list_view_go_to_selection (self->list, takes_focus);
}

static GtkListItem *
find_focused_item (AssayLibraryBrowser *self)
{
  /* A search can end after the window has closed. */
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->list))
             ? assay_list_item_find (focus)
             : NULL;
}

/* Right opens a row. Left closes it, or else goes to the row that it lies under. */
static gboolean
on_list_key (AssayLibraryBrowser *self, guint key)
{
  GtkListItem *item = find_focused_item (self);
  AssayLibraryNode *node = item != NULL ? gtk_list_item_get_item (item) : NULL;
  guint position;

  if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || node == NULL)
    return GDK_EVENT_PROPAGATE;
  if (node->depth < ASSAY_DEPTH_TRIAL && node->is_open == (key == GDK_KEY_Left))
    {
      assay_library_tree_set_open (self->tree, node->location, !node->is_open);
    }
  else if (key == GDK_KEY_Left && node->depth > ASSAY_DEPTH_APPLICATION)
    {
      for (position = gtk_list_item_get_position (item);
           node_at (self, position)->depth >= node->depth;)
        position--;
      go_to_row (self, position, TRUE);
    }
  return GDK_EVENT_STOP;
}

/* Down goes to the first row, and Return to the first trial that was found. */
static gboolean
on_search_key (AssayLibraryBrowser *self, guint key)
{
  gboolean is_return = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->selection)), position = 0;

  if ((key != GDK_KEY_Down && !is_return) || n_rows == 0)
    return GDK_EVENT_PROPAGATE;
  while (is_return && node_at (self, position)->is_open)
    position++;
  go_to_row (self, position, TRUE);
  return GDK_EVENT_STOP;
}

static void
on_stop_search (GtkEditable *search)
{
  gtk_editable_set_text (search, "");
}

static void
show_entries (AssayLibraryBrowser *self, GPtrArray *entries, const char *if_empty)
{
  GPtrArray *all = assay_library_index_get_entries (self->index);
  g_autofree char *expected = g_steal_pointer (&self->expected);
  GtkListItem *item = find_focused_item (self);
  g_autoptr (GObject) focused = item != NULL ? g_object_ref (gtk_list_item_get_item (item)) : NULL;
  guint old_position = item != NULL ? gtk_list_item_get_position (item) : 0;
  guint position, n_rows;

  assay_library_tree_set_entries (self->tree, entries, entries != all);
  gtk_widget_set_visible (self->search, all->len > 0);
  gtk_widget_set_visible (self->hint, assay_library_index_is_blank (self->index));
  gtk_widget_set_visible (self->content, !assay_library_index_is_blank (self->index));
  assay_label_show (self->message, entries->len == 0 ? if_empty : NULL);

  position = expected != NULL ? assay_library_tree_reveal (self->tree, expected)
                              : GTK_INVALID_LIST_POSITION;
  n_rows = g_list_model_get_n_items (G_LIST_MODEL (self->selection));
  if (position != GTK_INVALID_LIST_POSITION)
    go_to_row (self, position, focused != NULL);
  else if (focused != NULL && n_rows > 0
           && !g_list_store_find (G_LIST_STORE (assay_library_tree_get_rows (self->tree)), focused,
                                  NULL))
    go_to_row (self, MIN (old_position, n_rows - 1), TRUE);
  update_commands (self);
}

typedef struct
{
  char *text;
  GPtrArray *found;
} Search;

static gboolean
run_search (gpointer state, GCancellable *cancellable, GError **error)
{
  Search *search = state;

  search->found = assay_library_list (NULL, search->text, FALSE, cancellable, error);
  return search->found != NULL;
}

static void
finish_search (gpointer self, gpointer state, const GError *error)
{
  Search *search = state;

  if (error != NULL)
    search->found = g_ptr_array_new ();
  show_entries (self, search->found,
                error != NULL ? error->message
                              : _ ("No trial has these words in its name, notes or metadata"));
}

static void
clear_search (gpointer state)
{
  g_free (((Search *) state)->text);
  g_clear_pointer (&((Search *) state)->found, g_ptr_array_unref);
}

static void
refresh (AssayLibraryBrowser *self)
{
  static const AssayJobKind kind = { run_search, finish_search, clear_search, sizeof (Search) };
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search));
  GPtrArray *all = assay_library_index_get_entries (self->index);

  assay_job_cancel (&self->searching);
  if (*text != '\0' && all->len > 0)
    assay_job_start (&self->searching, &kind, self, &(Search){ g_strdup (text) });
  else
    show_entries (self, all, assay_library_index_get_problem (self->index));
}

AssayLibraryBrowser *
assay_library_browser_find (GtkWindow *window)
{
  return g_object_get_data (G_OBJECT (window), BROWSER_KEY);
}

void
assay_library_browser_set_session (AssayLibraryBrowser *self, AssaySession *session)
{
  g_object_set_data (G_OBJECT (assay_widget_get_window (self)), BROWSER_KEY, self);
  self->session = session;
  self->index = g_object_ref (assay_session_get_library (session));
  g_signal_connect_object (self->index, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  refresh (self);
}

AssaySession *
assay_library_browser_get_session (AssayLibraryBrowser *self)
{
  return self->session;
}

AssayLibraryIndex *
assay_library_browser_get_index (AssayLibraryBrowser *self)
{
  return self->index;
}

void
assay_library_browser_search (AssayLibraryBrowser *self, const char *text)
{
  if (text != NULL)
    gtk_editable_set_text (GTK_EDITABLE (self->search), text);
  gtk_widget_grab_focus (gtk_widget_get_visible (self->search) ? self->search : self->add_button);
}

void
assay_library_browser_expect (AssayLibraryBrowser *self, const char *location)
{
  g_free (self->expected);
  self->expected = g_strdup (location);
}

static void
set_up_row (GtkListItemFactory *factory, GtkListItem *item)
{
  assay_list_item_set_child (item, g_object_new (ASSAY_TYPE_LIBRARY_ROW, NULL));
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  assay_library_row_show (ASSAY_LIBRARY_ROW (gtk_list_item_get_child (item)),
                          gtk_list_item_get_item (item));
}

static void
unbind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  assay_library_row_show (ASSAY_LIBRARY_ROW (gtk_list_item_get_child (item)), NULL);
}

static void
assay_library_browser_dispose (GObject *object)
{
  AssayLibraryBrowser *self = ASSAY_LIBRARY_BROWSER (object);

  assay_job_cancel (&self->searching);
  G_OBJECT_CLASS (assay_library_browser_parent_class)->dispose (object);
  g_clear_object (&self->index);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->tree, assay_library_tree_free);
  g_clear_pointer (&self->expected, g_free);
}

static void
assay_library_browser_class_init (AssayLibraryBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = assay_library_browser_dispose;
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (widget_class, commands[i].name, NULL, run_command);
  gtk_widget_class_install_action (widget_class, "library.copy-names", NULL, copy_names);
  gtk_widget_class_install_action (widget_class, "library.fold", "(sb)", fold);

  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("library/library-browser"));
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, add_button);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, search);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, hint);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, content);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, list);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, message);
  gtk_widget_class_bind_template_child (widget_class, AssayLibraryBrowser, menu);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_list_key);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row);
}

static void
assay_library_browser_init (AssayLibraryBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->tree = assay_library_tree_new ();
  self->selection = GTK_SELECTION_MODEL (
      gtk_multi_selection_new (g_object_ref (assay_library_tree_get_rows (self->tree))));
  gtk_list_view_set_model (self->list, self->selection);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (update_commands), self,
                           G_CONNECT_SWAPPED);
  assay_context_menu_add (self, GTK_WIDGET (self->list), self->menu, aim_menu);
}
