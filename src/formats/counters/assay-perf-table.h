#pragma once

#include "assay-perf-line.h"

/* The layout for people, which perf stat prints without -x or -j, with the numbers of any locale.
 */
typedef struct
{
  /* Gets the texts of each line. */
  GStringChunk *pool;
  /* 0 where the file does not show it. */
  char decimal_mark;
  /* Whether a line has shown the file to have this layout. */
  gboolean has_begun;
  gboolean has_title, awaits_percent;
  /* Until its end comes, since a command can have several lines. */
  GString *title;
} AssayPerfTable;

#define ASSAY_PERF_TITLE "Performance counter stats for "

/* 0 unless all the evidence in @sample agrees. It need not be valid text. */
char assay_perf_find_decimal_mark (const char *sample);

/* @text is valid UTF-8 without white space at its start, and @line is foreign so far. A count that
 * perf does not have stays NaN. */
gboolean assay_perf_table_read (AssayPerfTable *self, const char *text, AssayPerfLine *line,
                                GError **error);
