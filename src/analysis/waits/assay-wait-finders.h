#pragma once

#include "assay-waits.h"

/* The steps that find a trace's waits, and what they know of its calls. */

/* What the rules of waiting tell apart. */
typedef enum
{
  ASSAY_CALL_OTHER,
  ASSAY_CALL_OPENMP_BARRIER,
  /* The rest are MPI's. */
  ASSAY_CALL_MPI,
  ASSAY_CALL_INIT,
  ASSAY_CALL_FINALIZE,
  /* MPI_Send and MPI_Ssend, which can wait for their receiver. */
  ASSAY_CALL_SEND,
  /* Their forms that do not block. */
  ASSAY_CALL_START_SEND,
  ASSAY_CALL_SENDRECV,
  /* MPI_Probe and MPI_Mprobe, which block until a message comes. */
  ASSAY_CALL_PROBE,
  ASSAY_CALL_WAIT,
  ASSAY_CALL_TEST,
} AssayCallKind;

/* By stack, the AssayCallKind of its innermost call. */
guint8 *assay_classify_calls (const AssayProfile *profile);

/* Whether the thread makes a call of a kind from @first to @last. */
gboolean assay_track_has_calls (const AssayTrack *track, const guint8 *kinds, AssayCallKind first,
                                AssayCallKind last);

/* A reason for a call to wait. Of one call's, only the longest counts. */
typedef struct
{
  /* Those of a message are NaN, and stand for the call's enter and leave. */
  double start, limit;
  double arrival;
  guint32 call, cause;
  AssayWaitKind kind;
} AssayWaitReason;

typedef struct
{
  AssayWaits *waits;
  guint8 *kinds;
  /* For each thread, an array of AssayWaitReason and one of AssayWait. */
  GArray **reasons, **found;
} AssayWaitSearch;

/* @call may be ASSAY_NO_INDEX. */
static inline AssayCallKind
assay_wait_search_classify (const AssayWaitSearch *search, guint32 thread, guint32 call)
{
  const AssayTrack *track = assay_timeline_track (search->waits->timeline, thread);

  return call < track->n_steps ? search->kinds[track->stacks[call]] : ASSAY_CALL_OTHER;
}

/* The first adds reasons. The second adds those of messages, and makes waits of all. The waits that
 * the third adds come after those, and are not in order with them. */
void assay_find_collective_waits (AssayWaitSearch *search);
void assay_find_mpi_waits (AssayWaitSearch *search, guint32 thread);
void assay_find_openmp_waits (AssayWaitSearch *search);
