#pragma once

#include "assay-causes.h"
#include "assay-differences.h"
#include "assay-phase-pairs.h"
#include "assay-runs.h"

/* Why B's run time differs from A's, or the length of one counter trace from another's, in parts
 * that add up to the difference. docs/explaining.md and docs/counters.md give the method. */

typedef struct
{
  AssayView *sides[2];
  AssayRuns *runs;
  AssayUnit unit;
  /* NULL for a time; else what is counted, for people. Cycles stand in for a clock. Anything else,
   * such as bytes, is an amount, of which more is not slower. */
  char *counted;
  gboolean is_of_amounts;

  /* 1 where a side counts as one thread: a summed run, or some threads of a run. */
  guint n_threads[2];
  /* Whether those are ranks on both sides. */
  gboolean is_of_ranks;
  gboolean is_weak;
  /* The run times as they were measured, and with A as it would be if it scaled ideally. Of
   * traces, only each side's first run is explained. */
  AssayDifference measured, explained;

  /* AssayChange, largest first. The first has the parts of the run time: the CPU's events that
   * changed, and what their means do not show. The second has the devices' events. */
  GArray *changes, *device_changes;
  /* Of each side's first run: the mean and the largest computation of a thread. NaN for a summary.
   */
  double computation[2], max_computation[2];

  /* NULL for profiles. The changes' rows index these. */
  AssayPhasePairs *phases;
  GStringChunk *names;
} AssayExplanation;

/* Whether both have a time, or both cycles, or else the same usual metric and that adds up. */
gboolean assay_profiles_can_be_explained (AssayView *a, AssayView *b);

/* @is_weak matters where the numbers of threads differ. */
AssayExplanation *assay_explanation_new (AssayView *a, AssayView *b, gboolean is_weak,
                                         GError **error);
ASSAY_DECLARE_SHARED (AssayExplanation, assay_explanation)

static inline char *
assay_explanation_format (const AssayExplanation *explanation, double amount)
{
  return assay_unit_format_amount (explanation->unit, amount, explanation->counted);
}

static inline gboolean
assay_explanation_is_of_scaling (const AssayExplanation *explanation)
{
  return explanation->n_threads[0] != explanation->n_threads[1];
}

/* The parts of the first @limit events (0 for all), and one for the rest: event, cause, delta; with
 * repeated runs also low, high and within_noise, which are about the whole event; for traces
 * instead the figures of the phases. Keys index the changes. */
AssayTable *assay_explanation_to_table (const AssayExplanation *explanation, guint limit);

/* By event, its part in the run time of one profile, as an explanation weighs it; or NULL. */
double *assay_view_split_run_time (AssayView *view, const char *metric);
