#include "assay-work.h"

#include "assay-job.h"

typedef struct
{
  AssayWork work;
  AssayRunFunc run;
  AssayShowFunc show;
} Job;

void
assay_work_set_query (AssayWork *work, const AssayQuery *query)
{
  assay_query_clear (&work->query);
  assay_query_copy (&work->query, query);
}

static gboolean
run_job (gpointer job, GCancellable *cancellable, GError **error)
{
  return ((Job *) job)->run (job, error);
}

static void
finish_job (gpointer owner, gpointer job, const GError *error)
{
  ((Job *) job)->show (owner, job, error);
}

static void
clear_job (gpointer job)
{
  AssayWork *work = job;

  g_clear_object (&work->views[0]);
  g_clear_object (&work->views[1]);
  assay_query_clear (&work->query);
  g_clear_pointer (&work->clusters, assay_clusters_unref);
  g_free (work->typed);
  g_clear_object (&work->table);
  g_clear_object (&work->second_table);
  g_clear_object (&work->chart);
  g_free (work->summary);
  g_free (work->note);
  g_clear_pointer (&work->input, work->free_input);
  g_clear_pointer (&work->output, work->free_output);
}

void
assay_work_start (GCancellable **slot, gpointer owner, AssayRunFunc run, AssayShowFunc show,
                  const AssayWork *work)
{
  static const AssayJobKind kind = { run_job, finish_job, clear_job, sizeof (Job) };

  assay_job_start (slot, &kind, owner, &(Job){ *work, run, show });
}
