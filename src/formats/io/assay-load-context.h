#pragma once

#include <gio/gio.h>

#include "assay-profile-builder.h"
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
  /* Keeps the timeline all the same, of a trace of calls that is small enough for the memory. */
  gboolean keep_small_timeline;
  /* Leaves out a timeline's list of all messages. Each track still has its own part in them. */
  gboolean omit_messages;
  /* Samples are always kept. This leaves out the source lines that they fell on. */
  gboolean omit_lines;
  /* With that, lets a reader leave out the call paths, where it is then faster. */
  gboolean omit_paths;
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

/* One load in progress. */
typedef struct
{
  /* What the user named. */
  const char *path;
  /* Set by a reader that found it to be part of something larger, such as a run's folder. */
  char *origin;
  /* For a file whose own name says nothing. */
  gboolean is_named_by_folder;
  AssayLoadOptions options;
  GCancellable *cancellable;
  AssayTrial *trial;
  /* For progress, where a trial has many files. */
  guint n_files, n_files_done;
} AssayLoad;

/* Which of @count streams or threads this load is to read. */
AssayRange assay_load_get_share (const AssayLoad *load, gsize count);

/* For assay_run_in_parallel(). Where there are several shares, the others take the other cores. */
static inline guint
assay_load_count_cores (const AssayLoad *load)
{
  return load->options.n_shares > 1 ? 1 : 0;
}

/* Whether a trace with these files fits into the memory with its timeline. */
gboolean assay_trace_files_are_small (const GPtrArray *paths);

/* For a trial that came out empty: gives its first warning as the cause, or else @otherwise. */
gboolean assay_fail_without_data (AssayTrial *trial, const char *otherwise, GError **error);

/* For a reader that took a file on trial, and found it to be of another format. The list of formats
 * then words the message. */
gboolean assay_decline_file (GError **error);
#define ASSAY_FILE_DECLINED (g_quark_from_static_string ("assay-file-declined"))

/* Two metrics of one name must not become one, so the later gets its number after the name. */
gboolean assay_add_distinct_metric (AssayProfileBuilder *builder, const char *wanted,
                                    GError **error);
