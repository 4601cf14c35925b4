#pragma once

#include "assay-fact.h"

/* Each type of fact stands beside the code that supplies it. docs/rules.md gives their fields. */

/* A type with this field has facts for each metric that a rule compares it with. */
#define ASSAY_METRIC_FIELD "metric"

#define ASSAY_FACT_TYPE(name, fields, needs, supply)                                               \
  {                                                                                                \
    name, fields, G_N_ELEMENTS (fields), needs, supply                                             \
  }

/* PerfExplorer's. */
extern const AssayFactType assay_mean_event_fact, assay_wrapper_fact, assay_difference_fact;

extern const AssayFactType assay_run_fact, assay_thread_fact, assay_cluster_fact;
extern const AssayFactType assay_event_fact, assay_event_metric_fact, assay_hot_spot_fact;
extern const AssayFactType assay_trace_fact, assay_stretch_fact, assay_stretch_metric_fact;
extern const AssayFactType assay_waiting_fact, assay_wait_cause_fact, assay_path_event_fact;
extern const AssayFactType assay_comparison_fact, assay_event_change_fact;
extern const AssayFactType assay_phase_change_fact, assay_series_change_fact,
    assay_wait_change_fact;

/* Ends with NULL. */
extern const AssayFactType *const assay_fact_types[];
const AssayFactType *assay_find_fact_type (const char *name);

/* The values of MeanEventFact's betterWorse. */
typedef enum
{
  ASSAY_STANDING_NONE,
  ASSAY_STANDING_BETTER,
  ASSAY_STANDING_WORSE,
  ASSAY_STANDING_HIGHER,
  ASSAY_STANDING_LOWER,
} AssayStanding;

#define ASSAY_DIFFERENCE_SAME "same"
#define ASSAY_DIFFERENCE_SLOWER "slower"
#define ASSAY_DIFFERENCE_FASTER "faster"

/* The metrics that PerfExplorer has constants for. */
#define ASSAY_L1_HIT_RATE "((PAPI_L1_TCA-PAPI_L1_TCM)/PAPI_L1_TCA)"
#define ASSAY_L2_HIT_RATE "((PAPI_L1_TCM-PAPI_L2_TCM)/PAPI_L1_TCM)"
#define ASSAY_MFLOP_RATE "(PAPI_FP_INS/P_WALL_CLOCK_TIME)"
#define ASSAY_MEM_ACCESSES "(PAPI_L1_TCA/P_WALL_CLOCK_TIME)"
#define ASSAY_L1_CACHE_HITS "(PAPI_L1_TCA-PAPI_L1_TCM)"
#define ASSAY_L2_CACHE_HITS "(PAPI_L1_TCM-PAPI_L2_TCM)"
#define ASSAY_L2_ACCESSES "(PAPI_L1_TCM/P_WALL_CLOCK_TIME)"
#define ASSAY_TOT_INS_RATE "(PAPI_TOT_INS/P_WALL_CLOCK_TIME)"

#define ASSAY_LOAD_IMBALANCE "Load Imbalance"
