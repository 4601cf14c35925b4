/* Facts about a profile as a whole, and about its threads. */

#include <math.h>

#include "assay-amount-sort.h"
#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-clusters.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"
#include "assay-occupancy.h"

static const AssayField run_fields[] = {
  { "name", ASSAY_DATUM_TEXT },
  { "threads", ASSAY_DATUM_INTEGER },
  { "ranks", ASSAY_DATUM_INTEGER },
  { "time", ASSAY_DATUM_NUMBER },
  { "computation", ASSAY_DATUM_NUMBER },
  { "maxComputation", ASSAY_DATUM_NUMBER },
  { "mpi", ASSAY_DATUM_NUMBER },
  { "startup", ASSAY_DATUM_NUMBER },
  { "loadBalance", ASSAY_DATUM_NUMBER },
  { "communicationEfficiency", ASSAY_DATUM_NUMBER },
  { "parallelEfficiency", ASSAY_DATUM_NUMBER },
  { "hasClock", ASSAY_DATUM_BOOLEAN },
  { "isWhole", ASSAY_DATUM_BOOLEAN },
  { "fileFormat", ASSAY_DATUM_TEXT },
  { "hasNesting", ASSAY_DATUM_BOOLEAN },
  { "workers", ASSAY_DATUM_INTEGER },
  { "useful", ASSAY_DATUM_NUMBER },
  { "idle", ASSAY_DATUM_NUMBER },
  { "serial", ASSAY_DATUM_NUMBER },
  { "untimed", ASSAY_DATUM_NUMBER },
  { "devices", ASSAY_DATUM_INTEGER },
  { "streams", ASSAY_DATUM_INTEGER },
  { "deviceBusy", ASSAY_DATUM_NUMBER },
  { "deviceTime", ASSAY_DATUM_NUMBER },
  { "longestStream", ASSAY_DATUM_NUMBER },
  { "width", ASSAY_DATUM_INTEGER },
  { "isSampled", ASSAY_DATUM_BOOLEAN },
  { "isSummed", ASSAY_DATUM_BOOLEAN },
  { "blocked", ASSAY_DATUM_NUMBER },
  { "ready", ASSAY_DATUM_NUMBER },
  { "isCpuTime", ASSAY_DATUM_BOOLEAN },
  { "isTime", ASSAY_DATUM_BOOLEAN },
  { "isBytes", ASSAY_DATUM_BOOLEAN },
};

static const AssayField thread_fields[] = {
  { "name", ASSAY_DATUM_TEXT },          { "index", ASSAY_DATUM_INTEGER },
  { "rank", ASSAY_DATUM_INTEGER },       { "time", ASSAY_DATUM_NUMBER },
  { "computation", ASSAY_DATUM_NUMBER }, { "mpi", ASSAY_DATUM_NUMBER },
  { "role", ASSAY_DATUM_TEXT },          { "process", ASSAY_DATUM_INTEGER },
  { "waiting", ASSAY_DATUM_NUMBER },     { "io", ASSAY_DATUM_NUMBER },
  { "idle", ASSAY_DATUM_NUMBER },
};

static const AssayField cluster_fields[] = {
  { "name", ASSAY_DATUM_TEXT },
  { "description", ASSAY_DATUM_TEXT },
  { "index", ASSAY_DATUM_INTEGER },
  { "threads", ASSAY_DATUM_INTEGER },
  { "computation", ASSAY_DATUM_NUMBER },
  { "minComputation", ASSAY_DATUM_NUMBER },
  { "maxComputation", ASSAY_DATUM_NUMBER },
};

static const AssayThreadTime *
get_time (const AssayWorkload *workload, const GArray *threads, guint nth)
{
  return &workload->times[g_array_index (threads, guint, nth)];
}

static const AssayThread *
get_thread (const AssayWorkload *workload, const GArray *threads, guint nth)
{
  return assay_profile_thread (workload->profile, g_array_index (threads, guint, nth));
}

/* Those of @threads that the work is dealt out to: the ranks, or without MPI all threads but one
 * that has no calls or mostly waits for the others to end. */
