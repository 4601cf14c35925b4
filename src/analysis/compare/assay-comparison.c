#include "assay-comparison.h"

#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-groups.h"
#include "assay-sample-search.h"

typedef struct
{
  guint row;
  /* In the first run that has it. */
  guint event;
  const AssayProfile *profile;
  AssayDifference difference;
} Change;

static AssayRanking *
ranking_of (const AssayComparison *comparison, guint run)
{
  return comparison->rankings->pdata[run];
}

/* The timers, unless every run that has a match prefers another kind. */
static void
agree_on_kind (AssayComparison *comparison)
{
  AssayKindChoice kind = ASSAY_KIND_AUTOMATIC;

  for (guint run = 0; run < comparison->rankings->len; run++)
    {
      const AssayRanking *ranking = ranking_of (comparison, run);

      if (ranking->events->len > 0)
        kind = kind == ASSAY_KIND_AUTOMATIC || kind == ranking->query.kind ? ranking->query.kind
                                                                           : ASSAY_KIND_TIMERS;
    }
  for (guint run = 0; kind != ASSAY_KIND_AUTOMATIC && run < comparison->rankings->len; run++)
    if (ranking_of (comparison, run)->query.kind != kind)
      assay_ranking_set_kind (ranking_of (comparison, run), kind);
}

static double
value_of (const AssayRanking *ranking, int event)
{
  return event >= 0 ? ranking->figures[event].value[ranking->query.by]
                    : assay_measure_cell (ranking->query.by, ranking->metric, ranking->profile,
                                          ASSAY_NO_CELL);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const Change *left = a, *right = b;
  int order = assay_compare_finite_amounts (fabs (left->difference.b - left->difference.a),
                                            fabs (right->difference.b - right->difference.a));

  if (order != 0)
    return order;
  if (left->profile == right->profile)
    return assay_profile_compare_events (left->profile, left->event, right->event);
  return strcmp (assay_profile_get_event_name (left->profile, left->event),
                 assay_profile_get_event_name (right->profile, right->event));
}

static double
measure_grain (const AssayRanking *ranking)
{
  const AssayQuery *query = &ranking->query;

  return query->statistic <= ASSAY_STATISTIC_TOTAL && query->by != ASSAY_MEASURE_CALLS
                 && !query->callers_only
             ? assay_view_measure_grain (ranking->view, ranking->metric,
                                         query->statistic == ASSAY_STATISTIC_MEAN)
             : NAN;
}

/* A row is listed if the query selects its event in any run. */
static void
list_changes (AssayComparison *comparison)
{
  const AssayRuns *runs = comparison->runs;
  g_autofree gboolean *is_listed = g_new0 (gboolean, runs->n_rows);
  g_autofree double *values = g_new (double, runs->views->len);
  gboolean is_sampled = assay_runs_have_sampling_error (runs);
  double grain_a = is_sampled ? measure_grain (comparison->a) : NAN;
  double grain_b = is_sampled ? measure_grain (comparison->b) : NAN;

  for (guint run = 0; run < runs->views->len; run++)
    for (guint i = 0; i < ranking_of (comparison, run)->events->len; i++)
      is_listed[assay_runs_get_row (
          runs, run, g_array_index (ranking_of (comparison, run)->events, guint, i))] = TRUE;

  for (guint row = 0; row < runs->n_rows && !assay_is_cancelled (); row++)
    {
      Change change = { row };

      if (!is_listed[row])
        continue;
      for (guint run = 0; run < runs->views->len; run++)
        values[run] =
            value_of (ranking_of (comparison, run), assay_runs_get_event (runs, run, row));
      change.profile = assay_runs_find_row (runs, row, &change.event);
      change.difference = assay_difference_from_runs (values, runs->n_a, runs->n_b);
      if (is_sampled)
        assay_difference_add_sampling_error (&change.difference, grain_a, grain_b);
      g_array_append_val (comparison->changes, change);
    }
  g_array_sort (comparison->changes, compare_changes);
}

static void
rank_by_means (AssayComparison *comparison)
{
  AssayRanking *a = comparison->a, *b = comparison->b;

  for (guint i = 0; i < comparison->changes->len; i++)
    {
      const Change *change = &g_array_index (comparison->changes, Change, i);
      int in_a, in_b;

      assay_comparison_split_key (comparison, change->row, &in_a, &in_b);
      if (in_a >= 0)
        a->figures[in_a].value[a->query.by] = change->difference.a;
      if (in_b >= 0)
        b->figures[in_b].value[b->query.by] = change->difference.b;
    }
  assay_ranking_set_kind (a, a->query.kind);
  assay_ranking_set_kind (b, b->query.kind);
}

