#include "assay-rule-functions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-fact-source.h"
#include "assay-fact-types.h"

#define ANY ASSAY_DATUM_NULL
#define BOOLEAN ASSAY_DATUM_BOOLEAN
#define INTEGER ASSAY_DATUM_INTEGER
#define NUMBER ASSAY_DATUM_NUMBER
#define TEXT ASSAY_DATUM_TEXT
#define LITERAL(literal)                                                                           \
  {                                                                                                \
    TEXT, sizeof (literal) - 1, .text = (literal)                                                  \
  }

const AssayConstant assay_constants[] = {
  { "null", { ANY } },
  { "true", { BOOLEAN, .number = 1 } },
  { "false", { BOOLEAN, .number = 0 } },
  { "Double.NaN", { NUMBER, .number = NAN } },
  { "MeanEventFact.NONE", { INTEGER, .number = ASSAY_STANDING_NONE } },
  { "MeanEventFact.BETTER", { INTEGER, .number = ASSAY_STANDING_BETTER } },
  { "MeanEventFact.WORSE", { INTEGER, .number = ASSAY_STANDING_WORSE } },
  { "MeanEventFact.HIGHER", { INTEGER, .number = ASSAY_STANDING_HIGHER } },
  { "MeanEventFact.LOWER", { INTEGER, .number = ASSAY_STANDING_LOWER } },
  { "PerformanceDifferenceType.SAME", LITERAL (ASSAY_DIFFERENCE_SAME) },
  { "PerformanceDifferenceType.SLOWER", LITERAL (ASSAY_DIFFERENCE_SLOWER) },
  { "PerformanceDifferenceType.FASTER", LITERAL (ASSAY_DIFFERENCE_FASTER) },
  { "DerivedMetrics.L1_HIT_RATE", LITERAL (ASSAY_L1_HIT_RATE) },
  { "DerivedMetrics.L2_HIT_RATE", LITERAL (ASSAY_L2_HIT_RATE) },
  { "DerivedMetrics.MFLOP_RATE", LITERAL (ASSAY_MFLOP_RATE) },
  { "DerivedMetrics.MEM_ACCESSES", LITERAL (ASSAY_MEM_ACCESSES) },
  { "DerivedMetrics.L1_CACHE_HITS", LITERAL (ASSAY_L1_CACHE_HITS) },
  { "DerivedMetrics.L2_CACHE_HITS", LITERAL (ASSAY_L2_CACHE_HITS) },
  { "DerivedMetrics.L2_ACCESSES", LITERAL (ASSAY_L2_ACCESSES) },
  { "DerivedMetrics.TOT_INS_RATE", LITERAL (ASSAY_TOT_INS_RATE) },
  { NULL },
};

#define DEFINE_COMPUTATION(name, result)                                                           \
  static double name (const AssayDatum *of) { return (result); }

DEFINE_COMPUTATION (compute_abs, fabs (of[0].number))
DEFINE_COMPUTATION (compute_sqrt, sqrt (of[0].number))
DEFINE_COMPUTATION (compute_log, log (of[0].number))
DEFINE_COMPUTATION (compute_round, floor (of[0].number + 0.5))
DEFINE_COMPUTATION (compute_pow, pow (of[0].number, of[1].number))
DEFINE_COMPUTATION (compute_min, assay_op_apply (ASSAY_OP_MIN, of[0].number, of[1].number))
DEFINE_COMPUTATION (compute_max, assay_op_apply (ASSAY_OP_MAX, of[0].number, of[1].number))
DEFINE_COMPUTATION (compute_is_nan, isnan (of[0].number) != 0)
DEFINE_COMPUTATION (compute_double, of[0].number)
DEFINE_COMPUTATION (compute_int, trunc (of[0].number))
DEFINE_COMPUTATION (compute_contains, strstr (of[0].text, of[1].text) != NULL)
DEFINE_COMPUTATION (compute_starts_with, g_str_has_prefix (of[0].text, of[1].text))
DEFINE_COMPUTATION (compute_ends_with, g_str_has_suffix (of[0].text, of[1].text))

static void
write_translation (const AssayRuleCall *call, GString *text)
{
  /* The translation of nothing is the catalogue's header. */
  if (call->arguments[0].length > 0)
    g_string_append (text, _ (call->arguments[0].text));
}

