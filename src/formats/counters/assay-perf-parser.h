#pragma once

#include "assay-perf-line.h"

/* Learns the layout and the separator from the first line that shows them. */
typedef struct _AssayPerfParser AssayPerfParser;

/* @sample is as much of the file as is at hand, and need not be valid text. */
AssayPerfParser *assay_perf_parser_new (const char *sample);
void assay_perf_parser_free (AssayPerfParser *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPerfParser, assay_perf_parser_free)

/* Fails for a line that is perf's but cannot be read. */
gboolean assay_perf_parser_read (AssayPerfParser *self, const char *text, AssayPerfLine *line,
                                 GError **error);
