#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* What a trial holds. */

/* One row: format, threads, events, user_events, metrics, time_metric, main_event, samples and
 * duration. People are shown @format_title for the format. */
AssayTable *assay_describe_trial (AssayView *view, const char *format_title);

/* The flat timers and samples, which is what people mean by its events. */
guint assay_profile_count_routines (const AssayProfile *profile);

/* One line: "32 threads · 643 events". */
char *assay_summarise_trial (AssayView *view);

/* The profile's metrics, or the trace's series: metric, unit, origin, description. */
AssayTable *assay_list_metrics (AssayView *view);

/* The run's entries, then each thread's own: key, value, thread. */
AssayTable *assay_list_metadata (AssayView *view);
