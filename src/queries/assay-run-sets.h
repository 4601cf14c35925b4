#pragma once

#include <gio/gio.h>

#include "assay-trial.h"

/* Runs that are open together: finding them, telling them apart, and whether they make a series. */

/* One wrong click should not load a whole library or disk. */
#define ASSAY_MOST_AT_ONCE 100

/* Adds the paths of the runs in and below @folder to @paths, in the order of a file manager, and a
 * sentence about each that cannot be read to @remarks. Both free their strings. It blocks, and
 * fails if there is no run, or too many, or too much to search. */
gboolean assay_list_folder_runs (const char *folder, GPtrArray *paths, GPtrArray *remarks,
                                 GCancellable *cancellable, GError **error);

/* A text that is the same for the paths of all files of one run, as far as their names tell. */
char *assay_identify_run (const char *path);

/* From each of @trials to a name that tells it from the others. Runs of one study often have files
 * of one name, such as tauprofile.xml. */
GHashTable *assay_trials_name_apart (const GPtrArray *trials);

#define ASSAY_FEWEST_TO_SCALE 3

/* Whether runs with these numbers of threads (guint) are enough to scale, and not all of one size.
 */
gboolean assay_sizes_make_series (const GArray *sizes);
