#include "assay-shared-parameters.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MEASURES "exclusive|inclusive|calls"
#define MEASURE_TITLES N_ ("Exclusive|Inclusive|Calls")
#define SECONDS N_ ("seconds, such as 2.5")

/* What is measured. */

const AssayParameter assay_metric_parameter = {
  .name = "metric",
  .type = ASSAY_PARAMETER_METRIC,
  .title = N_ ("Metric"),
  .help = N_ ("A metric, a preset or a formula (default: time)"),
  .placeholder = N_ ("METRIC"),
};

const AssayParameter assay_formula_parameter = {
  .name = "metric",
  .type = ASSAY_PARAMETER_METRIC,
  .title = N_ ("Formula"),
  .help = N_ ("Add a series: a preset or a formula"),
  .placeholder = N_ ("METRIC"),
};

const AssayParameter assay_by_parameter = {
  .name = "by",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Value"),
  .help = N_ ("The value to rank or draw"),
  .choices = MEASURES,
  .choice_titles = MEASURE_TITLES,
};

const AssayParameter assay_event_parameter = {
  .name = "event",
  .type = ASSAY_PARAMETER_EVENT,
  .title = N_ ("Event"),
  .help = N_ ("The event, or a part of its name"),
  .placeholder = N_ ("NAME"),
  .setter = ASSAY_SET_BY_WINDOW,
};

const AssayParameter assay_number_parameter = {
  .name = "number",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Events"),
  .help = N_ ("How many events; 0 for all"),
  .placeholder = "N",
  .usual = 10,
  .letter = 'n',
  .keyword = "n",
};

const AssayParameter assay_mark_parameter = {
  .name = "match",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Search"),
  .help = N_ ("Mark the events whose names contain this"),
  .placeholder = N_ ("TEXT"),
  .least = 1,
};

const AssayParameter assay_weak_parameter = {
  .name = "weak",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Weak scaling"),
  .help = N_ ("Expect weak scaling, not strong"),
};

static gboolean
check_strong (const AssayValues *values, GError **error)
{
  return !assay_values_get (values, &assay_strong_parameter)
         || !assay_values_get (values, &assay_weak_parameter)
         || assay_fail_usage (error, _ ("Give %s or %s, not both"),
                              assay_values_name (values, &assay_weak_parameter),
                              assay_values_name (values, &assay_strong_parameter));
}

const AssayParameter assay_strong_parameter = {
  .name = "strong",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Strong scaling"),
  .help = N_ ("Expect strong scaling, even of a stored experiment that is weak"),
  .check = check_strong,
};

const AssayParameter assay_at_parameter = {
  .name = "at",
  .type = ASSAY_PARAMETER_NUMBER,
  .title = N_ ("Predict at"),
  .help = N_ ("The size to predict (default: twice the largest)"),
  .placeholder = "X",
  .least = G_MINDOUBLE,
  .example = N_ ("a number above 0, such as 1024"),
};

const AssayParameter assay_over_parameter = {
  .name = "parameter",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Parameter"),
  .help = N_ ("Model over a metadata key, or a value for each run, not over the threads"),
  .placeholder = N_ ("KEY|V1,V2,..."),
  .least = 1,
};

const AssayParameter assay_counters_parameter = {
  .name = "counters",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("By counters"),
  .help = N_ ("Go by a recording’s counters over time, not by its functions"),
};

const AssayParameter assay_without_setup_parameter = {
  .name = "without-setup",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Without setup"),
  .help = N_ ("Leave MPI_Init and MPI_Finalize out of the POP efficiencies"),
};

const AssayParameter assay_iterations_parameter = {
  .name = "phases",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Phases"),
  .help = N_ ("The phases: timers with this in their names, or “auto”"),
  .placeholder = N_ ("PREFIX"),
  .least = 1,
};

const AssayParameter assay_rules_parameter = {
  .name = "rules",
  .type = ASSAY_PARAMETER_FILE,
  .help = N_ ("Run this file in place of the built-in and saved rules"),
  .placeholder = N_ ("FILE.drl"),
  .is_list = TRUE,
  .setter = ASSAY_SET_BY_WINDOW,
};

const AssayParameter assay_fail_above_parameter = {
  .name = "fail-above",
  .type = ASSAY_PARAMETER_NUMBER,
  .help = N_ ("Fail if B is slower by more than this (exit status 3)"),
  .placeholder = N_ ("PERCENT"),
  .usual = NAN,
  /* xgettext:no-c-format */
  .example = N_ ("a percentage, such as 5% or 0.5%"),
  .suffix = "%",
  .setter = ASSAY_SET_BY_WINDOW,
};

