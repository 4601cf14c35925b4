#include "assay-units.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

#include "assay-number-text.h"
#include "assay-text.h"

/* Each list runs from small to large and ends with an empty entry. */
static const AssayScale time_scales[] = {
  { 1e-3, "ns" }, { 1, "µs" }, { 1e3, "ms" }, { 1e6, "s" }, { 0 }
};
static const AssayScale count_scales[] = { { 1, "" },     { 1e3, "k" },  { 1e6, "M" }, { 1e9, "G" },
                                           { 1e12, "T" }, { 1e15, "P" }, { 0 } };
static const AssayScale hertz_scales[] = {
  { 1, "Hz" }, { 1e3, "kHz" }, { 1e6, "MHz" }, { 1e9, "GHz" }, { 0 }
};
static const AssayScale joule_scales[] = {
  { 1e-3, "mJ" }, { 1, "J" }, { 1e3, "kJ" }, { 1e6, "MJ" }, { 0 }
};

static const AssayScale second_scales[] = {
  { 1e-9, "ns" }, { 1e-6, "µs" }, { 1e-3, "ms" }, { 1, "s" }, { 0 }
};
static const AssayScale watt_scales[] = { { 1e-3, "mW" }, { 1, "W" }, { 1e3, "kW" }, { 0 } };

static const AssayScale byte_scales[] = { { 1, "B" },    { 1e3, "kB" },  { 1e6, "MB" },
                                          { 1e9, "GB" }, { 1e12, "TB" }, { 0 } };

static const char *const time_scale_ids[] = { "ns", "us", "ms", "s" };
/* An index into both lists of times, or -1. */
static int fixed_time_scale = -1;

static const struct
{
  const char *id, *description;
} names[] = {
  [ASSAY_UNIT_INDEX] = { "index", N_ ("index") },
  [ASSAY_UNIT_COUNT] = { "count", N_ ("count") },
  [ASSAY_UNIT_PLAIN] = { "ratio", N_ ("plain number") },
  [ASSAY_UNIT_PERCENT] = { "percent", N_ ("percent") },
  [ASSAY_UNIT_MICROSECONDS] = { "microseconds", N_ ("time") },
  [ASSAY_UNIT_SECONDS] = { "seconds", N_ ("time in seconds") },
  [ASSAY_UNIT_HERTZ] = { "hertz", N_ ("frequency") },
  [ASSAY_UNIT_JOULES] = { "joules", N_ ("energy") },
  [ASSAY_UNIT_WATTS] = { "watts", N_ ("power") },
  [ASSAY_UNIT_MIPS] = { "mips", N_ ("MIPS") },
  [ASSAY_UNIT_MFLOPS] = { "mflops", N_ ("MFLOP/s") },
  [ASSAY_UNIT_BYTES] = { "bytes", N_ ("bytes") },
};

const char *
assay_unit_get_id (AssayUnit unit)
{
  return names[unit].id;
}

const char *
assay_unit_describe (AssayUnit unit)
{
  return _ (names[unit].description);
}

gboolean
assay_unit_find (const char *id, AssayUnit *unit)
{
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i].id, id))
      {
        *unit = i;
        return TRUE;
      }
  return FALSE;
}

double
assay_unit_read (const char *text, AssayUnit *unit)
{
  static const struct
  {
    const char *spellings[6];
    AssayUnit unit;
    double factor;
  } known[] = {
    { { "s", "sec", "secs", "second", "seconds" }, ASSAY_UNIT_MICROSECONDS, 1e6 },
    { { "j", "joule", "joules" }, ASSAY_UNIT_JOULES, 1 },
    { { "w", "watt", "watts" }, ASSAY_UNIT_WATTS, 1 },
    { { "b", "byte", "bytes" }, ASSAY_UNIT_BYTES, 1 },
    { { "hz" }, ASSAY_UNIT_HERTZ, 1 },
  };
  static const AssayScale prefixes[] = { { 1, "" },         { 1e-3, "m" },    { 1e-6, "u" },
                                         { 1e-6, "µ" },     { 1e-9, "n" },    { 1e3, "k" },
                                         { 1e6, "M" },      { 1e9, "G" },     { 1e-3, "milli" },
                                         { 1e-6, "micro" }, { 1e-9, "nano" }, { 0x1p10, "Ki" },
                                         { 0x1p20, "Mi" } };
  char *rest;
  double base = g_ascii_strtod (text, &rest), power = 1;

  if (rest > text && *rest == '^')
    {
      power = pow (base, (double) g_ascii_strtoll (rest + 1, &rest, 10));
      text = rest + strspn (rest, " ");
    }
  for (guint i = 0; i < G_N_ELEMENTS (prefixes) && isnormal (power); i++)
    {
      const char *prefix = prefixes[i].symbol;
      g_autofree char *name = g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0
                                  ? g_ascii_strdown (text + strlen (prefix), -1)
                                  : NULL;

      /* Nobody means megaseconds by “MSEC”, or millibytes by “mb”. */
      for (guint j = 0; name != NULL && j < G_N_ELEMENTS (known); j++)
        if (g_strv_contains (known[j].spellings, name)
            && (known[j].unit == ASSAY_UNIT_MICROSECONDS || g_str_has_prefix (text, prefix))
            && (prefixes[i].factor >= 1
                || (known[j].unit != ASSAY_UNIT_BYTES && known[j].unit != ASSAY_UNIT_HERTZ)))
          {
            *unit = known[j].unit;
            return known[j].factor * prefixes[i].factor * power;
          }
    }
  *unit = ASSAY_UNIT_COUNT;
  return 1;
}

