#pragma once

#include "assay-trace.h"

/* What is made of a trace once its streams are replayed, each in a file of its own. */

/* Gives the trial its profile. @timeline is set where the load keeps one, still without messages.
 */
gboolean assay_trace_make_profile (AssayTrace *trace, AssayTimeline **timeline, GError **error);

gboolean assay_trace_pair_messages (AssayTrace *trace, AssayTimeline *timeline, GError **error);

/* Gives the trial its series. @duration is in microseconds. */
gboolean assay_trace_make_series (AssayTrace *trace, double duration, GError **error);
