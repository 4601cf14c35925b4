#pragma once

#include <glib.h>

/* One line of what perf stat prints with -x or -j. */

typedef enum
{
  /* A title, or the output of the measured command. */
  ASSAY_PERF_LINE_FOREIGN,
  /* Blank, a comment, or a metric that perf derived. */
  ASSAY_PERF_LINE_EMPTY,
  /* A count without a time, which is that of the whole run. */
  ASSAY_PERF_LINE_TOTAL,
  ASSAY_PERF_LINE_COUNT,
} AssayPerfLineKind;

typedef struct
{
  AssayPerfLineKind kind;
  double seconds;
  /* These are valid UTF-8, empty where the line has none, and last until the next line. The place
   * is a CPU, a group of them, or a thread. */
  const char *place, *event, *unit, *cgroup;
  gboolean is_of_thread;
  /* NaN where perf has none. */
  double value;
  gboolean is_unsupported;
  /* How long the event had a counter: in nanoseconds, and in percent of the time that it wanted
   * one. */
  double running, percent;
} AssayPerfLine;

/* Learns the separator from the first line that has a count. */
typedef struct _AssayPerfParser AssayPerfParser;

AssayPerfParser *assay_perf_parser_new (void);
void assay_perf_parser_free (AssayPerfParser *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPerfParser, assay_perf_parser_free)

/* Fails for a line that is perf's but cannot be read. */
gboolean assay_perf_parser_read (AssayPerfParser *self, const char *text, AssayPerfLine *line,
                                 GError **error);
