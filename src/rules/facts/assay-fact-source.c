#include "assay-fact-source.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-runs.h"
#include "assay-short-name.h"
#include "assay-text.h"
#include "assay-trace-counters.h"

#define MAX_FACTS 5000000
#define MAX_SIZE_OF_PATHS (128 << 20)
#define MAX_PATH_DEPTH 256

static AssayTimeBasis
make_time_basis (AssayFactSource *source, const AssayMetric *metric, double whole)
{
  AssayTimeBasis basis = { .unit = metric->program->unit };

  if (assay_counter_get_kind (metric->name) == ASSAY_COUNTS_CYCLES)
    basis.counter = _ ("cycles");
  else if (metric->program->unit != ASSAY_UNIT_MICROSECONDS)
    basis.counter = assay_fact_store_keep_text (source->store, metric->name).text;
  basis.whole = assay_as_time (&basis, whole).number;
  return basis;
}

AssayDatum
assay_as_time (const AssayTimeBasis *basis, double value)
{
  return ASSAY_NUMBER (basis->counter == NULL ? value / 1e6 : value);
}

/* Threads that never call the run's main event have one of their own. */
static int
choose_main_event (const AssayFactSource *source)
{
  int best = assay_stopwatch_new (source->view, source->time).main_event;

  if (best < 0 || source->times[best].total[ASSAY_MEASURE_CALLS] > 0)
    return best;
  for (guint event = 0; event < source->profile->events->len; event++)
    if (!assay_event_is_path (assay_profile_event (source->profile, event))
        && source->times[event].value[ASSAY_MEASURE_INCLUSIVE]
               > source->times[best].value[ASSAY_MEASURE_INCLUSIVE])
      best = (int) event;
  return best;
}

static gboolean
measure_profile (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload;
  double run_time = NAN;

  source->time = assay_metric_find (source->view, NULL, error);
  if (source->time != NULL)
    source->times = assay_statistics_compute (
        source->view, source->time, assay_view_get_usual_statistic (source->view), FALSE, error);
  if (source->times == NULL)
    return FALSE;

  if (assay_statistics_have_both_signs (source->profile, source->time, source->times,
                                        ASSAY_EVENT_TIMER))
    source->timers_sum = NAN;
  else
    source->timers_sum = assay_statistics_sum_timers (source->profile, source->times);
  source->main_event = choose_main_event (source);
  workload = assay_fact_source_get_workload (source, NULL);
  if (workload != NULL)
    run_time = workload->run_time;
  else if (assay_metric_adds_up (source->time))
    run_time = assay_view_measure_run_time (source->view, source->time);
  /* A profile of samples alone has no timers. */
  if (source->timers_sum == 0)
    source->timers_sum = assay_view_is_summed (source->view)
                             ? assay_view_sum_threads (source->view, source->time)
                             : run_time;
  source->cpu_time = source->timers_sum;
  for (guint event = 0; event < source->profile->events->len; event++)
    if (assay_event_is_idle_task (assay_profile_event (source->profile, event)))
      source->cpu_time -= source->times[event].value[ASSAY_MEASURE_EXCLUSIVE];
  source->basis = make_time_basis (source, source->time, run_time);
  return TRUE;
}

AssayFactSource *
assay_fact_source_new (AssayView *view, AssayView *other, GError **error)
{
  g_autoptr (AssayFactSource) source = g_new (AssayFactSource, 1);
  double from, to;

  *source = (AssayFactSource){ view, other, assay_view_get_profile (view, NULL),
                               assay_fact_store_new () };
  /* Counts that were made of samples are too coarse to judge a stretch by. */
  source->trace = g_str_equal (assay_trial_get_format (assay_view_get_trial (view)), "recording")
                      ? assay_view_of_counters (view)
                      : g_object_ref (view);
  if ((other != NULL && !assay_views_check_comparable (view, other, error))
      || (source->profile != NULL && !measure_profile (source, error)))
    return NULL;
  if (source->profile == NULL)
    {
      assay_view_get_time_range (view, &from, &to);
      source->basis.whole = assay_as_time (&source->basis, to - from).number;
    }
  return g_steal_pointer (&source);
}

void
assay_fact_source_free (AssayFactSource *source)
{
  assay_fact_store_free (source->store);
  g_object_unref (source->trace);
  g_clear_pointer (&source->time, assay_metric_free);
  g_free (source->times);
  g_clear_pointer (&source->events_by_name, g_hash_table_unref);
  g_clear_pointer (&source->workload, assay_workload_unref);
  g_clear_pointer (&source->clusters, assay_clusters_unref);
  g_free (source->shares);
  g_clear_pointer (&source->stretches, g_array_unref);
  g_clear_pointer (&source->explanation, assay_explanation_unref);
  g_clear_pointer (&source->wait_causes, assay_wait_causes_free);
  g_free (source);
}

