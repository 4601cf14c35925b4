#pragma once

#include <gio/gio.h>

#define ASSAY_BLOCK_SIZE (256 << 10)

/* The bytes of a file, inflated if it is gzipped. */
typedef struct
{
  guint64 file_size;
  gboolean is_gzipped;
  /* For assay_check_inflation(). Atomic. */
  int allowance;

  /* Reading changes these. */
  guint64 file_offset;
  gboolean is_cut;
  GError *error;
} AssayContent;

AssayContent *assay_content_open (const char *path, GError **error);
void assay_content_free (AssayContent *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayContent, assay_content_free)

/* Returns how many bytes it gave: 0 at the end, and after a failure. */
gsize assay_content_read (AssayContent *content, guint8 *into, gsize size);

/* Passes up to @count bytes without reading them, unless it is gzipped. Returns how many. */
guint64 assay_content_skip (AssayContent *content, guint64 count);

/* For a zlib file that a library will inflate. Fails if it is past the limit of inflation, and
 * leaves every other fault to that library. */
gboolean assay_content_check_zlib (const char *path, GCancellable *cancellable, GError **error);
