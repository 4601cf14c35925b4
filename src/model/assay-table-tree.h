#pragma once

#include "assay-table.h"

/* Showing a table whose rows have depths. */

/* The row above that holds this one; -1 at depth 0. */
gssize assay_table_find_parent (AssayTable *self, gsize row);
gboolean assay_table_has_children (AssayTable *self, gsize row);

/* Every row's index (gsize), each followed by its children, which are sorted by a column or with
 * -1 left in order. With a @search, only the rows that match and those that lead to them. */
GArray *assay_table_arrange_tree (AssayTable *self, const char *search, int column,
                                  gboolean descending);
