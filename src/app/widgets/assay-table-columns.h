#pragma once

#include "assay-table-cells.h"

/* The columns of a table view, and which of them the user has sorted by. It has to outlive them. */
typedef struct
{
  GtkColumnView *view;
  /* The table's index of that column, or -1. */
  int sorted;
  gboolean is_descending;
  /* Describes the columns that are built. The owner frees it. */
  char *signature;
  /* Which columns it has. NULL is all that are for people. */
  gboolean (*shows) (const AssayColumn *column);

  /*< private >*/
  /* The column whose sorter ran last. */
  int probed;
  gboolean is_sorting;
  /* The width at which the columns that have given way come back; 0 while none has. */
  double full_width;
} AssayTableColumns;

/* @table may be NULL in both. Building needs a view without rows, and drops the order. */
gboolean assay_table_columns_suit (const AssayTableColumns *self, AssayTable *table);
void assay_table_columns_build (AssayTableColumns *self, AssayCellContext *cells,
                                AssayTable *table);

/* Width to spare goes to the bars, so that a name stays beside its number, unless names are long.
 */
void assay_table_columns_share_width (AssayTableColumns *self, AssayTable *table);

/* Hides the columns that give way if the view is too narrow for all, or shows them again. */
void assay_table_columns_fit (AssayTableColumns *self, AssayTable *table);

/* For when the view's sorter has changed. Returns whether the user did that. */
gboolean assay_table_columns_read_order (AssayTableColumns *self, AssayTable *table);
void assay_table_columns_unsort (AssayTableColumns *self);
