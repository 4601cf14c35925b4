#pragma once

#include <gtksourceview/gtksource.h>

#include "assay-table.h"

/* The figures beside a source text: the columns of a table whose keys are line numbers. */
#define ASSAY_TYPE_SOURCE_MARGIN (assay_source_margin_get_type ())
G_DECLARE_FINAL_TYPE (AssaySourceMargin, assay_source_margin, ASSAY, SOURCE_MARGIN,
                      GtkSourceGutterRenderer)

/* Leaves out the empty columns, and fills @titles with labels as wide as the others. The first
 * two have bars, and @most has the values that would fill them. Both may be NULL together. */
void assay_source_margin_set_table (AssaySourceMargin *self, AssayTable *table,
                                    const double most[2], GtkBox *titles);
