#include "assay-exact-time.h"

/* With this power of ten, or any beyond it, a time is 0 or past the limit. */
#define MAX_POWER 30

/* Digits that find no room are dropped, and raise the power. */
static const char *
read_digits (const char *at, guint64 *digits, gint64 *power, gboolean is_fraction)
{
  for (; *at >= '0' && *at <= '9'; at++)
    {
      gboolean has_room = *digits < G_MAXUINT64 / 10;

      *digits = has_room ? *digits * 10 + (*at - '0') : *digits;
      *power += !has_room - is_fraction;
    }
  return at;
}

gint64
assay_read_exact_time (const char *text, int power)
{
  const char *start = text + (*text == '-'), *at;
  guint64 digits = 0;
  gint64 shift = power;

  at = read_digits (start, &digits, &shift, FALSE);
  if (at == start)
    return ASSAY_NO_TIME;
  if (*at == '.')
    at = read_digits (at + 1, &digits, &shift, TRUE);
  if (*at == 'e' || *at == 'E')
    {
      gint64 exponent = g_ascii_strtoll (at + 1, (char **) &at, 10);

      shift += CLAMP (exponent, G_MININT32, G_MAXINT32);
    }
  for (shift = CLAMP (shift, -MAX_POWER, MAX_POWER); shift < 0; shift++)
    digits = digits / 10 + (shift == -1 && digits % 10 >= 5);
  for (; shift > 0 && digits <= ASSAY_MAX_EXACT_TIME / 10; shift--)
    digits *= 10;
  if (*at != '\0' || shift > 0 || digits > ASSAY_MAX_EXACT_TIME)
    return ASSAY_NO_TIME;
  return start > text ? -(gint64) digits : (gint64) digits;
}
