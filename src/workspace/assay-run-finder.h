#pragma once

#include "assay-open.h"

/* Opens each run in a file, a folder of runs, or a stored experiment, one at a time and without
 * timelines. */
typedef struct
{
  /* @folder is one that holds this run alone, and so names it best; or NULL. */
  gboolean (*found) (AssayView *view, const char *folder, gpointer data, GError **error);
  gpointer data;
  /* Gets a sentence about what was passed over in a folder. It frees its strings. */
  GPtrArray *remarks;
  AssayProgressFunc progress;
  gpointer progress_data;
  GCancellable *cancellable;
  /* Whether a folder that opens as a run is just that run. */
  gboolean wants_one;
  /* Whether files of no known format go without a remark. */
  gboolean ignores_unknown_files;
  /* How many files and folders it may try, or 0 for any number. */
  guint most_entries;
} AssayRunFinder;

/* Fails if there is no run. Within a folder, one that cannot be read is only a remark. */
gboolean assay_find_runs (const AssayRunFinder *finder, const char *location, GError **error);

/* Whether a folder that did not open for this reason may hold runs: it is none, or several. */
gboolean assay_error_may_hide_runs (const GError *error);
