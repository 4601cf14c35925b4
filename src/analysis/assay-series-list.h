#pragma once

#include "assay-view.h"

#define ASSAY_SERIES_RUNNING_MIPS "mips"
#define ASSAY_SERIES_WALL_MIPS "mips_wall"
#define ASSAY_SERIES_CPU_USE "cpu_use"

/* What formulas can use: the counts, then running MIPS, wall MIPS and CPU use as far as they can be
 * had, then the gauges. */
GPtrArray *assay_series_list_inputs (AssayView *view);

/* Those, then each of the view's derived series that the trace can supply. */
GPtrArray *assay_series_list (AssayView *view);

/* Builds every series' levels now, so that the first frame does not have to. */
void assay_series_list_prepare (AssayView *view);
gboolean assay_series_list_is_prepared (AssayView *view);

/* Whether it is a counter trace of one sample, the totals of a run. */
gboolean assay_trace_is_total (AssayTrial *trial);
/* FALSE only for totals whose file does not say how long the run took. Their extent is empty, which
 * must not pass for a run time of 0. */
gboolean assay_trace_has_length (AssayTrial *trial);

gboolean assay_trace_has_mips (AssayTrial *trial);
/* Whether running MIPS comes from the trace alone: from its clock frequency or its task clock. */
gboolean assay_trace_has_clock (AssayTrial *trial);
gboolean assay_trace_has_task_clock (AssayTrial *trial);

/* Whether the trace counts instructions and cycles and holds no clock, so that running MIPS
 * needs the processor speed. */
gboolean assay_trace_takes_speed (AssayTrial *trial);

/* That, or a profile with cycles and no clock. */
gboolean assay_trial_takes_speed (AssayTrial *trial);

/* A side is NULL where that trace lacks the counter. */
typedef struct
{
  AssaySeries *sides[2];
} AssaySeriesPair;

/* Pairs by what is counted, whichever slot it is in. @b may be NULL. */
GArray *assay_series_list_pairs (AssayView *a, AssayView *b);

static inline const AssaySeriesInfo *
assay_series_pair_get_info (const AssaySeriesPair *pair)
{
  return assay_series_get_info (pair->sides[pair->sides[0] != NULL ? 0 : 1]);
}
