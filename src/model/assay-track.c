#include "assay-track.h"

#include <math.h>

#include "assay-memory.h"
#include "assay-time-axis.h"

void
assay_track_clear (AssayTrack *track)
{
  for (guint i = 0; i < track->n_counters; i++)
    g_free (track->counts[i]);
  g_free (track->counts);
  g_free (track->times);
  g_free (track->stacks);
  g_free (track->sample_times);
  g_free (track->sample_weights);
  g_free (track->sample_stacks);
  g_free (track->sample_sites);
  g_free (track->sample_metrics);
  g_free (track->state_times);
  g_free (track->states);
  g_free (track->transfers);
  g_free (track->collectives);
  g_free (track->visited);
  *track = (AssayTrack){ 0 };
}

gsize
assay_track_count_steps_until (const AssayTrack *track, double time)
{
  const AssayTimeAxis steps = { .n_samples = track->n_steps, .edges = track->times };

  return assay_time_axis_count_before (&steps, nextafter (time, INFINITY));
}

gboolean
assay_track_reserve_samples (AssayTrack *track, gsize count, gboolean with_sites, GError **error)
{
  return assay_try_resize (&track->sample_times, count, sizeof (double), error)
         && assay_try_resize (&track->sample_weights, count, sizeof (double), error)
         && assay_try_resize (&track->sample_stacks, count, sizeof (guint32), error)
         && assay_try_resize (&track->sample_metrics, count, 1, error)
         && (!with_sites
             || assay_try_resize (&track->sample_sites, count, sizeof (guint32), error));
}

gboolean
assay_track_reserve_states (AssayTrack *track, gsize count, GError **error)
{
  return assay_try_resize (&track->state_times, count, sizeof (double), error)
         && assay_try_resize (&track->states, count, 1, error);
}
