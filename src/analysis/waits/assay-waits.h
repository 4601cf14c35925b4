#pragma once

#include "assay-view.h"

/* Where the threads of a trace wait for each other. Times are in microseconds. */

typedef enum
{
  ASSAY_WAIT_LATE_SENDER,
  ASSAY_WAIT_LATE_RECEIVER,
  ASSAY_WAIT_AT_BARRIER,
  ASSAY_WAIT_AT_NXN,
  ASSAY_WAIT_LATE_BROADCAST,
  ASSAY_WAIT_EARLY_REDUCE,
  /* All others are waits in MPI. A chain of waits is of MPI alone, or of OpenMP alone. */
  ASSAY_WAIT_AT_OPENMP_BARRIER,
  ASSAY_N_WAIT_KINDS,
} AssayWaitKind;

/* The id is stable, for programs. The title, as "Late sender", and the sentence that says what it
 * means are translated. */
const char *assay_wait_kind_get_id (AssayWaitKind kind);
const char *assay_wait_kind_get_title (AssayWaitKind kind);
const char *assay_wait_kind_explain (AssayWaitKind kind);

typedef struct
{
  double start, end;
  /* When the cause came. That is @end, unless the clocks disagree. */
  double arrival;
  /* The one that waits, and the one that it waits for. */
  guint32 thread, cause;
  /* The stack of the call in which it waits. */
  guint32 stack;
  AssayWaitKind kind;
} AssayWait;

static inline gboolean
assay_wait_is_of_openmp (const AssayWait *wait)
{
  return wait->kind == ASSAY_WAIT_AT_OPENMP_BARRIER;
}

/* In order of time. None overlaps another. */
typedef struct
{
  const AssayWait *items;
  gsize length;
} AssayWaitList;

typedef struct
{
  const AssayTimeline *timeline;
  /* For each thread of the profile. */
  AssayWaitList *threads;
  /* How many there are of each kind. */
  gsize counts[ASSAY_N_WAIT_KINDS];
  /* Whether the trace has messages or collectives, and whether it has barriers of OpenMP. */
  gboolean has_mpi, has_openmp;

  /* Sends and receives without their other end, and those that are in no MPI call. */
  gsize n_unmatched, n_outside_calls;
  /* Messages that arrive before they are sent, and collectives that end before all have begun. */
  gsize n_early_messages, n_early_collectives;
} AssayWaits;

/* Whether the view is of a trace of calls, with its timeline, in which threads can be seen to meet.
 * It is quick. */
gboolean assay_view_check_waits (AssayView *view, GError **error);

/* Those of the whole trial, whatever the view selects. They are found when first asked for, which
 * takes a pass over the trace and can be cancelled, and then last as long as the trial. */
const AssayWaits *assay_view_get_waits (AssayView *view, GError **error);

/* Those of a thread that overlap the time from @from up to @to. With both the same, the one that is
 * in progress then, if any. */
AssayWaitList assay_waits_between (const AssayWaits *waits, guint thread, double from, double to);

/* Adds sentences on what the trace cannot show, and on clocks that disagree. */
void assay_waits_list_doubts (const AssayWaits *waits, GPtrArray *sentences);

/* "rank 3", or "thread 2 of rank 3", or "thread 2", as a sentence has it. */
char *assay_waits_name_thread (const AssayWaits *waits, guint thread, gboolean is_of_openmp);
