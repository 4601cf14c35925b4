#include "assay-text.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>

#define DIGITS "0123456789"
/* No UTF-8 text has these bytes. */
#define NUMBER_MARK "\xfe\xff\xfe"

static int separates_thousands;
static _Thread_local gboolean thread_separates_thousands;

char *
assay_text_trim (char *text)
{
  const char *start = text;
  gsize length;

  while (*start != '\0' && (guchar) *start <= ' ')
    start++;
  length = strlen (start);
  while (length > 0 && (guchar) start[length - 1] <= ' ')
    length--;
  if (start > text)
    memmove (text, start, length);
  text[length] = '\0';
  return text;
}

char *
assay_text_squeeze (char *text)
{
  char *out = strstr (text, "  ");

  if (out == NULL)
    return text;
  for (const char *in = ++out; *in != '\0'; in++)
    if (*in != ' ' || out[-1] != ' ')
      *out++ = *in;
  *out = '\0';
  return text;
}

char *
assay_text_printable (const char *text)
{
  const char *end = text;
  g_autofree char *valid = NULL;
  GString *printable;

  while (g_ascii_isprint (*end))
    end++;
  if (*end == '\0')
    return g_strdup (text);
  valid = g_utf8_make_valid (text, -1);
  printable = g_string_sized_new (strlen (valid));
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);
      GUnicodeType type = g_unichar_type (character);
      gboolean breaks_line =
          type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;
      /* XML, and so SVG, has no way to hold these two. */
      gboolean is_noncharacter = character == 0xFFFE || character == 0xFFFF;

      g_string_append_unichar (
          printable, type == G_UNICODE_CONTROL || breaks_line || is_noncharacter ? ' ' : character);
    }
  return g_string_free (printable, FALSE);
}

char *
assay_text_fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

/* Without a copy. strcasestr() would go by the locale. */
static gboolean
contains_ascii (const char *text, const char *lower_case)
{
  const char starts[] = { *lower_case, g_ascii_toupper (*lower_case), '\0' };
  gsize length = strlen (lower_case);

  for (text = strpbrk (text, starts); text != NULL; text = strpbrk (text + 1, starts))
    if (g_ascii_strncasecmp (text, lower_case, length) == 0)
      return TRUE;
  return length == 0;
}

gboolean
assay_text_contains (const char *text, const char *folded_needle)
{
  g_autofree char *folded = NULL;

  if (g_str_is_ascii (text))
    return contains_ascii (text, folded_needle);
  folded = assay_text_fold (text);
  return strstr (folded, folded_needle) != NULL;
}

void
assay_text_separate_thousands (gboolean is_wanted)
{
  g_atomic_int_set (&separates_thousands, is_wanted);
}

void
assay_text_separate_thousands_in_thread (gboolean is_wanted)
{
  thread_separates_thousands = is_wanted;
}

static gboolean
locale_separates_thousands (void)
{
  char n_digits = *nl_langinfo (GROUPING);

  return *nl_langinfo (THOUSEP) != '\0' && n_digits > 0 && n_digits < SCHAR_MAX;
}

/* Puts a mark before each conversion that has the flag '. */
static char *
mark_numbers (const char *format)
{
  GString *marked = g_string_new (NULL);

  for (const char *at = format; *at != '\0'; at++)
    {
      if (at[0] == '%' && at[1] == '%')
        g_string_append_c (marked, *at++);
      else if (at[0] == '%' && at[1 + strspn (at + 1, DIGITS "$+-")] == '\'')
        g_string_append (marked, NUMBER_MARK);
      g_string_append_c (marked, *at);
    }
  return g_string_free (marked, FALSE);
}

static char *
separate_marked_numbers (const char *text)
{
  /* A narrow space, where the comma is the decimal mark. */
  const char *separator = *nl_langinfo (RADIXCHAR) == '.' ? "," : "\u202f";
  GString *separated = g_string_new (NULL);
  const char *mark;

  while ((mark = strstr (text, NUMBER_MARK)) != NULL)
    {
      g_string_append_len (separated, text, mark - text);
      text = mark + strlen (NUMBER_MARK);
      if (*text == '-' || *text == '+')
        g_string_append_c (separated, *text++);
      for (gsize n_left = strspn (text, DIGITS); n_left-- > 0;)
        {
          g_string_append_c (separated, *text++);
          if (n_left > 0 && n_left % 3 == 0)
            g_string_append (separated, separator);
        }
    }
  return g_string_free (g_string_append (separated, text), FALSE);
}

char *
assay_text_vformat (const char *format, va_list arguments)
{
  g_autofree char *marked = NULL;
  g_autofree char *text = NULL;

  if (!(thread_separates_thousands || g_atomic_int_get (&separates_thousands))
      || locale_separates_thousands ())
    return g_strdup_vprintf (format, arguments);
  marked = mark_numbers (format);
/* The marks leave the conversions as the compiler has checked them. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  text = g_strdup_vprintf (marked, arguments);
#pragma GCC diagnostic pop
  return separate_marked_numbers (text);
}

char *
assay_text_format (const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = assay_text_vformat (format, arguments);
  va_end (arguments);
  return text;
}

void
assay_text_append (GString *text, const char *format, ...)
{
  g_autofree char *part = NULL;
  va_list arguments;

  va_start (arguments, format);
  part = assay_text_vformat (format, arguments);
  va_end (arguments);
  g_string_append (text, part);
}

void
assay_text_add_clause (GString *line, const char *format, ...)
{
  g_autofree char *clause = NULL;
  va_list arguments;

  va_start (arguments, format);
  clause = assay_text_vformat (format, arguments);
  va_end (arguments);
  g_string_append (g_string_append (line, line->len > 0 ? " · " : ""), clause);
}

char *
assay_text_keep_ends (const char *text, glong n_kept)
{
  glong length = g_utf8_strlen (text, -1);

  if (length <= n_kept)
    return g_strdup (text);
  return g_strdup_printf ("%.*s…%s", (int) (g_utf8_offset_to_pointer (text, n_kept / 2) - text),
                          text, g_utf8_offset_to_pointer (text, length - (n_kept - n_kept / 2)));
}

const char *
assay_text_skip_number (const char *at)
{
  at += strspn (at, DIGITS);
  if (*at == '.')
    at += 1 + strspn (at + 1, DIGITS);
  if (*at == 'e' || *at == 'E')
    {
      const char *exponent = at + 1 + (at[1] == '+' || at[1] == '-');

      if (g_ascii_isdigit (*exponent))
        at = exponent + strspn (exponent, DIGITS);
    }
  return at;
}

int
assay_text_compare (const char *a, const char *b)
{
  int order = g_ascii_strcasecmp (a, b);

  return order != 0 ? order : strcmp (a, b);
}

char *
assay_text_join_list (const GPtrArray *texts)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < texts->len; i++)
    g_string_append (
        g_string_append (list, i == 0 ? "" : (i + 1 < texts->len ? ", " : _ (" and "))),
        texts->pdata[i]);
  return g_string_free (list, FALSE);
}