const AssayParameter assay_order_parameter = {
  .name = "order",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Order"),
  .help = N_ ("Order the runs by this key of their metadata, or by name, date or added"),
  .placeholder = N_ ("KEY"),
  .least = 1,
};

const AssayParameter assay_metadata_parameter = {
  .name = "metadata",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Metadata"),
  .help = N_ ("List the metadata that differ instead"),
};

/* The view. */

static gboolean
check_thread (const AssayValues *values, GError **error)
{
  if (assay_values_have (values, &assay_threads_parameter))
    return assay_fail_usage (error, _ ("Give --thread or --threads, not both"));
  return assay_values_get (values, &assay_stat_parameter) != ASSAY_STATISTIC_STDDEV
         || assay_fail_usage (error, _ ("One thread has no standard deviation"));
}

static gboolean
check_range (const AssayValues *values, GError **error)
{
  return assay_values_get_number (values, &assay_from_parameter)
             < assay_values_get_number (values, &assay_to_parameter)
         || assay_fail_usage (error, _ ("%s has to be before %s"),
                              assay_values_name (values, &assay_from_parameter),
                              assay_values_name (values, &assay_to_parameter));
}

const AssayParameter assay_speed_parameter = {
  .name = "mhz",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Processor speed"),
  .help = N_ ("The processor speed (A,B for two trials)"),
  .placeholder = "N",
  .setter = ASSAY_SET_BY_VIEW,
};

const AssayParameter assay_model_parameter = {
  .name = "model",
  .type = ASSAY_PARAMETER_FILE,
  .help = N_ ("A power model in place of the saved one"),
  .placeholder = N_ ("FILE"),
  .setter = ASSAY_SET_BY_VIEW,
};

const AssayParameter assay_thread_parameter = {
  .name = "thread",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .help = N_ ("One thread, counted from 0"),
  .placeholder = N_ ("INDEX"),
  .usual = -1,
  .setter = ASSAY_SET_BY_VIEW,
  .check = check_thread,
};

const AssayParameter assay_threads_parameter = {
  .name = "threads",
  .type = ASSAY_PARAMETER_TEXT,
  .help = N_ ("Only these threads, such as 0-3,8"),
  .placeholder = N_ ("LIST"),
  .setter = ASSAY_SET_BY_VIEW,
};

static gboolean
check_sides (const AssayValues *values, GError **error)
{
  return !(assay_values_have (values, &assay_thread_parameter)
           || assay_values_have (values, &assay_threads_parameter))
         || assay_fail_usage (error,
                              _ ("--threads-a and --threads-b go without --thread and --threads"));
}

const AssayParameter assay_threads_a_parameter = {
  .name = "threads-a",
  .type = ASSAY_PARAMETER_TEXT,
  .help = N_ ("Compare within one trial: A is threads such as 0-3, rank:3 or cluster:1"),
  .placeholder = N_ ("LIST"),
  .least = 1,
  .setter = ASSAY_SET_BY_WINDOW,
  .check = check_sides,
};

const AssayParameter assay_threads_b_parameter = {
  .name = "threads-b",
  .type = ASSAY_PARAMETER_TEXT,
  .help = N_ ("The same for B. A side that is not given is the other threads"),
  .placeholder = N_ ("LIST"),
  .least = 1,
  .setter = ASSAY_SET_BY_WINDOW,
  .check = check_sides,
};

gboolean
assay_values_split_threads (const AssayValues *values)
{
  return assay_values_have (values, &assay_threads_a_parameter)
         || assay_values_have (values, &assay_threads_b_parameter);
}

const AssayParameter assay_from_parameter = {
  .name = "from",
  .type = ASSAY_PARAMETER_NUMBER,
  .help = N_ ("Start a trace here"),
  .placeholder = N_ ("SECONDS"),
  .usual = -INFINITY,
  .least = -INFINITY,
  .example = SECONDS,
  .setter = ASSAY_SET_BY_VIEW,
  .keyword = "start",
  .check = check_range,
};

const AssayParameter assay_to_parameter = {
  .name = "to",
  .type = ASSAY_PARAMETER_NUMBER,
  .help = N_ ("End a trace just before here"),
  .placeholder = N_ ("SECONDS"),
  .usual = INFINITY,
  .least = -INFINITY,
  .example = SECONDS,
  .setter = ASSAY_SET_BY_VIEW,
  .keyword = "end",
};

/* Groups. */

