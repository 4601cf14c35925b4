#include "assay-table-view.h"

#include "assay-context-menu.h"
#include "assay-table-columns.h"
#include "assay-table-model.h"
#include "assay-table-tree.h"
#include "assay-table-writer.h"
#include "assay-widgets.h"

struct _AssayTableView
{
  AdwBin parent_instance;

  GtkColumnView *columns;
  GtkLabel *message;
  GMenuModel *menu;

  AssayTableModel *model;
  GtkSelectionModel *selection;
  AssayCellContext cells;
  AssayTableColumns layout;
  char *search;
  gssize selected_key;
  gboolean activates_tree;
  gboolean is_updating;
  guint fitting;
};

G_DEFINE_FINAL_TYPE (AssayTableView, assay_table_view, ADW_TYPE_BIN)

enum
{
  ROW_SELECTED,
  ROW_ACTIVATED,
  ROW_AIMED,
  ROW_TOGGLED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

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

gssize
assay_table_view_select (AssayTableView *self, gssize key, gboolean or_first)
{
  /* The rows of a column view are a list view of their own. */
  if (select_key (self, key, or_first) > 0)
    assay_list_view_go_to_selection (
        GTK_LIST_VIEW (gtk_widget_get_last_child (GTK_WIDGET (self->columns))), FALSE);
  return self->selected_key;
}

static void
update_rows (AssayTableView *self, AssayTable *table)
{
  self->is_updating = TRUE;
  gtk_selection_model_unselect_all (self->selection);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->columns)), 0);
  assay_table_model_update (self->model, table, self->search, self->layout.sorted,
                            self->layout.is_descending);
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

void
assay_table_view_set_activates_tree (AssayTableView *self, gboolean activates)
{
  self->activates_tree = activates;
}

static void
on_activated (AssayTableView *self, guint position)
{
  gsize row = g_array_index (assay_table_view_get_rows (self), gsize, position);

  if (shows_tree (self) && !self->activates_tree)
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

static void
on_sorter_changed (AssayTableView *self)
{
  AssayTable *table = assay_table_view_get_table (self);

  if (!self->is_updating && table != NULL && assay_table_columns_read_order (&self->layout, table))
    update_rows (self, table);
}

static gboolean
fit_columns (gpointer view)
{
  AssayTableView *self = view;

  self->fitting = 0;
  if (assay_table_view_get_table (self) != NULL)
    assay_table_columns_fit (&self->layout, assay_table_view_get_table (self));
  return G_SOURCE_REMOVE;
}

/* Columns must not come and go while they are being placed. */
static void
on_width_changed (AssayTableView *self)
{
  if (self->fitting == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->fitting = g_idle_add_full (G_PRIORITY_HIGH_IDLE, fit_columns, self, NULL);
}

void
assay_table_view_set_table (AssayTableView *self, AssayTable *table, const char *message)
{
  if (!assay_table_columns_suit (&self->layout, table))
    {
      update_rows (self, NULL);
      assay_table_columns_build (&self->layout, &self->cells, table);
    }
  if (table != NULL)
    {
      assay_cell_context_fit_bars (&self->cells, table);
      assay_table_columns_share_width (&self->layout, table);
    }
  gtk_label_set_text (self->message, message != NULL ? message : "");
  update_rows (self, table);
  assay_widget_announce_content (GTK_WIDGET (self));
}

void
assay_table_view_choose_columns (AssayTableView *self,
                                 gboolean (*shows) (const AssayColumn *column))
{
  self->layout.shows = shows;
}

void
assay_table_view_choose_rows (AssayTableView *self,
                              gboolean (*shows) (AssayTable *table, gsize row))
{
  assay_table_model_choose_rows (self->model, shows);
}

int
assay_table_view_measure_rows (AssayTableView *self)
{
  int height;

  gtk_widget_measure (GTK_WIDGET (self->columns), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                      NULL);
  return height;
}

void
assay_table_view_clear (AssayTableView *self)
{
  gtk_label_set_text (self->message, "");
  update_rows (self, NULL);
  assay_table_columns_unsort (&self->layout);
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

static void
aim_at_rows (AssayTableView *self)
{
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (self->selection);
  g_autoptr (GtkBitset) keys = gtk_bitset_new_empty ();
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean are_threads =
      assay_table_get_key_kind (assay_table_view_get_table (self)) == ASSAY_KEY_THREAD;
  GtkBitsetIter iter;
  guint value;

  for (gboolean has = gtk_bitset_iter_init_first (&iter, selected, &value); has && are_threads;
       has = gtk_bitset_iter_next (&iter, &value))
    gtk_bitset_add (keys, key_at (self, value));
  for (gboolean has = gtk_bitset_iter_init_first (&iter, keys, &value); has;
       has = gtk_bitset_iter_next (&iter, &value))
    g_array_append_val (threads, value);
  assay_widget_aim_at_threads (self, threads);
  if (gtk_bitset_get_size (selected) == 1)
    g_signal_emit (self, signals[ROW_AIMED], 0,
                   (guint) key_at (self, gtk_bitset_get_minimum (selected)));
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
  gtk_widget_activate_action (owner, "event.aim", "s", g_strv_length (names) == 1 ? names[0] : "");
  aim_at_rows (self);
  return TRUE;
}

void
assay_table_view_extend_menu (AssayTableView *self, GMenuModel *section)
{
  g_menu_prepend_section (G_MENU (self->menu), NULL, section);
}

static void
assay_table_view_dispose (GObject *object)
{
  AssayTableView *self = ASSAY_TABLE_VIEW (object);

  self->is_updating = TRUE;
  G_OBJECT_CLASS (assay_table_view_parent_class)->dispose (object);
  g_clear_handle_id (&self->fitting, g_source_remove);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->cells.toggles, g_array_unref);
  g_clear_pointer (&self->layout.signature, g_free);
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
  signals[ROW_AIMED] = g_signal_new ("row-aimed", ASSAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_TOGGLED] =
      g_signal_new ("row-toggled", ASSAY_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_BOOLEAN);

  gtk_widget_class_set_css_name (widget_class, "assay-table");
  gtk_widget_class_install_action (widget_class, "table.copy-rows", NULL, copy_rows);
  gtk_widget_class_install_action (widget_class, "table.copy-names", NULL, copy_names);
  gtk_widget_class_set_template_from_resource (widget_class, ASSAY_UI ("widgets/table-view"));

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
  self->layout = (AssayTableColumns){ self->columns, .sorted = -1 };
  self->selected_key = -1;
  self->model = g_object_new (ASSAY_TYPE_TABLE_MODEL, NULL);
  self->cells = (AssayCellContext){ self->model, .toggled = emit_toggled, .owner = self };
  self->selection = GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (self->model)));
  gtk_column_view_set_model (self->columns, self->selection);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->columns), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->columns)),
                           "changed", G_CALLBACK (on_width_changed), self, G_CONNECT_SWAPPED);

  assay_context_menu_add (self, GTK_WIDGET (self->columns), self->menu, aim_menu);
}
