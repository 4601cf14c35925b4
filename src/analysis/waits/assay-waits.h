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

/* The id is stable, for programs. The title, as "Late sender", is translated. */
const char *assay_wait_kind_get_id (AssayWaitKind kind);
const char *assay_wait_kind_get_title (AssayWaitKind kind);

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
  /* Whether the thread calls MPI, and whether it calls barriers of OpenMP. */
  gboolean has_mpi, has_barriers;
} AssayWaitList;

/* Those that end at or before @time. */
gsize assay_wait_list_count_ended (const AssayWaitList *list, double time);

typedef struct
{
  const AssayTimeline *timeline;
  /* For each thread of the profile. */
  guint n_threads;
  AssayWaitList *threads;
  /* The time of all of them together. */
  double total;
  /* Whether the trace has messages or collectives, and whether it has barriers of OpenMP. */
  gboolean has_mpi, has_openmp;

  /* Ends of messages without the other end, records that are in no MPI call, and sends whose wait
   * cannot be told, since their completion or their receive's posting is not recorded. */
  gsize n_unmatched_sends, n_unmatched_receives, n_outside_calls, n_without_requests;
  /* Calls of MPI_Sendrecv, where the trace has the messages of none. */
  gsize n_bare_exchanges;
  /* Messages that arrive before they are sent, and collectives that end before all have begun;
   * and the most by which one does. */
  gsize n_early;
  double earliest;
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

/* The share of the messages for which the trace cannot show a wait, since it lacks an end. */
double assay_waits_get_missing_share (const AssayWaits *waits);
/* Adds sentences on what the trace cannot show, and on clocks that disagree. */
void assay_waits_list_doubts (const AssayWaits *waits, GPtrArray *sentences);
/* A sentence that says that the clocks have been aligned; or NULL. */
char *assay_waits_describe_clocks (const AssayWaits *waits);

/* The first thread of the process that has @thread. */
static inline guint32
assay_waits_find_first_of_rank (const AssayWaits *waits, guint32 thread)
{
  guint32 position = assay_profile_thread (waits->timeline->profile, thread)->id.thread;

  return thread - MIN (position, thread);
}

/* "rank 3", or "thread 2 of rank 3", or "thread 2", as a sentence has it. */
char *assay_waits_name_thread (const AssayWaits *waits, guint thread, gboolean is_of_openmp);
