#include "assay-ranking.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-amount-sort.h"
#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-captions.h"
#include "assay-error.h"
#include "assay-groups.h"
#include "assay-inventory.h"
#include "assay-limits.h"
#include "assay-text.h"

static gboolean
is_of_kind (const AssayQuery *query, const AssayEvent *event)
{
  return query->kind == ASSAY_KIND_ALL
         || event->function->kind
                == (query->kind == ASSAY_KIND_SAMPLES ? ASSAY_EVENT_SAMPLE : ASSAY_EVENT_TIMER);
}

static gboolean
admits_kind (const AssayQuery *query, const AssayEvent *event)
{
  return (query->call_paths || !assay_event_is_path (event)) && is_of_kind (query, event);
}

/* Most of a trace's events do not occur in a short range, and some only on threads that do not
 * count. */
gboolean
assay_ranking_admits (const AssayRanking *ranking, guint index)
{
  const AssayEvent *event = assay_profile_event (ranking->profile, index);
  const double *totals = ranking->figures[index].total;
  const AssayTeam *team = &ranking->team;
  double from, to;

  if (!is_of_kind (&ranking->query, event) || assay_event_is_idle_device (event)
      || (event->function->is_on_device ? team->streams->len : team->n_cpu) == 0)
    return FALSE;
  if (fabs (totals[ASSAY_MEASURE_CALLS]) > 0)
    return TRUE;
  /* A caller has no samples of its own. A graph has paths that only lead to longer ones. The
   * samples within a Chrome trace are no calls. */
  if (assay_trial_is_sampled (assay_view_get_trial (ranking->view))
      || ranking->profile->is_call_graph || assay_view_has_unlike_threads (ranking->view))
    return fabs (totals[ASSAY_MEASURE_INCLUSIVE]) > 0;
  return !assay_view_get_selected_time (ranking->view, &from, &to)
         && (team->cpu->len + team->streams->len == assay_view_get_n_threads (ranking->view)
             || fabs (totals[ASSAY_MEASURE_INCLUSIVE]) > 0);
}

static gboolean
is_in_group (AssayView *view, guint event, const char *group)
{
  /* A sampled trial's groups are its libraries, and MPI's time lies in many of them. */
  if (assay_trial_is_sampled (assay_view_get_trial (view)) && g_ascii_strcasecmp (group, "MPI") == 0
      && assay_profile_event (assay_view_get_profile (view, NULL), event)->function->activity
             == ASSAY_ACTIVITY_MPI)
    return TRUE;
  for (const GSList *link = assay_view_get_event_groups (view, event); link != NULL;
       link = link->next)
    if (g_ascii_strcasecmp (assay_view_get_groups (view)->pdata[GPOINTER_TO_UINT (link->data)],
                            group)
        == 0)
      return TRUE;
  return FALSE;
}

static int
compare_events (gconstpointer a, gconstpointer b, gpointer profile)
{
  return assay_profile_compare_events (profile, *(const guint *) a, *(const guint *) b);
}

/* By their values, and those with the same by name. */
static void
sort_events (AssayRanking *ranking)
{
  guint *events = (guint *) ranking->events->data, count = ranking->events->len;
  g_autofree AssayIndexedAmount *values = g_new (AssayIndexedAmount, count);

  for (guint i = 0; i < count; i++)
    {
      double value = ranking->figures[events[i]].value[ranking->query.by];

      values[i] = (AssayIndexedAmount){ isfinite (value) ? value : NAN, events[i] };
    }
  assay_sort_amounts (values, count);
  for (guint first = 0, end = 0; first < count; first = end)
    {
      for (; end < count && assay_compare_amounts (values[first].amount, values[end].amount) == 0;
           end++)
        events[end] = values[end].index;
      if (end - first > 1)
        g_qsort_with_data (events + first, (int) (end - first), sizeof *events, compare_events,
                           (gpointer) ranking->profile);
    }
}

