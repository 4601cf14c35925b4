#include "assay-job.h"

typedef struct
{
  GCancellable **slot;
  const AssayJobKind *kind;
  gpointer owner, state;
} Job;

static guint n_running;
/* Its head is running. */
static GQueue queue;

/* Cancelled work has left its loops early, so the task reports neither its outcome nor its error.
 */
static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (GError) error = NULL;
  gboolean has_run;

  g_cancellable_push_current (cancellable);
  has_run =
      !g_cancellable_is_cancelled (cancellable) && job->kind->run (job->state, cancellable, &error);
  g_cancellable_pop_current (cancellable);
  if (g_task_return_error_if_cancelled (task))
    return;
  if (has_run)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, g_steal_pointer (&error));
}

/* The state is freed here and not with the task, whose last reference may be the worker's. */
static void
finish_job (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Job *job = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (!g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    {
      g_clear_object (job->slot);
      job->kind->finish (job->owner, job->state, error);
    }
  job->kind->clear (job->state);
  g_free (job->state);
  n_running -= !job->kind->is_open_ended;
}

void
assay_job_start (GCancellable **slot, const AssayJobKind *kind, gpointer owner, gconstpointer state)
{
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = NULL;

  *job = (Job){ slot, kind, owner, g_memdup2 (state, kind->state_size) };
  assay_job_cancel (slot);
  *slot = g_cancellable_new ();
  n_running += !kind->is_open_ended;

  task = g_task_new (NULL, *slot, finish_job, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_job);
}

void
assay_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}

static void run_head_of_queue (void);

static void
finish_queued_job (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Job *job = g_queue_pop_head (&queue);
  g_autoptr (GError) error = NULL;

  if (queue.length > 0)
    run_head_of_queue ();
  g_task_propagate_boolean (G_TASK (result), &error);
  if (job->owner != NULL)
    job->kind->finish (job->owner, job->state, error);
  else if (error != NULL)
    g_printerr ("%s\n", error->message);
  g_clear_weak_pointer (&job->owner);
  job->kind->clear (job->state);
  g_free (job->state);
  g_application_release (g_application_get_default ());
}

static void
run_head_of_queue (void)
{
  g_autoptr (GCancellable) never_cancelled = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, never_cancelled, finish_queued_job, NULL);

  g_task_set_task_data (task, g_queue_peek_head (&queue), NULL);
  g_task_run_in_thread (task, run_job);
}

void
assay_job_queue (const AssayJobKind *kind, gpointer owner, gconstpointer state)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ .kind = kind, .state = g_memdup2 (state, kind->state_size) };
  g_set_weak_pointer (&job->owner, owner);
  g_application_hold (g_application_get_default ());
  g_queue_push_tail (&queue, job);
  if (queue.length == 1)
    run_head_of_queue ();
}

guint
assay_job_count_running (void)
{
  return n_running + queue.length;
}
