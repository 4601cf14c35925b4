/* Facts about a profile's flat events, largest first. */

#include <math.h>

#include "assay-cancelling.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"

#define EXCLUSIVE ASSAY_MEASURE_EXCLUSIVE

static const AssayField event_fields[] = {
  { "name", ASSAY_DATUM_TEXT },
  { "rank", ASSAY_DATUM_INTEGER },
  { "time", ASSAY_DATUM_NUMBER },
  { "share", ASSAY_DATUM_NUMBER },
  { "inclusiveTime", ASSAY_DATUM_NUMBER },
  { "calls", ASSAY_DATUM_NUMBER },
  { "threads", ASSAY_DATUM_INTEGER },
  { "meanTime", ASSAY_DATUM_NUMBER },
  { "minTime", ASSAY_DATUM_NUMBER },
  { "maxTime", ASSAY_DATUM_NUMBER },
  { "deviation", ASSAY_DATUM_NUMBER },
  { "isMain", ASSAY_DATUM_BOOLEAN },
  { "isMpi", ASSAY_DATUM_BOOLEAN },
  { "isSample", ASSAY_DATUM_BOOLEAN },
  { "isThrottled", ASSAY_DATUM_BOOLEAN },
  { "activity", ASSAY_DATUM_TEXT },
  { "kind", ASSAY_DATUM_TEXT },
  { "on", ASSAY_DATUM_TEXT },
  { "role", ASSAY_DATUM_TEXT },
  { "isComputation", ASSAY_DATUM_BOOLEAN },
  { "isRanked", ASSAY_DATUM_BOOLEAN },
  { "peerTime", ASSAY_DATUM_NUMBER },
  { "rankLoss", ASSAY_DATUM_NUMBER },
  { "threadLoss", ASSAY_DATUM_NUMBER },
  { "busiest", ASSAY_DATUM_INTEGER },
};

static const AssayField event_metric_fields[] = {
  { "name", ASSAY_DATUM_TEXT },      { ASSAY_METRIC_FIELD, ASSAY_DATUM_TEXT },
  { "value", ASSAY_DATUM_NUMBER },   { "overall", ASSAY_DATUM_NUMBER },
  { "time", ASSAY_DATUM_NUMBER },    { "share", ASSAY_DATUM_NUMBER },
  { "isMain", ASSAY_DATUM_BOOLEAN }, { "isMpi", ASSAY_DATUM_BOOLEAN },
  { "activity", ASSAY_DATUM_TEXT },  { "isComputation", ASSAY_DATUM_BOOLEAN },
};

static AssaySubject
make_subject (AssayFactSource *source, guint event)
{
  double time = source->times[event].value[EXCLUSIVE];

  return assay_fact_source_make_event_subject (
      source, event,
      assay_profile_event (source->profile, event)->function->is_on_device
          ? assay_as_time (&source->basis, time).number / source->basis.whole
          : time / source->timers_sum);
}

static gboolean
is_called (const AssayFactSource *source, guint event)
{
  const double *totals = source->times[event].total;

  /* These count neither calls nor samples, or need not. */
  return totals[ASSAY_MEASURE_CALLS] > 0 || source->profile->is_call_graph
         || (totals[EXCLUSIVE] != 0 && source->profile->is_from_stacks);
}

/* NaN without @figures, which a summary may lack. */
static AssayDatum
time_of (const AssayFactSource *source, const AssayEventFigures *figures, guint event,
         AssayMeasure measure)
{
  return assay_as_time (&source->basis, figures != NULL ? figures[event].value[measure] : NAN);
}

/* Its purpose, unless its callers have given it another activity than that has. */
static const char *
name_kind (const AssayFunction *function)
{
  return assay_purpose_get_activity (function->purpose) == function->activity
             ? assay_purpose_get_id (function->purpose)
             : assay_activity_get_id (function->activity);
}

/* Rules add up the events of a kind, such as reads and writes, but not those of plain work. */
static gboolean
is_added_up (const AssayFunction *function)
{
  return function->activity != ASSAY_ACTIVITY_WORK
         || (function->purpose != ASSAY_PURPOSE_WORK && function->purpose != ASSAY_PURPOSE_ROOT
             && function->purpose != ASSAY_PURPOSE_PARALLEL);
}

