#include "assay-counter.h"

#include <glib/gi18n-lib.h>

#include "assay-metadata.h"

typedef struct
{
  const char *usual, *title;
  /* Those of Linux perf, of libpfm and of Itanium. */
  const char *other_names[5];
} Counter;

static const Counter vocabulary[] = {
  { ASSAY_COUNTER_INSTRUCTIONS,
    N_ ("Instructions executed"),
    { "instructions", "INSTRUCTIONS_RETIRED", "RETIRED_INSTRUCTIONS", "inst_retired.any",
      "IA64_INST_RETIRED_THIS" } },
  { ASSAY_COUNTER_CYCLES,
    N_ ("Cycles"),
    { "cycles", "cpu-cycles", "CPU_CYCLES", "UNHALTED_CORE_CYCLES", "cpu_clk_unhalted.thread" } },
  { "PAPI_REF_CYC", N_ ("Reference cycles"), { "ref-cycles" } },
  { "PAPI_FP_OPS", N_ ("Floating-point operations"), { "FP_OPS_RETIRED" } },
  { "PAPI_RES_STL",
    N_ ("Stall cycles"),
    { "stalled-cycles-backend", "idle-cycles-backend", "BACK_END_BUBBLE_ALL" } },
  { "PAPI_STL_ICY",
    N_ ("Stall cycles: nothing to issue"),
    { "stalled-cycles-frontend", "idle-cycles-frontend" } },
  { "PAPI_BR_INS", N_ ("Branches executed"), { "branches", "branch-instructions" } },
  { "PAPI_BR_MSP", N_ ("Branches mispredicted"), { "branch-misses" } },
  { "PAPI_L1_DCR", N_ ("Data cache reads"), { "L1-dcache-loads" } },
  { "PAPI_L1_DCM", N_ ("Data cache misses"), { "L1-dcache-load-misses" } },
  { "PAPI_L1_ICM", N_ ("Instruction cache misses"), { "L1-icache-load-misses" } },
  { "PAPI_L2_TCM", N_ ("Level 2 cache misses"), { "L2_MISSES" } },
  { "PAPI_L3_TCA", N_ ("Last-level cache accesses") },
  { "PAPI_L3_TCM", N_ ("Last-level cache misses"), { "L3_MISSES" } },
  { "CACHE_REFERENCES", N_ ("Cache accesses"), { "cache-references" } },
  { "CACHE_MISSES", N_ ("Cache misses"), { "cache-misses" } },
  { "PAPI_L3_DCR", N_ ("Last-level cache reads"), { "LLC-loads" } },
  { "PAPI_L3_LDM", N_ ("Last-level cache read misses"), { "LLC-load-misses" } },
  { "PAPI_TLB_DM", N_ ("Data TLB misses"), { "dTLB-load-misses" } },
  { "PAPI_TLB_IM", N_ ("Instruction TLB misses"), { "iTLB-load-misses" } },
  { "node-loads", N_ ("Loads from memory") },
  { "node-load-misses", N_ ("Loads from another socket’s memory") },
  { ASSAY_COUNTER_TASK_CLOCK, N_ ("Task clock"), { "task-clock" } },
  { ASSAY_COUNTER_CPU_CLOCK, N_ ("CPU clock"), { "cpu-clock" } },
  { ASSAY_COUNTER_ELAPSED, N_ ("Elapsed time") },
  { ASSAY_COUNTER_USER_TIME, N_ ("User time") },
  { ASSAY_COUNTER_SYSTEM_TIME, N_ ("System time") },
  { "PAGE_FAULTS", N_ ("Page faults"), { "page-faults" } },
  { "MINOR_FAULTS", N_ ("Minor page faults"), { "minor-faults", "PAGE_FAULTS_MIN" } },
  { "MAJOR_FAULTS", N_ ("Major page faults"), { "major-faults", "PAGE_FAULTS_MAJ" } },
  { "CONTEXT_SWITCHES", N_ ("Context switches"), { "context-switches", "cs" } },
  { "CPU_MIGRATIONS", N_ ("Moves to another processor"), { "cpu-migrations", "migrations" } },
  /* Valgrind's. */
  { "Ir", N_ ("Instructions executed") },
  { "Dr", N_ ("Data reads") },
  { "Dw", N_ ("Data writes") },
  { "I1mr", N_ ("Simulated instruction cache misses") },
  { "D1mr", N_ ("Simulated data cache read misses") },
  { "D1mw", N_ ("Simulated data cache write misses") },
  { "ILmr", N_ ("Simulated last-level instruction misses") },
  { "DLmr", N_ ("Simulated last-level read misses") },
  { "DLmw", N_ ("Simulated last-level write misses") },
  { "Bc", N_ ("Conditional branches") },
  { "Bcm", N_ ("Simulated mispredictions of conditional branches") },
  { "Bi", N_ ("Indirect branches") },
  { "Bim", N_ ("Simulated mispredictions of indirect branches") },
};

