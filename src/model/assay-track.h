#pragma once

#include "assay-communication.h"

#define ASSAY_MAX_SAMPLED_METRICS 256

/* Stored, so new ones go last. */
typedef enum
{
  ASSAY_STATE_RUNNING,
  /* It could run, but has no processor. */
  ASSAY_STATE_READY,
  ASSAY_STATE_BLOCKED,
  ASSAY_STATE_ENDED,
  ASSAY_N_STATES,
} AssayThreadState;

/* What one thread did. Each enter and each leave is a step: from times[i] until the next step, the
 * thread has stacks[i]. Times are in microseconds and never fall, and the last stack is 0. */
typedef struct
{
  gsize n_steps;
  double *times;
  guint32 *stacks;

  /* What a sampler saw of it, in order of time. A weight is in the sample's metric, or without
   * those in the first. The sites are the timeline's, and NULL where it has none. */
  gsize n_samples;
  double *sample_times, *sample_weights;
  guint32 *sample_stacks, *sample_sites;
  guint8 *sample_metrics;

  /* What the scheduler had it do from each of these times on, where that was recorded. */
  gsize n_states;
  double *state_times;
  guint8 *states;

  /* In the order of their records: a send's where it starts, a receive's where it completes. */
  gsize n_transfers;
  AssayTransfer *transfers;
  /* In order of time. */
  gsize n_collectives;
  AssayCollective *collectives;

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

/* The steps at or before @time. The last of them has the stack of that moment. */
gsize assay_track_count_steps_until (const AssayTrack *track, double time);

/* These make room for @count in all. */
gboolean assay_track_reserve_samples (AssayTrack *track, gsize count, gboolean with_sites,
                                      GError **error);
gboolean assay_track_reserve_states (AssayTrack *track, gsize count, GError **error);