gboolean
assay_unit_adds_up (AssayUnit unit)
{
  return unit == ASSAY_UNIT_COUNT || unit == ASSAY_UNIT_MICROSECONDS || unit == ASSAY_UNIT_JOULES
         || unit == ASSAY_UNIT_BYTES;
}

gboolean
assay_unit_is_in_title (AssayUnit unit)
{
  return unit == ASSAY_UNIT_MIPS || unit == ASSAY_UNIT_MFLOPS;
}

static AssayScale
pick_scale (const AssayScale *scales, double magnitude)
{
  /* Just under 1, so that what would round to "1000 ms" becomes "1.00 s". */
  const double threshold = 0.9995;

  if (magnitude == 0)
    magnitude = 1;
  while (scales[1].symbol != NULL && fabs (magnitude) >= scales[1].factor * threshold)
    scales++;
  return *scales;
}

void
assay_unit_fix_time_scale (const char *id)
{
  int index = G_N_ELEMENTS (time_scale_ids) - 1;

  while (index >= 0 && g_strcmp0 (time_scale_ids[index], id) != 0)
    index--;
  g_atomic_int_set (&fixed_time_scale, index);
}

static AssayScale
pick_time_scale (const AssayScale *scales, double magnitude)
{
  int fixed = g_atomic_int_get (&fixed_time_scale);

  return fixed >= 0 ? scales[fixed] : pick_scale (scales, magnitude);
}

AssayScale
assay_unit_get_scale (AssayUnit unit, double magnitude)
{
  switch (unit)
    {
    case ASSAY_UNIT_MICROSECONDS:
      return pick_time_scale (time_scales, magnitude == 0 ? 1e6 : magnitude);
    case ASSAY_UNIT_COUNT:
    case ASSAY_UNIT_PLAIN:
      return pick_scale (count_scales, magnitude);
    case ASSAY_UNIT_HERTZ:
      return pick_scale (hertz_scales, magnitude);
    case ASSAY_UNIT_JOULES:
      return pick_scale (joule_scales, magnitude);
    case ASSAY_UNIT_BYTES:
      return pick_scale (byte_scales, magnitude);
    case ASSAY_UNIT_PERCENT:
      return (AssayScale){ 1, "%" };
    case ASSAY_UNIT_SECONDS:
      return pick_time_scale (second_scales, magnitude);
    case ASSAY_UNIT_WATTS:
      return pick_scale (watt_scales, magnitude);
    case ASSAY_UNIT_MIPS:
    case ASSAY_UNIT_MFLOPS:
      return (AssayScale){ 1, assay_unit_describe (unit) };
    case ASSAY_UNIT_INDEX:
    default:
      return (AssayScale){ 1, "" };
    }
}

static double
get_power_of_ten (int exponent)
{
  double power = 1;

  for (int i = 0; i < ABS (exponent); i++)
    power *= 10;
  return exponent < 0 ? 1 / power : power;
}

/* As printf's "%'.*f" would, which takes most of the time of a long table. It is left the numbers
 * that have thousands, and those that could round either way. */
