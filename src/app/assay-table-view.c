#include "assay-table-view.h"

#include "assay-context-menu.h"
#include "assay-event-links.h"
#include "assay-table-model.h"
#include "assay-table-tree.h"
#include "assay-table-writer.h"
#include "assay-widgets.h"

#define SHORTEST_CUT_TITLE 11

struct _AssayTableView
{
  AdwBin parent_instance;

  GtkColumnView *columns;
  GtkLabel *message;
  GMenuModel *menu;

  AssayTableModel *model;
  GtkSelectionModel *selection;
  AssayCellContext cells;
  /* Describes the columns that are built, to tell whether the next table needs others. */
  char *signature;
  char *search;
  gssize selected_key;
  guint ticks_to_scroll;
  gboolean is_updating;

  int sort_column;
  gboolean descending;
  /* The column whose sorter ran last. */
  int probed_column;
};

G_DEFINE_FINAL_TYPE (AssayTableView, assay_table_view, ADW_TYPE_BIN)

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  ROW_TOGGLED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct
{
  AssayTableView *view;
  int column;
} SortProbe;

AssayTable *
assay_table_view_get_table (AssayTableView *self)
{
  return assay_table_model_get_table (self->model);
}

GArray *
assay_table_view_get_rows (AssayTableView *self)
{
  return assay_table_model_get_rows (self->model);
}

static gsize
key_at (AssayTableView *self, guint position)
{
  return assay_table_get_key (assay_table_view_get_table (self),
                              g_array_index (assay_table_view_get_rows (self), gsize, position));
}

/* Returns the position of the row, or -1. */
static int
select_key (AssayTableView *self, gssize key, gboolean or_first)
{
  guint n_rows, position = 0;

  self->is_updating = TRUE;
  assay_table_model_reveal (self->model, key);
  n_rows = assay_table_view_get_rows (self)->len;

  while (position < n_rows && (gssize) key_at (self, position) != key)
    position++;
  if (position == n_rows && or_first)
    position = 0;
  if (position < n_rows)
    gtk_selection_model_select_item (self->selection, position, TRUE);
  else
    gtk_selection_model_unselect_all (self->selection);
  self->is_updating = FALSE;
  self->selected_key = position < n_rows ? (gssize) key_at (self, position) : -1;
  return position < n_rows ? (int) position : -1;
}

/* GTK places a row rightly only once the rows around it have been laid out, which happens after
 * the first tick. */
static gboolean
scroll_to_selection (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  AssayTableView *self = ASSAY_TABLE_VIEW (widget);
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  if (--self->ticks_to_scroll > 0)
    return G_SOURCE_CONTINUE;
  if (!gtk_bitset_is_empty (selected) && gtk_widget_get_mapped (widget))
    gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->columns)),
                                "list.scroll-to-item", "u", gtk_bitset_get_minimum (selected));
  return G_SOURCE_REMOVE;
}

gssize
assay_table_view_select (AssayTableView *self, gssize key, gboolean or_first)
{
  if (select_key (self, key, or_first) > 0)
    {
      if (self->ticks_to_scroll == 0)
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_selection, NULL, NULL);
      self->ticks_to_scroll = 2;
    }
  return self->selected_key;
}

static void
update_rows (AssayTableView *self, AssayTable *table)
{
  self->is_updating = TRUE;
  gtk_selection_model_unselect_all (self->selection);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->columns)), 0);
  assay_table_model_update (self->model, table, self->search, self->sort_column, self->descending);
  select_key (self, self->selected_key, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->message), assay_table_view_get_rows (self)->len == 0);
}

static void
on_selection_changed (AssayTableView *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  if (self->is_updating || gtk_bitset_get_size (selected) != 1)
    return;
  self->selected_key = (gssize) key_at (self, gtk_bitset_get_minimum (selected));
  g_signal_emit (self, signals[ROW_SELECTED], 0, (guint) self->selected_key);
}

static gboolean
shows_tree (AssayTableView *self)
{
  return assay_table_view_get_table (self) != NULL
         && assay_table_is_tree (assay_table_view_get_table (self));
}

static void
on_activated (AssayTableView *self, guint position)
{
  gsize row = g_array_index (assay_table_view_get_rows (self), gsize, position);

  if (shows_tree (self))
    assay_table_model_set_open (self->model, row, !assay_table_model_is_open (self->model, row));
  else
    g_signal_emit (self, signals[ROW_ACTIVATED], 0, (guint) key_at (self, position));
}

/* Right opens the selected row of a tree, and Left closes it. */
static gboolean
on_key_pressed (AssayTableView *self, guint key)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);

  if ((key != GDK_KEY_Left && key != GDK_KEY_Right) || !shows_tree (self)
      || gtk_bitset_get_size (selected) != 1)
    return GDK_EVENT_PROPAGATE;
  assay_table_model_set_open (
      self->model,
      g_array_index (assay_table_view_get_rows (self), gsize, gtk_bitset_get_minimum (selected)),
      key == GDK_KEY_Right);
  return GDK_EVENT_STOP;
}

/* The model sorts, which is many times faster. GTK 4.8 does not say which column is sorted, so
 * each column's sorter only notes that it was asked. */
