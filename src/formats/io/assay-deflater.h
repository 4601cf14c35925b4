#pragma once

#include <gio/gio.h>

/* Writes one ordinary gzip member. ISA-L does that ten times as fast as zlib, though less tightly.
 */
typedef struct _AssayDeflater AssayDeflater;

/* @stream has to outlive it. */
AssayDeflater *assay_deflater_new (GOutputStream *stream);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayDeflater, g_free)

/* The member is whole once the last bytes are written, which may be none. */
gboolean assay_deflater_write (AssayDeflater *self, const void *bytes, gsize size, gboolean is_last,
                               GCancellable *cancellable, GError **error);
