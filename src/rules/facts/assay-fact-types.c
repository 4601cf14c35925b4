#include "assay-fact-types.h"

const AssayFactType *const assay_fact_types[] = {
  &assay_run_fact,           &assay_event_fact,        &assay_event_metric_fact,
  &assay_hot_spot_fact,      &assay_thread_fact,       &assay_cluster_fact,
  &assay_waiting_fact,       &assay_wait_cause_fact,   &assay_path_event_fact,
  &assay_trace_fact,         &assay_stretch_fact,      &assay_stretch_metric_fact,
  &assay_comparison_fact,    &assay_event_change_fact, &assay_phase_change_fact,
  &assay_series_change_fact, &assay_wait_change_fact,  &assay_wrapper_fact,
  &assay_mean_event_fact,    &assay_difference_fact,   NULL,
};

const AssayFactType *
assay_find_fact_type (const char *name)
{
  for (guint i = 0; assay_fact_types[i] != NULL; i++)
    if (g_str_equal (assay_fact_types[i]->name, name))
      return assay_fact_types[i];
  return NULL;
}