gboolean
assay_fact_source_check (AssayFactSource *source, AssayFactNeeds needs, GError **error)
{
  if (needs & ASSAY_OF_TWO_TRIALS && source->other == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("It needs a second trial"));
  if (needs & ASSAY_OF_TWO_TRIALS && !assay_views_check_whole (source->view, source->other, error))
    return FALSE;
  if (needs & ASSAY_OF_PROFILE && source->profile == NULL)
    return assay_fail (error, ASSAY_ERROR_MISSING, _ ("It needs a profile"));
  return !(needs & ASSAY_OF_TRACE)
         || (assay_view_check_series (source->trace, NULL)
             && !assay_trial_is_sampled (assay_view_get_trial (source->trace)))
         || assay_fail (error, ASSAY_ERROR_MISSING, _ ("It needs a counter trace"));
}

gboolean
assay_fact_source_check_room (AssayFactSource *source, gsize n_facts, GError **error)
{
  if (assay_fact_store_count (source->store) + n_facts > MAX_FACTS)
    return assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                       _ ("Its facts are past the limit of %'d. Name fewer metrics"), MAX_FACTS);
  return assay_check_cancelled (error);
}

AssayWorkload *
assay_fact_source_get_workload (AssayFactSource *source, GError **error)
{
  if (source->workload == NULL)
    source->workload = assay_workload_new (source->view, NULL, error);
  return source->workload;
}

const AssayClusters *
assay_fact_source_get_clusters (AssayFactSource *source, GError **error)
{
  const AssayClusterOptions options = ASSAY_CLUSTER_OPTIONS_INIT;

  if (source->clusters == NULL)
    source->clusters = assay_clusters_new (source->workload, &options, error);
  return source->clusters;
}

const AssayEventShare *
assay_fact_source_get_shares (AssayFactSource *source)
{
  if (source->shares == NULL && assay_fact_source_get_workload (source, NULL) != NULL)
    source->shares = assay_workload_share_events (source->workload);
  return source->shares;
}

AssaySubject
assay_fact_source_make_subject (AssayFactSource *source, AssayEvidencePage page)
{
  return (AssaySubject){ { page, .event = -1 }, NAN, &source->basis };
}

AssaySubject
assay_fact_source_make_event_subject (AssayFactSource *source, guint event, double severity)
{
  const AssayEvent *of = assay_profile_event (source->profile, event);

  return (
      AssaySubject){ { assay_event_is_path (of) ? ASSAY_EVIDENCE_CALL_TREE : ASSAY_EVIDENCE_EVENTS,
                       assay_profile_get_event_name (source->profile, event), (int) event },
                     severity,
                     &source->basis };
}

void
assay_fact_source_add (AssayFactSource *source, const AssayFactType *type,
                       const AssaySubject *subject, const AssayDatum *values)
{
  assay_fact_store_add (source->store, type, assay_fact_store_keep_subject (source->store, subject),
                        values);
}

/* The greatest depth up to which the names of all paths are within the limits. */
static guint32
find_named_depth (const AssayProfile *profile)
{
  g_autofree gsize *sizes = assay_profile_measure_stacks (profile);
  guint64 of_depth[MAX_PATH_DEPTH + 2] = { 0 }, sum = 0;
  guint32 depth = 2;

  for (guint32 i = 0; i < profile->stacks->len; i++)
    of_depth[MIN (assay_profile_stack (profile, i)->depth, MAX_PATH_DEPTH + 1)] += sizes[i];
  while (depth < MAX_PATH_DEPTH && (sum += of_depth[depth + 1]) <= MAX_SIZE_OF_PATHS)
    depth++;
  return depth;
}

gboolean
assay_fact_source_names_event (AssayFactSource *source, guint event)
{
  if (source->named_depth == 0)
    source->named_depth = find_named_depth (source->profile);
  return assay_profile_stack (source->profile, assay_profile_event (source->profile, event)->stack)
             ->depth
         <= source->named_depth;
}

static GHashTable *
index_events (AssayFactSource *source)
{
  const AssayProfile *profile = source->profile;
  GHashTable *events = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  /* Backwards, so that the first of equal names stays. */
  for (guint event = profile->events->len; event > 0 && !assay_is_cancelled (); event--)
    if (assay_fact_source_names_event (source, event - 1))
      g_hash_table_insert (
          events, assay_text_squeeze (g_strdup (assay_profile_get_event_name (profile, event - 1))),
          GUINT_TO_POINTER (event));
  return events;
}

int
assay_fact_source_find_event (AssayFactSource *source, const char *name)
{
  g_autofree char *squeezed = assay_text_squeeze (g_strdup (name));

  if (source->profile == NULL)
    return -1;
  if (source->events_by_name == NULL)
    source->events_by_name = index_events (source);
  return GPOINTER_TO_INT (g_hash_table_lookup (source->events_by_name, squeezed)) - 1;
}

char *
assay_fact_source_label_event (AssayFactSource *source, const char *name)
{
  int event = assay_fact_source_find_event (source, name);

  return event >= 0 ? g_strdup (assay_profile_get_event_label (source->profile, event))
                    : assay_name_shorten (name);
}