static int
probe_sorter (gconstpointer a, gconstpointer b, gpointer data)
{
  const SortProbe *probe = data;

  probe->view->probed_column = probe->column;
  return -1;
}

static GtkColumnViewColumn *
find_view_column (AssayTableView *self, int index)
{
  GListModel *columns = gtk_column_view_get_columns (self->columns);

  for (guint i = 0; i < g_list_model_get_n_items (columns); i++)
    {
      g_autoptr (GObject) column = g_list_model_get_item (columns, i);

      if (GPOINTER_TO_INT (g_object_get_data (column, "index")) == index)
        return GTK_COLUMN_VIEW_COLUMN (column);
    }
  return NULL;
}

static void
on_sorter_changed (AssayTableView *self, GtkSorterChange change, GtkSorter *sorter)
{
  AssayTable *table = assay_table_view_get_table (self);
  GtkOrdering order;

  if (self->is_updating || table == NULL)
    return;
  self->probed_column = -1;
  order = gtk_sorter_compare (sorter, self, self->model);
  self->descending = order == GTK_ORDERING_LARGER;

  /* The first click on a column of numbers is for the largest. */
  if (self->probed_column >= 0 && self->probed_column != self->sort_column
      && assay_table_get_column (table, self->probed_column)->type == ASSAY_COLUMN_NUMBER)
    {
      self->is_updating = self->descending = TRUE;
      gtk_column_view_sort_by_column (self->columns, NULL, GTK_SORT_ASCENDING);
      gtk_column_view_sort_by_column (self->columns, find_view_column (self, self->probed_column),
                                      GTK_SORT_DESCENDING);
    }
  self->sort_column = self->probed_column;
  update_rows (self, table);
}

static char *
make_signature (AssayTable *table)
{
  GString *signature = g_string_new (NULL);

  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (assay_table_shows_column (table, i))
      g_string_append_printf (signature, "%u %x %s\n", i, assay_table_get_column (table, i)->flags,
                              assay_table_get_column (table, i)->title);
  return g_string_free (signature, FALSE);
}

/* GTK has no calls for this, so it is done to the title's widgets where they are as expected. */
static void
style_title (GtkWidget *title, const AssayColumn *spec)
{
  GtkWidget *box = title != NULL ? gtk_widget_get_first_child (title) : NULL;
  GtkWidget *label = box != NULL ? gtk_widget_get_first_child (box) : NULL;

  if (!GTK_IS_LABEL (label) || spec->type != ASSAY_COLUMN_NUMBER
      || spec->flags & ASSAY_COLUMN_RANKED)
    return;
  /* Mirrored, the title lines up with the numbers and the sort arrow is out of the way. */
  gtk_widget_set_direction (box, GTK_TEXT_DIR_RTL);
  gtk_widget_set_halign (box, GTK_ALIGN_START);
  if (g_utf8_strlen (spec->title, -1) > SHORTEST_CUT_TITLE)
    {
      g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", SHORTEST_CUT_TITLE - 3,
                    NULL);
      gtk_widget_set_tooltip_text (title, spec->title);
    }
}

static void
add_column (AssayTableView *self, AssayTable *table, guint index)
{
  const AssayColumn *spec = assay_table_get_column (table, index);
  g_autoptr (GtkColumnViewColumn) column =
      gtk_column_view_column_new (spec->title, assay_cell_factory_new (&self->cells, table, index));
  SortProbe probe = { self, (int) index };
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (probe_sorter, g_memdup2 (&probe, sizeof probe), g_free);

  g_object_set_data (G_OBJECT (column), "index", GUINT_TO_POINTER (index));
  gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_expand (
      column, (spec->flags & (ASSAY_COLUMN_HEADING | ASSAY_COLUMN_RANKED)) != 0);
  gtk_column_view_column_set_resizable (column, (spec->flags & ASSAY_COLUMN_HEADING) != 0);
  gtk_column_view_append_column (self->columns, column);

  style_title (gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->columns))),
               spec);
}

static void
rebuild_columns (AssayTableView *self, AssayTable *table)
{
  GListModel *columns = gtk_column_view_get_columns (self->columns);

  self->sort_column = -1;
  update_rows (self, NULL);
  self->is_updating = TRUE;
  gtk_column_view_sort_by_column (self->columns, NULL, GTK_SORT_ASCENDING);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->columns, column);
    }
  for (guint i = 0; table != NULL && i < assay_table_get_n_columns (table); i++)
    if (assay_table_shows_column (table, i))
      add_column (self, table, i);
}

void
assay_table_view_set_table (AssayTableView *self, AssayTable *table, const char *message)
{
  g_autofree char *signature = make_signature (table);

  if (g_strcmp0 (signature, self->signature) != 0)
    rebuild_columns (self, table);
  g_free (self->signature);
  self->signature = g_steal_pointer (&signature);
  if (table != NULL)
    assay_cell_context_fit_bars (&self->cells, table);
  gtk_label_set_text (self->message, message != NULL ? message : "");
  update_rows (self, table);
  assay_widget_announce_content (GTK_WIDGET (self));
}