static const struct
{
  const char *name;
  AssayCounterKind kind;
} known_kinds[] = {
  { ASSAY_COUNTER_INSTRUCTIONS, ASSAY_COUNTS_INSTRUCTIONS },
  { "PAPI_FP_OPS", ASSAY_COUNTS_OPERATIONS },
  { "PAPI_FP_INS", ASSAY_COUNTS_OPERATIONS },
  { "PAPI_SP_OPS", ASSAY_COUNTS_OPERATIONS },
  { "PAPI_DP_OPS", ASSAY_COUNTS_OPERATIONS },
  { ASSAY_COUNTER_CYCLES, ASSAY_COUNTS_CYCLES },
  { ASSAY_COUNTER_CLOCK, ASSAY_COUNTS_CLOCK },
  { ASSAY_COUNTER_TIME, ASSAY_COUNTS_TIME },
  { ASSAY_COUNTER_ELAPSED, ASSAY_COUNTS_TIME },
  { "LINUX_TIMERS", ASSAY_COUNTS_TIME },
  { "GET_TIME_OF_DAY", ASSAY_COUNTS_TIME },
  { "CLOCK_GET_TIME", ASSAY_COUNTS_TIME },
  { "P_WALL_CLOCK_TIME", ASSAY_COUNTS_TIME },
  { "WALL_CLOCK_TIME", ASSAY_COUNTS_TIME },
  { "BGL_TIMERS", ASSAY_COUNTS_TIME },
  { "BGP_TIMERS", ASSAY_COUNTS_TIME },
  { "BGQ_TIMERS", ASSAY_COUNTS_TIME },
  { "CRAY_TIMERS", ASSAY_COUNTS_TIME },
  { ASSAY_COUNTER_USER_TIME, ASSAY_COUNTS_PROCESSOR_TIME },
  { ASSAY_COUNTER_SYSTEM_TIME, ASSAY_COUNTS_PROCESSOR_TIME },
  { "CPU_TIME", ASSAY_COUNTS_PROCESSOR_TIME },
  { "JAVA_CPU_TIME", ASSAY_COUNTS_PROCESSOR_TIME },
  { "P_VIRTUAL_TIME", ASSAY_COUNTS_PROCESSOR_TIME },
  { "TAUGPU_TIME", ASSAY_COUNTS_PROCESSOR_TIME },
};

/* perf's letters, as in ":uD", or libpfm's settings, as in ":u=1:k=0". A count of the kernel or the
 * hypervisor alone says nothing of the program's own code, so it is another counter. */
static gboolean
are_harmless_modifiers (const char *text)
{
  gboolean has_user = FALSE, has_other = FALSE;

  for (const char *at = text; *at != '\0'; at++)
    {
      char letter = *at;
      gboolean is_on = TRUE;

      if (strchr (":ukhpPGHSDIWeb", letter) == NULL)
        return FALSE;
      if (at[1] == '=' && g_ascii_isdigit (at[2]))
        {
          at += 2;
          is_on = *at != '0';
        }
      has_user |= is_on && letter == 'u';
      has_other |= is_on ? letter == 'k' || letter == 'h' : letter == 'u';
    }
  return has_user || !has_other;
}

static const char *
skip_prefixes (const char *name)
{
  static const char *const prefixes[] = { "perf::", "PERF_COUNT_HW_", "PERF_COUNT_SW_" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_ascii_strncasecmp (name, prefixes[i], strlen (prefixes[i])) == 0)
      name += strlen (prefixes[i]);
  return name;
}

/* From each spelling, in lower case, to its Counter. */
static gpointer
index_spellings (gpointer unused)
{
  GHashTable *counters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const Counter *counter = vocabulary; counter < vocabulary + G_N_ELEMENTS (vocabulary);
       counter++)
    {
      g_hash_table_insert (counters, g_ascii_strdown (counter->usual, -1), (gpointer) counter);
      for (guint i = 0; i < G_N_ELEMENTS (counter->other_names); i++)
        if (counter->other_names[i] != NULL)
          g_hash_table_insert (counters, g_ascii_strdown (counter->other_names[i], -1),
                               (gpointer) counter);
    }
  return counters;
}

