#include "assay-cube-archive.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"

#define BLOCK_SIZE 512
#define NAME_SIZE 100
#define SIZE_OFFSET 124
#define SIZE_SIZE 12
#define MAGIC_OFFSET 257
#define MAGIC "ustar"
#define INFLATING_STEP (64 << 10)

gboolean
assay_cube_archive_recognise (const char *head, gsize length)
{
  return length >= MAGIC_OFFSET + strlen (MAGIC)
         && memcmp (head + MAGIC_OFFSET, MAGIC, strlen (MAGIC)) == 0;
}

/* In octal, or from 8 GiB on in base 256. */
static guint64
parse_size (const guint8 *field)
{
  g_autofree char *digits = g_strndup ((const char *) field, SIZE_SIZE);
  guint64 size = 0;

  if (field[0] != 0x80)
    return g_ascii_strtoull (digits, NULL, 8);
  for (guint i = 1; i < SIZE_SIZE; i++)
    size = size << 8 | field[i];
  return size;
}

/* NULL, and no error, if the input ends first. */
static GBytes *
read_member (AssayInput *input, guint64 size, GError **error)
{
  g_autofree guint8 *bytes = NULL;
  gsize length = 0, capacity = 0;

  assay_input_allow_repeats (input);
  while (length < size && assay_input_want (input, 1))
    {
      gsize count = MIN (size - length, assay_input_available (input));

      if (!assay_try_reserve (&bytes, &capacity, length + count, 1, error))
        return NULL;
      memcpy (bytes + length, input->at, count);
      input->at += count;
      length += count;
    }
  return length == size ? g_bytes_new_take (g_steal_pointer (&bytes), length) : NULL;
}

static gboolean
is_wanted (const char *name)
{
  return g_str_equal (name, "anchor.xml") || g_str_has_suffix (name, ".index")
         || g_str_has_suffix (name, ".data");
}

/* Returns whether the archive came to its end. */
static gboolean
read_members (AssayInput *input, GHashTable *members, GError **error)
{
  while (assay_input_want (input, BLOCK_SIZE) && *input->at != '\0')
    {
      g_autofree char *path = g_strndup ((const char *) input->at, NAME_SIZE);
      const char *name = g_str_has_prefix (path, "./") ? path + 2 : path;
      guint64 size = parse_size (input->at + SIZE_OFFSET);
      GBytes *content;

      if (!assay_cube_archive_recognise ((const char *) input->at, BLOCK_SIZE))
        return FALSE;
      input->at += BLOCK_SIZE;
      content = is_wanted (name) ? read_member (input, size, error) : NULL;
      if (content != NULL)
        g_hash_table_insert (members, g_strdup (name), content);
      else if (is_wanted (name) || !assay_input_skip (input, size))
        return FALSE;
      assay_input_skip (input, -size % BLOCK_SIZE);
    }
  return assay_input_available (input) > 0 && *input->at == '\0';
}

GHashTable *
assay_cube_archive_read (AssayLoad *load, AssayInput *input, GError **error)
{
  g_autoptr (GHashTable) members =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GError) failure = NULL;
  gboolean is_whole = read_members (input, members, &failure);

  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  if (!assay_input_finish (input, error))
    return NULL;
  if (!g_hash_table_contains (members, "anchor.xml"))
    {
      assay_fail (error, is_whole ? ASSAY_ERROR_UNKNOWN_FORMAT : ASSAY_ERROR_DAMAGED, "%s",
                  is_whole ? _ ("This tar archive has no anchor.xml, so it is no Cube profile. "
                                "Unpack it first")
                           : _ ("The archive is cut off or damaged before the end of its "
                                "anchor.xml"));
      return NULL;
    }
  if (!is_whole)
    assay_trial_warn_of_damage (load->trial,
                                _ ("The archive is cut off or damaged. Metrics after the fault "
                                   "are left out"));
  return g_steal_pointer (&members);
}

gboolean
assay_cube_inflate (AssayCubeBuffer *buffer, GZlibCompressorFormat format, const guint8 *packed,
                    gsize packed_size, gsize max_size, GError **error)
{
  g_autoptr (GZlibDecompressor) inflater = g_zlib_decompressor_new (format);
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize start = buffer->size;
  const guint8 *packed_start = packed;
  /* Rows of values are in zlib's format, and the anchor in gzip's. */
  guint allowance =
      format == G_ZLIB_COMPRESSOR_FORMAT_ZLIB ? ASSAY_ALLOWANCE_FOR_NUMBERS : ASSAY_ALLOWANCE;

  while (result == G_CONVERTER_CONVERTED && buffer->size - start <= max_size)
    {
      gsize n_read = 0, n_written = 0;

      if (!assay_check_inflation (buffer->size - start, packed - packed_start, allowance, error)
          || !assay_try_reserve (&buffer->bytes, &buffer->capacity, buffer->size + INFLATING_STEP,
                                 1, error))
        return FALSE;
      result =
          g_converter_convert (G_CONVERTER (inflater), packed, MIN (packed_size, INFLATING_STEP),
                               buffer->bytes + buffer->size, INFLATING_STEP, G_CONVERTER_NO_FLAGS,
                               &n_read, &n_written, NULL);
      packed += n_read;
      packed_size -= n_read;
      buffer->size += n_written;
    }
  return (result == G_CONVERTER_FINISHED && buffer->size - start <= max_size)
         || assay_fail (error, ASSAY_ERROR_DAMAGED,
                        _ ("the compressed data is damaged or too large"));
}