void
assay_table_view_clear (AssayTableView *self)
{
  gtk_label_set_text (self->message, "");
  self->sort_column = -1;
  update_rows (self, NULL);
  gtk_column_view_sort_by_column (self->columns, NULL, GTK_SORT_ASCENDING);
}

void
assay_table_view_close_all (AssayTableView *self)
{
  if (shows_tree (self))
    assay_table_model_close_all (self->model);
}

void
assay_table_view_set_search (AssayTableView *self, const char *search)
{
  g_free (self->search);
  self->search = g_strdup (search);
  update_rows (self, assay_table_view_get_table (self));
}

void
assay_table_view_take_toggles (AssayTableView *self, GArray *toggles)
{
  update_rows (self, NULL);
  g_clear_pointer (&self->cells.toggles, g_array_unref);
  self->cells.toggles = toggles;
}

static void
emit_toggled (gpointer self, gsize key, gboolean is_hidden)
{
  g_signal_emit (self, signals[ROW_TOGGLED], 0, (guint) key, is_hidden);
}

void
assay_table_view_copy (AssayTableView *self, gboolean only_selected)
{
  const GArray *shown = assay_table_view_get_rows (self);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autofree char *text = NULL;

  for (guint i = 0; i < shown->len; i++)
    if (!only_selected || gtk_selection_model_is_selected (self->selection, i))
      g_array_append_val (rows, g_array_index (shown, gsize, i));
  if (shown->len == 0)
    return;
  text = assay_table_to_string (assay_table_view_get_table (self), rows->len > 0 ? rows : shown,
                                ASSAY_TABLE_TSV);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

static void
copy_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  assay_table_view_copy (ASSAY_TABLE_VIEW (widget), TRUE);
}

/* The full names of the selected rows, of which there may be none. */
static GStrv
name_selected (AssayTableView *self)
{
  AssayTable *table = assay_table_view_get_table (self);
  const GArray *rows = assay_table_view_get_rows (self);
  int column = table != NULL ? assay_table_find_flagged_column (table, ASSAY_COLUMN_HEADING) : -1;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (column < 0 || assay_table_get_column (table, column)->type != ASSAY_COLUMN_TEXT)
    return g_strv_builder_end (names);
  for (guint i = 0; i < rows->len; i++)
    {
      const char *name = assay_table_get_text (table, g_array_index (rows, gsize, i), column);

      if (name != NULL && gtk_selection_model_is_selected (self->selection, i))
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

static void
copy_names (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_auto (GStrv) names = name_selected (ASSAY_TABLE_VIEW (widget));
  g_autofree char *lines = g_strjoinv ("\n", names);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), lines);
}

static gboolean
aim_menu (gpointer owner, GtkWidget *target, double x, double y)
{
  AssayTableView *self = owner;
  g_auto (GStrv) names = NULL;

  if (assay_table_view_get_table (self) == NULL)
    return FALSE;
  /* The window's actions go to the table that has the focus. */
  if (!assay_select_row_for_menu (self->selection, target))
    gtk_widget_child_focus (GTK_WIDGET (self->columns), GTK_DIR_TAB_FORWARD);
  names = name_selected (self);
  gtk_widget_action_set_enabled (owner, "table.copy-names", names[0] != NULL);
  assay_event_links_aim (owner, g_strv_length (names) == 1 ? names[0] : NULL);
  return TRUE;
}

static void
assay_table_view_dispose (GObject *object)
{
  AssayTableView *self = ASSAY_TABLE_VIEW (object);

  self->is_updating = TRUE;
  G_OBJECT_CLASS (assay_table_view_parent_class)->dispose (object);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->cells.toggles, g_array_unref);
  g_clear_pointer (&self->signature, g_free);
  g_clear_pointer (&self->search, g_free);
}

static void
assay_table_view_class_init (AssayTableViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = assay_table_view_dispose;
  signals[ROW_SELECTED] = g_signal_new ("row-selected", ASSAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", ASSAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST,
                                         0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_TOGGLED] =
      g_signal_new ("row-toggled", ASSAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BOOLEAN);

  gtk_widget_class_set_css_name (widget_class, "assay-table");
  gtk_widget_class_install_action (widget_class, "table.copy-rows", NULL, copy_rows);
  gtk_widget_class_install_action (widget_class, "table.copy-names", NULL, copy_names);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("table-view"));

  gtk_widget_class_bind_template_child (widget_class, AssayTableView, columns);
  gtk_widget_class_bind_template_child (widget_class, AssayTableView, message);
  gtk_widget_class_bind_template_child (widget_class, AssayTableView, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
assay_table_view_init (AssayTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->sort_column = -1;
  self->selected_key = -1;
  self->model = g_object_new (ASSAY_TYPE_TABLE_MODEL, NULL);
  self->cells = (AssayCellContext){ self->model, .toggled = emit_toggled, .owner = self };
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->model)));
  gtk_column_view_set_model (self->columns, self->selection);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->columns), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);

  assay_event_links_add (self->menu);
  assay_context_menu_add (self, GTK_WIDGET (self->columns), self->menu, aim_menu);
}
