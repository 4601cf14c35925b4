#pragma once

#include <linux/perf_event.h>

#include "assay-sample-sink.h"

/* Follows processes through the records of Linux's perf events, and gives a sink their threads,
 * states and samples, with named call stacks. It opens the programs and libraries that the records
 * name, if they are regular files. It is for one thread at a time. */
typedef struct _AssayTracker AssayTracker;

/* The outermost frame of a stack whose real outer frames are not known. */
#define ASSAY_CUT_SHORT_NAME "[cut short]"

/* Where and when the records were made. */
typedef struct
{
  /* As `uname -m` has it. Stack copies are unwound only for one that has a register mask. */
  const char *architecture;
  /* On this machine, under this kernel. Only then do its vdso and /tmp/perf-PID.map apply. */
  gboolean is_local;
  /* In seconds since 1970, or 0 where not known. A /tmp/perf-PID.map from before @began is another
   * process's. A binary without a recorded build id that is newer than @ended has changed. */
  gint64 began, ended;
} AssayRecordOrigin;

/* What to ask for as sample_regs_user; 0 if stack copies of that architecture cannot be unwound. */
guint64 assay_get_register_mask (const char *architecture);

/* The sink must outlive it. */
AssayTracker *assay_tracker_new (AssaySampleSink *sink);
void assay_tracker_free (AssayTracker *tracker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayTracker, assay_tracker_free)

/* Before any record is released. Nothing of @origin is kept. */
void assay_tracker_set_origin (AssayTracker *tracker, const AssayRecordOrigin *origin);

/* The time, in the records' nanoseconds, that is 0 for the sink. Without this call it is that of
 * the first record. */
void assay_tracker_set_start (AssayTracker *tracker, guint64 time);

/* Tells how the records of an event are laid out, and returns its number, which counts from 0. */
guint assay_tracker_add_event (AssayTracker *tracker, const struct perf_event_attr *attr);

/* An id that the event's records carry, as PERF_EVENT_IOC_ID gives it. A lone event needs none. */
gboolean assay_tracker_add_id (AssayTracker *tracker, guint event, guint64 id, GError **error);

/* The sink's metric for the event's samples, which are dropped until it has one. A sample weighs
 * its period, and that of cpu-clock or task-clock is turned into microseconds. */
void assay_tracker_set_metric (AssayTracker *tracker, guint event, guint metric);

/* The build id that the file at @path had, for mappings whose records carry none. */
void assay_tracker_expect_build_id (AssayTracker *tracker, const char *path, const guint8 *id,
                                    gsize size);

/* Takes a copy of one whole record, which begins with its perf_event_header and need not be
 * aligned. Records may come in any order, and wait until they are released. One that makes no
 * sense is counted and skipped. */
gboolean assay_tracker_push (AssayTracker *tracker, const void *record, GError **error);

/* Call this each time that every ring has been emptied once. It releases to the sink, in order of
 * time, the records that nothing to come can precede: those up to the newest of the round before.
 * So a round in which nothing was pushed releases all. */
gboolean assay_tracker_end_round (AssayTracker *tracker, GError **error);

/* Releases all the records that wait. */
gboolean assay_tracker_finish (AssayTracker *tracker, GError **error);

/* For the sink to call: the processor of the record that is being released, if it says. */
guint assay_tracker_get_processor (const AssayTracker *tracker);

/* Makes each LOST record a sample of ASSAY_LOST_NAME, where it is known what was lost: the only
 * event that is sampled is a clock, and no context switches are recorded. */
void assay_tracker_show_losses (AssayTracker *tracker);

typedef struct
{
  /* Those that the sink got, and how many of them have ASSAY_CUT_SHORT_NAME. */
  guint64 n_samples, n_cut_short;
  /* What LOST records tell of, how much of that was shown, and what LOST_SAMPLES records tell of,
   * which may be the same again. */
  guint64 n_lost_records, n_losses_shown, n_lost_samples;
  /* How often the kernel held sampling back, and how many records made no sense. */
  guint64 n_throttles, n_malformed;
  /* In the sink's time. A program can sleep long after its last sample. */
  double last_exit;
} AssayTrackerCounts;

/* Of the records that have been released so far. */
const AssayTrackerCounts *assay_tracker_get_counts (const AssayTracker *tracker);

/* A translated warning that names the sampled programs and libraries that are missing or have
 * changed; NULL if there are none. */
char *assay_tracker_explain_missing_names (const AssayTracker *tracker);
