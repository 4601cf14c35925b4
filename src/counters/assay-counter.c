#include "assay-counter.h"

#include "assay-text.h"

static const struct
{
  const char *name;
  AssayCounterRole role;
} known_roles[] = {
  { ASSAY_COUNTER_INSTRUCTIONS, ASSAY_ROLE_INSTRUCTIONS },
  { "IA64_INST_RETIRED_THIS", ASSAY_ROLE_INSTRUCTIONS },
  { ASSAY_COUNTER_CYCLES, ASSAY_ROLE_CYCLES },
  { "CPU_CYCLES", ASSAY_ROLE_CYCLES },
  { ASSAY_COUNTER_CLOCK, ASSAY_ROLE_CLOCK },
};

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
    if (g_str_equal (name, known_roles[i].name))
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
