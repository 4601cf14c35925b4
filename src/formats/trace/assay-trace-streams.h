#pragma once

#include "assay-trace.h"

/* One worker's reading of one stream. */
typedef struct _AssayStreamReading AssayStreamReading;

/* Runs on several threads at once, each with another stream. */
typedef void (*AssayReadStreamFunc) (AssayTrace *trace, AssayTraceStream *stream,
                                     AssayStreamReading *reading, gpointer data);

/* To be called between batches of events. Returns whether to read on. */
gboolean assay_stream_reading_continues (AssayStreamReading *reading, double fraction_read);

/* Gives a replay to each thread of the load's share of the streams, and runs them in parallel. */
gboolean assay_trace_replay_streams (AssayTrace *trace, AssayReadStreamFunc read_stream,
                                     gpointer data, GError **error);
