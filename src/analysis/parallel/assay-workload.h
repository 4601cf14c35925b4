#pragma once

#include "assay-metric.h"
#include "assay-shared.h"

/* How each thread's time divides into computation and MPI. docs/threads.md gives the rules. */

typedef enum
{
  ASSAY_TIME_OF_PATH,
  ASSAY_TIME_OUTSIDE_MPI,
  ASSAY_TIME_IN_MPI,
  /* MPI_Init and MPI_Finalize, which is time in MPI too. */
  ASSAY_TIME_IN_SETUP,
} AssayTimeUse;

AssayTimeUse assay_event_get_time_use (const AssayEvent *event);

typedef struct
{
  /* Both are NaN where a value behind them is not finite. */
  double total, mpi;
  /* The part of the MPI time that is spent in MPI_Init and MPI_Finalize. */
  double setup;
  /* The main event's inclusive value; NaN on a thread that never calls it. */
  double main;
  gboolean calls_mpi;
  /* A trace's location that only holds counters does none of the work. */
  gboolean is_recorder;
} AssayThreadTime;

typedef struct
{
  AssayView *view;
  const AssayProfile *profile;
  AssayMetric *metric;
  /* The indexes (guint) of the view's threads. */
  GArray *threads;
  /* By thread index, for those threads. */
  AssayThreadTime *times;
  /* How many of them call MPI. */
  guint n_ranks;
  /* Whether the computation or the MPI of any of them is below 0. */
  gboolean has_negative;
} AssayWorkload;

/* The computation of some threads, in the whole run or in a phase. */
typedef struct
{
  guint n_threads;
  /* The mean length of the run or the phase, MPI included, over the threads that have it. */
  double inclusive;
  double mean, max, min, stddev;
} AssayBalance;

/* Those of the POP method that a profile supports. Without MPI the last two are NaN. */
typedef struct
{
  double load_balance, communication, parallel;
} AssayEfficiencies;

/* @metric has to add up; NULL is time. Fails where the view has no single threads. */
AssayWorkload *assay_workload_new (AssayView *view, const char *metric, GError **error);
ASSAY_DECLARE_SHARED (AssayWorkload, assay_workload)

static inline double
assay_thread_time_get_computation (const AssayThreadTime *time)
{
  return time->total - time->mpi;
}

/* Mean over maximum: 1 is perfect. It has no meaning with values below 0. */
static inline double
assay_workload_get_ratio (const AssayWorkload *workload, const AssayBalance *balance)
{
  if (assay_metric_is_negative (workload->metric, balance->min, balance->max))
    return NAN;
  return balance->max != 0 ? balance->mean / balance->max : 0;
}

/* Whether the thread's computation counts as work. A rank's other threads wait outside MPI, which
 * would pass for it. */
static inline gboolean
assay_workload_has_worker (const AssayWorkload *workload, guint thread)
{
  const AssayThreadTime *time = &workload->times[thread];

  return !time->is_recorder && (workload->n_ranks == 0 || time->calls_mpi);
}

/* @threads are some of the workload's. */
AssayBalance assay_workload_get_balance (const AssayWorkload *workload, const GArray *threads);
AssayEfficiencies assay_workload_get_efficiencies (const AssayWorkload *workload,
                                                   gboolean without_setup);

/* "12 ranks", or "12 threads" unless each thread is a rank. */
char *assay_workload_count (const AssayWorkload *workload, guint n_threads);
/* What to record to get the figures that this run lacks, or how to read them; may be NULL. */
const char *assay_workload_advise (const AssayWorkload *workload);