/* Only %s, %2$s and %% are known, so that no format or translation can read what is not there. */
static void
write_format (const AssayRuleCall *call, GString *text)
{
  guint next = 1;

  for (const char *at = call->arguments[0].text;
       *at != '\0' && text->len <= ASSAY_RULE_MAX_TEXT_LENGTH; at++)
    {
      const char *end = *at == '%' ? at + 1 + strspn (at + 1, "0123456789") : at;
      gboolean is_numbered = end > at + 1 && g_str_has_prefix (end, "$s");
      guint64 position = is_numbered ? g_ascii_strtoull (at + 1, NULL, 10) : next;

      if ((is_numbered || g_str_has_prefix (at, "%s")) && position > 0
          && position < call->n_arguments)
        {
          assay_datum_append (&call->arguments[position], text);
          next += !is_numbered;
          at = end + is_numbered;
        }
      else
        {
          g_string_append_c (text, *at);
          at += g_str_has_prefix (at, "%%");
        }
    }
}

static void
append_amount (GString *text, AssayUnit unit, double value)
{
  g_autofree char *amount = assay_unit_format_in_sentence (unit, value);

  g_string_append (text, amount);
}

static void
write_percent (const AssayRuleCall *call, GString *text)
{
  append_amount (text, ASSAY_UNIT_PERCENT, 100 * call->arguments[0].number);
}

static void
write_number (const AssayRuleCall *call, GString *text)
{
  append_amount (text, ASSAY_UNIT_COUNT, call->arguments[0].number);
}

static void
write_duration (const AssayRuleCall *call, GString *text)
{
  const AssayTimeBasis *basis = call->basis;
  g_autofree char *amount =
      assay_unit_format_amount (basis->counter != NULL ? basis->unit : ASSAY_UNIT_SECONDS,
                                call->arguments[0].number, basis->counter);

  g_string_append (text, amount);
}

static void
write_short_name (const AssayRuleCall *call, GString *text)
{
  g_autofree char *label = assay_fact_source_label_event (call->source, call->arguments[0].text);

  g_string_append (text, label);
}

static void
write_value (const AssayRuleCall *call, GString *text)
{
  assay_datum_append (&call->arguments[0], text);
}

/* PerfExplorer's form: "05.10%". */
static void
write_percentage (const AssayRuleCall *call, GString *text)
{
  char digits[DBL_MAX_10_EXP + 8];
  double percent = 100 * call->arguments[1].number;

  if (isfinite (percent))
    g_string_append_printf (text, "%s%s", percent < 0 ? "-" : "",
                            g_ascii_formatd (digits, sizeof digits, "%05.2f", fabs (percent)));
  else
    assay_datum_append (&ASSAY_NUMBER (percent), text);
  g_string_append_c (text, '%');
}

const AssayRuleFunction assay_rule_functions[] = {
  { "_", TEXT, 1, { TEXT }, .write = write_translation },
  { "format", TEXT, 1, { TEXT }, .write = write_format, .takes_more = TRUE },
  { "percent", TEXT, 1, { NUMBER }, .write = write_percent },
  { "number", TEXT, 1, { NUMBER }, .write = write_number },
  { "duration", TEXT, 1, { NUMBER }, .write = write_duration },
  { "shortName", TEXT, 1, { TEXT }, .write = write_short_name },
  { "Math.abs", NUMBER, 1, { NUMBER }, compute_abs },
  { "Math.sqrt", NUMBER, 1, { NUMBER }, compute_sqrt },
  { "Math.log", NUMBER, 1, { NUMBER }, compute_log },
  { "Math.round", INTEGER, 1, { NUMBER }, compute_round },
  { "Math.pow", NUMBER, 2, { NUMBER, NUMBER }, compute_pow },
  { "Math.min", NUMBER, 2, { NUMBER, NUMBER }, compute_min },
  { "Math.max", NUMBER, 2, { NUMBER, NUMBER }, compute_max },
  { "Double.isNaN", BOOLEAN, 1, { NUMBER }, compute_is_nan },
  { NULL },
};

static const AssayRuleFunction methods[] = {
  { "contains", BOOLEAN, 2, { TEXT, TEXT }, compute_contains },
  { "startsWith", BOOLEAN, 2, { TEXT, TEXT }, compute_starts_with },
  { "endsWith", BOOLEAN, 2, { TEXT, TEXT }, compute_ends_with },
  { "doubleValue", NUMBER, 1, { NUMBER }, compute_double },
  { "intValue", INTEGER, 1, { NUMBER }, compute_int },
  { "toString", TEXT, 1, { ANY }, .write = write_value },
  { ASSAY_GET_PERCENTAGE, TEXT, 2, { ASSAY_DATUM_FACT, NUMBER }, .write = write_percentage },
};

const AssayRuleFunction *
assay_find_method (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    if (g_str_equal (methods[i].name, name))
      return &methods[i];
  return NULL;
}
