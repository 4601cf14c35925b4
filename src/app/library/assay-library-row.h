#pragma once

#include <gtk/gtk.h>

#include "assay-library-tree.h"

/* One row of the library's tree. Its arrow activates library.fold with the location. */
#define ASSAY_TYPE_LIBRARY_ROW (assay_library_row_get_type ())
G_DECLARE_FINAL_TYPE (AssayLibraryRow, assay_library_row, ASSAY, LIBRARY_ROW, GtkBox)

/* @node may be NULL. */
void assay_library_row_show (AssayLibraryRow *self, AssayLibraryNode *node);
