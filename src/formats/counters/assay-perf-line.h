#pragma once

#include <glib.h>

/* One line of what perf stat prints, in any of its layouts. */

typedef enum
{
  /* A title, or the output of the measured command. */
  ASSAY_PERF_LINE_FOREIGN,
  /* Blank, a comment, or a metric that perf derived. */
  ASSAY_PERF_LINE_EMPTY,

  /* These four are only in the layout for people. The title over the totals of a run. */
  ASSAY_PERF_LINE_TITLE,
  /* A further metric, with the percentage that belongs to the count above it. */
  ASSAY_PERF_LINE_PERCENT,
  /* The elapsed time, which ends the counts, and the user and system time below it. Each is told
   * as the count of perf's event for that time. */
  ASSAY_PERF_LINE_ELAPSED,
  ASSAY_PERF_LINE_USAGE,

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
  /* The command left its last line open, so the first digits may be its own. */
  gboolean is_run_into;
  /* How long the event had a counter: in nanoseconds, or NaN in the layout for people, and in
   * percent of the time that it wanted one. */
  double running, percent;
  /* A clock over the elapsed time, and by how much its rounding can be off. 0 where not given. */
  double cpus_used, cpus_used_error;

  /* Of a title: what was measured, and in how many runs. */
  const char *subject;
  guint n_runs;
  gboolean is_of_machine;
} AssayPerfLine;

#define ASSAY_PERF_LINE(kind)                                                                      \
  ((AssayPerfLine){ kind, .place = "", .event = "", .unit = "", .cgroup = "" })

/* A CPU, or a socket or node and what lies in it, as in S0-D0-C3. */
#define ASSAY_PERF_PROCESSORS "CPU[0-9]+|[SN][0-9]+(?:-[A-Z]+[0-9]+)*"
