#pragma once

#include "assay-trace.h"

/* The stages of assay_trace_read(), each in a file of its own. */

/* Gives a replay to each thread of the load's share of the streams, and runs them in parallel. */
gboolean assay_trace_replay_streams (AssayTrace *trace, AssayReadStreamFunc read_stream,
                                     gpointer data, GError **error);

/* Gives the trial its profile. @timeline is set where the load keeps one, still without messages.
 */
gboolean assay_trace_make_profile (AssayTrace *trace, AssayTimeline **timeline, GError **error);

gboolean assay_trace_pair_messages (AssayTrace *trace, AssayTimeline *timeline, GError **error);

/* Gives the trial its series. @duration is in microseconds. */
gboolean assay_trace_make_series (AssayTrace *trace, double duration, GError **error);