static char *
format_fixed (double value, int decimals, const char *symbol)
{
  const char *space = *symbol != '\0' ? " " : "";
  double scale = get_power_of_ten (decimals), scaled = value * scale;
  char whole[G_ASCII_DTOSTR_BUF_SIZE], fraction[G_ASCII_DTOSTR_BUF_SIZE];
  guint64 rounded;

  if (!(value > 0 && value < 999) || fabs (scaled - floor (scaled) - 0.5) < 1e-3)
    return assay_text_format ("%'.*f%s%s", decimals, value, space, symbol);
  rounded = (guint64) (scaled + 0.5);
  /* The leading 1 keeps the fraction's zeros. */
  return g_strconcat (assay_number_to_ascii (whole, floor ((double) rounded / scale)),
                      decimals > 0 ? nl_langinfo (RADIXCHAR) : "",
                      assay_number_to_ascii (fraction, scale + (double) (rounded % (guint64) scale))
                          + 1,
                      space, symbol, NULL);
}

static char *
format_digits (double value, int digits, const char *symbol)
{
  const char *space = *symbol != '\0' ? " " : "";
  double size = fabs (value);
  int decimals;

  if (size == 0)
    return g_strconcat ("0", space, symbol, NULL);
  if (size < 1e-5 || size >= 1e18)
    return g_strdup_printf ("%.2e%s%s", value, space, symbol);
  /* The nudge counts 9.999 as the 10.0 that it rounds to. */
  decimals = digits - 1 - (int) floor (log10 (size * (1 + 0.5 * get_power_of_ten (-digits))));
  return format_fixed (value, MAX (decimals, 0), symbol);
}

static char *
format_value (AssayUnit unit, double value, double scale_counts_from)
{
  AssayScale scale = assay_unit_get_scale (unit, value);

  if (!isfinite (value))
    return g_strdup ("");

  switch (unit)
    {
    case ASSAY_UNIT_INDEX:
      return g_strdup_printf ("%.0f", value);
    case ASSAY_UNIT_PERCENT:
      if (value > 0 && value < 0.05)
        return g_strconcat ("< 0", nl_langinfo (RADIXCHAR), "1 %", NULL);
      return format_fixed (value, 1, "%");
    case ASSAY_UNIT_MIPS:
    case ASSAY_UNIT_MFLOPS:
      return format_digits (value, fabs (value) < 1 ? 3 : 5, "");
    case ASSAY_UNIT_COUNT:
    case ASSAY_UNIT_PLAIN:
      if (fabs (value) < scale_counts_from)
        return format_digits (value, unit == ASSAY_UNIT_COUNT && value == rint (value) ? 1 : 3, "");
      break;
    case ASSAY_UNIT_BYTES:
      if (scale.factor == 1 && value == rint (value))
        return format_digits (value, 1, scale.symbol);
      break;
    default:
      break;
    }
  return format_digits (value / scale.factor, 3, scale.symbol);
}

char *
assay_unit_format (AssayUnit unit, double value)
{
  return format_value (unit, value, 999999.5);
}

char *
assay_unit_format_in_sentence (AssayUnit unit, double value)
{
  return isfinite (value) ? assay_unit_format (unit, value) : g_strdup (_ ("unknown"));
}

char *
assay_unit_format_amount (AssayUnit unit, double value, const char *counted)
{
  g_autofree char *number = assay_unit_format_in_sentence (unit, value);

  if (counted == NULL || g_str_equal (counted, assay_unit_get_id (ASSAY_UNIT_BYTES)))
    return g_steal_pointer (&number);
  if (g_str_equal (counted, assay_unit_get_id (ASSAY_UNIT_COUNT)))
    return g_strdup_printf (assay_ngettext ("%s count", "%s counts", value == 1 ? 1 : 2), number);
  /* Translators: “557 kB” of a metric such as “inuse_space”. */
  return unit == ASSAY_UNIT_BYTES ? g_strdup_printf (_ ("%s of %s"), number, counted)
                                  : g_strjoin (" ", number, counted, NULL);
}

char *
assay_unit_format_exact (AssayUnit unit, double value)
{
  return format_value (unit, value, INFINITY);
}

char *
assay_unit_format_moment (double time, double precision)
{
  AssayScale scale = assay_unit_get_scale (ASSAY_UNIT_MICROSECONDS, G_USEC_PER_SEC);
  double finest = precision >= 1e3 ? 1e3 : (precision >= 1 ? 1 : 1e-3);

  return assay_text_format ("%'.*f %s", (int) fmax (round (log10 (scale.factor / finest)), 0),
                            time / scale.factor, scale.symbol);
}

char *
assay_unit_format_range (AssayUnit unit, double low, double high)
{
  g_autofree char *from = assay_unit_format_in_sentence (unit, low);
  g_autofree char *to = assay_unit_format_in_sentence (unit, high);

  return g_str_equal (from, to) ? g_steal_pointer (&from)
                                : g_strdup_printf (_ ("%s to %s"), from, to);
}
