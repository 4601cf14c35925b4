#pragma once

#include "assay-chart.h"
#include "assay-waits.h"

/* The calls and messages of one trace, or of two side by side, over strips of their counters. The x
 * axis is in microseconds. A hotspot is a thread's name, and its key that thread's row. */
#define ASSAY_TYPE_TIMELINE_CHART (assay_timeline_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayTimelineChart, assay_timeline_chart, ASSAY, TIMELINE_CHART, AssayChart)

typedef struct
{
  /* Else the colours go by group. */
  gboolean by_event;
  /* May be NULL. */
  const char *search;
  /* For each of assay_series_list_pairs(); NULL for those of assay_timeline_hides_series(). */
  const gboolean *hidden;
  /* Whether to draw waits like the rest of their calls, and whether to draw the critical path. A
   * trace in which threads do not meet has neither. */
  gboolean hides_waits, shows_path;
} AssayTimelineOptions;

/* Walks every step once. @b may be NULL. */
AssayChart *assay_timeline_chart_new (AssayView *a, AssayView *b,
                                      const AssayTimelineOptions *options, GError **error);

/* Whether the colours go by event unless the user chooses. */
gboolean assay_timeline_prefers_events (AssayView *view);

/* By default the chart shows MIPS, and further series until it has two strips. */
gboolean assay_timeline_hides_series (const GArray *pairs, guint index);

/* Shows or hides the call stack of a row, or with -1 of all. */
void assay_timeline_chart_expand (AssayTimelineChart *self, int row, gboolean is_expanded);
gboolean assay_timeline_chart_is_expanded (AssayTimelineChart *self, guint row);

/* -1 where that side has no thread in the row. */
int assay_timeline_chart_get_thread (AssayTimelineChart *self, guint side, guint row);

/* The wait that is drawn at a point of the chart's scene, and its side; or NULL. */
const AssayWait *assay_timeline_chart_find_wait (AssayTimelineChart *self, const AssayScene *scene,
                                                 double x, double y, guint *side);
/* Marks the chain from the wait that a thread is in at @time to its root, and says what that ran.
 * Of many threads, only those of the chain keep their lanes. Returns the wait; or NULL, and marks
 * nothing, where there is none or @thread is -1. */
const AssayWait *assay_timeline_chart_follow (AssayTimelineChart *self, guint side, int thread,
                                              double time);

/* The time after start-up; empty if no side has one. */
AssaySpan assay_timeline_chart_get_work (AssayTimelineChart *self);

/* Takes over which rows are expanded and in view, if it has as many. */
void assay_timeline_chart_copy_rows (AssayTimelineChart *self, AssayTimelineChart *other);

/* Finds the search's next match, from the first again after the last, and scrolls to its row.
 * Returns a viewport around it, which is empty if nothing matches. */
AssaySpan assay_timeline_chart_go_to_match (AssayTimelineChart *self);
