#pragma once

#include <glib.h>

/* How an event was measured; a call path has the kind of its last frame. All kinds describe the
 * same time, so values of different kinds are never added. */
typedef enum
{
  ASSAY_EVENT_TIMER,
  ASSAY_EVENT_SAMPLE,
  /* [SUMMARY], [CONTEXT] and [UNWIND] events, which repeat the samples' time. */
  ASSAY_EVENT_SAMPLE_ROLLUP,
} AssayEventKind;

gboolean assay_event_name_is_path (const char *name);
gboolean assay_event_name_is_mpi (const char *name);
AssayEventKind assay_event_name_get_kind (const char *name);

/* The frames of a call path, each trimmed and with runs of spaces squeezed. */
GPtrArray *assay_event_name_split (const char *name);

/* For display: without parameters, long template arguments, directories and OpenMP prefixes. */
char *assay_event_name_shorten (const char *name);

/* The short name with "file:line" after it, to tell apart events whose short names are equal. */
char *assay_event_name_shorten_with_position (const char *name);

/* The name without the source position of any frame, and with runs of spaces squeezed. */
char *assay_event_name_strip_position (const char *name);
