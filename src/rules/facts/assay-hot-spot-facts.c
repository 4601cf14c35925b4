/* The one function that is most worth tuning. */

#include <math.h>

#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-per-thread.h"
#include "assay-ranking.h"
#include "assay-short-name.h"

static const AssayField fields[] = {
  { "name", ASSAY_DATUM_TEXT },         { "label", ASSAY_DATUM_TEXT },
  { "time", ASSAY_DATUM_NUMBER },       { "maxTime", ASSAY_DATUM_NUMBER },
  { "gain", ASSAY_DATUM_NUMBER },       { "threads", ASSAY_DATUM_INTEGER },
  { "isOneCall", ASSAY_DATUM_BOOLEAN },
};

/* Beside workers, the main event has the time that it waits for them. */
static gboolean
can_be_tuned (AssayFactSource *source, guint event)
{
  const AssayFunction *function = assay_profile_event (source->profile, event)->function;
  const AssayEventShare *shares = assay_fact_source_get_shares (source);

  return !function->is_on_device && function->activity == ASSAY_ACTIVITY_WORK
         && (function->purpose == ASSAY_PURPOSE_WORK || function->purpose == ASSAY_PURPOSE_PARALLEL)
         && ((int) event != source->main_event || shares == NULL
             || shares[event].role == ASSAY_THREAD_WORKER
             || source->workload->team.n_mains == source->workload->team.n_cpu);
}

/* TAU has an event for each line that a sample fell on. Those of one function go together. */
static char *
name_function (const AssayProfile *profile, guint event)
{
  const AssayFunction *function = assay_profile_event (profile, event)->function;

  return function->kind == ASSAY_EVENT_SAMPLE && function->module == NULL
             ? assay_name_strip_position (function->name)
             : g_strdup_printf ("%u", event);
}

/* The events (guint) of the function with the most time where it could run, the largest first. */
static GArray *
find_largest (AssayFactSource *source, const GArray *ranked)
{
  g_autoptr (GHashTable) functions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  const AssayEventShare *shares = assay_fact_source_get_shares (source);
  g_autofree double *sums = g_new0 (double, source->profile->events->len);
  GArray *largest = NULL;

  for (guint i = 0; i < ranked->len; i++)
    {
      guint event = g_array_index (ranked, guint, i), first;
      g_autofree char *name = NULL;
      GArray *events;

      if (!can_be_tuned (source, event))
        continue;
      name = name_function (source->profile, event);
      events = g_hash_table_lookup (functions, name);
      if (events == NULL)
        g_hash_table_insert (functions, g_steal_pointer (&name),
                             events = g_array_new (FALSE, FALSE, sizeof (guint)));
      first = g_array_index (g_array_append_val (events, event), guint, 0);
      sums[first] += shares != NULL && !assay_trial_is_summed (assay_view_get_trial (source->view))
                         ? shares[event].mean
                         : source->times[event].value[ASSAY_MEASURE_EXCLUSIVE];
      if (sums[first] > (largest != NULL ? sums[g_array_index (largest, guint, 0)] : 0))
        largest = events;
    }
  return largest != NULL ? g_array_ref (largest) : NULL;
}

typedef struct
{
  double sum, max;
  guint n_threads;
  /* The most that any thread or GPU would still have to do if it took half as long. */
  double rest;
} Load;

static Load
measure (const AssayWorkload *workload, const GArray *events)
{
  const AssayTeam *team = &workload->team;
  Load load = { 0 };

  for (guint i = 0; i < team->cpu->len; i++)
    {
      guint thread = g_array_index (team->cpu, guint, i);
      double time = 0;

      for (guint j = 0; j < events->len; j++)
        time +=
            assay_measure_on_thread (ASSAY_MEASURE_EXCLUSIVE, workload->metric, workload->profile,
                                     thread, g_array_index (events, guint, j));
      load.sum += time;
      load.max = fmax (load.max, time);
      load.n_threads += time > 0;
      /* Without recorded waits, a thread's time does not show that it has to do all of that. */
      if (workload->has_waits)
        load.rest = fmax (load.rest,
                          assay_thread_time_get_computation (&workload->times[thread]) - time / 2);
    }
  for (guint i = 0; i < team->streams->len; i++)
    load.rest = fmax (load.rest, assay_thread_time_get_computation (
                                     &workload->times[g_array_index (team->streams, guint, i)]));
  /* Threads that follow each other are one as far as the run time goes. */
  load.n_threads = MIN (load.n_threads, team->width);
  load.max = fmax (load.max, load.sum / load.n_threads);
  return load;
}

static void
add_hot_spot (AssayFactSource *source, const GArray *events)
{
  guint first = g_array_index (events, guint, 0);
  const AssayFunction *function = assay_profile_event (source->profile, first)->function;
  const AssayWorkload *workload = assay_fact_source_get_workload (source, NULL);
  g_autofree char *name = name_function (source->profile, first);
  g_autofree char *label = assay_name_shorten (name);
  Load load = { .n_threads = 1 };
  AssaySubject subject;
  double gain;

  if (workload != NULL && !assay_trial_is_summed (assay_view_get_trial (source->view)))
    load = measure (workload, events);
  else
    for (guint i = 0; i < events->len; i++)
      load.sum = load.max +=
          source->times[g_array_index (events, guint, i)].value[ASSAY_MEASURE_EXCLUSIVE];
  gain = fmax (fmin (load.max / 2, load.rest > 0 ? workload->run_time - load.rest : INFINITY), 0);
  subject = assay_fact_source_make_event_subject (
      source, first, assay_as_time (&source->basis, gain).number / source->basis.whole);
  assay_fact_source_add (
      source, &assay_hot_spot_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (function->name),
          events->len > 1
              ? assay_fact_store_keep_text (source->store, label)
              : assay_datum_of_text (assay_profile_get_event_label (source->profile, first)),
          assay_as_time (&source->basis, load.sum / load.n_threads),
          assay_as_time (&source->basis, load.max), assay_as_time (&source->basis, gain),
          ASSAY_INTEGER (load.n_threads),
          ASSAY_BOOLEAN (function->kind == ASSAY_EVENT_TIMER
                         && source->times[first].total[ASSAY_MEASURE_CALLS] <= load.n_threads) });
}

static gboolean
supply (AssayFactSource *source, GError **error)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (source->view, &(AssayQuery){ 0 }, error);
  g_autoptr (GArray) events = ranking != NULL ? find_largest (source, ranking->events) : NULL;

  if (events != NULL)
    add_hot_spot (source, events);
  return ranking != NULL;
}

const AssayFactType assay_hot_spot_fact =
    ASSAY_FACT_TYPE ("HotSpot", fields, ASSAY_OF_PROFILE, supply);