AssayGroupingRule *
assay_values_make_grouping (const AssayValues *values, GError **error)
{
  AssayGroupingMethod method =
      ASSAY_GROUP_SMALL_TOGETHER + assay_values_get (values, &assay_regroup_parameter);
  guint threshold = assay_values_get (values, &assay_threshold_parameter);
  const char *const *patterns = assay_values_get_texts (values, &assay_pattern_parameter);
  g_autofree char *text = patterns != NULL ? g_strjoinv ("\n", (GStrv) patterns) : NULL;
  gboolean merges = method == ASSAY_GROUP_SMALL_TOGETHER || threshold > 0;
  const char *regroup = assay_values_name (values, &assay_regroup_parameter);
  g_autoptr (GError) problem = NULL;
  AssayGroupingRule *rule = NULL;

  if (merges + (method == ASSAY_GROUP_BY_FILE) + (text != NULL) > 1)
    assay_fail_usage (error, _ ("Give one way to regroup: %s small with %s, %s file, or %s"),
                      regroup, assay_values_name (values, &assay_threshold_parameter), regroup,
                      assay_values_name (values, &assay_pattern_parameter));
  else if (merges || method == ASSAY_GROUP_BY_FILE)
    rule = assay_grouping_rule_new (merges ? ASSAY_GROUP_SMALL_TOGETHER : ASSAY_GROUP_BY_FILE,
                                    threshold > 0 ? threshold : ASSAY_USUAL_THRESHOLD, NULL, NULL);
  else if (text != NULL
           && (rule = assay_grouping_rule_new (ASSAY_GROUP_BY_PATTERN, 0, text, &problem)) == NULL)
    assay_fail_usage (error, "%s", problem->message);
  return rule;
}

static gboolean
check_grouping (const AssayValues *values, GError **error)
{
  g_autoptr (AssayGroupingRule) rule = assay_values_make_grouping (values, error);

  return rule != NULL;
}

const AssayParameter assay_regroup_parameter = {
  .name = "regroup",
  .type = ASSAY_PARAMETER_CHOICE,
  .help = N_ ("Merge the small groups, or group by source file"),
  .usual = -1,
  .choices = "small|file",
  .setter = ASSAY_SET_BY_WINDOW,
  .check = check_grouping,
};

const AssayParameter assay_threshold_parameter = {
  .name = "threshold",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .help = N_ ("Merge the groups of fewer functions (default: 5)"),
  .placeholder = "N",
  .least = 1,
  .setter = ASSAY_SET_BY_WINDOW,
};

const AssayParameter assay_pattern_parameter = {
  .name = "pattern",
  .type = ASSAY_PARAMETER_TEXT,
  .help = N_ ("Put the functions that match into a group"),
  .placeholder = N_ ("GROUP=PATTERN"),
  .is_list = TRUE,
  .setter = ASSAY_SET_BY_WINDOW,
  .check = check_grouping,
};

/* Ranking. */

AssayQuery
assay_values_get_query (const AssayValues *values)
{
  return (AssayQuery){
    .metric = (char *) assay_values_get_text (values, &assay_metric_parameter),
    .by = assay_values_get (values, &assay_by_parameter),
    .statistic = assay_values_get (values, &assay_stat_parameter),
    .insists_on_mean = assay_values_have (values, &assay_stat_parameter),
    .callers_only = assay_values_get (values, &assay_callers_only_parameter),
    .limit = assay_values_get (values, &assay_number_parameter),
    .kind = assay_values_get (values, &assay_kind_parameter),
    .call_paths = assay_values_get (values, &assay_callpaths_parameter),
    .match = (char *) assay_values_get_text (values, &assay_match_parameter),
    .group = (char *) assay_values_get_text (values, &assay_group_parameter),
    .sums_groups = assay_values_get (values, &assay_sum_groups_parameter),
  };
}

static gboolean
check_sum_groups (const AssayValues *values, GError **error)
{
  AssayQuery query = assay_values_get_query (values);

  return !query.sums_groups
         || (query.group == NULL && !query.call_paths && query.by != ASSAY_MEASURE_INCLUSIVE)
         || assay_fail_usage (error, _ ("%s goes without %s, %s and %s inclusive"),
                              assay_values_name (values, &assay_sum_groups_parameter),
                              assay_values_name (values, &assay_group_parameter),
                              assay_values_name (values, &assay_callpaths_parameter),
                              assay_values_name (values, &assay_by_parameter));
}

const AssayParameter assay_stat_parameter = {
  .name = "stat",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Statistic"),
  .help = N_ ("The statistic over threads"),
  .choices = "mean|total|min|max|stddev",
  .choice_titles = N_ ("Mean|Total|Minimum|Maximum|Standard deviation"),
};

const AssayParameter assay_callers_only_parameter = {
  .name = "callers-only",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Callers only"),
  .help = N_ ("Count only the threads that call an event"),
};

const AssayParameter assay_callpaths_parameter = {
  .name = "callpaths",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Call paths"),
  .help = N_ ("List call paths too"),
};

const AssayParameter assay_kind_parameter = {
  .name = "kind",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Kind"),
  .help = N_ ("The kind of event"),
  .choices = "auto|timers|samples|all",
  .choice_titles = N_ ("Automatic|Timers|Samples|All"),
};