static GArray *
list_leads (const AssayWorkload *workload, const GArray *threads)
{
  const AssayProfile *whole = assay_trial_get_profile (assay_view_get_trial (workload->view));
  GArray *leads = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < threads->len; i++)
    {
      const AssayThreadTime *time = get_time (workload, threads, i);
      guint index = g_array_index (threads, guint, i);

      if (workload->n_ranks > 0 ? get_thread (workload, threads, i)->role == ASSAY_THREAD_MAIN
                                : assay_profile_thread (whole, index)->cells.count > 0
                                      && !(time->joining > time->total / 2))
        g_array_append_val (leads, index);
    }
  return leads;
}

/* What a rank waits for its own threads or devices is part of its work, as the others see it. */
static double
get_load (const AssayWorkload *workload, const AssayThreadTime *time)
{
  return workload->n_ranks > 0 ? time->total - time->in[ASSAY_ACTIVITY_MPI]
                               : assay_thread_time_get_computation (time);
}

static AssaySpread
spread_loads (const AssayWorkload *workload, const GArray *threads)
{
  g_autoptr (GArray) leads = list_leads (workload, threads);
  AssaySpread loads = { 0 };

  for (guint i = 0; i < leads->len; i++)
    assay_spread_add (&loads, get_load (workload, get_time (workload, leads, i)), 1);
  if (leads->len == 0 || isnan (loads.mean))
    loads.mean = loads.min = loads.max = NAN;
  return loads;
}

typedef struct
{
  guint n_ranks, n_workers;
  /* Of the mean rank. */
  double mpi, startup;
  AssaySpread loads;
  AssayEfficiencies efficiencies;
  /* Of the mean CPU thread; and of the mean main thread. */
  double useful, idle, serial, untimed;
  /* Of the mean process with devices. */
  double device_busy, device_time, longest_stream;
  /* Of a run that is summed. Otherwise, @ready is that of the mean main thread. */
  double blocked, ready;
} Parallelism;

/* More threads do not speed up a GPU's copies, or the measuring tool. */
static gboolean
can_be_shared (const AssayFunction *function)
{
  return (function->activity == ASSAY_ACTIVITY_WORK || function->activity == ASSAY_ACTIVITY_IO)
         && function->purpose != ASSAY_PURPOSE_DEVICE_COPY
         && function->purpose != ASSAY_PURPOSE_DEVICE_SETUP;
}

/* The computation that no worker takes part in, as far as the workers have nothing to do. */
static double
measure_serial (AssayFactSource *source, const AssayThreadTime *main, const AssayThreadTime *worker)
{
  const AssayEventShare *shares = assay_fact_source_get_shares (source);
  double unshared = 0,
         idle = source->workload->run_time - worker->total + worker->in[ASSAY_ACTIVITY_IDLE];
  double main_is_busy = assay_thread_time_get_computation (main) + main->in[ASSAY_ACTIVITY_SYNC];

  /* Where no waits were recorded, the main thread may be waiting for its workers. */
  if (main->in[ASSAY_ACTIVITY_SYNC] + worker->in[ASSAY_ACTIVITY_SYNC]
          + worker->in[ASSAY_ACTIVITY_IDLE]
      == 0)
    return 0;
  for (guint i = 0; i < source->profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (source->profile, i);

      if (assay_event_is_cpu_timer (event) && can_be_shared (event->function)
          && shares[i].role == ASSAY_THREAD_MAIN)
        unshared += shares[i].mean;
    }
  if (source->workload->team.width < source->workload->team.n_cpu)
    return fmin (unshared, assay_thread_time_get_computation (main));
  return CLAMP (
      fmax (assay_thread_time_get_computation (main) - assay_thread_time_get_computation (worker),
            idle - (source->workload->run_time - main_is_busy) - main->in[ASSAY_ACTIVITY_SYNC]),
      0, unshared);
}

