#pragma once

#include "assay-view.h"
#include "encoders.h"
#include "scratch.h"

/* Each fails the test where the load does not turn out as its name says. */
AssayView *load_view (const char *path);
AssayView *load_view_with_warnings (const char *path);
AssayView *load_view_warning_of (const char *path, const char *warning);
const GError *load_error (const char *path);

/* NULL if the file is refused, which has to be with a message that names it. */
AssayView *try_load_view (const char *path);

/* Writes a text profile of the metric TIME into the scratch folder @name, with a thread for each
 * string of event lines. Returns its path. */
const char *write_run (const char *name, ...) G_GNUC_NULL_TERMINATED;
#define load_run(name, ...) load_view (write_run (name, __VA_ARGS__, NULL))

/* Each takes the arguments of its encoder, after the name of the scratch file. */
#define load_ppk(name, words) load_view (scratch_write_bytes (name, encode_ppk (words)))
#define load_pec(name, ...) load_view (scratch_write_bytes (name, encode_pec (__VA_ARGS__)))

AssayView *at_megahertz (AssayView *view, double megahertz);
/* Both select a time. The second also makes the profile of that time. */
AssayView *in_range (AssayView *view, double from, double to);
AssayView *cut_to (AssayView *view, double from, double to);

const AssayProfile *profile_of (AssayView *view);
const AssayTimeline *timeline_of (AssayView *view);

/* A trial as text, to compare with what a test expects. Each has a line for each thing. */

/* "THREAD EVENT: CALLS SUBCALLS", then "EXCLUSIVE INCLUSIVE" for each metric. */
const char *cells_of (AssayView *view);
/* "THREAD EVENT: count C min N max X mean M squares S" */
const char *user_cells_of (AssayView *view);
/* "EVENT: GROUP GROUP" */
const char *groups_of (AssayView *view);
/* "KEY=VALUE" for the run, then "THREAD KEY=VALUE". */
const char *metadata_of (AssayView *view);
const char *metrics_of (AssayView *view);
const char *warnings_of (AssayView *view);
#define format_of(view) assay_trial_get_format (assay_view_get_trial (view))
#define loss_of(view) assay_trial_get_damage (assay_view_get_trial (view))
/* The value of each stored series in a sample, with spaces between them. */
const char *samples_of (AssayView *view);
