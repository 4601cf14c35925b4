#pragma once

#include <gio/gio.h>

/* One wrong click should not load a whole library or disk. */
#define ASSAY_MOST_AT_ONCE 100

/* Adds the paths of the runs in and below @folder to @paths, in the order of a file manager, and a
 * sentence about each that cannot be read to @remarks. Both free their strings. It blocks, and
 * fails if there is no run, or too many, or too much to search. */
gboolean assay_list_folder_runs (const char *folder, GPtrArray *paths, GPtrArray *remarks,
                                 GCancellable *cancellable, GError **error);
