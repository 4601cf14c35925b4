#include "assay-unpacker.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-trial-file.h"

#define BUFFER_SIZE (256 << 10)
/* No reader gives a longer one. */
#define MAX_TEXT_SIZE (256 << 20)

struct _AssayUnpacker
{
  const guint8 *bytes;
  gsize size, used;
  const AssayLoadOptions *options;
  GCancellable *cancellable;
  GConverter *gzip;
  gboolean has_ended;
  GError *error;

  gsize at, end;
  guint8 buffer[BUFFER_SIZE];
};

AssayUnpacker *
assay_unpacker_new (const guint8 *bytes, gsize size, const AssayLoadOptions *options,
                    GCancellable *cancellable)
{
  AssayUnpacker *self = g_new0 (AssayUnpacker, 1);

  self->bytes = bytes;
  self->size = size;
  self->options = options;
  self->cancellable = cancellable;
  self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  return self;
}

void
assay_unpacker_free (AssayUnpacker *self)
{
  g_object_unref (self->gzip);
  g_clear_error (&self->error);
  g_free (self);
}

gboolean
assay_unpacker_require (AssayUnpacker *self, gboolean condition)
{
  if (!condition && self->error == NULL)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("The trial’s data is damaged or cut off"));
  return self->error == NULL;
}

GError **
assay_unpacker_get_error (AssayUnpacker *self)
{
  return &self->error;
}

/* Returns whether there is more. */
static gboolean
refill (AssayUnpacker *self)
{
  while (self->at == self->end && !self->has_ended && self->error == NULL
         && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error)
         && (self->used == 0 || assay_check_room (ASSAY_ROOM_FOR_A_BLOCK, &self->error)))
    {
      gsize n_read = 0;
      GConverterResult result;

      self->at = self->end = 0;
      result = g_converter_convert (self->gzip, self->bytes + self->used,
                                    MIN (self->size - self->used, BUFFER_SIZE), self->buffer,
                                    BUFFER_SIZE, G_CONVERTER_NO_FLAGS, &n_read, &self->end, NULL);
      self->used += n_read;
      self->has_ended = result == G_CONVERTER_FINISHED;
      if (assay_unpacker_require (self, result != G_CONVERTER_ERROR)
          && self->options->progress != NULL)
        self->options->progress ((double) self->used / (double) self->size,
                                 self->options->progress_data);
    }
  return self->at < self->end && self->error == NULL;
}

static void
take (AssayUnpacker *self, gpointer into, gsize size)
{
  for (gsize done = 0, count; done < size && assay_unpacker_require (self, refill (self));
       done += count, self->at += count)
    {
      count = MIN (size - done, self->end - self->at);
      memcpy ((guint8 *) into + done, self->buffer + self->at, count);
    }
}

gboolean
assay_unpacker_finish (AssayUnpacker *self, GError **error)
{
  assay_unpacker_require (self, !refill (self) && self->used == self->size);
  return assay_check_fault (self->error, error);
}

guint32
assay_unpack_u32 (AssayUnpacker *self)
{
  guint32 value = 0;

  take (self, &value, sizeof value);
  return GUINT32_FROM_LE (value);
}

guint32
assay_unpack_count (AssayUnpacker *self, guint limit, const char *things)
{
  guint32 count = assay_unpack_u32 (self);

  return self->error == NULL && assay_check_count (count, limit, things, &self->error) ? count : 0;
}

guint32
assay_unpack_index (AssayUnpacker *self, guint32 end)
{
  guint32 index = assay_unpack_u32 (self);

  return assay_unpacker_require (self, index < end) ? index : 0;
}

guint64
assay_unpack_u64 (AssayUnpacker *self)
{
  guint64 value = 0;

  take (self, &value, sizeof value);
  return GUINT64_FROM_LE (value);
}

double
assay_unpack_f64 (AssayUnpacker *self)
{
  guint64 bits = assay_unpack_u64 (self);
  double value;

  memcpy (&value, &bits, sizeof value);
  return value;
}

gpointer
assay_unpacker_allocate (AssayUnpacker *self, guint64 count, gsize size, gsize packed_size)
{
  guint64 most =
      (guint64) (self->size - self->used) * ASSAY_MAX_COMPRESSION + 2 * (guint64) BUFFER_SIZE;
  gpointer room = NULL;

  if (assay_unpacker_require (self, count <= most / packed_size && count < G_MAXSIZE))
    assay_try_resize (&room, count, size, &self->error);
  return room;
}

gpointer
assay_unpack_array (AssayUnpacker *self, guint64 count, gsize size)
{
  g_autofree gpointer values = assay_unpacker_allocate (self, count, size, size);

  if (values != NULL)
    take (self, values, count * size);
  if (values == NULL || self->error != NULL)
    return NULL;
  for (gsize i = 0; G_BYTE_ORDER != G_LITTLE_ENDIAN && i < count; i++)
    if (size == sizeof (guint32))
      ((guint32 *) values)[i] = GUINT32_SWAP_LE_BE (((guint32 *) values)[i]);
    else if (size == sizeof (guint64))
      ((guint64 *) values)[i] = GUINT64_SWAP_LE_BE (((guint64 *) values)[i]);
  return g_steal_pointer (&values);
}

char *
assay_unpack_path (AssayUnpacker *self)
{
  gsize length = assay_unpack_u32 (self);
  g_autofree char *text = NULL;

  if (length != ASSAY_TRIAL_FILE_NO_TEXT && assay_unpacker_require (self, length <= MAX_TEXT_SIZE))
    text = assay_unpacker_allocate (self, length + 1, 1, 1);
  if (text == NULL)
    return NULL;
  take (self, text, length);
  text[length] = '\0';
  return self->error == NULL ? g_steal_pointer (&text) : NULL;
}

char *
assay_unpack_optional_text (AssayUnpacker *self)
{
  g_autofree char *text = assay_unpack_path (self);

  return text != NULL ? g_utf8_make_valid (text, -1) : NULL;
}

char *
assay_unpack_text (AssayUnpacker *self)
{
  char *text = assay_unpack_optional_text (self);

  assay_unpacker_require (self, text != NULL);
  return text != NULL ? text : g_strdup ("");
}
