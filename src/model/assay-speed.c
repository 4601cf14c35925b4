#include "assay-speed.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"

#define SLOWEST 1e6
#define FASTEST 1e11

gboolean
assay_speed_check (double hertz, GError **error)
{
  if (hertz >= SLOWEST && hertz <= FASTEST)
    return TRUE;
  return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                     _ ("The speed must be between 1 MHz and 100 GHz"));
}

static double
unit_in_hertz (const char *unit)
{
  switch (g_ascii_tolower (unit[0]))
    {
    case 'g':
      return 1e9;
    case 'k':
      return 1e3;
    case 'h':
      return 1;
    default:
      return 1e6;
    }
}

gboolean
assay_speed_parse (const char *text, double *hertz, GError **error)
{
  g_auto (GStrv) parts = NULL;
  g_autoptr (GRegex) pattern = g_regex_new (
      "^\\s*([0-9]*[.,]?[0-9]+|[0-9]+[.,])\\s*([kmg]?hz|[kmg]|)\\s*$", G_REGEX_CASELESS, 0, NULL);
  double number, unit;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (pattern, text, 0, NULL))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("Enter a speed such as 434 MHz or 1.2 GHz"));

  parts = g_regex_split (pattern, text, 0);
  number = g_ascii_strtod (g_strdelimit (parts[1], ",", '.'), NULL);
  unit = unit_in_hertz (parts[2]);

  /* "1,200 MHz" is 1200 MHz to some and 1.2 MHz to others. */
  if (g_regex_match_simple ("^[1-9][0-9]{0,2}\\.[0-9]{3}$", parts[1], 0, 0)
      && assay_speed_check (number * 1000 * unit, NULL))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("This can be read in two ways: leave out the thousands separator"));
  if (*parts[2] == '\0' && number > 0 && number < 10)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("Add the unit: MHz or GHz"));

  *hertz = number * unit;
  return assay_speed_check (*hertz, error);
}

char *
assay_speed_format (double hertz)
{
  gboolean in_gigahertz = hertz >= 1e9;
  double number = hertz / (in_gigahertz ? 1e9 : 1e6);
  const char *symbol = in_gigahertz ? "GHz" : "MHz";
  char *text = g_strdup_printf ("%.10g %s", number, symbol);
  double unused;

  if (assay_speed_parse (text, &unused, NULL))
    return text;
  /* A fourth decimal keeps "12.345 MHz" from looking like thousands. */
  g_free (text);
  return g_strdup_printf ("%.4f %s", number, symbol);
}
