#pragma once

#include "assay-perf-line.h"
#include "assay-trial.h"

/* Makes one value for each event and interval of perf's lines for CPUs, threads and kinds of core.
 * The totals of a run are one interval. */
typedef struct _AssayPerfCounts AssayPerfCounts;

/* @title is the line over the totals, or NULL. */
AssayPerfCounts *assay_perf_counts_new (const AssayPerfLine *title);
void assay_perf_counts_free (AssayPerfCounts *self);

gboolean assay_perf_counts_take (AssayPerfCounts *self, const AssayPerfLine *line, GError **error);
/* For the latest line that was taken. */
void assay_perf_counts_set_percent (AssayPerfCounts *self, double percent);

/* Whether a line's event has come before. */
gboolean assay_perf_counts_know (const AssayPerfCounts *self, const AssayPerfLine *line);

/* Gives the trial its series and warnings. @fault is what stopped the reading at that line, or
 * NULL. */
gboolean assay_perf_counts_finish (AssayPerfCounts *self, AssayTrial *trial, guint line_number,
                                   const GError *fault, GError **error);
