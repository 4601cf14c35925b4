/* Reads a trace's streams on every core. Each has its own replays, so workers share nothing but
 * the queue, and the result does not depend on who read what. */

#include "assay-trace-streams.h"

#include <math.h>

#include "assay-error.h"
#include "assay-parallel.h"

#define PROGRESS_STEPS 100

typedef struct
{
  AssayTrace *trace;
  AssayReadStreamFunc read_stream;
  gpointer data;
  GThread *loading_thread;

  AssayRange streams;
  /* Atomic. */
  int progress, has_failed;
} Queue;

struct _AssayStreamWork
{
  Queue *queue;
  AssayTraceStream *stream;
};

gboolean
assay_stream_work_continues (AssayStreamWork *work, double fraction_read)
{
  Queue *queue = work->queue;
  const AssayLoad *load = queue->trace->load;
  guint progress = (guint) (fmin (fmax (fraction_read, 0), 1) * PROGRESS_STEPS);

  if (progress > work->stream->progress && !queue->trace->settings.stops_at_first_event)
    {
      g_atomic_int_add (&queue->progress, progress - work->stream->progress);
      work->stream->progress = progress;
      if (load->options.progress != NULL && g_thread_self () == queue->loading_thread)
        load->options.progress (g_atomic_int_get (&queue->progress)
                                    / ((double) queue->streams.count * PROGRESS_STEPS),
                                load->options.progress_data);
    }
  return !g_atomic_int_get (&queue->has_failed) && !g_cancellable_is_cancelled (load->cancellable);
}

static gboolean
replay_stream (gsize index, gpointer data)
{
  Queue *queue = data;
  AssayTraceStream *stream =
      &g_array_index (queue->trace->streams, AssayTraceStream, queue->streams.first + index);
  AssayStreamWork work = { queue, stream };

  for (GSList *link = stream->threads; link != NULL; link = link->next)
    {
      AssayTraceThread *thread = link->data;

      g_clear_pointer (&thread->replay, assay_replay_free);
      thread->replay = assay_replay_new (&queue->trace->settings);
      thread->replay->delay = thread->delay;
    }
  g_clear_object (&stream->faults);
  queue->read_stream (queue->trace, stream, &work, queue->data);
  for (GSList *link = stream->threads; link != NULL; link = link->next)
    {
      AssayReplay *replay = ((AssayTraceThread *) link->data)->replay;

      assay_replay_finish (replay);
      if (replay->error != NULL)
        g_atomic_int_set (&queue->has_failed, TRUE);
    }
  return assay_stream_work_continues (&work, 1);
}

/* Leaves the earliest tick as the origin. */
static gboolean
run_queue (Queue queue, GError **error)
{
  AssayTrace *trace = queue.trace;

  assay_run_in_parallel (queue.streams.count, assay_load_count_cores (trace->load), replay_stream,
                         &queue);

  trace->settings.origin = G_MAXUINT64;
  for (guint i = 0; i < trace->threads->len; i++)
    {
      AssayReplay *replay = assay_trace_thread (trace, i)->replay;

      if (replay != NULL && replay->error != NULL)
        return assay_check_fault (replay->error, error);
      if (replay != NULL && replay->has_events)
        trace->settings.origin = MIN (trace->settings.origin, replay->first_tick);
    }
  return !g_cancellable_set_error_if_cancelled (trace->load->cancellable, error);
}

/* A range counts from the earliest event of any stream, which no definition can be trusted for. */
static gboolean
find_origin (Queue queue, GError **error)
{
  AssayTrace *trace = queue.trace;

  queue.streams = (AssayRange){ 0, trace->streams->len };
  trace->settings.stops_at_first_event = TRUE;
  if (!run_queue (queue, error))
    return FALSE;
  trace->settings.stops_at_first_event = FALSE;
  for (guint i = 0; i < trace->threads->len; i++)
    g_clear_pointer (&assay_trace_thread (trace, i)->replay, assay_replay_free);
  return TRUE;
}

gboolean
assay_trace_replay_streams (AssayTrace *trace, AssayReadStreamFunc read_stream, gpointer data,
                            GError **error)
{
  const AssayLoadOptions *options = &trace->load->options;
  double ticks_per_microsecond = assay_trace_get_tick_rate (trace);
  Queue queue = { trace, read_stream, data, g_thread_self (),
                  assay_load_get_share (trace->load, trace->streams->len) };

  if (options->has_range && !find_origin (queue, error))
    return FALSE;
  trace->settings.from = options->has_range ? options->from * ticks_per_microsecond : -INFINITY;
  trace->settings.to = options->has_range ? options->to * ticks_per_microsecond : INFINITY;
  return run_queue (queue, error);
}
