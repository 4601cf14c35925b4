#include "assay-track.h"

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
  g_free (track->visited);
  *track = (AssayTrack){ 0 };
}
