#pragma once

#include "assay-view.h"

/* The runs of both sides of a comparison, with the events of their profiles lined up in rows. The
 * first rows are the events of A's first run, in order. */
typedef struct
{
  /* A view of each run: A's, then B's. */
  GPtrArray *views;
  guint n_a, n_b;
  guint n_rows;
  /* Whether the sides are threads of one run. */
  gboolean is_of_threads;

  /*< private >*/
  GPtrArray *event_in_row, *row_of_event;
  /* Of such sides: by event, a bit for each side whose threads have it. */
  guint8 *sides_of_event;
} AssayRuns;

/* Fails where assay_views_check_comparable() does. */
AssayRuns *assay_runs_new (AssayView *a, AssayView *b, GError **error);
/* Any number of single runs, all on side A. */
AssayRuns *assay_runs_new_set (GPtrArray *views);
void assay_runs_free (AssayRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRuns, assay_runs_free)

/* Two profiles compare, and so do two counter traces. The runs of one side have to be different
 * trials with the same number of threads. */
gboolean assay_views_check_comparable (AssayView *a, AssayView *b, GError **error);

/* A sampled trial compares with a counter trace by its counters. The first says whether two trials
 * compare in either way. The second replaces the views where they need that way. */
gboolean assay_trials_can_meet (AssayTrial *a, AssayTrial *b);
void assay_views_meet (AssayView *views[2]);

/* Fails where a run of either side is damaged: what is missing of it would pass for speed. */
gboolean assay_views_check_whole (AssayView *a, AssayView *b, GError **error);

static inline gboolean
assay_runs_are_repeated (const AssayRuns *runs)
{
  return runs->n_a > 1 && runs->n_b > 1;
}

/* -1 where the run lacks it. */
int assay_runs_get_event (const AssayRuns *runs, guint run, guint row);
guint assay_runs_get_row (const AssayRuns *runs, guint run, guint event);

/* Whether any run of side 0 or 1 has the row's event. */
gboolean assay_runs_side_has (const AssayRuns *runs, guint side, guint row);

/* The first profile that has the row's event, and that event. */
const AssayProfile *assay_runs_find_row (const AssayRuns *runs, guint row, guint *event);

/* The name of the metric that the runs compare by, or with *name NULL each one's own time. */
gboolean assay_runs_choose_metric (const AssayRuns *runs, char **name, GError **error);

/* Whether a profile has cycles that a processor speed would turn into time. */
gboolean assay_runs_want_speed (const AssayRuns *runs);

/* Whether all add their threads up. Where only some do, all are averaged. */
gboolean assay_runs_are_summed (const AssayRuns *runs);
/* Whether they are two single runs that were sampled, whose differences have that error. */
gboolean assay_runs_have_sampling_error (const AssayRuns *runs);

static inline gboolean
assay_runs_have_intervals (const AssayRuns *runs)
{
  return assay_runs_are_repeated (runs) || assay_runs_have_sampling_error (runs);
}