AssayComparison *
assay_comparison_new (AssayView *a, AssayView *b, const AssayQuery *query, GError **error)
{
  g_autoptr (AssayComparison) comparison = g_new0 (AssayComparison, 1);
  g_auto (AssayQuery) shared = { 0 };
  gboolean are_summed = assay_view_is_summed (a) && assay_view_is_summed (b);

  comparison->sides[0] = a =
      query->sums_groups ? assay_view_sum_groups (a, error) : g_object_ref (a);
  if (a != NULL)
    comparison->sides[1] = query->sums_groups ? assay_view_sum_groups (b, error) : g_object_ref (b);

  comparison->rankings = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_ranking_free);
  comparison->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  if (comparison->sides[1] != NULL)
    comparison->runs = assay_runs_new (a, comparison->sides[1], error);
  assay_query_copy (&shared, query);
  if (comparison->runs == NULL
      || (shared.metric == NULL
          && !assay_runs_choose_metric (comparison->runs, &shared.metric, error)))
    return NULL;
  if (are_summed && shared.statistic == ASSAY_STATISTIC_MEAN && !shared.insists_on_mean)
    shared.statistic = ASSAY_STATISTIC_TOTAL;
  shared.insists_on_mean = TRUE;

  for (guint run = 0; run < comparison->runs->views->len; run++)
    {
      AssayRanking *ranking =
          assay_ranking_new (comparison->runs->views->pdata[run], &shared, error);

      if (ranking == NULL)
        return NULL;
      g_ptr_array_add (comparison->rankings, ranking);
    }
  comparison->a = ranking_of (comparison, 0);
  comparison->b = ranking_of (comparison, comparison->runs->n_a);
  agree_on_kind (comparison);
  list_changes (comparison);
  if (comparison->rankings->len > 2)
    rank_by_means (comparison);
  return assay_check_cancelled (error) ? g_steal_pointer (&comparison) : NULL;
}

void
assay_comparison_free (AssayComparison *comparison)
{
  g_clear_object (&comparison->sides[0]);
  g_clear_object (&comparison->sides[1]);
  g_clear_pointer (&comparison->runs, assay_runs_free);
  g_ptr_array_unref (comparison->rankings);
  g_array_unref (comparison->changes);
  g_free (comparison);
}

void
assay_comparison_split_key (const AssayComparison *comparison, gsize key, int *in_a, int *in_b)
{
  *in_a = assay_runs_get_event (comparison->runs, 0, key);
  *in_b = assay_runs_get_event (comparison->runs, comparison->runs->n_a, key);
}

gsize
assay_comparison_key_of_b (const AssayComparison *comparison, guint in_b)
{
  return assay_runs_get_row (comparison->runs, comparison->runs->n_a, in_b);
}

guint8 *
assay_comparison_flag_noise (const AssayComparison *comparison, guint side)
{
  guint8 *flags = assay_runs_have_sampling_error (comparison->runs)
                      ? g_new0 (guint8, ranking_of (comparison, side)->profile->events->len)
                      : NULL;

  for (guint i = 0; flags != NULL && i < comparison->changes->len; i++)
    {
      const Change *change = &g_array_index (comparison->changes, Change, i);
      int event = assay_runs_get_event (comparison->runs, side, change->row);

      if (event >= 0)
        flags[event] = assay_difference_is_within_noise (&change->difference);
    }
  return flags;
}

AssayTable *
assay_comparison_to_table (const AssayComparison *comparison)
{
  const AssayRanking *a = comparison->a;
  const AssayRuns *runs = comparison->runs;
  guint n_rows = a->query.limit > 0 ? MIN (a->query.limit, comparison->changes->len)
                                    : comparison->changes->len;
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);

  assay_query_add_name_column (&a->query, table);
  assay_differences_add_columns (table, assay_measure_get_unit (a->query.by, a->metric), 0, TRUE,
                                 assay_runs_have_intervals (runs));
  for (guint i = 0; i < n_rows && !assay_is_cancelled (); i++)
    {
      const Change *change = &g_array_index (comparison->changes, Change, i);

      assay_table_add_row (table, change->row);
      assay_table_put_event (table, change->profile, change->event);
      assay_differences_put (table, &change->difference, assay_runs_side_has (runs, 0, change->row),
                             assay_runs_side_has (runs, 1, change->row));
    }
  return table;
}