void
assay_ranking_set_kind (AssayRanking *ranking, AssayKindChoice kind)
{
  const AssayProfile *profile = ranking->profile;
  const AssayQuery *query = &ranking->query;
  g_autofree char *needle =
      query->match != NULL && *query->match != '\0' ? assay_text_fold (query->match) : NULL;

  ranking->query.kind = kind;
  g_array_set_size (ranking->events, 0);
  for (guint i = 0; i < profile->events->len && !assay_is_cancelled (); i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      if (admits_kind (query, event) && assay_ranking_admits (ranking, i)
          && (query->group == NULL || is_in_group (ranking->view, i, query->group))
          && (needle == NULL
              || assay_text_contains (assay_profile_get_event_name (profile, i), needle)
              || assay_text_contains (assay_profile_get_event_label (profile, i), needle)))
        g_array_append_val (ranking->events, i);
    }
  sort_events (ranking);
}

static guint
find_rank (const AssayRanking *ranking, guint event)
{
  guint rank = 0;

  while (rank < ranking->events->len && g_array_index (ranking->events, guint, rank) != event)
    rank++;
  return rank;
}

void
assay_ranking_include_event (AssayRanking *ranking, guint event)
{
  static const AssayKindChoice kinds[] = { ASSAY_KIND_TIMERS, ASSAY_KIND_SAMPLES, ASSAY_KIND_ALL };
  const AssayEvent *wanted = assay_profile_event (ranking->profile, event);
  AssayQuery *query = &ranking->query;

  if (find_rank (ranking, event) == ranking->events->len)
    {
      g_clear_pointer (&query->match, g_free);
      g_clear_pointer (&query->group, g_free);
      query->call_paths |= assay_event_is_path (wanted);
      assay_ranking_set_kind (ranking, kinds[wanted->function->kind]);
    }
  if (query->limit > 0)
    query->limit = MAX (query->limit, find_rank (ranking, event) + 1);
}

/* The sum and the largest of the totals of one kind of the CPU's flat events. */
static double
sum_kind (const AssayProfile *profile, const AssayEventFigures *figures, AssayEventKind kind,
          AssayMeasure measure, double *largest)
{
  double sum = 0;

  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      if (assay_event_is_path (event) || event->function->kind != kind
          || event->function->is_on_device)
        continue;
      sum += figures[i].total[measure];
      if (largest != NULL)
        *largest = fmax (*largest, figures[i].total[measure]);
    }
  return sum;
}

/* Goes by the whole run's time, so that the kind stays put when the metric or thread changes. */
static gboolean
prefers_samples (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (AssayView) whole_run = assay_view_new (assay_view_get_trial (view));
  g_autoptr (AssayMetric) time = assay_metric_find (whole_run, NULL, NULL);
  g_autofree AssayEventFigures *figures = NULL;
  double largest = 0, sum;

  if (assay_trial_is_sampled (assay_view_get_trial (view)))
    return TRUE;
  if (assay_profile_has_samples (profile))
    figures = assay_statistics_compute (whole_run, time, ASSAY_STATISTIC_TOTAL, FALSE, NULL);
  if (figures == NULL)
    return FALSE;
  sum = sum_kind (profile, figures, ASSAY_EVENT_TIMER, ASSAY_MEASURE_EXCLUSIVE, &largest);
  return sum == 0 || largest > sum / 2;
}

/* A group or a search that finds nothing of the preferred kind means another. */
static void
choose_kind (AssayRanking *ranking)
{
  AssayKindChoice preferred =
      prefers_samples (ranking->view) ? ASSAY_KIND_SAMPLES : ASSAY_KIND_TIMERS;
  const AssayKindChoice kinds[] = { preferred,
                                    preferred == ASSAY_KIND_SAMPLES ? ASSAY_KIND_TIMERS
                                                                    : ASSAY_KIND_SAMPLES,
                                    ASSAY_KIND_ALL, preferred };

  for (guint i = 0; i < G_N_ELEMENTS (kinds) && ranking->events->len == 0; i++)
    assay_ranking_set_kind (ranking, kinds[i]);
}

