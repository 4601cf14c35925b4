#include "assay-table-model.h"

#include <math.h>

#include "assay-table-tree.h"

/* A tree starts with this many levels open. */
#define N_OPEN_LEVELS 2
#define MOST_TRUNK_LEVELS 12

G_DEFINE_FINAL_TYPE (AssayTableRow, assay_table_row, G_TYPE_OBJECT)

static void
assay_table_row_finalize (GObject *object)
{
  g_object_unref (ASSAY_TABLE_ROW (object)->table);
  G_OBJECT_CLASS (assay_table_row_parent_class)->finalize (object);
}

static void
assay_table_row_class_init (AssayTableRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_table_row_finalize;
}

static void
assay_table_row_init (AssayTableRow *self)
{
}

struct _AssayTableModel
{
  GObject parent_instance;

  AssayTable *table;
  GArray *rows;
  /* Of a tree: every row that the search admits, in order; and by row, whether it is open. */
  GArray *arranged;
  guint8 *is_open;
  gboolean was_searched;
  gboolean (*shows_row) (AssayTable *table, gsize row);
  /* The row objects that are alive. */
  GHashTable *objects;
};

static guint folded_signal, rewritten_signal;

static GType
get_item_type (GListModel *model)
{
  return ASSAY_TYPE_TABLE_ROW;
}

static guint
get_n_items (GListModel *model)
{
  return ASSAY_TABLE_MODEL (model)->rows->len;
}

static void
forget_object (gpointer objects, GObject *row)
{
  g_hash_table_remove (objects, row);
  g_hash_table_unref (objects);
}

static gpointer
get_item (GListModel *model, guint position)
{
  AssayTableModel *self = ASSAY_TABLE_MODEL (model);
  AssayTableRow *row;

  if (position >= self->rows->len)
    return NULL;
  row = g_object_new (ASSAY_TYPE_TABLE_ROW, NULL);
  row->table = g_object_ref (self->table);
  row->index = g_array_index (self->rows, gsize, position);
  row->position = position;
  g_hash_table_add (self->objects, row);
  g_object_weak_ref (G_OBJECT (row), forget_object, g_hash_table_ref (self->objects));
  return row;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (AssayTableModel, assay_table_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
assay_table_model_finalize (GObject *object)
{
  AssayTableModel *self = ASSAY_TABLE_MODEL (object);

  g_clear_object (&self->table);
  g_array_unref (self->rows);
  g_clear_pointer (&self->arranged, g_array_unref);
  g_free (self->is_open);
  g_hash_table_unref (self->objects);
  G_OBJECT_CLASS (assay_table_model_parent_class)->finalize (object);
}

static void
assay_table_model_class_init (AssayTableModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_table_model_finalize;
  folded_signal = g_signal_new ("folded", ASSAY_TYPE_TABLE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  rewritten_signal = g_signal_new ("rewritten", ASSAY_TYPE_TABLE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
}

static void
assay_table_model_init (AssayTableModel *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (gsize));
  self->objects = g_hash_table_new (NULL, NULL);
}

static void
replace_rows (AssayTableModel *self, GArray *rows)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->rows);

  self->rows = rows;
  g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, rows->len);
}

static void
rewrite_rows (AssayTableModel *self, GArray *rows)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->rows);
  guint n_kept = MIN (old->len, rows->len);
  GHashTableIter objects;
  AssayTableRow *row;

  self->rows = rows;
  g_hash_table_iter_init (&objects, self->objects);
  while (g_hash_table_iter_next (&objects, (gpointer *) &row, NULL))
    if (row->position < n_kept)
      {
        g_set_object (&row->table, self->table);
        row->index = g_array_index (rows, gsize, row->position);
      }
  g_list_model_items_changed (G_LIST_MODEL (self), n_kept, old->len - n_kept, rows->len - n_kept);
  g_signal_emit (self, rewritten_signal, 0);
}

static GArray *
list_open_rows (AssayTableModel *self)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (gsize));
  guint closed_depth = G_MAXUINT;

  for (guint i = 0; i < self->arranged->len; i++)
    {
      gsize row = g_array_index (self->arranged, gsize, i);
      guint depth = assay_table_get_depth (self->table, row);

      if (depth > closed_depth)
        continue;
      closed_depth = self->is_open[row] ? G_MAXUINT : depth;
      g_array_append_val (rows, row);
    }
  return rows;
}

