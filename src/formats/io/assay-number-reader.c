#include "assay-number-reader.h"

#include <float.h>
#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-regex.h"

#define WHITE_SPACE " \t\r\n"
/* More could overflow. */
#define MAX_DIGITS 19

/* One operation on two exact doubles is rounded correctly. */
const char *
assay_read_plain_fraction (const char *start, const char *at, guint64 digits, double *number)
{
  static const double exact_powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                         1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                         1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  gssize n_digits = at - start, exponent = 0;

  if (*at == '.')
    for (at++; g_ascii_isdigit (*at); at++, n_digits++, exponent--)
      digits = digits * 10 + (*at - '0');
  if (*at == 'E' || *at == 'e')
    {
      int sign = at[1] == '-' ? -1 : 1, written = 0;

      at += at[1] == '-' || at[1] == '+' ? 2 : 1;
      if (!g_ascii_isdigit (*at))
        return NULL;
      for (; g_ascii_isdigit (*at) && written < 100; at++)
        written = written * 10 + (*at - '0');
      exponent += (gssize) sign * written;
    }
  if (n_digits == 0 || n_digits > MAX_DIGITS || digits > G_GUINT64_CONSTANT (1) << DBL_MANT_DIG
      || ABS (exponent) >= (gssize) G_N_ELEMENTS (exact_powers))
    return NULL;
  *number = exponent < 0 ? (double) digits / exact_powers[-exponent]
                         : (double) digits * exact_powers[exponent];
  return at;
}

static gboolean
ends_word (char character)
{
  return character == '\0' || g_ascii_isspace (character);
}

static gboolean
may_be_thousands (const char *word)
{
  return g_regex_match (assay_regex ("^-?[1-9][0-9]{0,2}(,[0-9]{3})+$"), word, 0, NULL);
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
  const char *plain_end = assay_read_plain_number (word, number);
  char *end;

  if (plain_end != NULL && ends_word (*plain_end))
    {
      *at = plain_end;
      return TRUE;
    }

  *number = g_ascii_strtod (word, &end);
  if (end == word || !ends_word (*end))
    return read_with_comma (at, number);
  *at = end;
  return TRUE;
}

gboolean
assay_read_numbers (const char **at, double *numbers, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    if (!read_number (at, &numbers[i]))
      return assay_fail_at_number (*at, error);
  return TRUE;
}

gboolean
assay_fail_at_number (const char *at, GError **error)
{
  gsize length = strcspn (at, WHITE_SPACE);
  g_autofree char *word = g_utf8_make_valid (at, (gssize) MIN (length, 40));

  if (length == 0)
    return assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("a number is missing"));
  return assay_fail (error, ASSAY_ERROR_DAMAGED,
                     may_be_thousands (word)
                         ? _ ("“%s” can be read in two ways; write it without the comma")
                         : _ ("“%s” is not a number"),
                     word);
}
