#include "assay-java-string.h"

#define SURROGATE_SIZE ((gsize) 3)

static gboolean
is_surrogate (const guint8 *bytes, guint8 half)
{
  return bytes[0] == 0xED && (bytes[1] & 0xF0) == half && (bytes[2] & 0xC0) == 0x80;
}

static gunichar
surrogate_bits (const guint8 *bytes)
{
  return (bytes[1] & 0x0F) << 6 | (bytes[2] & 0x3F);
}

char *
assay_java_string_decode (const guint8 *bytes, gsize length)
{
  g_autoptr (GString) text = NULL;

  /* Neither of Java's departures is valid UTF-8. */
  if (g_utf8_validate_len ((const char *) bytes, length, NULL))
    return g_strndup ((const char *) bytes, length);
  text = g_string_sized_new (length);
  for (gsize i = 0; i < length; i++)
    {
      const guint8 *at = bytes + i;

      if (length - i >= 2 * SURROGATE_SIZE && is_surrogate (at, 0xA0)
          && is_surrogate (at + SURROGATE_SIZE, 0xB0))
        {
          g_string_append_unichar (
              text, 0x10000 + (surrogate_bits (at) << 10 | surrogate_bits (at + SURROGATE_SIZE)));
          i += 2 * SURROGATE_SIZE - 1;
        }
      else if (length - i >= 2 && at[0] == 0xC0 && at[1] == 0x80)
        {
          /* U+0000, which a C string cannot hold. */
          g_string_append_c (text, ' ');
          i++;
        }
      else
        {
          g_string_append_c (text, (char) *at);
        }
    }
  return g_utf8_make_valid (text->str, (gssize) text->len);
}

gboolean
assay_java_string_encode (GString *out, const char *text, gsize limit)
{
  gsize start = out->len;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);
      gsize before = out->len;

      if (character > 0xFFFF)
        {
          g_string_append_unichar (out, 0xD800 | (character - 0x10000) >> 10);
          character = 0xDC00 | (character & 0x3FF);
        }
      g_string_append_unichar (out, character);
      if (out->len - start > limit)
        {
          g_string_truncate (out, before);
          return FALSE;
        }
    }
  return TRUE;
}
