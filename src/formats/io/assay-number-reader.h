#pragma once

#include <glib.h>

/* Reading text that is numbers with white space between them, in any locale. */

static inline const char *
assay_skip_space (const char *at)
{
  while (g_ascii_isspace (*at))
    at++;
  return at;
}

/* For assay_read_plain_number(). */
const char *assay_read_plain_fraction (const char *start, const char *at, guint64 digits,
                                       double *number);

/* Reads digits, perhaps with a point and an exponent, many times faster than strtod and with its
 * result. Returns their end; or NULL for any other text, and where it could not round alike. */
static inline const char *
assay_read_plain_number (const char *start, double *number)
{
  const char *at = start;
  guint64 digits = 0;

  for (; *at >= '0' && *at <= '9'; at++)
    digits = digits * 10 + (*at - '0');
  if (G_UNLIKELY (*at >= '.' || at == start || at - start > 15))
    return assay_read_plain_fraction (start, at, digits, number);
  *number = (double) (gint64) digits;
  return at;
}

/* Reads the next @count words as numbers and advances past them. On failure *at is the word that
 * is not one, or the end of the text. Takes C's and Java's spellings of NaN and infinity, and a
 * decimal comma where it cannot be a thousands separator. */
gboolean assay_read_numbers (const char **at, double *numbers, guint count, GError **error);

/* Says in a clause why the word at @at is no number. Returns FALSE. */
gboolean assay_fail_at_number (const char *at, GError **error);
