#pragma once

#include "assay-waits.h"

/* The stretches of a trace that no wait holds up, and that so decide how long it takes. */

typedef struct
{
  double from, to;
  guint32 thread;
} AssayPathPiece;

/* AssayPathPiece, from the start of the run to its end. Each starts where the one before it ends,
 * unless the clocks disagree. It is of the whole trial, and is kept as its waits are. */
const GArray *assay_view_get_critical_path (AssayView *view, GError **error);

/* Whether the path can run on a thread: one that calls MPI, or in a trace without MPI, OpenMP. */
gboolean assay_waits_admit_to_path (const AssayWaits *waits, guint thread);

/* When the last rank has left MPI_Init; NaN for a trace without that call. */
double assay_timeline_find_end_of_start_up (const AssayTimeline *timeline);
