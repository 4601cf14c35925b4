#pragma once

#include "assay-trace.h"

/* What is made of a trace once its streams are replayed, each in a file of its own. */

/* Gives the trial its profile. @timeline is set where the load keeps one, still without messages.
 */
gboolean assay_trace_make_profile (AssayTrace *trace, AssayTimeline **timeline, GError **error);

/* Its two steps for sampled stacks. The first puts a replay's samples on its track, and adds their
 * stacks to the profile. The second tallies those of the load's range, and adds to what the track
 * has visited. */
gboolean assay_trace_resolve_samples (AssayTrace *trace, AssayReplay *replay, GError **error);
gboolean assay_trace_tally_samples (const AssayTrace *trace, AssayReplay *replay, AssayTally *tally,
                                    GError **error);

gboolean assay_trace_pair_messages (AssayTrace *trace, AssayTimeline *timeline, GError **error);

/* Gives the trial its series. @duration is in microseconds. */
gboolean assay_trace_make_series (AssayTrace *trace, double duration, GError **error);
