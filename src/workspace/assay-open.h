#pragma once

#include "assay-load.h"
#include "assay-view.h"

/* Opens what a user names: a file or folder of any format, or lib:APPLICATION/EXPERIMENT/TRIAL. The
 * view has the processor speed and groups that were stored with the trial. Otherwise this is as
 * assay_load(): it blocks, its errors name the location, and @options may be NULL. */
AssayView *assay_open (const char *location, const AssayLoadOptions *options,
                       GCancellable *cancellable, GError **error);

/* Adds to @locations, which frees its strings, the trials of lib:APPLICATION/EXPERIMENT in the
 * order of their names; or else @location itself. */
gboolean assay_location_expand (const char *location, GPtrArray *locations, GError **error);