/* The names of all the paths of a deep recursion take the square of its depth. */
static gboolean
check_room_for_paths (const AssayProfile *profile, const AssayQuery *query, GError **error)
{
  g_autofree gsize *sizes = assay_profile_measure_stacks (profile);
  guint64 all = 0, longest = 0;

  for (guint32 i = 0; i < profile->stacks->len; i++)
    {
      all += sizes[i];
      longest = MAX (longest, sizes[i]);
    }
  if (query->limit > 0 && query->match == NULL)
    all = MIN (all, longest * query->limit);
  /* The name and the label, and a table's copy of both. */
  return assay_check_room (4 * all, NULL)
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("The names of these call paths are too long for the memory available. "
                           "List fewer, or use the call tree"));
}

AssayRanking *
assay_ranking_new (AssayView *view, const AssayQuery *query, GError **error)
{
  g_autoptr (AssayRanking) ranking = g_new0 (AssayRanking, 1);
  AssayStatistic usual = assay_view_get_usual_statistic (view);

  if (query->by == ASSAY_MEASURE_CALLS && assay_trial_is_untimed (assay_view_get_trial (view)))
    {
      assay_fail (error, ASSAY_ERROR_MISSING,
                  _ ("%s does not count calls or samples. Rank it by a metric’s values"),
                  assay_view_get_name (view));
      return NULL;
    }
  ranking->view = view =
      query->sums_groups ? assay_view_sum_groups (view, error) : g_object_ref (view);
  assay_query_copy (&ranking->query, query);
  if (query->statistic == ASSAY_STATISTIC_MEAN && !query->insists_on_mean)
    ranking->query.statistic = usual;
  ranking->events = g_array_new (FALSE, FALSE, sizeof (guint));
  if (query->sums_groups)
    {
      g_clear_pointer (&ranking->query.group, g_free);
      if (query->by == ASSAY_MEASURE_INCLUSIVE)
        ranking->query.by = ASSAY_MEASURE_EXCLUSIVE;
    }
  ranking->profile = view != NULL ? assay_view_get_profile (view, NULL) : NULL;
  ranking->metric = view != NULL ? assay_metric_find (view, query->metric, error) : NULL;
  if (ranking->metric == NULL
      || (query->call_paths && !check_room_for_paths (ranking->profile, query, error)))
    return NULL;
  ranking->team = assay_view_get_team (view);
  ranking->figures = assay_statistics_compute (view, ranking->metric, ranking->query.statistic,
                                               query->callers_only, error);
  if (ranking->figures == NULL)
    return NULL;

  ranking->query.callers_only |= ranking->metric->program->uses_power_model;
  if (query->kind == ASSAY_KIND_AUTOMATIC)
    choose_kind (ranking);
  else
    assay_ranking_set_kind (ranking, query->kind);
  return assay_check_cancelled (error) ? g_steal_pointer (&ranking) : NULL;
}

void
assay_ranking_free (AssayRanking *ranking)
{
  g_clear_object (&ranking->view);
  assay_query_clear (&ranking->query);
  g_clear_pointer (&ranking->metric, assay_metric_free);
  assay_team_clear (&ranking->team);
  g_free (ranking->figures);
  g_clear_pointer (&ranking->events, g_array_unref);
  g_free (ranking);
}

void
assay_ranking_add_caveats (const AssayRanking *ranking, GString *line)
{
  const AssayQuery *query = &ranking->query;
  guint n_all, n_without;

  assay_metric_add_caveat (ranking->metric, line);
  if (!assay_trial_is_untimed (assay_view_get_trial (ranking->view)) || query->sums_groups
      || query->call_paths || query->group != NULL
      || (query->match != NULL && *query->match != '\0') || ranking->events->len == 0)
    return;
  n_all = assay_profile_count_routines (ranking->profile);
  n_without = n_all - MIN (ranking->events->len, n_all);
  if (n_without > 0)
    assay_text_add_clause (
        line, assay_ngettext ("%'u more event has no %s", "%'u more events have no %s", n_without),
        n_without, ranking->metric->name);
}