static const Counter *
find_counter (const char *name)
{
  static GOnce once = G_ONCE_INIT;
  gboolean has_unit = g_str_has_prefix (name, "cpu/");
  const char *event = has_unit ? strchr (name, '/') + 1 : skip_prefixes (name);
  gsize length = strcspn (event, ":/");
  g_autofree char *spelling = g_ascii_strdown (event, (gssize) length);
  g_autofree char *modifiers = g_strdup (event + length);

  return are_harmless_modifiers (has_unit ? g_strdelimit (modifiers, "/", ':') : modifiers)
             ? g_hash_table_lookup (g_once (&once, index_spellings, NULL), spelling)
             : NULL;
}

const char *
assay_counter_get_usual_name (const char *name)
{
  const Counter *counter = find_counter (name);

  return counter != NULL ? counter->usual : name;
}

const char *
assay_counter_get_title (const char *name)
{
  const Counter *counter = find_counter (name);

  return counter != NULL ? _ (counter->title) : name;
}

static gboolean
is_usual_name_of_clock (const char *name)
{
  return g_str_equal (name, ASSAY_COUNTER_TASK_CLOCK)
         || g_str_equal (name, ASSAY_COUNTER_CPU_CLOCK);
}

gboolean
assay_counter_is_kernel_clock (const char *name)
{
  return is_usual_name_of_clock (assay_counter_get_usual_name (name));
}

/* ParaProf and PerfExplorer name the metrics that they derive after the formula. */
static gboolean
is_derived (const char *name)
{
  return name[0] == '(' || strchr (name, '/') != NULL;
}

AssayCounterKind
assay_counter_get_kind (const char *name)
{
  const char *usual = assay_counter_get_usual_name (name);

  for (guint i = 0; i < G_N_ELEMENTS (known_kinds); i++)
    if (g_ascii_strcasecmp (usual, known_kinds[i].name) == 0)
      return known_kinds[i].kind;
  return ASSAY_COUNTS_OTHER;
}

AssayUnit
assay_counter_get_unit (const char *name)
{
  AssayCounterKind kind = assay_counter_get_kind (name);

  if (is_derived (name))
    return ASSAY_UNIT_PLAIN;
  /* Under any other spelling, a kernel's clock is as the file has it, in an unknown unit. */
  if (kind == ASSAY_COUNTS_TIME || kind == ASSAY_COUNTS_PROCESSOR_TIME
      || is_usual_name_of_clock (name))
    return ASSAY_UNIT_MICROSECONDS;
  return g_ascii_strcasecmp (name, "energy") == 0 || g_ascii_strcasecmp (name, "accel_energy") == 0
             ? ASSAY_UNIT_JOULES
             : ASSAY_UNIT_COUNT;
}

double
assay_counter_get_sensor_unit (const char *name, AssayUnit *unit)
{
  /* Score-P's plugins put letters of their own before the name. */
  static const struct
  {
    const char *pattern, *unit;
  } sensors[] = {
    { "*rocm_smi:::current_socket_power:*", "uW" }, { "*rocm_smi:::power_average:*", "uW" },
    { "*rocm_smi:::energy_count:*", "uJ" },         { "*coretemp:::hwmon*:power*_input", "uW" },
    { "*coretemp:::hwmon*:freq*_input", "Hz" },     { "*nvml:::*:power", "mW" },
    { "*rapl:::*_ENERGY:PACKAGE*", "nJ" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (sensors); i++)
    if (g_pattern_match_simple (sensors[i].pattern, name))
      return assay_unit_read (sensors[i].unit, unit);
  return assay_unit_read ("", unit);
}

const char *
assay_counter_get_cache_level (const char *name, const GArray *metadata)
{
  const char *usual = assay_counter_get_usual_name (name);
  const char *processor = assay_metadata_lookup (metadata, ASSAY_PROCESSOR_KEY);

  if (processor == NULL)
    processor = assay_metadata_lookup (metadata, "CPU Vendor");
  if (processor == NULL || strstr (processor, "Intel") == NULL)
    return NULL;
  if (g_str_equal (usual, "CACHE_MISSES"))
    return "PAPI_L3_TCM";
  return g_str_equal (usual, "CACHE_REFERENCES") ? "PAPI_L3_TCA" : NULL;
}
