#include "assay-slowdown.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amounts.h"
#include "assay-comparison.h"
#include "assay-error.h"
#include "assay-per-thread.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"

static gboolean
refuse (GError **error, const char *reason)
{
  g_set_error_literal (error, ASSAY_SLOWDOWN_MISUSE, 0, reason);
  return FALSE;
}

static gboolean
refuse_ratio (GError **error, const char *name)
{
  g_set_error (
      error, ASSAY_SLOWDOWN_MISUSE, 0,
      _ ("%s is a ratio or a level, of which more need not be slower. Choose a time or a count"),
      name);
  return FALSE;
}

gboolean
assay_query_chooses_events (const AssayQuery *query)
{
  return (query->match != NULL && *query->match != '\0') || query->group != NULL;
}

/* The sum of the ranking's events on each thread, and the statistic of those sums. */
static double
spread_over_threads (const AssayRanking *ranking)
{
  const AssayQuery *query = &ranking->query;
  AssaySpread spread = { 0 };

  for (guint i = 0; i < ranking->team.cpu->len; i++)
    {
      guint thread = g_array_index (ranking->team.cpu, guint, i);
      double sum = 0, calls = 0;

      for (guint j = 0; j < ranking->events->len; j++)
        {
          gsize cell = assay_profile_find_cell (ranking->profile,
                                                assay_profile_thread (ranking->profile, thread),
                                                g_array_index (ranking->events, guint, j));

          sum += assay_measure_cell (query->by, ranking->metric, ranking->profile, cell);
          calls +=
              assay_measure_cell (ASSAY_MEASURE_CALLS, ranking->metric, ranking->profile, cell);
        }
      if (calls > 0 || !query->callers_only)
        assay_spread_add (&spread, sum, 1);
    }
  return (const double[]){ spread.mean, spread.mean * spread.count, spread.min, spread.max,
                           assay_spread_get_stddev (&spread) }[query->statistic];
}

static gboolean
measure_events (AssayRanking *ranking, double *value, GError **error)
{
  const AssayQuery *query = &ranking->query;
  gboolean adds_up = query->statistic == ASSAY_STATISTIC_TOTAL
                     || (query->statistic == ASSAY_STATISTIC_MEAN && !query->callers_only);
  guint n_kept = 0, sorts = 0, n_of_devices = 0;

  *value = 0;
  for (guint i = 0; i < ranking->events->len; i++)
    {
      guint index = g_array_index (ranking->events, guint, i);
      const AssayEvent *event = assay_profile_event (ranking->profile, index);

      /* The host's time has the devices' in it, as far as that holds the run up. */
      if (event->function->is_on_device && !assay_query_chooses_events (query)
          && ranking->team.n_cpu > 0)
        continue;
      g_array_index (ranking->events, guint, n_kept++) = index;
      sorts |= 1u << (2 * event->function->kind + assay_event_is_path (event));
      n_of_devices += event->function->is_on_device;
      *value += ranking->figures[index].value[query->by];
    }
  g_array_set_size (ranking->events, n_kept);
  if (n_kept > 1 && (query->by == ASSAY_MEASURE_INCLUSIVE || (sorts & (sorts - 1)) != 0))
    return refuse (error,
                   _ ("The chosen events lie within each other, so they have no sum to judge. "
                      "Choose one event, or the exclusive values of one kind"));
  if (n_kept <= 1 || adds_up)
    return TRUE;
  if (n_of_devices > 0 || ranking->team.cpu->len == 0)
    return refuse (
        error,
        _ ("Several events of a GPU or of a summary can be judged only by their mean or total"));
  *value = spread_over_threads (ranking);
  return TRUE;
}

/* Whether the run time is to be judged: the query chooses no events and no statistic, and its
 * metric is a time. */
static gboolean
asks_for_run_time (const AssayRanking *ranking, const AssayQuery *query, gboolean has_statistic)
{
  /* As for a counter trace, a recording's total without a metric is its length. */
  gboolean is_length = assay_view_is_summed (ranking->view) && query->metric == NULL
                       && query->statistic == ASSAY_STATISTIC_TOTAL;

  return !assay_query_chooses_events (query) && (!has_statistic || is_length)
         && query->by != ASSAY_MEASURE_CALLS
         && (query->metric == NULL || ranking->metric->program->unit == ASSAY_UNIT_MICROSECONDS);
}

/* Without chosen events, the whole is the sum of the flat events' exclusive values. Inclusive
 * values or call paths would count time twice. */
AssayQuery
assay_query_for_sum (const AssayQuery *query, gboolean is_sampled)
{
  AssayQuery asked = *query;

  if (assay_query_chooses_events (query))
    return asked;
  asked.by = query->by == ASSAY_MEASURE_CALLS ? query->by : ASSAY_MEASURE_EXCLUSIVE;
  if (is_sampled)
    asked.kind = ASSAY_KIND_AUTOMATIC;
  else if (query->kind != ASSAY_KIND_SAMPLES)
    asked.kind = ASSAY_KIND_TIMERS;
  asked.call_paths = asked.sums_groups = FALSE;
  return asked;
}

