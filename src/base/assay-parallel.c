#include "assay-parallel.h"

#include <gio/gio.h>
#include <sys/mman.h>

#include "assay-limits.h"

#define MAX_WORKERS 32
#define HUGE_PAGE_SIZE ((gsize) 2 << 20)

typedef struct
{
  gsize n_tasks;
  AssayTaskFunc run;
  gpointer data;
  GCancellable *cancellable;
  /* Atomic. */
  gsize n_taken;
  int is_stopped;
} Queue;

static void
work (Queue *queue)
{
  while (!g_atomic_int_get (&queue->is_stopped))
    {
      gsize index = g_atomic_pointer_add (&queue->n_taken, 1);

      if (index >= queue->n_tasks)
        break;
      if (!queue->run (index, queue->data))
        g_atomic_int_set (&queue->is_stopped, TRUE);
    }
}

static gpointer
help (gpointer data)
{
  Queue *queue = data;

  if (queue->cancellable != NULL)
    g_cancellable_push_current (queue->cancellable);
  work (queue);
  if (queue->cancellable != NULL)
    g_cancellable_pop_current (queue->cancellable);
  return NULL;
}

void
assay_run_in_parallel (gsize n_tasks, guint n_cores, AssayTaskFunc run, gpointer data)
{
  Queue queue = { n_tasks, run, data, g_cancellable_get_current () };
  GThread *helpers[MAX_WORKERS] = { NULL };

  if (n_cores == 0 && n_tasks > 1)
    n_cores = MIN (g_get_num_processors (), assay_count_affordable_threads ());
  /* A helper that cannot start leaves its tasks to the others. */
  for (guint i = 1; i < MIN (MIN (n_cores, MAX_WORKERS), n_tasks); i++)
    helpers[i] = g_thread_try_new ("assay-worker", help, &queue, NULL);
  work (&queue);
  for (guint i = 0; i < MAX_WORKERS; i++)
    g_clear_pointer (&helpers[i], g_thread_join);
}

typedef struct
{
  char *array;
  gsize size;
} Extent;

/* In steps, since each holds up the other threads' requests for memory. The caller is already at
 * the start. */
static gpointer
get_pages (gpointer data)
{
  g_autofree Extent *extent = data;

  for (gsize at = HUGE_PAGE_SIZE - (guintptr) extent->array % HUGE_PAGE_SIZE;
       at + HUGE_PAGE_SIZE <= extent->size; at += HUGE_PAGE_SIZE)
    madvise (extent->array + at, HUGE_PAGE_SIZE, MADV_POPULATE_WRITE);
  return NULL;
}

AssayPaging *
assay_paging_start (gpointer array, gsize size)
{
  Extent *extent = g_memdup2 (&(Extent){ array, size }, sizeof (Extent));
  GThread *thread = size > 2 * HUGE_PAGE_SIZE && assay_count_affordable_threads () > 1
                        ? g_thread_try_new ("assay-paging", get_pages, extent, NULL)
                        : NULL;

  if (thread == NULL)
    g_free (extent);
  return thread;
}