/* The thread with the most time in the events of a kind. @found keeps the answers, by kind. */
static guint
find_thread_with_most (AssayFactSource *source, const char *kind, GHashTable *found)
{
  const GArray *threads = source->workload->threads;
  g_autofree double *sums = NULL;
  gpointer thread;
  guint most = 0;

  if (g_hash_table_lookup_extended (found, kind, NULL, &thread))
    return GPOINTER_TO_UINT (thread);
  sums = g_new0 (double, threads->len);
  for (guint event = 0; event < source->profile->events->len; event++)
    {
      const AssayEvent *of = assay_profile_event (source->profile, event);

      if (!assay_event_is_path (of) && g_str_equal (name_kind (of->function), kind))
        for (guint i = 0; i < threads->len; i++)
          sums[i] += fmax (assay_measure_on_thread (EXCLUSIVE, source->time, source->profile,
                                                    g_array_index (threads, guint, i), event),
                           0);
    }
  for (guint i = 1; i < threads->len; i++)
    if (sums[i] > sums[most])
      most = i;
  g_hash_table_insert (found, (gpointer) kind,
                       GUINT_TO_POINTER (g_array_index (threads, guint, most)));
  return g_array_index (threads, guint, most);
}

/* The calls of unlike threads overlap, so only one thread's time is a part of the run. Events that
 * are added up have to be of the same thread. */
static double
measure_without_peers (AssayFactSource *source, guint event, const AssayEventFigures *maxima,
                       GHashTable *threads_of_kinds)
{
  const AssayFunction *function = assay_profile_event (source->profile, event)->function;

  if (assay_fact_source_is_summed (source) || function->is_on_device || maxima == NULL)
    return source->times[event].value[EXCLUSIVE];
  if (is_added_up (function) && source->workload != NULL)
    return assay_measure_on_thread (
        EXCLUSIVE, source->time, source->profile,
        find_thread_with_most (source, name_kind (function), threads_of_kinds), event);
  return maxima[event].value[EXCLUSIVE];
}

/* A summary does not tell ranks from threads. */
static AssayEventShare
get_share (AssayFactSource *source, guint event, AssayEventFigures *const *of_callers,
           GHashTable *threads_of_kinds)
{
  const AssayEventFigures *means = of_callers[ASSAY_STATISTIC_MEAN],
                          *maxima = of_callers[ASSAY_STATISTIC_MAX];

  if (assay_view_is_summed (source->view))
    return (AssayEventShare){ ASSAY_THREAD_MAIN,
                              measure_without_peers (source, event, maxima, threads_of_kinds),
                              .busiest = G_MAXUINT };
  if (assay_fact_source_get_shares (source) != NULL)
    return source->shares[event];
  return (AssayEventShare){ ASSAY_THREAD_MAIN, source->times[event].value[EXCLUSIVE],
                            .busiest = G_MAXUINT,
                            means != NULL && maxima != NULL
                                ? maxima[event].value[EXCLUSIVE] - means[event].value[EXCLUSIVE]
                                : NAN };
}

static void
add_event (AssayFactSource *source, guint event, guint rank, gboolean is_ranked,
           AssayEventFigures *const *of_callers, GHashTable *threads_of_kinds)
{
  AssayEventShare share = get_share (source, event, of_callers, threads_of_kinds);
  const AssayEvent *of = assay_profile_event (source->profile, event);
  const AssayEventFigures *means = of_callers[ASSAY_STATISTIC_MEAN];
  AssaySubject subject = make_subject (source, event);
  double n_callers = means != NULL ? round (means[event].total[ASSAY_MEASURE_CALLS]
                                            / means[event].value[ASSAY_MEASURE_CALLS])
                                   : NAN;

  assay_fact_source_add (
      source, &assay_event_fact, &subject,
      (AssayDatum[]){ assay_datum_of_text (of->function->name),
                      ASSAY_INTEGER (rank),
                      time_of (source, source->times, event, EXCLUSIVE),
                      ASSAY_NUMBER (subject.severity),
                      time_of (source, source->times, event, ASSAY_MEASURE_INCLUSIVE),
                      ASSAY_NUMBER (source->times[event].value[ASSAY_MEASURE_CALLS]),
                      ASSAY_INTEGER (n_callers),
                      time_of (source, means, event, EXCLUSIVE),
                      time_of (source, of_callers[ASSAY_STATISTIC_MIN], event, EXCLUSIVE),
                      time_of (source, of_callers[ASSAY_STATISTIC_MAX], event, EXCLUSIVE),
                      time_of (source, of_callers[ASSAY_STATISTIC_STDDEV], event, EXCLUSIVE),
                      ASSAY_BOOLEAN ((int) event == source->main_event),
                      ASSAY_BOOLEAN (assay_event_is_mpi (of)),
                      ASSAY_BOOLEAN (of->function->kind == ASSAY_EVENT_SAMPLE),
                      ASSAY_BOOLEAN (of->function->is_throttled),
                      assay_datum_of_text (assay_activity_get_id (of->function->activity)),
                      assay_datum_of_text (name_kind (of->function)),
                      assay_datum_of_text (of->function->is_on_device ? "device" : "cpu"),
                      assay_datum_of_text (assay_role_get_id (share.role)),
                      ASSAY_BOOLEAN (assay_activity_is_computation (of->function->activity)),
                      ASSAY_BOOLEAN (is_ranked),
                      assay_as_time (&source->basis, share.mean),
                      assay_as_time (&source->basis, share.loss_of_ranks),
                      assay_as_time (&source->basis, share.loss_of_threads),
                      ASSAY_INTEGER (share.busiest != G_MAXUINT ? (double) share.busiest : NAN) });
}

