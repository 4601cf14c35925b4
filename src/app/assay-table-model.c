#include "assay-table-model.h"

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
};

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
  G_OBJECT_CLASS (assay_table_model_parent_class)->finalize (object);
}

static void
assay_table_model_class_init (AssayTableModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_table_model_finalize;
}

static void
assay_table_model_init (AssayTableModel *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (gsize));
}

static void
replace_rows (AssayTableModel *self, GArray *rows)
{
  g_autoptr (GArray) old = g_steal_pointer (&self->rows);

  self->rows = rows;
  g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, rows->len);
}

void
assay_table_model_update (AssayTableModel *self, AssayTable *table, const char *search,
                          int sort_column, gboolean descending)
{
  GArray *rows;

  /* In two steps, or a selection model fetches every row to look for the selected ones. */
  replace_rows (self, g_array_new (FALSE, FALSE, sizeof (gsize)));
  g_set_object (&self->table, table);
  if (table == NULL)
    return;
  rows = assay_table_select_rows (table, search);
  if (sort_column >= 0)
    assay_table_sort_rows (table, rows, sort_column, descending);
  replace_rows (self, rows);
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