static void
study_devices (Parallelism *run, const AssayWorkload *workload)
{
  const GArray *streams = workload->team.streams;

  run->device_busy = assay_workload_get_device_share (workload);
  for (guint first = 0, end; first < streams->len; first = end)
    {
      double longest = 0;

      end = assay_find_process_end (workload->profile, streams, first);
      for (guint i = first; i < end; i++)
        {
          double busy = assay_thread_time_get_computation (get_time (workload, streams, i));

          run->device_time += busy / workload->team.n_processes_with_devices;
          longest = fmax (longest, busy);
        }
      run->longest_stream += longest / workload->team.n_processes_with_devices;
    }
}

/* 0 where the states of threads were not recorded. */
static double
time_without_processor (AssayView *view, guint thread)
{
  const AssayTimeline *timeline = assay_trial_get_timeline (assay_view_get_trial (view));
  double from, to;

  if (timeline == NULL)
    return 0;
  assay_view_get_time_range (view, &from, &to);
  return fmax (assay_timeline_time_state (timeline, thread, ASSAY_STATE_READY, from, to), 0);
}

static Parallelism
study_threads (AssayFactSource *source, const AssayWorkload *workload)
{
  const GArray *threads = workload->threads;
  guint n_mains = workload->team.n_mains;
  Parallelism run = { workload->n_ranks, workload->team.n_cpu - n_mains,
                      .loads = spread_loads (workload, threads),
                      assay_workload_get_efficiencies (workload, FALSE) };
  /* The mean main thread, and the mean other one. */
  AssayThreadTime means[2] = { 0 };

  for (guint i = 0; i < threads->len; i++)
    {
      const AssayThreadTime *time = get_time (workload, threads, i);
      gboolean is_main = get_thread (workload, threads, i)->role == ASSAY_THREAD_MAIN;
      double n = is_main ? n_mains : threads->len - n_mains;

      means[!is_main].total += time->total / n;
      means[!is_main].setup += time->setup / n;
      for (AssayActivity activity = 0; activity < ASSAY_N_ACTIVITIES; activity++)
        means[!is_main].in[activity] += time->in[activity] / n;
      run.useful += assay_thread_time_get_computation (time) / threads->len;
      run.idle += (workload->run_time - time->total + time->in[ASSAY_ACTIVITY_IDLE]) / threads->len;
      if (is_main && !assay_profile_has_samples (workload->profile))
        run.untimed += assay_thread_get_untimed (get_thread (workload, threads, i)) / n;
      if (is_main && source->basis.counter == NULL)
        run.ready += time_without_processor (source->view, g_array_index (threads, guint, i)) / n;
    }
  run.mpi = means[0].in[ASSAY_ACTIVITY_MPI];
  run.startup = means[0].setup;
  if (n_mains > 0 && run.n_workers > 0)
    run.serial = measure_serial (source, &means[0], &means[1]);
  study_devices (&run, workload);
  if (assay_view_has_unlike_threads (workload->view))
    {
      run.n_ranks = assay_view_is_summed (workload->view) ? 0 : n_mains;
      run.n_workers = 0;
      run.serial = 0;
      run.loads = (AssaySpread){ .mean = NAN, .max = NAN };
    }
  return run;
}

/* A summary has totals, and no threads to weigh against each other. */
static Parallelism
study_totals (const AssayFactSource *source)
{
  Parallelism run = { .loads = { .mean = NAN, .max = NAN }, { NAN, NAN, NAN }, .device_busy = NAN };

  for (guint index = 0; index < source->profile->events->len; index++)
    {
      const AssayEvent *event = assay_profile_event (source->profile, index);
      const double *means = source->times[index].value;

      if (!assay_event_is_flat_timer (event))
        continue;
      if (assay_activity_is_computation (event->function->activity))
        run.useful += means[ASSAY_MEASURE_EXCLUSIVE];
      if (!assay_event_is_mpi (event))
        continue;
      run.n_ranks = assay_profile_count_threads (source->profile);
      run.mpi += means[ASSAY_MEASURE_EXCLUSIVE];
      if (event->function->purpose == ASSAY_PURPOSE_MPI_SETUP)
        run.startup += means[ASSAY_MEASURE_INCLUSIVE];
    }
  run.startup = fmin (run.startup, run.mpi);
  return run;
}

