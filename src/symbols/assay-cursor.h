#pragma once

#include <string.h>

#include <glib.h>

/* Reads perf's fields, which need not be aligned. Past the end it gives zeros, and remembers. */
typedef struct
{
  const guint8 *at, *end;
  gboolean has_failed;
} AssayCursor;

static inline guint64
assay_load_u64 (const guint8 *at)
{
  guint64 value;

  memcpy (&value, at, sizeof value);
  return value;
}

/* Passes @count items of @size bytes, and returns the first; NULL if they are not all there. */
static inline const guint8 *
assay_cursor_take (AssayCursor *cursor, guint64 count, gsize size)
{
  const guint8 *start = cursor->at;

  if (cursor->has_failed || count > (gsize) (cursor->end - start) / size)
    {
      cursor->has_failed = TRUE;
      return NULL;
    }
  cursor->at += count * size;
  return start;
}

static inline guint64
assay_cursor_u64 (AssayCursor *cursor)
{
  const guint8 *at = assay_cursor_take (cursor, 1, sizeof (guint64));

  return cursor->has_failed ? 0 : assay_load_u64 (at);
}

static inline guint32
assay_cursor_u32 (AssayCursor *cursor)
{
  const guint8 *at = assay_cursor_take (cursor, 1, sizeof (guint32));
  guint32 value = 0;

  if (!cursor->has_failed)
    memcpy (&value, at, sizeof value);
  return value;
}

/* A copy of the rest, up to its first NUL. */
static inline char *
assay_cursor_copy_text (const AssayCursor *cursor)
{
  return g_strndup ((const char *) cursor->at, cursor->end - cursor->at);
}
