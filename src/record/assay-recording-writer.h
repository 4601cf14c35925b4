#pragma once

#include "assay-sample-sink.h"

/* Appends a recording to its file, in whole lines and with no buffer in between. Errors name the
 * file, and nothing more is written after one. */
typedef struct _AssayRecordingWriter AssayRecordingWriter;

/* @descriptor stays the caller's. @path is for messages. */
AssayRecordingWriter *assay_recording_writer_new (int descriptor, const char *path);
void assay_recording_writer_free (AssayRecordingWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRecordingWriter, assay_recording_writer_free)

/* Goes out with the header or the end, whichever comes next. A NULL @value adds nothing. */
void assay_recording_writer_note (AssayRecordingWriter *writer, const char *key, const char *value);

/* @metrics are the sink's, or NULL for a recording without stacks. */
gboolean assay_recording_writer_begin (AssayRecordingWriter *writer, const char *const *events,
                                       const char *const *metrics, GError **error);
/* Takes running totals, and writes what they have grown by. */
gboolean assay_recording_writer_add (AssayRecordingWriter *writer, gint64 nanoseconds,
                                     const long long *totals, GError **error);
gboolean assay_recording_writer_end (AssayRecordingWriter *writer, int wait_status, GError **error);

/* These two may be used on one other thread. What the sink takes waits until it is flushed. */
AssaySampleSink *assay_recording_writer_get_sink (AssayRecordingWriter *writer);
gboolean assay_recording_writer_flush_stacks (AssayRecordingWriter *writer, GError **error);
