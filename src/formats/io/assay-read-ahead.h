#pragma once

#include "assay-source.h"

/* Inflates a source on a thread of its own, a few blocks ahead of the one that decodes it. Until it
 * has given 0 bytes or is freed, nothing else may touch what reading changes in the source. */
typedef struct _AssayReadAhead AssayReadAhead;

/* NULL if no thread can be started. */
AssayReadAhead *assay_read_ahead_start (AssaySource *source);
void assay_read_ahead_free (AssayReadAhead *self);

/* As assay_source_read(). @file_offset gets that of the source when it gave these bytes. */
gsize assay_read_ahead_take (AssayReadAhead *self, guint8 *into, gsize size, guint64 *file_offset);
