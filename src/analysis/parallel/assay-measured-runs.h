#pragma once

#include "assay-runs.h"
#include "assay-workload.h"

/* The whole runs of one program with the time of each and of its events, as scaling and its models
 * take them. */

typedef struct
{
  AssayView *view;
  /* Where it stood among the views that were given. */
  guint position;
  guint n_threads, n_processes;
  double time;
  /* NaN for a summary. */
  AssayEfficiencies pop;
  /* By row, the mean exclusive time of the CPU's flat timers, and 0 for other events. */
  double *times;
} AssayMeasuredRun;

typedef struct
{
  /* AssayMeasuredRun, fewest threads first. */
  GArray *runs;
  /* Their events, lined up. */
  AssayRuns *rows;
  /* The name that was given or chosen; NULL for each run's own time. */
  char *metric;
  AssayUnit unit;
  /* "time", or the name of what stands in for it. */
  char *quantity;
  gboolean is_of_ranks;
  /* That trials were left out, or seem to be of different programs. It may be empty. */
  GString *warning;
} AssayMeasuredRuns;

/* With @needs_sizes it fails unless the runs have several numbers of threads. */
AssayMeasuredRuns *assay_measured_runs_new (const GPtrArray *views, const char *metric,
                                            gboolean without_setup, gboolean needs_sizes,
                                            GError **error);
void assay_measured_runs_free (AssayMeasuredRuns *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayMeasuredRuns, assay_measured_runs_free)

static inline const AssayMeasuredRun *
assay_measured_runs_get (const AssayMeasuredRuns *self, guint index)
{
  return &g_array_index (self->runs, AssayMeasuredRun, index);
}

/* Does nothing for NULL. */
void assay_measured_runs_warn (AssayMeasuredRuns *self, const char *warning);

/* How many runs from @first on are of its size. 4 ranks of 8 threads are no repeat of 8 ranks of 4.
 */
guint assay_measured_runs_count_repeats (const AssayMeasuredRuns *self, guint first);
/* Warns if runs that are taken for repeats differ too much for that. */
void assay_measured_runs_check_repeats (AssayMeasuredRuns *self);

/* Whether the event's exclusive time is a part of the CPU's. */
gboolean assay_view_has_cpu_part (AssayView *view, const AssayEvent *event);