/* Announces only the rows that come or go, so that the list keeps its place and its focus. */
static void
refold (AssayTableModel *self)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->rows);
  GArray *rows = self->rows = list_open_rows (self);
  guint n_shared = MIN (old->len, rows->len), head = 0, tail = 0;

  while (head < n_shared && g_array_index (old, gsize, head) == g_array_index (rows, gsize, head))
    head++;
  while (head + tail < n_shared
         && g_array_index (old, gsize, old->len - 1 - tail)
                == g_array_index (rows, gsize, rows->len - 1 - tail))
    tail++;
  g_list_model_items_changed (G_LIST_MODEL (self), head, old->len - head - tail,
                              rows->len - head - tail);
  g_signal_emit (self, folded_signal, 0);
}

gboolean
assay_table_model_is_open (AssayTableModel *self, gsize row)
{
  return self->is_open[row];
}

void
assay_table_model_set_open (AssayTableModel *self, gsize row, gboolean is_open)
{
  self->is_open[row] = is_open;
  refold (self);
}

void
assay_table_model_close_all (AssayTableModel *self)
{
  memset (self->is_open, 0, assay_table_get_n_rows (self->table));
  refold (self);
}

void
assay_table_model_reveal (AssayTableModel *self, gsize key)
{
  if (self->arranged == NULL)
    return;
  for (gsize row = 0; row < assay_table_get_n_rows (self->table); row++)
    if (assay_table_get_key (self->table, row) == key)
      for (gssize above = assay_table_find_parent (self->table, row); above >= 0;
           above = assay_table_find_parent (self->table, above))
        self->is_open[above] = TRUE;
  refold (self);
}

/* Start-up code, such as _start and __libc_start_main, only leads to what the user looks for. So
 * the rows that have nearly all of a large root's value are open too. */
static void
open_trunks (AssayTableModel *self)
{
  int column = assay_table_find_flagged_column (self->table, ASSAY_COLUMN_RANKED);
  gsize n_rows = assay_table_get_n_rows (self->table);
  double whole = 0, root = 0;

  if (column < 0 || assay_table_get_column (self->table, column)->flags & ASSAY_COLUMN_SIGNED)
    return;
  for (gsize row = 0; row < n_rows; row++)
    if (assay_table_get_depth (self->table, row) == 0)
      whole += fmax (assay_table_get_number (self->table, row, column), 0);
  for (gsize row = 0; row < n_rows; row++)
    {
      guint depth = assay_table_get_depth (self->table, row);

      if (depth == 0)
        root = assay_table_get_number (self->table, row, column);
      if (depth < MOST_TRUNK_LEVELS && root > whole / 4)
        self->is_open[row] |= assay_table_get_number (self->table, row, column) >= 0.95 * root;
    }
}

static void
arrange_tree (AssayTableModel *self, gboolean is_new, const char *search, int sort_column,
              gboolean descending)
{
  gsize n_rows = assay_table_get_n_rows (self->table);
  gboolean is_searched = search != NULL && *search != '\0';

  self->arranged = assay_table_arrange_tree (self->table, search, sort_column, descending);
  self->is_open = g_renew (guint8, self->is_open, n_rows);
  for (gsize row = 0; (is_new || is_searched || self->was_searched) && row < n_rows; row++)
    self->is_open[row] = is_searched || assay_table_get_depth (self->table, row) < N_OPEN_LEVELS;
  if (!is_searched && (is_new || self->was_searched))
    open_trunks (self);
  self->was_searched = is_searched;
}

void
assay_table_model_update (AssayTableModel *self, AssayTable *table, const char *search,
                          int sort_column, gboolean descending)
{
  gboolean is_new;
  GArray *rows;

  /* In two steps, or a selection model fetches every row to look for the selected ones. */
  if (table == NULL || assay_table_is_tree (table) || self->arranged != NULL)
    replace_rows (self, g_array_new (FALSE, FALSE, sizeof (gsize)));
  g_clear_pointer (&self->arranged, g_array_unref);
  is_new = g_set_object (&self->table, table);
  if (table == NULL)
    return;
  if (assay_table_is_tree (table))
    {
      arrange_tree (self, is_new, search, sort_column, descending);
      replace_rows (self, list_open_rows (self));
      return;
    }
  rows = assay_table_select_rows (table, search);
  for (guint i = rows->len; self->shows_row != NULL && i > 0; i--)
    if (!self->shows_row (table, g_array_index (rows, gsize, i - 1)))
      g_array_remove_index (rows, i - 1);
  if (sort_column >= 0)
    assay_table_sort_rows (table, rows, sort_column, descending);
  rewrite_rows (self, rows);
}

void
assay_table_model_choose_rows (AssayTableModel *self,
                               gboolean (*shows) (AssayTable *table, gsize row))
{
  self->shows_row = shows;
}

AssayTable *
assay_table_model_get_table (AssayTableModel *self)
{
  return self->table;
}

GArray *
assay_table_model_get_rows (AssayTableModel *self)
{
  return self->rows;
}
