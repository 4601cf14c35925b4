#pragma once

#include "assay-runs.h"
#include "assay-shared.h"
#include "assay-table.h"
#include "assay-workload.h"

/* How one program's time changes with its number of threads. docs/scaling.md gives the method. */

typedef struct
{
  AssayView *view;
  guint n_threads;
  double time, speedup, ideal, efficiency;
  /* NaN for a summary. */
  AssayEfficiencies pop;
  /* The sum of its timers' means. */
  double whole;
} AssayScalingPoint;

typedef struct
{
  const char *name, *label;
  gboolean is_computation;
  /* The mean exclusive time at each point. */
  const double *times;
  /* How far the last of those lies above what the first would have become ideally. */
  double loss;
} AssayScalingEvent;

/* The efficiency of scaling is the product of how these change. */
typedef enum
{
  ASSAY_LOSS_TO_COMPUTATION,
  ASSAY_LOSS_TO_BALANCE,
  ASSAY_LOSS_TO_COMMUNICATION,
  ASSAY_N_LOSSES,
} AssayScalingLoss;

typedef struct
{
  gboolean is_weak;
  /* Whether the threads of all points are ranks. */
  gboolean is_of_ranks;
  AssayUnit unit;
  /* "time", or the name of what stands in for it. */
  char *quantity;
  /* AssayScalingPoint, fewest threads first. */
  GArray *points;
  /* AssayScalingEvent, for the CPU's flat timers, largest loss first. */
  GArray *events;
  /* From the first point to the last: each factor, the lowest of them, and the events behind that
   * as a list for a sentence, which may be empty. */
  double factors[ASSAY_N_LOSSES];
  AssayScalingLoss chief_loss;
  char *culprits;
  /* That damaged trials were left out, or that the trials seem to be of different programs; or
   * NULL. */
  char *warning;

  /*< private >*/
  AssayRuns *runs;
  double *times;
} AssayScaling;

typedef struct
{
  /* NULL for time. */
  const char *metric;
  gboolean is_weak, without_setup;
} AssayScalingOptions;

/* @views are profiles of at least two sizes, in any order. */
AssayScaling *assay_scaling_new (const GPtrArray *views, const AssayScalingOptions *options,
                                 GError **error);
ASSAY_DECLARE_SHARED (AssayScaling, assay_scaling)

static inline const AssayScalingPoint *
assay_scaling_get_point (const AssayScaling *scaling, guint index)
{
  return &g_array_index (scaling->points, AssayScalingPoint, index);
}

/* The factor that makes a point's time a cost, which is the same at every point if scaling is
 * ideal.
 */
static inline double
assay_scaling_get_weight (const AssayScaling *scaling, guint point)
{
  return scaling->is_weak ? 1 : assay_scaling_get_point (scaling, point)->n_threads;
}

/* A row for each trial: trial, threads, time, speedup, ideal, efficiency, and the POP efficiencies.
 */
AssayTable *assay_scaling_to_table (const AssayScaling *scaling);
/* The first @limit events (0 for all): event, loss, and time_1 to time_N for the trials. */
AssayTable *assay_scaling_events_to_table (const AssayScaling *scaling, guint limit);
/* "Strong scaling from 2 threads" */
char *assay_scaling_name_baseline (const AssayScaling *scaling);
/* In a sentence, and on a second line the cause of a loss. */
char *assay_scaling_describe (const AssayScaling *scaling);
/* That cause alone, in a sentence or two. */
char *assay_scaling_describe_loss (const AssayScaling *scaling);
