#pragma once

#include <gio/gio.h>

#include "assay-table.h"

/* The rows of a table, searched and sorted, as a GListModel. A row becomes an object only when it
 * is asked for. */
#define ASSAY_TYPE_TABLE_MODEL (assay_table_model_get_type ())
G_DECLARE_FINAL_TYPE (AssayTableModel, assay_table_model, ASSAY, TABLE_MODEL, GObject)

#define ASSAY_TYPE_TABLE_ROW (assay_table_row_get_type ())
G_DECLARE_FINAL_TYPE (AssayTableRow, assay_table_row, ASSAY, TABLE_ROW, GObject)

struct _AssayTableRow
{
  GObject parent_instance;

  AssayTable *table;
  gsize index;

  /*< private >*/
  guint position;
};

/* @table and @search may be NULL; @sort_column is -1 for the table's own order. From one flat table
 * to another the row objects stay and are changed, which spares GTK 200 rows of new widgets. The
 * model then emits "rewritten". */
void assay_table_model_update (AssayTableModel *self, AssayTable *table, const char *search,
                               int sort_column, gboolean descending);

/* Before the first table: a flat one keeps only the rows that pass. */
void assay_table_model_choose_rows (AssayTableModel *self,
                                    gboolean (*shows) (AssayTable *table, gsize row));

AssayTable *assay_table_model_get_table (AssayTableModel *self);
/* The table's index (gsize) of each row, in the order shown. It is never changed, only replaced. */
GArray *assay_table_model_get_rows (AssayTableModel *self);

/* In a tree, by the table's index of a row. A search opens all. The model emits "folded" after a
 * change. */
gboolean assay_table_model_is_open (AssayTableModel *self, gsize row);
void assay_table_model_set_open (AssayTableModel *self, gsize row, gboolean is_open);
void assay_table_model_close_all (AssayTableModel *self);
/* Opens the rows that lead to the one with this key. */
void assay_table_model_reveal (AssayTableModel *self, gsize key);