/* Its threads are no peers, so it has no balance. */
static Parallelism
study_sum (const AssayFactSource *source)
{
  Parallelism run = {
    .loads = { .mean = NAN, .max = NAN }, { NAN, NAN, NAN }, source->cpu_time, .device_busy = NAN
  };

  if (source->basis.counter == NULL && source->time->program->unit == ASSAY_UNIT_MICROSECONDS)
    {
      AssayOccupancy occupancy = assay_view_measure_occupancy (source->view, source->cpu_time);

      run.idle = occupancy.still;
      run.blocked = occupancy.still - occupancy.ready;
      run.ready = occupancy.ready;
    }
  return run;
}

static gboolean
supply_run (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload = assay_fact_source_get_workload (source, NULL);
  AssaySubject subject = assay_fact_source_make_subject (
      source, workload != NULL && workload->threads->len > 1 && !assay_view_is_summed (source->view)
                  ? ASSAY_EVIDENCE_THREADS
                  : ASSAY_EVIDENCE_EVENTS);
  gboolean is_summed = assay_fact_source_is_summed (source);
  Parallelism run = is_summed          ? study_sum (source)
                    : workload != NULL ? study_threads (source, workload)
                                       : study_totals (source);
  g_auto (AssayTeam) team = assay_view_get_team (source->view);
  const AssayTimeBasis *basis = &source->basis;

  assay_fact_source_add (
      source, &assay_run_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (assay_view_get_name (source->view)),
          ASSAY_INTEGER (assay_view_count_threads (source->view)),
          ASSAY_INTEGER (run.n_ranks),
          ASSAY_NUMBER (source->basis.whole),
          assay_as_time (basis, run.loads.mean),
          assay_as_time (basis, run.loads.max),
          assay_as_time (basis, run.mpi),
          assay_as_time (basis, run.startup),
          ASSAY_NUMBER (run.efficiencies.load_balance),
          ASSAY_NUMBER (run.efficiencies.communication),
          ASSAY_NUMBER (run.efficiencies.parallel),
          ASSAY_BOOLEAN (source->basis.counter == NULL),
          ASSAY_BOOLEAN (!assay_view_has_thread_selection (source->view)),
          assay_datum_of_text (assay_trial_get_format (assay_view_get_trial (source->view))),
          ASSAY_BOOLEAN (!source->profile->has_unknown_nesting),
          ASSAY_INTEGER (run.n_workers),
          assay_as_time (basis, run.useful),
          assay_as_time (basis, run.idle),
          assay_as_time (basis, run.serial),
          assay_as_time (basis, basis->counter == NULL ? run.untimed : 0),
          ASSAY_INTEGER (team.n_devices),
          ASSAY_INTEGER (team.streams->len),
          ASSAY_NUMBER (run.device_busy),
          assay_as_time (basis, run.device_time),
          assay_as_time (basis, run.longest_stream),
          ASSAY_INTEGER (assay_view_measure_size (source->view)),
          ASSAY_BOOLEAN (assay_trial_is_sampled (assay_view_get_trial (source->view))),
          ASSAY_BOOLEAN (is_summed),
          assay_as_time (basis, run.blocked),
          assay_as_time (basis, run.ready),
          ASSAY_BOOLEAN (assay_trial_has_cpu_samples (assay_view_get_trial (source->view))),
          ASSAY_BOOLEAN (assay_metric_tells_time (source->time)),
          ASSAY_BOOLEAN (basis->unit == ASSAY_UNIT_BYTES) });
  return TRUE;
}

const AssayFactType assay_run_fact =
    ASSAY_FACT_TYPE ("Run", run_fields, ASSAY_OF_PROFILE, supply_run);

/* In the order of their loads, threads lie all over memory. It is asked for so many ahead. */
#define FORESIGHT 8

