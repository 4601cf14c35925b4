#pragma once

#include "assay-units.h"

/* What the name of a profile's metric or a trace's counter says about it. */

#define ASSAY_COUNTER_TIME "TIME"
#define ASSAY_COUNTER_INSTRUCTIONS "PAPI_TOT_INS"
#define ASSAY_COUNTER_CYCLES "PAPI_TOT_CYC"
#define ASSAY_COUNTER_CLOCK "CLOCK_FREQUENCY"
/* Microseconds: those in which the program ran, and those in which processors were watched. */
#define ASSAY_COUNTER_TASK_CLOCK "TASK_CLOCK"
#define ASSAY_COUNTER_CPU_CLOCK "CPU_CLOCK"
/* What perf stat times by itself. */
#define ASSAY_COUNTER_ELAPSED "duration_time"
#define ASSAY_COUNTER_USER_TIME "user_time"
#define ASSAY_COUNTER_SYSTEM_TIME "system_time"

/* In a trial's metadata. */
#define ASSAY_PROCESSOR_KEY "Processor"

typedef enum
{
  ASSAY_COUNTS_OTHER,
  /* By a wall clock; and by one that runs only while the program does. */
  ASSAY_COUNTS_TIME,
  ASSAY_COUNTS_PROCESSOR_TIME,
  ASSAY_COUNTS_INSTRUCTIONS,
  /* Floating-point ones. */
  ASSAY_COUNTS_OPERATIONS,
  ASSAY_COUNTS_CYCLES,
  ASSAY_COUNTS_CLOCK,
} AssayCounterKind;

/* The one name for all spellings of a counter, which is PAPI's where it has one; or else @name
 * itself. "cpu/instructions/u", "instructions:u" and "perf::INSTRUCTIONS" are all PAPI_TOT_INS. */
const char *assay_counter_get_usual_name (const char *name);

/* A few translated words for a common counter, or else @name itself. */
const char *assay_counter_get_title (const char *name);

/* Whether it is one of the kernel's two clocks, which count nanoseconds. */
gboolean assay_counter_is_kernel_clock (const char *name);

AssayCounterKind assay_counter_get_kind (const char *name);

/* For a file that states no units, such as TAU's. A name that is not known is that of a count. */
AssayUnit assay_counter_get_unit (const char *name);

/* The same for the sensors of PAPI's components. Returns what makes their values values of @unit.
 */
double assay_counter_get_sensor_unit (const char *name, AssayUnit *unit);

/* The preset that a generic cache event is on the trial's processor, or NULL. It is the last level
 * on Intel's, and another on others. @metadata holds AssayAttribute. */
const char *assay_counter_get_cache_level (const char *name, const GArray *metadata);
