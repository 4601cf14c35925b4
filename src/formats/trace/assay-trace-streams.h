#pragma once

#include "assay-trace.h"

/* One worker's reading of one stream. */
typedef struct _AssayStreamWork AssayStreamWork;

/* Runs on several threads at once, each with another stream. */
typedef void (*AssayReadStreamFunc) (AssayTrace *trace, AssayTraceStream *stream,
                                     AssayStreamWork *work, gpointer data);

/* To be called between batches of events. Returns whether to read on. */
gboolean assay_stream_work_continues (AssayStreamWork *work, double fraction_read);

/* Gives a replay to each thread of the load's share of the streams, and runs them in parallel. */
gboolean assay_trace_replay_streams (AssayTrace *trace, AssayReadStreamFunc read_stream,
                                     gpointer data, GError **error);
