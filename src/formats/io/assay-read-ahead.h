#pragma once

#include "assay-content.h"

/* Inflates a file on a thread of its own, a few blocks ahead of the one that decodes it. Until it
 * has given 0 bytes or is freed, nothing else may touch what reading changes in the content. */
typedef struct _AssayReadAhead AssayReadAhead;

/* NULL if no thread can be started. */
AssayReadAhead *assay_read_ahead_start (AssayContent *content);
void assay_read_ahead_free (AssayReadAhead *self);

/* As assay_content_read(). @file_offset gets that of the content when it gave these bytes. */
gsize assay_read_ahead_take (AssayReadAhead *self, guint8 *into, gsize size, guint64 *file_offset);
