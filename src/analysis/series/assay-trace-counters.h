#pragma once

#include "assay-view.h"

/* Which counters a trace has, and the MIPS and CPU use that follow from them. */

#define ASSAY_SERIES_RUNNING_MIPS "mips"
#define ASSAY_SERIES_WALL_MIPS "mips_wall"
#define ASSAY_SERIES_CPU_USE "cpu_use"

/* Fails, naming the trial, where it has no series. */
gboolean assay_view_check_series (AssayView *view, GError **error);
/* Fails, naming the trial, unless it is a counter trace. */
gboolean assay_view_check_counter_trace (AssayView *view, GError **error);

/* What formulas can use: the counts, then running MIPS, wall MIPS and CPU use as far as they can be
 * had, then the gauges. */
GPtrArray *assay_series_list_inputs (AssayView *view);
/* What running MIPS is scaled from, whatever the speed; NULL where the trace cannot have any. */
AssaySeries *assay_trace_get_unscaled_mips (AssayTrial *trial);

/* The trace's count of that name, or else of another spelling; NULL if it has none. */
AssaySeries *assay_trace_find_count (AssayTrial *trial, const char *usual_name);
AssaySeries *assay_trace_find_processor_time (AssayTrial *trial);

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

AssaySeries *assay_series_ref_if_any (AssaySeries *series);
