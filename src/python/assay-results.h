#pragma once

#include "assay-chart.h"
#include "assay-options.h"

/* What goes to a script with a view or a table, and which the core's own types have no place for.
 */

/* @warning may be NULL. */
void assay_result_warn (gpointer result, const char *warning);
/* Takes @summary. */
void assay_result_take_summary (AssayTable *table, char *summary);

/* How to draw a table's chart, which is only done if the script asks for it. */
typedef struct
{
  AssayView *a, *b;
  AssayOptions *options;
} AssayCall;

typedef AssayChart *(*AssayDrawFunc) (AssayTable *table, gconstpointer source, GError **error);

/* Both return @table, which may be NULL. The first gives @draw a copy of @call as its source. */
AssayTable *assay_result_draw_call (AssayTable *table, AssayDrawFunc draw, const AssayCall *call);
AssayTable *assay_result_draw (AssayTable *table, AssayDrawFunc draw, gpointer source,
                               GDestroyNotify free_source);