char *
assay_name_top_events (guint n_shown, guint n_all, const char *trial)
{
  if (n_shown < n_all)
    return assay_text_format (
        assay_ngettext ("Top %'u of %'u event in %s", "Top %'u of %'u events in %s", n_all),
        n_shown, n_all, trial);
  return assay_text_format (assay_ngettext ("%'u event in %s", "%'u events in %s", n_all), n_all,
                            trial);
}

/* "Mean over 32 threads · group MPI" */
static GString *
make_subtitle (const AssayRanking *ranking)
{
  const AssayQuery *query = &ranking->query;
  g_autofree char *threads = assay_query_describe_threads (query, ranking->view);
  GString *line = g_string_new (threads);

  if (query->kind != ASSAY_KIND_ALL && assay_profile_has_samples (ranking->profile)
      && !assay_trial_is_sampled (assay_view_get_trial (ranking->view)))
    assay_text_add_clause (line, "%s",
                           query->kind == ASSAY_KIND_SAMPLES ? _ ("samples") : _ ("timers"));
  assay_view_add_time_clause (ranking->view, line);
  assay_ranking_add_caveats (ranking, line);
  if (query->group != NULL)
    assay_text_add_clause (line, _ ("group %s"), query->group);
  if (query->match != NULL && *query->match != '\0')
    assay_text_add_clause (line, _ ("matching “%s”"), query->match);
  return line;
}

static void
set_caption (AssayTable *table, const AssayRanking *ranking)
{
  guint n_shown = assay_table_get_n_rows (table), n_all = ranking->events->len;
  const char *name = assay_view_get_name (ranking->view);
  g_autoptr (GString) subtitle = make_subtitle (ranking);
  g_autofree char *quantity = assay_measure_describe (ranking->query.by, ranking->metric);
  g_autofree char *title = NULL;

  if (ranking->query.sums_groups && n_shown < n_all)
    title = assay_text_format (
        assay_ngettext ("Top %'u of %'u group in %s", "Top %'u of %'u groups in %s", n_all),
        n_shown, n_all, name);
  else if (ranking->query.sums_groups)
    title = assay_text_format (assay_ngettext ("%'u group in %s", "%'u groups in %s", n_all), n_all,
                               name);
  else
    title = assay_name_top_events (n_shown, n_all, name);
  assay_table_set_caption (table, title, subtitle->str, quantity);
}

/* Of the timers' sum, or for calls of those of the event's own kind; NaN for a ratio, and for
 * values of both signs. */
static void
find_wholes (const AssayRanking *ranking, double *of_timers, double *of_samples)
{
  const AssayProfile *profile = ranking->profile;
  gboolean by_calls = ranking->query.by == ASSAY_MEASURE_CALLS;
  AssayMeasure summed = by_calls ? ASSAY_MEASURE_CALLS : ASSAY_MEASURE_EXCLUSIVE;

  *of_timers = sum_kind (profile, ranking->figures, ASSAY_EVENT_TIMER, summed, NULL);
  *of_samples = by_calls || *of_timers == 0
                    ? sum_kind (profile, ranking->figures, ASSAY_EVENT_SAMPLE, summed, NULL)
                    : *of_timers;
  if (!by_calls
      && (!ranking->metric->program->is_additive
          || assay_statistics_have_both_signs (profile, ranking->metric, ranking->figures,
                                               ASSAY_EVENT_TIMER)
          || assay_statistics_have_both_signs (profile, ranking->metric, ranking->figures,
                                               ASSAY_EVENT_SAMPLE)))
    *of_timers = *of_samples = NAN;
}