static gboolean
supply_events (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (source->view, &(AssayQuery){ 0 }, error);
  AssayEventFigures *of_callers[ASSAY_N_STATISTICS] = { NULL };
  g_autoptr (GHashTable) threads_of_kinds = g_hash_table_new (g_str_hash, g_str_equal);
  AssayKindChoice ranked;

  if (ranking == NULL)
    return FALSE;
  ranked = ranking->query.kind;
  for (AssayStatistic statistic = 0; statistic < ASSAY_N_STATISTICS; statistic++)
    if (statistic != ASSAY_STATISTIC_TOTAL)
      of_callers[statistic] =
          assay_statistics_compute (source->view, source->time, statistic, TRUE, NULL);

  for (AssayKindChoice kind = ASSAY_KIND_TIMERS; kind <= ASSAY_KIND_SAMPLES; kind++)
    {
      guint rank = 0;

      assay_ranking_set_kind (ranking, kind);
      for (guint i = 0; i < ranking->events->len && !assay_is_cancelled (); i++)
        if (is_called (source, g_array_index (ranking->events, guint, i)))
          add_event (source, g_array_index (ranking->events, guint, i), ++rank, kind == ranked,
                     of_callers, threads_of_kinds);
    }
  for (AssayStatistic statistic = 0; statistic < ASSAY_N_STATISTICS; statistic++)
    g_free (of_callers[statistic]);
  return TRUE;
}

const AssayFactType assay_event_fact =
    ASSAY_FACT_TYPE ("Event", event_fields, ASSAY_OF_PROFILE, supply_events);

static gboolean
add_metric (AssayFactSource *source, const GArray *events, const AssaySubject **subjects,
            const char *name, GError **error)
{
  g_autoptr (AssayMetric) metric = assay_metric_find (source->view, name, error);
  g_autofree AssayEventFigures *means =
      metric != NULL ? assay_statistics_compute (
          source->view, metric, assay_view_get_usual_statistic (source->view), FALSE, error)
                     : NULL;

  if (means == NULL || !assay_fact_source_check_room (source, events->len, error))
    return FALSE;
  for (guint i = 0; i < events->len; i++)
    {
      guint event = g_array_index (events, guint, i);
      const char *event_name = subjects[i]->evidence.event_name;
      AssayActivity activity = assay_profile_event (source->profile, event)->function->activity;

      if (is_called (source, event) && !isnan (means[event].value[EXCLUSIVE]))
        assay_fact_store_add (
            source->store, &assay_event_metric_fact, subjects[i],
            (AssayDatum[]){
                assay_datum_of_text (event_name), assay_datum_of_text (name),
                ASSAY_NUMBER (means[event].value[EXCLUSIVE]),
                ASSAY_NUMBER (source->main_event >= 0
                                  ? means[source->main_event].value[ASSAY_MEASURE_INCLUSIVE]
                                  : NAN),
                time_of (source, source->times, event, EXCLUSIVE),
                ASSAY_NUMBER (subjects[i]->severity),
                ASSAY_BOOLEAN ((int) event == source->main_event),
                ASSAY_BOOLEAN (activity == ASSAY_ACTIVITY_MPI),
                assay_datum_of_text (assay_activity_get_id (activity)),
                ASSAY_BOOLEAN (assay_activity_is_computation (activity)) });
    }
  return TRUE;
}

/* Of one kind of event, as in a ranking, or a rule would find the same code twice. */
static gboolean
supply_event_metrics (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (source->view, &(AssayQuery){ 0 }, error);
  g_autofree const AssaySubject **subjects = NULL;

  if (ranking == NULL)
    return FALSE;
  subjects = g_new (const AssaySubject *, ranking->events->len);
  for (guint i = 0; i < ranking->events->len; i++)
    {
      AssaySubject subject = make_subject (source, g_array_index (ranking->events, guint, i));

      subjects[i] = assay_fact_store_keep_subject (source->store, &subject);
    }
  for (guint i = 0; i < source->metrics->len; i++)
    if (!add_metric (source, ranking->events, subjects, source->metrics->pdata[i], error))
      return FALSE;
  return TRUE;
}

const AssayFactType assay_event_metric_fact =
    ASSAY_FACT_TYPE ("EventMetric", event_metric_fields, ASSAY_OF_PROFILE, supply_event_metrics);
