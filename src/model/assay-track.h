#pragma once

#include <glib.h>

/* What one thread did. Each enter and each leave is a step: from times[i] until the next step, the
 * thread has stacks[i]. Times are in microseconds and never fall, and the last stack is 0. */
typedef struct
{
  gsize n_steps;
  double *times;
  guint32 *stacks;

  /* What a sampler saw of it, in order of time. A weight is in the profile's first metric. */
  gsize n_samples;
  double *sample_times, *sample_weights;
  guint32 *sample_stacks;

  /*< private >*/
  /* For each metric after the first, its count so far at each step; NULL where the thread has
   * none. */
  guint n_counters;
  double **counts;
  /* The stacks that occur, parents first, without 0. */
  gsize n_visited;
  guint32 *visited;
} AssayTrack;

void assay_track_clear (AssayTrack *track);
