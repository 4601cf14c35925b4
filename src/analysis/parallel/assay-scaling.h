#pragma once

#include <math.h>

#include "assay-measured-runs.h"
#include "assay-shared.h"
#include "assay-table.h"

/* How one program's time changes with its number of threads. docs/scaling.md gives the method. */

/* Above this efficiency there is no loss to speak of. */
#define ASSAY_GOOD_EFFICIENCY 0.95
/* Below this a factor is broken. */
#define ASSAY_BROKEN_FACTOR 0.8

/* The efficiency of scaling is the product of how these change. */
typedef enum
{
  ASSAY_LOSS_TO_COMPUTATION,
  ASSAY_LOSS_TO_BALANCE,
  ASSAY_LOSS_TO_COMMUNICATION,
  /* Where the steps of the main loop differ, the others are of one step. */
  ASSAY_LOSS_TO_STEPS,
  ASSAY_N_LOSSES,
} AssayScalingLoss;

/* The runs of one size, with their means. */
typedef struct
{
  const AssayMeasuredRun *runs;
  guint n_runs, n_threads;
  double time, speedup, ideal, efficiency;
  /* Of the 95 % intervals; NaN without repeats. */
  double time_margin, efficiency_low, efficiency_high;
  /* NaN unless the steps differ. */
  double steps, step_efficiency;
  /* NaN for a summary. */
  AssayEfficiencies pop;
  /* Relative to the first point. A factor that is not known is NaN, and its loss then counts as
   * that of the computation. */
  double factors[ASSAY_N_LOSSES];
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

/* A loss of a point, and the events behind it as a list for a sentence, which may be empty. */
typedef struct
{
  guint point;
  AssayScalingLoss loss;
  char *culprits;
} AssayScalingCause;

typedef struct
{
  gboolean is_weak, has_repeats;
  AssayMeasuredRuns *measured;
  /* AssayScalingPoint, fewest threads first. */
  GArray *points;
  /* AssayScalingEvent, for the CPU's flat timers, largest loss first. */
  GArray *events;
  /* What loses most time at the last point, and the lowest factor of the first point with a broken
   * one, which is point 0 for none. */
  AssayScalingCause chief_cause, first_break;
  /* The event whose calls are the steps of the main loop; NULL unless those differ. */
  const char *step_label;
  /* That of the measured runs, or NULL. */
  const char *warning;

  /*< private >*/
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

/* The lowest factor other than the steps. */
AssayScalingLoss assay_scaling_point_find_worst (const AssayScalingPoint *point);

/* Whether the steps lose more than any other factor. */
static inline gboolean
assay_scaling_point_loses_to_steps (const AssayScalingPoint *point)
{
  return point->factors[ASSAY_LOSS_TO_STEPS]
         < fmin (point->factors[assay_scaling_point_find_worst (point)], ASSAY_GOOD_EFFICIENCY);
}

/* Whether a step takes longer than it ideally would, by more than noise. */
static inline gboolean
assay_scaling_point_has_loss (const AssayScalingPoint *point)
{
  double efficiency = isnan (point->steps) ? point->efficiency : point->step_efficiency;

  return efficiency < ASSAY_GOOD_EFFICIENCY
         && !(point->efficiency_high * efficiency / point->efficiency >= 1);
}

/* NaN for a summary, whose loss cannot be split. */
static inline double
assay_scaling_point_get_computation (const AssayScalingPoint *point)
{
  return isnan (point->pop.load_balance) ? NAN : point->factors[ASSAY_LOSS_TO_COMPUTATION];
}

/* A row for each point. docs/command.md lists the columns. */
AssayTable *assay_scaling_to_table (const AssayScaling *scaling);
/* The first @limit events (0 for all): event, loss, and time_1 to time_N for the points. */
AssayTable *assay_scaling_events_to_table (const AssayScaling *scaling, guint limit);

/* These are in assay-scaling-verdict.c. */

/* "Strong scaling from 2 threads" */
char *assay_scaling_name_baseline (const AssayScaling *scaling);
/* A line each for the result, for steps that differ, for the largest loss and the first break. */
char *assay_scaling_describe (const AssayScaling *scaling);
/* The largest loss alone, in a sentence or two. */
char *assay_scaling_describe_loss (const AssayScaling *scaling);
