#pragma once

#include "assay-otf2-records.h"

/* Gives the trace its functions, counters, scopes, streams and threads, and sets what the records
 * leave for later. */
void assay_otf2_define_trace (AssayOtf2Records *records, const char *anchor, AssayTrace *trace);