/* The busiest first. */
static AssayIndexedAmount *
rank_leads (const AssayWorkload *workload, const GArray *leads)
{
  AssayIndexedAmount *loads = g_new (AssayIndexedAmount, leads->len);

  for (guint i = 0; i < leads->len; i++)
    loads[i] = (AssayIndexedAmount){ get_load (workload, get_time (workload, leads, i)),
                                     g_array_index (leads, guint, i) };
  assay_sort_amounts (loads, leads->len);
  return loads;
}

static gboolean
supply_threads (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload = assay_fact_source_get_workload (source, error);
  AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_THREADS);
  g_autoptr (GArray) leads = NULL;
  g_autofree AssayIndexedAmount *loads = NULL;
  const AssaySubject *shared;

  if (workload == NULL)
    return FALSE;
  leads = list_leads (workload, workload->threads);
  loads = rank_leads (workload, leads);
  subject.thread_field = assay_fact_type_find_field (&assay_thread_fact, "index");
  shared = assay_fact_store_keep_subject (source->store, &subject);
  for (guint i = 0; i < leads->len && !assay_is_cancelled (); i++)
    {
      guint index = loads[i].index, later = loads[MIN (i + FORESIGHT, leads->len - 1)].index;
      const AssayThreadTime *time = &workload->times[index];
      const AssayThread *thread = assay_profile_thread (workload->profile, index);
      char name[ASSAY_THREAD_ID_SIZE];

      __builtin_prefetch (&workload->times[later]);
      __builtin_prefetch (&workload->times[later].setup);
      __builtin_prefetch (assay_profile_thread (workload->profile, later));
      __builtin_prefetch (&assay_profile_thread (workload->profile, later)->role);
      assay_thread_id_spell (&thread->id, name);
      assay_fact_store_add (
          source->store, &assay_thread_fact, shared,
          (AssayDatum[]){ assay_fact_store_keep_text (source->store, name), ASSAY_INTEGER (index),
                          ASSAY_INTEGER (i + 1), assay_as_time (&source->basis, time->total),
                          assay_as_time (&source->basis, get_load (workload, time)),
                          assay_as_time (&source->basis, time->in[ASSAY_ACTIVITY_MPI]),
                          assay_datum_of_text (assay_role_get_id (thread->role)),
                          ASSAY_INTEGER (thread->id.node),
                          assay_as_time (&source->basis, time->in[ASSAY_ACTIVITY_SYNC]),
                          assay_as_time (&source->basis, time->in[ASSAY_ACTIVITY_IO]),
                          assay_as_time (&source->basis, time->in[ASSAY_ACTIVITY_IDLE]) });
    }
  return TRUE;
}

const AssayFactType assay_thread_fact =
    ASSAY_FACT_TYPE ("Thread", thread_fields, ASSAY_OF_PROFILE, supply_threads);

static gboolean
supply_clusters (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload = assay_fact_source_get_workload (source, error);
  const AssayClusters *clusters =
      workload != NULL ? assay_fact_source_get_clusters (source, error) : NULL;

  for (guint i = 0; clusters != NULL && i < clusters->n_clusters; i++)
    {
      const AssayCluster *cluster = assay_clusters_get (clusters, i);
      AssaySpread balance = spread_loads (workload, cluster->threads);
      AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_THREADS);

      subject.evidence.threads = g_array_ref (cluster->threads);
      assay_fact_source_add (
          source, &assay_cluster_fact, &subject,
          (AssayDatum[]){ assay_fact_store_keep_text (source->store, cluster->name),
                          assay_fact_store_keep_text (source->store, cluster->description),
                          ASSAY_INTEGER (cluster->number), ASSAY_INTEGER (cluster->threads->len),
                          assay_as_time (&source->basis, balance.mean),
                          assay_as_time (&source->basis, balance.min),
                          assay_as_time (&source->basis, balance.max) });
    }
  return clusters != NULL;
}

const AssayFactType assay_cluster_fact =
    ASSAY_FACT_TYPE ("Cluster", cluster_fields, ASSAY_OF_PROFILE, supply_clusters);
