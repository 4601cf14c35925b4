#include "assay-counter.h"

#include "assay-text.h"

/* Itanium's names, and those of Linux perf. */
static const struct
{
  const char *name, *usual;
} other_names[] = {
  { "IA64_INST_RETIRED_THIS", ASSAY_COUNTER_INSTRUCTIONS },
  { "instructions", ASSAY_COUNTER_INSTRUCTIONS },
  { "CPU_CYCLES", ASSAY_COUNTER_CYCLES },
  { "cpu-cycles", ASSAY_COUNTER_CYCLES },
  { "cycles", ASSAY_COUNTER_CYCLES },
  { "FP_OPS_RETIRED", "PAPI_FP_OPS" },
  { "BACK_END_BUBBLE_ALL", "PAPI_RES_STL" },
  { "L2_MISSES", "PAPI_L2_TCM" },
  { "L3_MISSES", "PAPI_L3_TCM" },
  { "branches", "PAPI_BR_INS" },
  { "branch-misses", "PAPI_BR_MSP" },
};

static const struct
{
  const char *name;
  AssayCounterRole role;
} known_roles[] = {
  { ASSAY_COUNTER_INSTRUCTIONS, ASSAY_ROLE_INSTRUCTIONS },
  { "PAPI_FP_OPS", ASSAY_ROLE_OPERATIONS },
  { "PAPI_FP_INS", ASSAY_ROLE_OPERATIONS },
  { "PAPI_SP_OPS", ASSAY_ROLE_OPERATIONS },
  { "PAPI_DP_OPS", ASSAY_ROLE_OPERATIONS },
  { ASSAY_COUNTER_CYCLES, ASSAY_ROLE_CYCLES },
  { ASSAY_COUNTER_CLOCK, ASSAY_ROLE_CLOCK },
};

const char *
assay_counter_get_usual_name (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (other_names); i++)
    if (g_ascii_strcasecmp (name, other_names[i].name) == 0)
      return other_names[i].usual;
  return name;
}

/* ParaProf and PerfExplorer name the metrics that they derive after the formula. */
static gboolean
is_derived (const char *name)
{
  return name[0] == '(' || strchr (name, '/') != NULL;
}

AssayCounterRole
assay_counter_get_role (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (known_roles); i++)
    if (g_str_equal (assay_counter_get_usual_name (name), known_roles[i].name))
      return known_roles[i].role;
  return !is_derived (name) && assay_text_contains (name, "time") ? ASSAY_ROLE_TIME
                                                                  : ASSAY_ROLE_OTHER;
}

AssayUnit
assay_counter_get_unit (const char *name)
{
  if (is_derived (name))
    return ASSAY_UNIT_PLAIN;
  if (assay_counter_get_role (name) == ASSAY_ROLE_TIME)
    return ASSAY_UNIT_MICROSECONDS;
  return strstr (name, "energy") != NULL ? ASSAY_UNIT_JOULES : ASSAY_UNIT_COUNT;
}

double
assay_counter_get_microseconds_in (const char *unit)
{
  static const struct
  {
    const char *unit;
    double microseconds;
  } times[] = {
    { "s", 1e6 }, { "sec", 1e6 }, { "seconds", 1e6 }, { "ms", 1e3 },    { "msec", 1e3 },
    { "us", 1 },  { "usec", 1 },  { "ns", 1e-3 },     { "nsec", 1e-3 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    if (g_str_equal (unit, times[i].unit))
      return times[i].microseconds;
  return 0;
}
