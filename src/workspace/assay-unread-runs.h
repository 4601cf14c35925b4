#pragma once

#include "assay-load.h"
#include "assay-run-figures.h"

/* A study may have more runs than fit into memory. A view of an unread run has only a location, a
 * name, and whatever speed and formulas it is given. */

AssayView *assay_view_new_unread (const char *location, const char *name);

/* Adds to @views one for each run in a file, a folder of runs, or a stored trial or experiment.
 * @remarks gets a sentence about each run of a folder that cannot be read. */
gboolean assay_list_unread_runs (const char *location, GPtrArray *views, GPtrArray *remarks,
                                 GError **error);

/* The run itself, seen as @view is. For a view that has been read, that view. It blocks. */
AssayView *assay_view_read (AssayView *view, const AssayLoadOptions *options, GError **error);

/* AssayRunFigures for each of @views. Unread runs are read one at a time, unless the library has
 * their figures, which it keeps from then on. Fails only where the library cannot be read, a run
 * cannot be found, or the question has no answer for a run of that kind. */
GPtrArray *assay_gather_figures (const GPtrArray *views, const AssayQuestion *question,
                                 GError **error);
