#include "stack-files.h"

#include "checks.h"
#include "encoders.h"
#include "scratch.h"

static void
put_number (GString *out, guint64 number)
{
  for (; number > 127; number /= 128)
    g_string_append_c (out, (char) (number % 128 + 128));
  g_string_append_c (out, (char) number);
}

/* Up to the bracket that closes it. */
static GString *
encode_message (const char **at)
{
  GString *out = hold_bytes ("", 0);

  while (*(*at += strspn (*at, " ")) != '\0' && strchr ("}]", **at) == NULL)
    {
      char *end;
      gint64 number = g_ascii_strtoll (*at, &end, 10);
      const GString *inner = NULL;

      g_assert_true (end > *at);
      *at = end + 1;
      if (*end == '{' || *end == '[')
        {
          inner = encode_message (at);
          *at += 1;
        }
      else if (g_str_has_prefix (end, "='"))
        {
          inner = hold_bytes (end + 2, (gssize) strcspn (end + 2, "'"));
          *at += inner->len + 2;
        }
      else if (*end == '=')
        {
          put_number (out, number * 8);
          number = g_ascii_strtoll (*at, (char **) at, 10);
        }
      put_number (out, inner != NULL ? number * 8 + 2 : number);
      if (inner != NULL)
        {
          put_number (out, inner->len);
          g_string_append_len (out, inner->str, (gssize) inner->len);
        }
    }
  return out;
}

GString *
encode_protobuf (const char *words)
{
  return encode_message (&words);
}

static guint64
take_number (const guint8 **at)
{
  guint64 number = 0;

  for (guint shift = 0;; shift += 7)
    {
      number += (guint64) (**at % 128) << shift;
      if (*(*at)++ < 128)
        return number;
    }
}

/* The bytes of the field's nth occurrence, which for a number are those that spell it; or NULL. */
static const GString *
find_field (const GString *message, guint field, guint nth)
{
  const guint8 *at = (const guint8 *) message->str, *end = at + message->len;

  while (at < end)
    {
      guint64 tag = take_number (&at);
      const guint8 *start = at;
      guint64 size = take_number (&at);

      g_assert_true (tag % 8 == 0 || tag % 8 == 2);
      if (tag % 8 == 2)
        at = (start = at) + size;
      g_assert_true (at <= end);
      if (tag / 8 == field && nth-- == 0)
        return hold_bytes ((const char *) start, at - start);
    }
  return NULL;
}

static guint64
find_number (const GString *message, guint field)
{
  const GString *bytes = find_field (message, field, 0);

  return bytes != NULL ? take_number (&(const guint8 *){ (const guint8 *) bytes->str }) : 0;
}

static const char *
find_text (const GString *profile, const GString *message, guint field)
{
  return find_field (profile, 6, find_number (message, field))->str;
}

static const GString *
find_by_id (const GString *profile, guint field, guint64 id)
{
  guint nth = 0;

  while (find_number (find_field (profile, field, nth), 1) != id)
    nth++;
  return find_field (profile, field, nth);
}

static const char *
decode_sample (const GString *profile, const GString *sample)
{
  const GString *ids = find_field (sample, 1, 0), *values = find_field (sample, 2, 0), *label;
  GString *text = hold_bytes ("", 0);

  for (const guint8 *at = (const guint8 *) ids->str; (const char *) at < ids->str + ids->len;)
    {
      const GString *line = find_field (find_by_id (profile, 4, take_number (&at)), 4, 0);
      guint number = find_number (line, 2);

      g_string_prepend (
          text,
          hold_printf ("%s%s%s",
                       find_text (profile, find_by_id (profile, 5, find_number (line, 1)), 2),
                       number > 0 ? hold_printf (":%u", number) : "", text->len > 0 ? ";" : ""));
    }
  for (const guint8 *at = (const guint8 *) values->str;
       (const char *) at < values->str + values->len;)
    g_string_append_printf (text, " %" G_GINT64_FORMAT, (gint64) take_number (&at));
  for (guint i = 0; (label = find_field (sample, 3, i)) != NULL; i++)
    g_string_append_printf (text, " %s=%s", find_text (profile, label, 1),
                            find_text (profile, label, 2));
  return text->str;
}

const char *
decode_pprof (const GString *file)
{
  const GString *profile = gunzip (file), *message;
  GString *types = hold_bytes ("", 0), *samples = hold_bytes ("", 0);

  g_assert_cmpuint (find_field (profile, 6, 0)->len, ==, 0);
  for (guint i = 0; (message = find_field (profile, 1, i)) != NULL; i++)
    g_string_append_printf (types, "%s/%s%s\n", find_text (profile, message, 1),
                            find_text (profile, message, 2),
                            find_number (message, 1) == find_number (profile, 14) ? "*" : "");
  for (guint i = 0; (message = find_field (profile, 2, i)) != NULL; i++)
    g_string_append_printf (samples, "%s\n", decode_sample (profile, message));
  return g_string_append (types, sort_lines (samples->str))->str;
}
