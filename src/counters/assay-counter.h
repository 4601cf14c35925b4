#pragma once

#include "assay-units.h"

/* What the name of a profile's metric or a trace's counter says about it. */

#define ASSAY_COUNTER_TIME "TIME"
#define ASSAY_COUNTER_INSTRUCTIONS "PAPI_TOT_INS"
#define ASSAY_COUNTER_CYCLES "PAPI_TOT_CYC"
#define ASSAY_COUNTER_CLOCK "CLOCK_FREQUENCY"

typedef enum
{
  ASSAY_ROLE_OTHER,
  ASSAY_ROLE_TIME,
  ASSAY_ROLE_INSTRUCTIONS,
  /* Floating-point ones. */
  ASSAY_ROLE_OPERATIONS,
  ASSAY_ROLE_CYCLES,
  ASSAY_ROLE_CLOCK,
} AssayCounterRole;

/* PAPI's name for the counter, or else @name itself. */
const char *assay_counter_get_usual_name (const char *name);

AssayCounterRole assay_counter_get_role (const char *name);

/* No profile format records units, so this goes by the name, as TAU does. */
AssayUnit assay_counter_get_unit (const char *name);

/* For a unit of time as a file spells it, such as "sec" or "ns"; 0 for any other. */
double assay_counter_get_microseconds_in (const char *unit);