double
assay_ranking_get_whole_of_devices (const AssayRanking *ranking)
{
  const AssayProfile *profile = ranking->profile;
  const AssayMetric *metric = ranking->metric;
  AssayMeasure measure = ranking->query.by;
  double sum = 0;

  if (ranking->team.streams->len == 0
      || (measure != ASSAY_MEASURE_CALLS && !assay_metric_adds_up (metric)))
    return NAN;
  if (measure != ASSAY_MEASURE_CALLS && metric->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      g_autoptr (AssayView) run = assay_view_with_threads (ranking->view, NULL, 0, NULL);
      double run_time = assay_view_measure_run_time (run, metric);

      /* Such as TAUGPU_TIME, which the host does not have. */
      if (run_time > 0)
        return run_time * ranking->team.n_processes_with_devices;
    }
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_event_is_flat_timer (assay_profile_event (profile, i))
        && assay_profile_event (profile, i)->function->is_on_device
        && assay_ranking_admits (ranking, i))
      sum += ranking->figures[i]
                 .total[measure == ASSAY_MEASURE_CALLS ? measure : ASSAY_MEASURE_EXCLUSIVE];
  return sum;
}

/* The events with the highest ratios are often those that hardly ran, which this shows. */
static AssayEventFigures *
measure_time_beside_ratio (const AssayRanking *ranking)
{
  g_autoptr (AssayMetric) time = NULL;

  if (ranking->metric->program->is_additive || ranking->query.by == ASSAY_MEASURE_CALLS
      || assay_profile_find_time_metric (ranking->profile) < 0)
    return NULL;
  time = assay_metric_find (ranking->view, NULL, NULL);
  return assay_statistics_compute (ranking->view, time, ASSAY_STATISTIC_TOTAL, FALSE, NULL);
}

/* Samples lie within the timers, where there are any. */
static double
sum_run (const AssayProfile *profile, const AssayEventFigures *times)
{
  double sum = sum_kind (profile, times, ASSAY_EVENT_TIMER, ASSAY_MEASURE_EXCLUSIVE, NULL);

  return sum != 0 ? sum
                  : sum_kind (profile, times, ASSAY_EVENT_SAMPLE, ASSAY_MEASURE_EXCLUSIVE, NULL);
}

double
assay_ranking_sum_exclusive (const AssayRanking *ranking)
{
  double sum = 0;

  for (guint i = 0; i < ranking->events->len; i++)
    {
      guint event = g_array_index (ranking->events, guint, i);

      if (!assay_profile_event (ranking->profile, event)->function->is_on_device)
        sum += ranking->figures[event].value[ASSAY_MEASURE_EXCLUSIVE];
    }
  return sum;
}

