#pragma once

#include <glib.h>

typedef enum
{
  /* A position or an identifier: always shown as the bare integer. */
  ASSAY_UNIT_INDEX,
  ASSAY_UNIT_COUNT,
  /* A ratio, or a value whose unit the file does not record. */
  ASSAY_UNIT_PLAIN,
  ASSAY_UNIT_PERCENT,
  ASSAY_UNIT_MICROSECONDS,
  /* Only what a formula has converted. */
  ASSAY_UNIT_SECONDS,
  ASSAY_UNIT_HERTZ,
  ASSAY_UNIT_JOULES,
  ASSAY_UNIT_WATTS,
  ASSAY_UNIT_MIPS,
  ASSAY_UNIT_MFLOPS,
  ASSAY_UNIT_BYTES,
} AssayUnit;

/* A multiple of a unit: a stored value divided by @factor is in @symbol, which may be empty. */
typedef struct
{
  double factor;
  const char *symbol;
} AssayScale;

/* Stable, for programs; and translated, for people. */
const char *assay_unit_get_id (AssayUnit unit);
const char *assay_unit_describe (AssayUnit unit);

/* Whether some unit has this id. */
gboolean assay_unit_find (const char *id, AssayUnit *unit);

/* Reads a unit as a file spells it, such as "sec", "mW" or "10^-3 J". Returns what makes values of
 * it values of @unit, which is a count where Assay does not know it. */
double assay_unit_read (const char *text, AssayUnit *unit);

/* Whether values can be summed, as a ratio or a level cannot. */
gboolean assay_unit_adds_up (AssayUnit unit);

/* Whether formatted values leave the symbol out, so that a title has to give it. */
gboolean assay_unit_is_in_title (AssayUnit unit);

/* Makes the whole process show times in "ns", "us", "ms" or "s". With anything else, each value has
 * the multiple that suits it. The numbers for programs never change. */
void assay_unit_fix_time_scale (const char *id);

/* The multiple in which values of about this size read best. */
AssayScale assay_unit_get_scale (AssayUnit unit, double magnitude);

/* For people, in their locale: "22.7 s", "1.30 G". NaN and infinity are no value: "". */
char *assay_unit_format (AssayUnit unit, double value);

/* "unknown" where a blank would leave a hole. */
char *assay_unit_format_in_sentence (AssayUnit unit, double value);

/* The same with what is counted, unless that is NULL: "7.59 M Ir", "557 kB of inuse_space". */
char *assay_unit_format_amount (AssayUnit unit, double value, const char *counted);

/* Like assay_unit_format(), but counts keep every digit. */
char *assay_unit_format_exact (AssayUnit unit, double value);

/* A point on a time axis, to the ms, µs or ns that @precision needs. Both are in microseconds. */
char *assay_unit_format_moment (double time, double precision);

/* "1.20 s to 3.40 s", or one value where they are equal. */
char *assay_unit_format_range (AssayUnit unit, double low, double high);
