/* Facts about a profile as a whole, and about its threads. */

#include <math.h>

#include "assay-amounts.h"
#include "assay-cancelling.h"
#include "assay-clusters.h"
#include "assay-fact-source.h"
#include "assay-fact-types.h"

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
};

static const AssayField thread_fields[] = {
  { "name", ASSAY_DATUM_TEXT },          { "index", ASSAY_DATUM_INTEGER },
  { "rank", ASSAY_DATUM_INTEGER },       { "time", ASSAY_DATUM_NUMBER },
  { "computation", ASSAY_DATUM_NUMBER }, { "mpi", ASSAY_DATUM_NUMBER },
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

static GArray *
list_workers (const AssayWorkload *workload, const GArray *threads)
{
  GArray *workers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < threads->len; i++)
    if (assay_workload_has_worker (workload, g_array_index (threads, guint, i)))
      g_array_append_val (workers, g_array_index (threads, guint, i));
  return workers;
}

typedef struct
{
  guint n_ranks;
  /* Of all ranks together. */
  double mpi, startup;
  AssayBalance balance;
  AssayEfficiencies efficiencies;
} Parallelism;

static Parallelism
study_threads (const AssayWorkload *workload)
{
  g_autoptr (GArray) workers = list_workers (workload, workload->threads);
  Parallelism run = { workload->n_ranks, .balance = assay_workload_get_balance (workload, workers),
                      assay_workload_get_efficiencies (workload, FALSE) };

  for (guint i = 0; i < workers->len; i++)
    {
      run.mpi += workload->times[g_array_index (workers, guint, i)].mpi;
      run.startup += workload->times[g_array_index (workers, guint, i)].setup;
    }
  return run;
}

/* A summary has totals, and no threads to weigh against each other. */
static Parallelism
study_totals (const AssayFactSource *source)
{
  Parallelism run = { .balance = { .mean = NAN, .max = NAN }, { NAN, NAN, NAN } };

  for (guint event = 0; event < source->profile->events->len; event++)
    {
      AssayTimeUse use = assay_event_get_time_use (assay_profile_event (source->profile, event));

      if (use < ASSAY_TIME_IN_MPI)
        continue;
      run.n_ranks = assay_profile_count_threads (source->profile);
      run.mpi += source->times[event].total[ASSAY_MEASURE_EXCLUSIVE];
      if (use == ASSAY_TIME_IN_SETUP)
        run.startup += source->times[event].total[ASSAY_MEASURE_INCLUSIVE];
    }
  run.startup = fmin (run.startup, run.mpi);
  return run;
}

static gboolean
supply_run (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload = assay_fact_source_get_workload (source, NULL);
  AssaySubject subject = assay_fact_source_make_subject (
      source, workload != NULL && workload->threads->len > 1 ? ASSAY_EVIDENCE_THREADS
                                                             : ASSAY_EVIDENCE_EVENTS);
  Parallelism run;

  run = workload != NULL ? study_threads (workload) : study_totals (source);
  assay_fact_source_add (
      source, &assay_run_fact, &subject,
      (AssayDatum[]){
          assay_datum_of_text (assay_view_get_name (source->view)),
          ASSAY_INTEGER (assay_view_count_threads (source->view)), ASSAY_INTEGER (run.n_ranks),
          ASSAY_NUMBER (source->basis.whole), assay_as_time (&source->basis, run.balance.mean),
          assay_as_time (&source->basis, run.balance.max),
          assay_as_time (&source->basis, run.mpi / MAX (run.n_ranks, 1)),
          assay_as_time (&source->basis, run.startup / MAX (run.n_ranks, 1)),
          ASSAY_NUMBER (run.efficiencies.load_balance),
          ASSAY_NUMBER (run.efficiencies.communication), ASSAY_NUMBER (run.efficiencies.parallel),
          ASSAY_BOOLEAN (source->basis.counter == NULL),
          ASSAY_BOOLEAN (!assay_view_has_thread_selection (source->view)),
          assay_datum_of_text (assay_trial_get_format (assay_view_get_trial (source->view))) });
  return TRUE;
}

const AssayFactType assay_run_fact =
    ASSAY_FACT_TYPE ("Run", run_fields, ASSAY_OF_PROFILE, supply_run);

static int
compare_computations (gconstpointer a, gconstpointer b, gpointer times)
{
  return assay_compare_amounts (
      assay_thread_time_get_computation ((AssayThreadTime *) times + *(const guint *) a),
      assay_thread_time_get_computation ((AssayThreadTime *) times + *(const guint *) b));
}

static gboolean
supply_threads (AssayFactSource *source, GError **error)
{
  const AssayWorkload *workload = assay_fact_source_get_workload (source, error);
  g_autoptr (GArray) workers = NULL;

  if (workload == NULL)
    return FALSE;
  workers = list_workers (workload, workload->threads);
  g_array_sort_with_data (workers, compare_computations, workload->times);
  for (guint i = 0; i < workers->len && !assay_is_cancelled (); i++)
    {
      guint index = g_array_index (workers, guint, i);
      const AssayThreadTime *time = &workload->times[index];
      g_autofree char *name =
          assay_thread_id_to_string (&assay_profile_thread (source->profile, index)->id);
      AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_THREADS);

      subject.evidence.threads =
          g_array_append_val (g_array_sized_new (FALSE, FALSE, sizeof (guint), 1), index);
      assay_fact_source_add (
          source, &assay_thread_fact, &subject,
          (AssayDatum[]){ assay_fact_store_keep_text (source->store, name), ASSAY_INTEGER (index),
                          ASSAY_INTEGER (i + 1), assay_as_time (&source->basis, time->total),
                          assay_as_time (&source->basis, assay_thread_time_get_computation (time)),
                          assay_as_time (&source->basis, time->mpi) });
    }
  return TRUE;
}

const AssayFactType assay_thread_fact =
    ASSAY_FACT_TYPE ("Thread", thread_fields, ASSAY_OF_PROFILE, supply_threads);

static gboolean
supply_clusters (AssayFactSource *source, GError **error)
{
  const AssayClusterOptions options = ASSAY_CLUSTER_OPTIONS_INIT;
  AssayWorkload *workload = assay_fact_source_get_workload (source, error);
  g_autoptr (AssayClusters) clusters =
      workload != NULL ? assay_clusters_new (workload, &options, error) : NULL;

  for (guint i = 0; clusters != NULL && i < clusters->n_clusters; i++)
    {
      const AssayCluster *cluster = assay_clusters_get (clusters, i);
      g_autoptr (GArray) workers = list_workers (workload, cluster->threads);
      AssayBalance balance = assay_workload_get_balance (workload, workers);
      AssaySubject subject = assay_fact_source_make_subject (source, ASSAY_EVIDENCE_THREADS);

      if (workers->len == 0)
        balance.mean = balance.min = balance.max = NAN;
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
