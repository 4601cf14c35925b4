#include "cubes.h"

#include "scratch.h"

void
cube_add_member (Cube *cube, const char *name, const GString *content)
{
  char header[512] = { 0 };
  guint sum = 0;

  if (cube->archive == NULL)
    cube->archive = hold_bytes ("", 0);
  g_strlcpy (header, name, 100);
  g_snprintf (header + 124, 12, "%011o", (guint) content->len);
  memset (header + 148, ' ', 8);
  g_strlcpy (header + 257, "ustar", 6);
  for (guint i = 0; i < sizeof header; i++)
    sum += (guchar) header[i];
  g_snprintf (header + 148, 8, "%06o", sum - (cube->has_wrong_checksums ? 32 : 0));
  g_string_append_len (cube->archive, header, sizeof header);
  g_string_append_len (cube->archive, content->str, (gssize) content->len);
  while (cube->archive->len % sizeof header != 0)
    g_string_append_c (cube->archive, '\0');
}

static void
put (const Cube *cube, GString *out, guint64 bits, guint width)
{
  for (guint i = 0; i < width; i++)
    g_string_append_c (out, (char) (bits >> 8 * (cube->is_big_endian ? width - 1 - i : i)));
}

/* A word with a point is a double; any other an integer of @width bytes. */
static GString *
encode_row (const Cube *cube, char *const *words, guint width)
{
  GString *row = hold_bytes ("", 0);

  for (; *words != NULL; words++)
    {
      double real = g_ascii_strtod (*words, NULL);
      guint64 bits = g_ascii_strtoll (*words, NULL, 10);

      if (strchr (*words, '.') != NULL)
        memcpy (&bits, &real, sizeof bits);
      put (cube, row, bits, strchr (*words, '.') != NULL ? sizeof bits : width);
    }
  return row;
}

static GString *
deflate (const GString *bytes)
{
  g_autoptr (GZlibCompressor) compressor =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  char packed[256];
  gsize n_read, n_written;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), bytes->str, bytes->len, packed,
                                        sizeof packed, G_CONVERTER_INPUT_AT_END, &n_read,
                                        &n_written, NULL),
                   ==, G_CONVERTER_FINISHED);
  return hold_bytes (packed, (gssize) n_written);
}

void
cube_add_metric (Cube *cube, guint id, guint width, const char *rows)
{
  g_auto (GStrv) lines = g_strsplit (rows, ",", -1);
  GString *index = LITERAL_BYTES ("CUBEX.INDEX"), *values = hold_bytes ("", 0);
  GString *data = hold_bytes (cube->is_compressed ? "ZCUBEX.DATA" : "CUBEX.DATA", -1);

  put (cube, index, 1, 4);
  g_string_append_len (index, "\0\0\1", 3);
  put (cube, index, g_strv_length (lines) - (strchr (rows, '*') != NULL), 4);
  if (cube->is_compressed)
    put (cube, data, g_strv_length (lines), 8);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) words = g_strsplit (lines[i], " ", -1);
      GString *row = encode_row (cube, words + 1, width);

      if (*words[0] != '*')
        put (cube, index, g_ascii_strtoull (words[0], NULL, 10), 4);
      if (cube->is_compressed)
        {
          put (cube, data, i * row->len, 8);
          put (cube, data, values->len, 8);
          row = row->len > 0 ? deflate (row) : row;
          put (cube, data, row->len, 8);
        }
      g_string_append_len (values, row->str, (gssize) row->len);
    }
  cube_add_member (cube, hold_printf ("%u.data", id),
                   g_string_append_len (data, values->str, (gssize) values->len));
  cube_add_member (cube, hold_printf ("%u.index", id), index);
}

GString *
cube_end_archive (Cube *cube)
{
  return g_string_append_len (cube->archive, (const char[1024]){ 0 }, 1024);
}

GString *
encode_cube_anchor (const char *metrics, const char *nodes, const char *processes)
{
  return hold_bytes (
      hold_printf (
          "<cube><attr key='Creator' value='synthetic'/><metrics>%s</metrics><program>" REGIONS
          "%s</program><system><systemtreenode><name>alpha</name>%s</systemtreenode></system></"
          "cube>",
          metrics, nodes, processes),
      -1);
}
