#include "assay-timeline.h"

#include <math.h>

#include "assay-tally.h"
#include "assay-time-axis.h"

AssayTimeline *
assay_timeline_new (const AssayProfile *profile)
{
  AssayTimeline *timeline = g_new0 (AssayTimeline, 1);

  timeline->profile = profile;
  timeline->tracks = g_array_new (FALSE, TRUE, sizeof (AssayTrack));
  g_array_set_clear_func (timeline->tracks, (GDestroyNotify) assay_track_clear);
  return timeline;
}

void
assay_timeline_free (AssayTimeline *timeline)
{
  g_array_unref (timeline->tracks);
  g_clear_pointer (&timeline->lines, g_array_unref);
  g_clear_pointer (&timeline->sites, g_array_unref);
  g_free (timeline->messages);
  assay_instances_clear (&timeline->instances);
  g_free (timeline->flows);
  g_free (timeline);
}

static guint32
get_depth (const AssayTimeline *timeline, const AssayTrack *track, gsize step)
{
  return assay_profile_stack (timeline->profile, track->stacks[step])->depth;
}

guint32
assay_timeline_find_call (const AssayTimeline *timeline, guint thread, double time)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  gsize step = assay_track_count_steps_until (track, time);
  guint32 depth = step > 0 ? get_depth (timeline, track, --step) : 0;

  if (depth == 0)
    return ASSAY_NO_INDEX;
  while (step > 0 && get_depth (timeline, track, step - 1) >= depth)
    step--;
  return (guint32) step;
}

gsize
assay_timeline_find_leave (const AssayTimeline *timeline, guint thread, gsize call)
{
  const AssayTrack *track = assay_timeline_track (timeline, thread);
  guint32 depth = get_depth (timeline, track, call);

  while (call + 1 < track->n_steps && get_depth (timeline, track, call) >= depth)
    call++;
  return call;
}

static double
find_last_time (const AssayTimeline *timeline)
{
  double last = 0;

  if (timeline->is_sampled)
    return timeline->duration;
  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = &g_array_index (timeline->tracks, AssayTrack, i);

      if (track->n_steps > 0)
        last = fmax (last, track->times[track->n_steps - 1]);
      if (track->n_samples > 0)
        last = fmax (last, track->sample_times[track->n_samples - 1]);
    }
  return last;
}

gboolean
assay_timeline_fill_profile (const AssayTimeline *timeline, AssayProfileBuilder *builder,
                             double from, double to, GError **error)
{
  g_auto (AssayTallyWriter) writer = { 0 };

  if (!assay_tally_writer_init (&writer, builder, error))
    return FALSE;
  /* Otherwise a call that takes no time, at the very end of the trace, would lie in no range. */
  if (from < to && to >= find_last_time (timeline))
    to = INFINITY;

  for (guint i = 0; i < timeline->tracks->len; i++)
    {
      const AssayTrack *track = &g_array_index (timeline->tracks, AssayTrack, i);
      const AssayTimeAxis steps = { .n_samples = track->n_steps, .edges = track->times };
      gsize n_before = assay_time_axis_count_before (&steps, from);
      AssayTallyWalk walk = { from, to };

      if (!timeline->is_sampled)
        assay_tally_add_steps (&writer.tally, &walk, timeline->profile->stacks, track,
                               MAX (n_before, 1) - 1, track->n_steps);
      assay_tally_add_samples (&writer.tally, track, from, to, !timeline->lacks_times);
      if (!assay_tally_writer_store (&writer, i, track->visited, track->n_visited, error))
        return FALSE;
    }
  return TRUE;
}

AssayProfile *
assay_timeline_make_profile (const AssayTimeline *timeline, double from, double to, GError **error)
{
  g_autoptr (AssayProfileBuilder) builder =
      assay_profile_builder_new_like (timeline->profile, error);

  return builder != NULL && assay_timeline_fill_profile (timeline, builder, from, to, error)
             ? assay_profile_builder_finish (builder)
             : NULL;
}
