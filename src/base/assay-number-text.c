/* printf knows no shortest form, and trying its precisions takes a microsecond: too long for a
 * table of samples. So numbers of the usual sizes are spelt directly. */

#include "assay-number-text.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Ten times the fraction of a smaller number overflows 64 bits. */
#define LEAST_PLAIN 0x1p-7

/* Returns the end of the digits. */
static char *
spell_whole (char *at, guint64 whole)
{
  char *end = at + 1;

  for (guint64 rest = whole; rest >= 10; rest /= 10)
    end++;
  for (char *digit = end; digit > at; whole /= 10)
    *--digit = (char) ('0' + whole % 10);
  return end;
}

/* Steele and White's method: digits until no other double is as near to them. */
static char *
spell_fraction (char *at, double size)
{
  int exponent;
  /* In halves of the distance between doubles of this size. */
  guint64 rest = (guint64) (frexp (size, &exponent) * 0x1p54), margin = 1, digit;
  int n_bits = DBL_MANT_DIG + 1 - exponent;
  guint64 one = G_GUINT64_CONSTANT (1) << n_bits;

  rest &= one - 1;
  *at++ = '.';
  do
    {
      digit = rest * 10 >> n_bits;
      rest = rest * 10 & (one - 1);
      margin *= 10;
      *at++ = (char) ('0' + digit);
    }
  while (rest >= margin && one - rest >= margin);
  /* No carry: digits that round up past a 9 would have sufficed without it. */
  if (2 * rest + digit % 2 > one)
    at[-1]++;
  return at;
}

const char *
assay_number_to_ascii (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  double size = fabs (value);

  if (size == 0 || (size >= LEAST_PLAIN && size < 0x1p63))
    {
      guint64 whole = (guint64) size;
      char *end;

      buffer[0] = '-';
      end = spell_whole (buffer + (value < 0), whole);
      *((double) whole < size ? spell_fraction (end, size) : end) = '\0';
      return buffer;
    }
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
      if (g_ascii_strtod (buffer, NULL) == value)
        break;
    }
  return buffer;
}

gboolean
assay_read_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end != text && *end == '\0' && isfinite (*number) && strpbrk (text, "xX") == NULL;
}
