#pragma once

#include <adwaita.h>

#include "assay-table-cells.h"

/* Shows any table: sorts, searches and copies it, and folds one that is a tree.
 *
 * Signals: "row-selected" with the key when the user selects one row; "row-activated" with the key
 * on a double click or Enter, except where that folds a tree; "row-toggled" with the key and
 * whether the row is now hidden; "row-aimed" with the key before the menu opens on one row. */
#define ASSAY_TYPE_TABLE_VIEW (assay_table_view_get_type ())
G_DECLARE_FINAL_TYPE (AssayTableView, assay_table_view, ASSAY, TABLE_VIEW, AdwBin)

/* Keeps the sort order where the columns are the same. @message is shown while there are no rows;
 * it and @table may be NULL. */
void assay_table_view_set_table (AssayTableView *self, AssayTable *table, const char *message);
/* Lets go of the table and its sort order, and keeps the columns for the next. */
void assay_table_view_clear (AssayTableView *self);
AssayTable *assay_table_view_get_table (AssayTableView *self);
/* As assay_table_model_get_rows(). */
GArray *assay_table_view_get_rows (AssayTableView *self);

void assay_table_view_set_search (AssayTableView *self, const char *search);

/* Makes the table a legend. Takes an AssayRowToggle for each key of the table that is set next. */
void assay_table_view_take_toggles (AssayTableView *self, GArray *toggles);

/* Selects the row with the key, or else with @or_first the first, and emits nothing. Returns the
 * key that is now selected, or -1. */
gssize assay_table_view_select (AssayTableView *self, gssize key, gboolean or_first);

void assay_table_view_copy (AssayTableView *self, gboolean only_selected);

/* Makes a double click or Enter activate a row of a tree too. */
void assay_table_view_set_activates_tree (AssayTableView *self, gboolean activates);

/* Leaves only the roots of a tree. */
void assay_table_view_close_all (AssayTableView *self);

/* Puts a page's own items first in the context menu. */
void assay_table_view_extend_menu (AssayTableView *self, GMenuModel *section);

/* Before the first table: shows only the columns that pass. Copies and exports have all. */
void assay_table_view_choose_columns (AssayTableView *self,
                                      gboolean (*shows) (const AssayColumn *column));
/* As assay_table_model_choose_rows(). */
void assay_table_view_choose_rows (AssayTableView *self,
                                   gboolean (*shows) (AssayTable *table, gsize row));

/* The height at which no row would be out of sight. */
int assay_table_view_measure_rows (AssayTableView *self);
