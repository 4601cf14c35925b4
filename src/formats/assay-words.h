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

/* Reads the next @count words as numbers and advances past them. On failure *at is the word that
 * is not one, or the end of the text. Takes C's and Java's spellings of NaN and infinity, and a
 * decimal comma where it cannot be a thousands separator. */
gboolean assay_read_numbers (const char **at, double *numbers, guint count);

/* Why assay_read_numbers() stopped at @at. */
char *assay_describe_bad_number (const char *at);
