#pragma once

#include "assay-lineup-chart.h"
#include "assay-parameter.h"

/* The parameters that several analyses take. Those that go together have a macro that names them
 * all, and a function that reads them. What that returns borrows its texts from the values. */

extern const AssayParameter assay_metric_parameter, assay_by_parameter, assay_event_parameter,
    assay_number_parameter, assay_counters_parameter, assay_without_setup_parameter,
    assay_iterations_parameter, assay_rules_parameter, assay_fail_above_parameter,
    assay_metadata_parameter;
extern const AssayParameter assay_order_parameter;
/* --metric, as a series to add to a trace's; and --match, where it leaves nothing out. */
extern const AssayParameter assay_formula_parameter, assay_mark_parameter;

/* assay_result_is_weak() reads these. */
extern const AssayParameter assay_weak_parameter, assay_strong_parameter;
#define ASSAY_SCALING_PARAMETERS &assay_weak_parameter, &assay_strong_parameter
/* Of a model: the size to predict, and what it is over in place of the threads. */
extern const AssayParameter assay_at_parameter, assay_over_parameter;

/* Those of the view, which assay-inputs.h reads. */
extern const AssayParameter assay_speed_parameter, assay_model_parameter;
extern const AssayParameter assay_thread_parameter, assay_threads_parameter;
#define ASSAY_THREAD_PARAMETERS &assay_thread_parameter, &assay_threads_parameter
/* They make A and B of one trial. Running a result applies them. */
extern const AssayParameter assay_threads_a_parameter, assay_threads_b_parameter;
#define ASSAY_SIDE_PARAMETERS &assay_threads_a_parameter, &assay_threads_b_parameter
gboolean assay_values_split_threads (const AssayValues *values);
extern const AssayParameter assay_from_parameter, assay_to_parameter;
#define ASSAY_RANGE_PARAMETERS &assay_from_parameter, &assay_to_parameter

extern const AssayParameter assay_regroup_parameter, assay_threshold_parameter,
    assay_pattern_parameter;
#define ASSAY_GROUPING_PARAMETERS                                                                  \
  &assay_regroup_parameter, &assay_threshold_parameter, &assay_pattern_parameter
/* NULL, with no error, where none of them is given. */
AssayGroupingRule *assay_values_make_grouping (const AssayValues *values, GError **error);

extern const AssayParameter assay_stat_parameter, assay_callers_only_parameter,
    assay_callpaths_parameter, assay_kind_parameter, assay_match_parameter, assay_group_parameter,
    assay_sum_groups_parameter;
#define ASSAY_RANKING_PARAMETERS                                                                   \
  &assay_metric_parameter, &assay_number_parameter, &assay_by_parameter, &assay_stat_parameter,    \
      &assay_callers_only_parameter, &assay_callpaths_parameter, &assay_kind_parameter,            \
      &assay_match_parameter, &assay_group_parameter, &assay_sum_groups_parameter,                 \
      &assay_model_parameter, ASSAY_GROUPING_PARAMETERS
AssayQuery assay_values_get_query (const AssayValues *values);

extern const AssayParameter assay_epsilon_parameter, assay_min_points_parameter,
    assay_k_means_parameter, assay_n_features_parameter, assay_feature_parameter,
    assay_feature_metric_parameter, assay_feature_value_parameter;
#define ASSAY_CLUSTERING_PARAMETERS                                                                \
  &assay_epsilon_parameter, &assay_min_points_parameter, &assay_k_means_parameter,                 \
      &assay_n_features_parameter, &assay_feature_parameter, &assay_feature_metric_parameter,      \
      &assay_feature_value_parameter
AssayClusterOptions assay_values_get_clustering (const AssayValues *values);

extern const AssayParameter assay_sort_parameter, assay_ungrouped_parameter;
#define ASSAY_LINEUP_PARAMETERS &assay_sort_parameter, &assay_ungrouped_parameter
AssayLineup assay_values_get_lineup (const AssayValues *values);

extern const AssayParameter assay_series_parameter, assay_x_axis_parameter;
#define ASSAY_STRIP_PARAMETERS &assay_series_parameter, &assay_x_axis_parameter
