#pragma once

#include "assay-input.h"
#include "assay-memory.h"

/* The tar archive that a .cubex file is. Some Score-P versions store wrong header checksums, for
 * which tar libraries refuse it, so it is walked here and they are ignored. */

gboolean assay_cube_archive_recognise (const char *head, gsize length);

/* From name to GBytes, for anchor.xml and each N.index and N.data. */
GHashTable *assay_cube_archive_read (AssayLoad *load, AssayInput *input, GError **error);

/* Appends the content of one gzip or zlib stream, if that is no more than @max_size bytes, to a
 * buffer that grows as in assay_try_reserve(). */
typedef struct
{
  guint8 *bytes;
  gsize size, capacity;
} AssayCubeBuffer;

gboolean assay_cube_inflate (AssayCubeBuffer *buffer, GZlibCompressorFormat format,
                             const guint8 *packed, gsize packed_size, gsize max_size,
                             GError **error);