AssayTable *
assay_ranking_to_table (const AssayRanking *ranking)
{
  const AssayProfile *profile = ranking->profile;
  const AssayQuery *query = &ranking->query;
  guint n_rows = query->limit > 0 ? MIN (query->limit, ranking->events->len) : ranking->events->len;
  AssayTable *table = assay_table_new (ASSAY_KEY_EVENT);
  g_autofree AssayEventFigures *times = measure_time_beside_ratio (ranking);
  double all_time = times != NULL ? sum_run (profile, times) : 0;
  double of_devices = assay_ranking_get_whole_of_devices (ranking);
  double of_timers, of_samples;

  find_wholes (ranking, &of_timers, &of_samples);
  assay_query_add_name_column (query, table);
  for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
    if (measure != ASSAY_MEASURE_INCLUSIVE || !query->sums_groups)
      assay_measure_add_column (table, measure, ranking->metric, measure == query->by);
  assay_table_add_number_column (table, "percent", _ ("Share"), ASSAY_UNIT_PERCENT,
                                 isnan (of_timers) ? ASSAY_COLUMN_DETAIL : 0);
  if (times != NULL)
    assay_table_add_number_column (table, "time_percent", _ ("Of Time"), ASSAY_UNIT_PERCENT, 0);
  assay_table_add_text_column (table, "activity", _ ("Activity"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "on", _ ("On"),
                               ranking->team.streams->len > 0 ? 0 : ASSAY_COLUMN_DETAIL);

  for (guint row = 0; row < n_rows && !assay_is_cancelled (); row++)
    {
      guint index = g_array_index (ranking->events, guint, row);
      const AssayEvent *event = assay_profile_event (profile, index);
      double whole = event->function->kind == ASSAY_EVENT_TIMER ? of_timers : of_samples;

      if (event->function->is_on_device)
        whole = of_devices;
      assay_table_add_row (table, index);
      assay_table_put_event (table, profile, index);
      for (AssayMeasure measure = 0; measure < ASSAY_N_MEASURES; measure++)
        if (measure != ASSAY_MEASURE_INCLUSIVE || !query->sums_groups)
          assay_table_put_number (table, ranking->figures[index].value[measure]);
      assay_table_put_number (
          table, whole != 0 ? 100 * ranking->figures[index].total[query->by] / whole : NAN);
      if (times != NULL)
        assay_table_put_number (table, all_time != 0 && !event->function->is_on_device
                                           ? 100 * times[index].total[query->by] / all_time
                                           : NAN);
      assay_table_put_activity (table, event->function);
    }
  set_caption (table, ranking);
  return table;
}

int
assay_view_find_event (AssayView *view, const char *name, GError **error)
{
  const AssayProfile *profile = assay_view_get_profile (view, error);
  g_autofree char *needle = assay_text_fold (name);
  guint n_containing = 0;
  int exact = profile != NULL ? assay_profile_find_event (profile, name, TRUE) : -1;
  int containing = -1;

  if (profile == NULL || exact >= 0)
    return exact;
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      if (!assay_event_is_path (event)
          && (assay_text_contains (event->function->name, needle)
              || assay_text_contains (assay_profile_get_event_label (profile, i), needle)))
        {
          containing = (int) i;
          n_containing++;
        }
    }
  if (n_containing == 1)
    return containing;
  if (n_containing == 0)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no event “%s”"), assay_view_get_name (view),
                name);
  else
    assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                _ ("“%s” is part of the names of %'u events in %s. Give more of the name"), name,
                n_containing, assay_view_get_name (view));
  return -1;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
assay_ranking_list_groups (const AssayRanking *ranking)
{
  const AssayProfile *profile = ranking->profile;
  const GPtrArray *groups = assay_view_get_groups (ranking->view);
  g_autofree gboolean *is_used = g_new0 (gboolean, groups->len);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < profile->events->len; i++)
    if (admits_kind (&ranking->query, assay_profile_event (profile, i)))
      for (const GSList *link = assay_view_get_event_groups (ranking->view, i); link != NULL;
           link = link->next)
        is_used[GPOINTER_TO_UINT (link->data)] = TRUE;
  for (guint i = 0; i < groups->len; i++)
    if (is_used[i])
      g_ptr_array_add (names, groups->pdata[i]);
  g_ptr_array_sort (names, compare_names);
  return names;
}

gboolean
assay_views_check_group (AssayView *a, AssayView *b, const char *group, GError **error)
{
  g_autoptr (GString) known = g_string_new (NULL);
  AssayView *const views[] = { a, b, NULL };

  if (group == NULL)
    return TRUE;
  for (guint i = 0; views[i] != NULL; i++)
    {
      g_autoptr (AssayRanking) all = assay_ranking_new (
          views[i], &(AssayQuery){ .kind = ASSAY_KIND_ALL, .call_paths = TRUE }, error);
      g_autoptr (GPtrArray) groups = all != NULL ? assay_ranking_list_groups (all) : NULL;

      if (groups == NULL)
        return FALSE;
      for (guint j = 0; j < all->events->len; j++)
        if (is_in_group (all->view, g_array_index (all->events, guint, j), group))
          return TRUE;
      for (guint j = 0; i == 0 && j < groups->len; j++)
        g_string_append_printf (known, "%s%s", j > 0 ? ", " : "", (const char *) groups->pdata[j]);
    }
  return assay_fail (error, ASSAY_ERROR_MISSING, _ ("%s has no group “%s”. It has %s"),
                     assay_view_get_name (a), group, known->len > 0 ? known->str : _ ("none"));
}