gboolean
assay_ranking_measure_sum (AssayRanking *ranking, const AssayQuery *query, gboolean has_statistic,
                           double *value, gboolean *is_run_time, GError **error)
{
  if (query->by != ASSAY_MEASURE_CALLS && !assay_metric_adds_up (ranking->metric))
    return refuse_ratio (error, ranking->metric->name);
  *is_run_time =
      asks_for_run_time (ranking, query, has_statistic) && query->kind != ASSAY_KIND_SAMPLES;
  if (*is_run_time)
    *value = assay_view_measure_run_time (ranking->view, ranking->metric);
  return *is_run_time || measure_events (ranking, value, error);
}

static gboolean
measure_profiles (AssayView *a, AssayView *b, const AssayQuery *query, gboolean has_statistic,
                  double *values, char **quantity, GError **error)
{
  AssayQuery asked =
      assay_query_for_sum (query, assay_trial_is_sampled (assay_view_get_trial (a))
                                      || assay_trial_is_sampled (assay_view_get_trial (b)));
  g_autoptr (AssayComparison) comparison = NULL;
  gboolean is_run_time = FALSE;
  guint n_events = 0;

  comparison = assay_comparison_new (a, b, &asked, error);
  for (guint run = 0; comparison != NULL && run < comparison->rankings->len; run++)
    {
      const AssayRanking *compared = comparison->rankings->pdata[run];
      /* The comparison's own have the means over the runs in them. */
      g_autoptr (AssayRanking) ranking =
          assay_ranking_new (compared->view, &compared->query, error);

      if (ranking == NULL
          || !assay_ranking_measure_sum (ranking, query, has_statistic, &values[run], &is_run_time,
                                         error))
        return FALSE;
      if (is_run_time)
        {
          n_events++;
          if (run == 0 && query->metric != NULL)
            *quantity = g_strdup (query->metric);
          else if (run == 0 && !assay_metric_tells_time (ranking->metric))
            *quantity = g_strdup (ranking->metric->name);
          continue;
        }
      n_events += ranking->events->len;
      if (run == 0)
        *quantity = g_strdup_printf (
            assay_query_chooses_events (query) ? _ ("%s in the chosen events") : "%s",
            query->by == ASSAY_MEASURE_CALLS ? _ ("calls")
                                             : assay_metric_get_quantity (ranking->metric));
    }
  return comparison != NULL
         && (n_events > 0
             || refuse (error, _ ("No event of either side is among the chosen ones")));
}

gboolean
assay_measure_trace (AssayView *view, const AssayQuery *query, gboolean has_statistic,
                     double *value, GError **error)
{
  g_autoptr (AssaySeries) series = NULL;
  g_autoptr (AssaySeries) rate = NULL;
  AssayStatistic statistic = has_statistic ? query->statistic : ASSAY_STATISTIC_TOTAL;
  double from, to;

  if (assay_query_chooses_events (query) || query->by != ASSAY_MEASURE_EXCLUSIVE
      || query->sums_groups || query->call_paths || query->callers_only
      || query->kind != ASSAY_KIND_AUTOMATIC)
    return refuse (error, _ ("A counter trace has no events to choose from"));
  if (query->metric == NULL)
    {
      if (statistic != ASSAY_STATISTIC_TOTAL)
        return refuse (error, _ ("Name the metric whose statistic is to be judged"));
      assay_view_get_time_range (view, &from, &to);
      *value = to - from;
      return assay_view_check_counter_trace (view, error);
    }
  series = assay_series_derive (view, query->metric, NULL, error);
  if (series == NULL)
    return FALSE;
  if (assay_series_get_info (series)->kind != ASSAY_SERIES_COUNT)
    return refuse_ratio (error, query->metric);
  /* Any statistic but the total is of the rate, as in the table. */
  if (statistic != ASSAY_STATISTIC_TOTAL)
    rate = assay_series_new_per_second (series);
  *value = assay_view_measure_series (view, rate != NULL ? rate : series, statistic);
  return TRUE;
}

gboolean
assay_measure_slowdown (AssayView *a, AssayView *b, const AssayQuery *query, gboolean has_statistic,
                        double *percent, char **quantity, GError **error)
{
  guint n_a = assay_view_get_n_runs (a), n_b = assay_view_get_n_runs (b);
  gboolean are_profiles = assay_view_get_profile (a, NULL) != NULL;
  g_autofree double *values = g_new0 (double, n_a + n_b);
  AssayDifference whole;

  if (!assay_views_check_comparable (a, b, error) || !assay_views_check_whole (a, b, error)
      || (are_profiles && !measure_profiles (a, b, query, has_statistic, values, quantity, error)))
    return FALSE;
  for (guint run = 0; !are_profiles && run < n_a + n_b; run++)
    {
      g_autoptr (AssayView) view =
          run < n_a ? assay_view_of_run (a, run) : assay_view_of_run (b, run - n_a);

      if (!assay_measure_trace (view, query, has_statistic, &values[run], error))
        return FALSE;
    }
  if (!are_profiles)
    *quantity = g_strdup (query->metric);

  whole = assay_difference_from_runs (values, n_a, n_b);
  if (!isfinite (whole.a + whole.b))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("The values to judge do not add up to a total"));
  *percent = whole.b == whole.a ? 0 : 100 * (whole.b - whole.a) / fabs (whole.a);
  return TRUE;
}
