#pragma once

#include "assay-shared.h"
#include "assay-team.h"

/* How each thread's time divides into activities. docs/threads.md gives the rules. */

typedef struct
{
  /* All are NaN where a value behind them is not finite. */
  double total, in[ASSAY_N_ACTIVITIES];
  /* The part of the MPI time that is spent in starting and ending MPI, and the part of the waiting
   * that is for other threads to end. */
  double setup, joining;
  /* The main event's inclusive value; NaN on a thread that never calls it. */
  double main;
} AssayThreadTime;

typedef struct
{
  AssayView *view;
  const AssayProfile *profile;
  AssayMetric *metric;
  AssayTeam team;
  /* The indexes (guint) of the threads that share the work: the team's CPU threads, or where it has
   * none its streams. */
  GArray *threads;
  /* By thread index, for all of the team. */
  const AssayThreadTime *times;
  double run_time;
  /* The main threads, if the run calls MPI; else 0. */
  guint n_ranks;
  /* Whether any thread is seen to wait. If not, all its time passes for computation. */
  gboolean has_waits;
  /* Whether the computation or the MPI of any of them is below 0. */
  gboolean has_negative;

  /*< private >*/
  GBytes *measured;
} AssayWorkload;

/* The computation of some threads, in the whole run or in a phase. */
typedef struct
{
  guint n_threads;
  /* The mean length of the run or the phase, waits included, over the threads that have it. */
  double inclusive;
  double mean, max, min, stddev;
} AssayBalance;

/* Those of the POP method that a profile supports. Without waits the last two are NaN. */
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
  return time->total - time->in[ASSAY_ACTIVITY_MPI] - time->in[ASSAY_ACTIVITY_SYNC]
         - time->in[ASSAY_ACTIVITY_IDLE];
}

/* Whether there are ranks, and they have other threads. */
static inline gboolean
assay_workload_is_hybrid (const AssayWorkload *workload)
{
  return workload->n_ranks > 0 && workload->n_ranks < workload->threads->len;
}

/* Whether its whole is just the sum of its threads, which tells nothing of how long they waited. */
static inline gboolean
assay_workload_is_plain_sum (const AssayWorkload *workload)
{
  return assay_view_is_summed (workload->view)
         && !assay_trial_has_length (assay_view_get_trial (workload->view));
}

/* Mean over maximum: 1 is perfect. It has no meaning with values below 0. */
static inline double
assay_workload_get_ratio (const AssayWorkload *workload, const AssayBalance *balance)
{
  if (assay_metric_is_negative (workload->metric, balance->min, balance->max)
      || assay_view_has_unlike_threads (workload->view)
      || (balance->max == 0 && assay_trial_is_sampled (assay_view_get_trial (workload->view))))
    return NAN;
  return balance->max != 0 ? balance->mean / balance->max : 0;
}

/* @threads are some of the workload's. */
AssayBalance assay_workload_get_balance (const AssayWorkload *workload, const GArray *threads);
AssayEfficiencies assay_workload_get_efficiencies (const AssayWorkload *workload,
                                                   gboolean without_setup);
/* Of a hybrid run: those between its ranks, and what their threads add. Else all are NaN. */
void assay_workload_split_efficiencies (const AssayWorkload *workload, gboolean without_setup,
                                        AssayEfficiencies *of_ranks, AssayEfficiencies *of_threads);

/* The time in which the mean device ran something; NaN without devices. */
double assay_workload_measure_devices (const AssayWorkload *workload);

/* That as a share of the run; NaN also where the metric is no time. */
static inline double
assay_workload_get_device_share (const AssayWorkload *workload)
{
  return workload->metric->program->unit == ASSAY_UNIT_MICROSECONDS
             ? assay_workload_measure_devices (workload) / workload->run_time
             : NAN;
}

/* "12 ranks" or "12 workers" where all of @threads are that, and else "12 threads". */
char *assay_workload_count (const AssayWorkload *workload, const GArray *threads);
/* What to record to get the figures that this run lacks, or how to read them; may be NULL. */
const char *assay_workload_advise (const AssayWorkload *workload);
