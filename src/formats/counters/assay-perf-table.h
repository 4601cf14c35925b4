#pragma once

#include "assay-perf-line.h"

/* The layout for people, which perf stat prints without -x or -j, with the numbers of any locale.
 */
typedef struct _AssayPerfTable AssayPerfTable;

#define ASSAY_PERF_TITLE "Performance counter stats for "

/* Looks in @sample for the file's decimal mark. The texts of each line are put in @pool. */
AssayPerfTable *assay_perf_table_new (const char *sample, GStringChunk *pool);
void assay_perf_table_free (AssayPerfTable *self);

/* Whether a line has shown the file to have this layout. */
gboolean assay_perf_table_has_begun (const AssayPerfTable *self);

/* @text is valid UTF-8 without white space at its start, and @line is foreign so far. A count that
 * perf does not have stays NaN. */
gboolean assay_perf_table_read (AssayPerfTable *self, const char *text, AssayPerfLine *line,
                                GError **error);
