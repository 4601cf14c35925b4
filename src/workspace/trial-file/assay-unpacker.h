#pragma once

#include "assay-load.h"

/* Takes little-endian numbers and strings from a gzip stream in memory. After a failure it gives
 * zeros and empty strings, and assay_unpacker_finish() says why. */
typedef struct _AssayUnpacker AssayUnpacker;

/* The arguments have to outlive it. */
AssayUnpacker *assay_unpacker_new (const guint8 *bytes, gsize size, const AssayLoadOptions *options,
                                   GCancellable *cancellable);
void assay_unpacker_free (AssayUnpacker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayUnpacker, assay_unpacker_free)

/* Calls the data damaged unless @condition holds. Returns whether all is well so far. */
gboolean assay_unpacker_require (AssayUnpacker *self, gboolean condition);
#define assay_unpacker_is_sound(self) assay_unpacker_require (self, TRUE)

/* For a step of the caller's that can fail, while all is well. */
GError **assay_unpacker_get_error (AssayUnpacker *self);

/* The stream has to end here, where its checksum vouches for it. */
gboolean assay_unpacker_finish (AssayUnpacker *self, GError **error);

guint32 assay_unpack_u32 (AssayUnpacker *self);
/* The length of a list, with the arguments of assay_check_count(). */
guint32 assay_unpack_count (AssayUnpacker *self, guint limit, const char *things);
/* One below @end, or else 0 and a failure. */
guint32 assay_unpack_index (AssayUnpacker *self, guint32 end);
/* Counts a list down. A failure ends it, so that a damaged length costs no time. */
#define assay_unpack_next(self, n_left) ((*(n_left))-- > 0 && assay_unpacker_is_sound (self))
guint64 assay_unpack_u64 (AssayUnpacker *self);
double assay_unpack_f64 (AssayUnpacker *self);

/* Room for @count things, each of which takes @packed_size bytes or more of the stream. NULL on
 * failure, as from the next. */
gpointer assay_unpacker_allocate (AssayUnpacker *self, guint64 count, gsize size,
                                  gsize packed_size);
/* Of numbers that have 1, 4 or 8 bytes. */
gpointer assay_unpack_array (AssayUnpacker *self, guint64 count, gsize size);

/* As it was written, which may be NULL. The others give valid UTF-8; the last never NULL. */
char *assay_unpack_path (AssayUnpacker *self);
char *assay_unpack_optional_text (AssayUnpacker *self);
char *assay_unpack_text (AssayUnpacker *self);
