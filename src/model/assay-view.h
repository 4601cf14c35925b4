#pragma once

#include "assay-definitions.h"
#include "assay-grouping.h"

/* A trial as the user is looking at it. Immutable and cheap: it copies no data, and each
 * assay_view_with_*() returns a new one. Analyses take views. */
#define ASSAY_TYPE_VIEW (assay_view_get_type ())
G_DECLARE_FINAL_TYPE (AssayView, assay_view, ASSAY, VIEW, GObject)

AssayView *assay_view_new (AssayTrial *trial);
AssayTrial *assay_view_get_trial (AssayView *self);
const char *assay_view_get_name (AssayView *self);

/* Fails, naming the trial, where it holds no profile. */
const AssayProfile *assay_view_get_profile (AssayView *self, GError **error);
/* Fails, naming the trial, where it has no timeline. */
const AssayTimeline *assay_view_get_timeline (AssayView *view, GError **error);

/* What tables and charts call the trial, where its own name would not tell it from another. */
AssayView *assay_view_with_name (AssayView *self, const char *name);

/* The processor speed that the user gave, in hertz; 0 for none. */
AssayView *assay_view_with_speed (AssayView *self, double hertz);
double assay_view_get_speed (AssayView *self);

/* For findings: whether the problem grows with the threads, from this run to another. */
AssayView *assay_view_with_weak_scaling (AssayView *self, gboolean is_weak);
gboolean assay_view_scales_weakly (AssayView *self);

/* In microseconds, @to left out. Infinite ends select the whole trace. */
AssayView *assay_view_with_time_range (AssayView *self, double from, double to);
/* Both return whether a range is selected. The first gives it as it was selected; the second
 * cut to the trace. */
gboolean assay_view_get_selected_time (AssayView *self, double *from, double *to);
gboolean assay_view_get_time_range (AssayView *self, double *from, double *to);

/* With a timeline, the profile follows the selected time once the view has been cut, which walks
 * the steps in that time. The last takes over the cut of a view of the same trial and time. */
gboolean assay_view_needs_cut (AssayView *self);
AssayView *assay_view_cut (AssayView *self, GError **error);
AssayView *assay_view_with_cut_of (AssayView *self, AssayView *other);
/* Replaces a view of a sampled trial, which is always loaded whole, by its cut. */
gboolean assay_view_cut_samples (AssayView **self, GError **error);

/* Narrows the view to the threads with these indexes, or with none widens it to all. */
AssayView *assay_view_with_threads (AssayView *self, const guint *indexes, guint n_indexes,
                                    GError **error);
/* With the threads that @other selects; NULL where this trial lacks one of them. */
AssayView *assay_view_with_threads_of (AssayView *self, AssayView *other);
gboolean assay_view_has_thread_selection (AssayView *self);
/* Their indexes (guint); NULL for all. */
const GArray *assay_view_get_selected_threads (AssayView *self);
guint assay_view_get_n_threads (AssayView *self);
/* The profile's index of the view's nth thread. */
guint assay_view_get_thread (AssayView *self, guint nth);

/* By thread index, whether the view has it; NULL where it has all. */
guint8 *assay_view_flag_threads (AssayView *self);

/* The selected event's index in the profile; -1 for none. */
AssayView *assay_view_with_event (AssayView *self, int event);
int assay_view_get_event (AssayView *self);

/* NULL keeps the groups as recorded. A rule takes a pass over the events' names. */
AssayView *assay_view_with_grouping (AssayView *self, AssayGroupingRule *rule);
AssayGroupingRule *assay_view_get_grouping (AssayView *self);
/* The names of the profile's groups, and an event's indexes into them. */
const GPtrArray *assay_view_get_groups (AssayView *self);
const GSList *assay_view_get_event_groups (AssayView *self, guint event);

/* The user's formulas and power model. A new view has none, and the default model. */
AssayView *assay_view_with_definitions (AssayView *self, AssayDefinitions *definitions);
AssayDefinitions *assay_view_get_definitions (AssayView *self);

/* The names or formulas of the series to derive for a trace. */
AssayView *assay_view_with_derived_series (AssayView *self, const char *const *formulas);
const char *const *assay_view_get_derived_series (AssayView *self);

/* Further runs (AssayTrial) of the same experiment, which only comparisons look at. The array may
 * be NULL, and must not change afterwards. */
AssayView *assay_view_with_repeats (AssayView *self, GPtrArray *trials);
guint assay_view_get_n_runs (AssayView *self);
/* The same view of one run alone; run 0 is the view's own trial. */
AssayView *assay_view_of_run (AssayView *self, guint run);
/* Another trial with the same threads, under this view's name, speed, formulas and selection. */
AssayView *assay_view_with_trial (AssayView *self, AssayTrial *trial);
/* The view of a sampled trial's counter trace, with its repeats. For others, the same view. */
AssayView *assay_view_of_counters (AssayView *self);
/* The sampled trial that the view is of, or that its counters are of; or NULL. */
AssayTrial *assay_view_get_sampled_trial (AssayView *self);
