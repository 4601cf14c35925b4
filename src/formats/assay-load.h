#pragma once

#include <gio/gio.h>

#include "assay-trial.h"

/* Called on the loading thread, with a fraction from 0 to 1. */
typedef void (*AssayProgressFunc) (double fraction, gpointer data);

/* All zeros loads everything, silently. */
typedef struct
{
  /* Their names are still read. With one user event for each pair of ranks, the values can
   * outweigh all else. */
  gboolean omit_user_event_values;

  /* It can be called on any thread, but never on two at once. */
  AssayProgressFunc progress;
  gpointer progress_data;

  /* These are for event traces. Without a timeline and series, memory does not grow with the
   * number of events. With a range, in microseconds, the profile is of that time alone, as
   * assay_timeline_make_profile() would give it; all else is still of the whole trace. */
  gboolean omit_timeline, omit_series;
  gboolean has_range;
  double from, to;

  /* With @n_shares above 0, reads only the threads of one share of the streams or files, into a
   * profile and nothing else. That can be empty, and is not sealed, being meant to be joined with
   * the others. Files that only a load of the whole can sort out give G_IO_ERROR_NOT_SUPPORTED. */
  guint share, n_shares;

  /* For a recording that is still being written, whose lack of an end is no fault. Until it has a
   * sample, loading fails with ASSAY_ERROR_MISSING. */
  gboolean is_live;
} AssayLoadOptions;

/* Reads a file or a folder, whatever its format. Blocks. Errors name the file; damage that leaves
 * something whole becomes a warning on the trial. @options may be NULL. */
AssayTrial *assay_load (const char *path, const AssayLoadOptions *options,
                        GCancellable *cancellable, GError **error);

/* The translated name of the format that a trial gives by id. */
const char *assay_format_get_title (const char *id);
