#pragma once

#include "assay-trace-streams.h"

/* Once all is defined: reads the streams and fills the trial. */
gboolean assay_trace_read (AssayTrace *trace, AssayReadStreamFunc read_stream, gpointer data,
                           GError **error);
