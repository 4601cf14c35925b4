#pragma once

#include "assay-otf2-records.h"

/* Gives the trace its functions, counters, scopes, streams and threads, and sets what the records
 * leave for later. */
void assay_otf2_define_trace (AssayOtf2Records *records, const char *anchor, AssayTrace *trace);

/* Whether the location's number of events is a count. Some writers put a placeholder there, which
 * is the same for all threads of a process. */
gboolean assay_otf2_counts_events (const AssayOtf2Records *records,
                                   const AssayOtf2Location *location);
