/* Keeps an AssayComparison of profiles, and nothing of counter traces. */

#include "assay-bar-chart.h"
#include "assay-ranking.h"
#include "assay-series-comparison.h"
#include "assay-series-tables.h"
#include "assay-shared-steps.h"
#include "assay-slowdown.h"

/* Fails only where the options ask for what cannot be judged. */
static gboolean
judge (AssayResult *result, const AssayQuery *query, GError **error)
{
  double limit = assay_values_get_number (result->values, &assay_fail_above_parameter), percent;
  g_autofree char *quantity = NULL;

  if (!assay_measure_slowdown (result->a, result->b, query,
                               assay_values_have (result->values, &assay_stat_parameter), &percent,
                               &quantity, &result->objection))
    return !g_error_matches (result->objection, ASSAY_SLOWDOWN_MISUSE, 0)
           || assay_fail_usage (error, "%s: %s",
                                assay_values_name (result->values, &assay_fail_above_parameter),
                                result->objection->message);
  /* Exactly at the limit passes, whatever the rounding. */
  if (percent <= limit + 1e-9)
    result->approval =
        g_strdup_printf (_ ("B passes: the change in %s is %+.2f %%, and the limit is %g %%"),
                         quantity != NULL ? quantity : _ ("run time"), percent, limit);
  else if (isinf (percent))
    g_set_error (&result->objection, ASSAY_OVER_LIMIT, 0, _ ("A has no %s, and B has"),
                 quantity != NULL ? quantity : _ ("time"));
  else if (quantity != NULL)
    g_set_error (&result->objection, ASSAY_OVER_LIMIT, 0,
                 _ ("Judged by %s, B is %.2f %% higher than A, and the limit is %g %%"), quantity,
                 percent, limit);
  else
    g_set_error (&result->objection, ASSAY_OVER_LIMIT, 0,
                 _ ("B is %.2f %% slower, and the limit is %g %%"), percent, limit);
  return TRUE;
}

static gboolean
run (AssayResult *result, GError **error)
{
  AssayQuery query = assay_values_get_query (result->values);

  if (assay_view_check_profile (result->a, NULL)
      && !(assay_views_check_group (result->a, result->b, query.group, error)
           && assay_result_keep (result, assay_comparison_new (result->a, result->b, &query, error),
                                 assay_comparison_free)))
    return FALSE;
  return !assay_values_have (result->values, &assay_fail_above_parameter)
         || judge (result, &query, error);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  if (result->kept != NULL && assay_view_is_summed (result->a) && assay_view_is_summed (result->b))
    return assay_compare_recordings (result->kept,
                                     assay_values_get (result->values, &assay_stat_parameter));
  if (result->kept != NULL)
    return assay_comparison_to_table (result->kept);
  return assay_compare_series (result->a, result->b,
                               assay_values_get (result->values, &assay_stat_parameter), error);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  gboolean is_by_work = assay_values_get (result->values, &assay_x_axis_parameter);

  return result->kept == NULL || is_by_work ? assay_result_draw_strips (result, error)
                                            : assay_bar_chart_new_comparison (result->kept);
}

const AssayAnalysis assay_compare_analysis = {
  .id = "compare",
  .title = N_ ("Compare"),
  .summary = N_ ("List the differences between two profiles or two traces"),
  .takes = ASSAY_TAKES_PAIR,
  .takes_repeats = TRUE,
  .needs = ASSAY_NEEDS_ONLY_FUNCTIONS,
  .parameters =
      ASSAY_PARAMETERS (ASSAY_RANKING_PARAMETERS, ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS,
                        ASSAY_RANGE_PARAMETERS, &assay_speed_parameter, &assay_counters_parameter),
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&assay_fail_above_parameter),
  .table.make = make_table,
  .chart.summary = N_ ("Draw two profiles or two traces side by side"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_STRIP_PARAMETERS),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
