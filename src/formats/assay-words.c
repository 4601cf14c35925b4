#include "assay-words.h"

#include <glib/gi18n-lib.h>

#define WHITE_SPACE " \t\r\n"
/* Integers of this many digits are exact as doubles. */
#define EXACT_DIGITS 15

static gboolean
ends_word (char character)
{
  return character == '\0' || g_ascii_isspace (character);
}

static gboolean
may_be_thousands (const char *word)
{
  return g_regex_match_simple ("^-?[1-9][0-9]{0,2}(,[0-9]{3})+$", word, 0, 0);
}

/* The runtime prints with the measured program's locale. */
static gboolean
read_with_comma (const char **at, double *number)
{
  gsize length = strcspn (*at, WHITE_SPACE);
  g_autofree char *word = g_strndup (*at, length);
  char *end;

  if (!g_str_is_ascii (word) || strchr (word, ',') == NULL || may_be_thousands (word))
    return FALSE;
  *number = g_ascii_strtod (g_strdelimit (word, ",", '.'), &end);
  if (*end != '\0')
    return FALSE;
  *at += length;
  return TRUE;
}

static gboolean
read_number (const char **at, double *number)
{
  const char *word = *at = assay_skip_space (*at);
  guint64 integer = 0;
  int digits = 0;
  char *end;

  /* Most values are whole, and this is many times faster than strtod. */
  for (; digits < EXACT_DIGITS && word[digits] >= '0' && word[digits] <= '9'; digits++)
    integer = integer * 10 + (word[digits] - '0');
  if (digits > 0 && ends_word (word[digits]))
    {
      *number = (double) integer;
      *at += digits;
      return TRUE;
    }

  *number = g_ascii_strtod (word, &end);
  if (end == word || !ends_word (*end))
    return read_with_comma (at, number);
  *at = end;
  return TRUE;
}

gboolean
assay_read_numbers (const char **at, double *numbers, guint count)
{
  for (guint i = 0; i < count; i++)
    if (!read_number (at, &numbers[i]))
      return FALSE;
  return TRUE;
}

char *
assay_describe_bad_number (const char *at)
{
  gsize length = strcspn (at, WHITE_SPACE);
  g_autofree char *word = g_utf8_make_valid (at, (gssize) MIN (length, 40));

  if (length == 0)
    return g_strdup (_ ("a number is missing"));
  if (may_be_thousands (word))
    return g_strdup_printf (_ ("“%s” can be read in two ways; write it without the comma"), word);
  return g_strdup_printf (_ ("“%s” is not a number"), word);
}
