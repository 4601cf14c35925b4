#pragma once

#include "assay-input.h"
#include "assay-perf-session.h"

#define ASSAY_PERF_TO_THE_END G_MAXUINT64

/* Gives the session the records in the next @size bytes, and those that they hold compressed. Where
 * they are cut off or stop making sense, it warns of damage and keeps what came before. */
gboolean assay_perf_read_records (AssayPerfSession *session, AssayLoad *load, AssayInput *input,
                                  guint64 size, GError **error);