const AssayParameter assay_match_parameter = {
  .name = "match",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Search"),
  .help = N_ ("Only events whose names contain this"),
  .placeholder = N_ ("TEXT"),
};

const AssayParameter assay_group_parameter = {
  .name = "group",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Group"),
  .help = N_ ("Only events of this group"),
  .placeholder = N_ ("NAME"),
};

const AssayParameter assay_sum_groups_parameter = {
  .name = "sum-groups",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Sum the groups"),
  .help = N_ ("Rank the groups, each with the sums of its events"),
  .check = check_sum_groups,
};

/* Clusters. */

AssayClusterOptions
assay_values_get_clustering (const AssayValues *values)
{
  return (AssayClusterOptions){
    .k = assay_values_get (values, &assay_k_means_parameter),
    .epsilon = assay_values_get_number (values, &assay_epsilon_parameter),
    .min_points = assay_values_get (values, &assay_min_points_parameter),
    .metric = (char *) assay_values_get_text (values, &assay_feature_metric_parameter),
    .by = assay_values_get (values, &assay_feature_value_parameter),
    .features = (GStrv) assay_values_get_texts (values, &assay_feature_parameter),
    .n_features = assay_values_get (values, &assay_n_features_parameter),
  };
}

AssayLineup
assay_values_get_lineup (const AssayValues *values)
{
  return (AssayLineup){ assay_values_get (values, &assay_sort_parameter),
                        !assay_values_get (values, &assay_ungrouped_parameter) };
}

const AssayParameter assay_epsilon_parameter = {
  .name = "epsilon",
  .type = ASSAY_PARAMETER_NUMBER,
  .title = N_ ("Distance"),
  .help = N_ ("DBSCAN: the distance within which threads are neighbours (default: 1)"),
  .placeholder = "E",
  .usual = 1,
  .least = G_MINDOUBLE,
  .example = N_ ("a number above 0, such as 0.5"),
};

const AssayParameter assay_min_points_parameter = {
  .name = "min-points",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Neighbours"),
  .help = N_ ("DBSCAN: the neighbours that start a cluster (default: 4)"),
  .placeholder = "N",
  .usual = 4,
  .least = 1,
  .most = ASSAY_MAX_MIN_POINTS,
};

const AssayParameter assay_k_means_parameter = {
  .name = "k-means",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Clusters"),
  .help = N_ ("Make this many clusters by k-means"),
  .placeholder = "K",
  .least = 1,
  .most = ASSAY_MAX_K,
};

const AssayParameter assay_n_features_parameter = {
  .name = "features",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = N_ ("Features"),
  .help = N_ ("Cluster by this many of the largest events (default: 10)"),
  .placeholder = "N",
  .usual = 10,
  .least = 1,
  .most = ASSAY_MAX_FEATURES,
  .keyword = "n_features",
};

const AssayParameter assay_feature_parameter = {
  .name = "feature",
  .type = ASSAY_PARAMETER_EVENT,
  .title = N_ ("Features by name"),
  .help = N_ ("Cluster by this event instead; may be repeated"),
  .placeholder = N_ ("NAME"),
  .is_list = TRUE,
  .keyword = "features",
};

const AssayParameter assay_feature_metric_parameter = {
  .name = "feature-metric",
  .type = ASSAY_PARAMETER_METRIC,
  .title = N_ ("Metric of the features"),
  .help = N_ ("The metric to cluster by (default: time)"),
  .placeholder = N_ ("METRIC"),
  .least = 1,
};

const AssayParameter assay_feature_value_parameter = {
  .name = "feature-value",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Value of the features"),
  .help = N_ ("The value to cluster by"),
  .choices = MEASURES,
  .choice_titles = MEASURE_TITLES,
};

const AssayParameter assay_sort_parameter = {
  .name = "sort",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Order"),
  .help = N_ ("The order of the threads"),
  .choices = "thread|computation|mpi|total",
  .choice_titles = N_ ("Thread|Computation|MPI|Total"),
};

const AssayParameter assay_ungrouped_parameter = {
  .name = "ungrouped",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Ungrouped"),
  .help = N_ ("Do not keep each cluster’s threads together"),
};

/* Strips. */

const AssayParameter assay_series_parameter = {
  .name = "series",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Series"),
  .help = N_ ("Draw only these series"),
  .placeholder = N_ ("ID,..."),
  .is_list = TRUE,
  .separator = ",",
};

const AssayParameter assay_x_axis_parameter = {
  .name = "x-axis",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Axis"),
  .help = N_ ("What to draw counter traces along"),
  .choices = "time|instructions",
  .choice_titles = N_ ("Time|Instructions"),
};
