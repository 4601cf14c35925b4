/* What a timeline of samples has in place of enters and leaves. */

#include "assay-memory.h"
#include "assay-timeline.h"

AssayTimeline *
assay_timeline_new_sampled (const AssayProfile *profile, gboolean with_lines)
{
  AssayTimeline *timeline = assay_timeline_new (profile);

  timeline->is_sampled = TRUE;
  if (!with_lines)
    return timeline;
  timeline->lines = g_array_new (FALSE, FALSE, sizeof (AssaySourceLine));
  timeline->sites = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (AssaySite)), 1);
  return timeline;
}

/* @marks has, by stack, the last thread that was found in it, from 1. */
static gboolean
list_visited (const AssayProfile *profile, AssayTrack *track, guint32 *marks, guint32 mark,
              GError **error)
{
  gsize room = 0;

  for (gsize i = 0; i < track->n_samples; i++)
    for (guint32 stack = track->sample_stacks[i]; stack != 0 && marks[stack] != mark;
         stack = assay_profile_stack (profile, stack)->parent)
      {
        if (track->n_visited == room
            && !assay_try_reserve (&track->visited, &room, room + 1, sizeof stack, error))
          return FALSE;
        marks[stack] = mark;
        track->visited[track->n_visited++] = stack;
      }
  /* Sorting many costs more than looking at all. */
  if (track->n_visited > profile->stacks->len / 32)
    for (guint32 stack = 1, n = 0; n < track->n_visited; stack++)
      {
        track->visited[n] = stack;
        n += marks[stack] == mark;
      }
  else if (track->n_visited > 0)
    qsort (track->visited, track->n_visited, sizeof (guint32), assay_profile_compare_cell_events);
  return TRUE;
}

static void
add_step (AssayTrack *track, double time, guint32 stack)
{
  if (track->n_steps > 0 && track->times[track->n_steps - 1] >= time)
    time = track->times[--track->n_steps];
  if (stack == (track->n_steps > 0 ? track->stacks[track->n_steps - 1] : 0))
    return;
  track->times[track->n_steps] = time;
  track->stacks[track->n_steps++] = stack;
}

/* The first sample from @sample on that is of the first metric. Only those are drawn. */
static gsize
find_drawn (const AssayTrack *track, gsize sample)
{
  while (sample < track->n_samples && track->sample_metrics[sample] != 0)
    sample++;
  return sample;
}

/* While a thread runs, it is taken to be where its next sample finds it. */
static void
draw_states (const AssayTimeline *timeline, AssayTrack *track)
{
  gsize sample = find_drawn (track, 0);
  guint32 last = 0;

  for (gsize i = 0; i < track->n_states; i++)
    {
      double time = track->state_times[i];
      double end = i + 1 < track->n_states ? track->state_times[i + 1] : timeline->duration;

      if (track->states[i] != ASSAY_STATE_RUNNING)
        {
          add_step (track, time, timeline->state_stacks[track->states[i]]);
          continue;
        }
      for (; sample < track->n_samples; sample = find_drawn (track, sample + 1))
        {
          add_step (track, time, last = track->sample_stacks[sample]);
          if (track->sample_times[sample] > end)
            break;
          time = fmax (time, track->sample_times[sample]);
        }
      add_step (track, time, last);
    }
  add_step (track, timeline->duration, 0);
}

/* Without states, a sample reaches back to the one before, unless the thread must have paused. */
static void
draw_samples (const AssayTimeline *timeline, AssayTrack *track)
{
  gboolean is_clock = g_str_equal (assay_profile_metric (timeline->profile, 0)->name, "TIME");
  double before = -INFINITY;

  for (gsize i = find_drawn (track, 0), next; i < track->n_samples; i = next)
    {
      double time = track->sample_times[i], gap = time - before, usual;

      next = find_drawn (track, i + 1);
      usual = is_clock
                  ? track->sample_weights[i]
                  : fmin (gap, next < track->n_samples ? track->sample_times[next] - time : gap);
      add_step (track, gap < 2 * usual ? before : fmax (time - (isfinite (usual) ? usual : 0), 0),
                track->sample_stacks[i]);
      add_step (track, time, 0);
      before = time;
    }
}

gboolean
assay_timeline_index_samples (AssayTimeline *timeline, gboolean with_steps, GError **error)
{
  g_autofree guint32 *marks = g_new0 (guint32, timeline->profile->stacks->len);

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      AssayTrack *track = &g_array_index (timeline->tracks, AssayTrack, i);
      gsize most = 2 * (track->n_samples + track->n_states) + 1;

      if (!list_visited (timeline->profile, track, marks, i + 1, error))
        return FALSE;
      if (!with_steps)
        continue;
      if (!assay_try_resize (&track->times, most, sizeof (double), error)
          || !assay_try_resize (&track->stacks, most, sizeof (guint32), error))
        return FALSE;
      (track->n_states > 0 ? draw_states : draw_samples) (timeline, track);
      if (!assay_try_resize (&track->times, track->n_steps, sizeof (double), error)
          || !assay_try_resize (&track->stacks, track->n_steps, sizeof (guint32), error))
        return FALSE;
    }
  return TRUE;
}

double
assay_timeline_time_state (const AssayTimeline *timeline, guint thread, AssayThreadState state,
                           double from, double to)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  double sum = 0;

  for (gsize i = 0; i < track->n_states; i++)
    if (track->states[i] == state)
      sum +=
          fmax (fmin (i + 1 < track->n_states ? track->state_times[i + 1] : timeline->duration, to)
                    - fmax (track->state_times[i], from),
                0);
  return track->n_states > 0 ? sum : NAN;
}
