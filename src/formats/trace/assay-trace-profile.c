/* Joins the threads' replays into one profile and one timeline. */

#include "assay-counter.h"
#include "assay-memory.h"
#include "assay-trace-results.h"

static gboolean
add_metrics (AssayTrace *trace, GError **error)
{
  AssayProfileBuilder *builder = trace->calls.builder;

  if (assay_profile_builder_add_metric (builder, ASSAY_COUNTER_TIME, error) < 0)
    return FALSE;
  for (guint i = 0; i < trace->counters->len; i++)
    {
      const AssayTraceCounter *counter = &trace->settings.counters[i];

      if (counter->metric < 0)
        continue;
      if (assay_profile_builder_add_metric (builder, counter->name, error) < 0)
        return FALSE;
      assay_profile_builder_state_unit (builder, 1 + counter->metric, counter->stored_unit);
    }
  return TRUE;
}

static gboolean
add_thread (AssayTrace *trace, const AssayTraceThread *defined, GError **error)
{
  AssayProfileBuilder *builder = trace->calls.builder;
  AssayThread *thread = assay_profile_builder_add_thread (builder, defined->position, error);

  if (thread == NULL)
    return FALSE;
  assay_profile_builder_add_thread_metadata (builder, thread, "Name", defined->name);
  if (defined->host != NULL)
    assay_profile_builder_add_thread_metadata (builder, thread, "Hostname", defined->host);
  if (defined->device != NULL)
    assay_profile_builder_add_thread_metadata (builder, thread, ASSAY_DEVICE_KEY, defined->device);
  if (defined->kind != NULL)
    assay_profile_builder_add_thread_metadata (builder, thread, ASSAY_THREAD_TYPE_KEY,
                                               defined->kind);
  return TRUE;
}

/* Sets the track's visited stacks to the trace's index of each of the replay's, from 1 on. It is 0
 * for one that lies outside the load's range, so that it adds no event. */
static gboolean
find_stacks (AssayTrace *trace, AssayReplay *replay, GError **error)
{
  const AssayStack *own = &g_array_index (replay->stacks, AssayStack, 0);
  AssayTrack *track = &replay->track;
  guint32 n = replay->stacks->len - 1;

  if (!assay_try_resize (&track->visited, n, sizeof (guint32), error))
    return FALSE;
  track->n_visited = n;
  for (guint32 i = 1; i <= n; i++)
    track->visited[i - 1] =
        trace->settings.keeps_timeline || !assay_tally_row_is_empty (&replay->tally, i);
  for (guint32 i = n; i >= 1; i--)
    if (own[i].parent != 0)
      track->visited[own[i].parent - 1] |= track->visited[i - 1];

  for (guint32 i = 1; i <= n; i++)
    {
      guint32 parent = own[i].parent != 0 ? track->visited[own[i].parent - 1] : 0;

      if (track->visited[i - 1])
        track->visited[i - 1] =
            assay_call_stacks_find (&trace->calls, parent, own[i].location, error);
      if (track->visited[i - 1] == ASSAY_NO_INDEX)
        return FALSE;
    }
  return TRUE;
}

static gboolean
store_tally (AssayTrace *trace, AssayReplay *replay, AssayTallyWriter *writer, guint thread,
             GError **error)
{
  AssayTrack *track = &replay->track;
  gsize n_kept = 0;

  for (gsize i = 0; i < track->n_visited; i++)
    {
      double *row = assay_tally_row (&writer->tally, track->visited[i]);

      if (track->visited[i] == 0)
        continue;
      memcpy (row, assay_tally_row (&replay->tally, i + 1),
              (1 + replay->tally.n_metrics) * sizeof *row);
      row[1] /= assay_trace_get_tick_rate (trace);
      track->visited[n_kept++] = track->visited[i];
    }
  track->n_visited = n_kept;
  if (replay->tally.n_rows > 0)
    writer->tally.rows[1] = replay->tally.rows[1] / assay_trace_get_tick_rate (trace);
  assay_tally_clear (&replay->tally);
  return assay_trace_tally_samples (trace, replay, &writer->tally, error)
         && assay_tally_writer_store (writer, thread, track->visited, track->n_visited, error);
}

static void
move_track (const AssayTrace *trace, AssayReplay *replay, AssayTrack *track)
{
  *track = replay->track;
  replay->track = (AssayTrack){ 0 };
  for (gsize i = 0; i < track->n_steps; i++)
    {
      track->times[i] = assay_trace_convert_time (trace, replay, track->times[i]);
      track->stacks[i] = track->stacks[i] != 0 ? track->visited[track->stacks[i] - 1] : 0;
    }
  for (gsize i = 0; i < track->n_collectives; i++)
    {
      AssayCollective *collective = &track->collectives[i];

      collective->begin = assay_trace_convert_time (trace, replay, collective->begin);
      collective->end = assay_trace_convert_time (trace, replay, collective->end);
      if (collective->root != ASSAY_NO_INDEX)
        collective->root = assay_trace_thread (trace, collective->root)->index;
    }
}

static AssayTimeline *
make_timeline (AssayTrace *trace, const GPtrArray *replays)
{
  AssayTimeline *timeline = assay_timeline_new (assay_trial_get_profile (trace->load->trial));

  g_array_set_size (timeline->tracks, replays->len);
  for (guint i = 0; i < replays->len; i++)
    if (replays->pdata[i] != NULL)
      move_track (trace, replays->pdata[i], &g_array_index (timeline->tracks, AssayTrack, i));
  return timeline;
}

gboolean
assay_trace_make_profile (AssayTrace *trace, AssayTimeline **timeline, GError **error)
{
  g_autoptr (GPtrArray) replays = g_ptr_array_new ();
  g_auto (AssayTallyWriter) writer = { 0 };

  if (!add_metrics (trace, error))
    return FALSE;
  for (guint i = 0; i < trace->threads->len; i++)
    {
      const AssayTraceThread *thread = assay_trace_thread (trace, i);

      if (thread->index == ASSAY_NO_INDEX)
        continue;
      if (!add_thread (trace, thread, error)
          || (thread->replay != NULL
              && !(find_stacks (trace, thread->replay, error)
                   && assay_trace_resolve_samples (trace, thread->replay, error))))
        return FALSE;
      g_ptr_array_add (replays, thread->replay);
    }

  if (!assay_call_stacks_start_writing (&trace->calls, &writer, error))
    return FALSE;
  for (guint i = 0; i < replays->len; i++)
    if (replays->pdata[i] != NULL ? !store_tally (trace, replays->pdata[i], &writer, i, error)
                                  : !assay_tally_writer_store (&writer, i, NULL, 0, error))
      return FALSE;
  assay_trial_take_profile (trace->load->trial,
                            assay_profile_builder_finish (trace->calls.builder));
  if (trace->settings.keeps_timeline)
    *timeline = make_timeline (trace, replays);
  return TRUE;
}
