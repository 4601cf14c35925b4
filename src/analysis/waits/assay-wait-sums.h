#pragma once

#include "assay-waits.h"

/* The waits of the threads that a view selects, added up over its selected time. */

typedef struct
{
  double times[ASSAY_N_WAIT_KINDS];
  double total;
  gsize count;
} AssayWaitSum;

/* The threads that can wait in one way: in MPI, or in OpenMP. */
typedef struct
{
  guint n_threads;
  /* From each one's first call to its last, added up. */
  double time;
  double waiting;
  /* The one with the most time. */
  AssayWaitKind chief;
} AssayWaitSide;

typedef struct
{
  AssayView *view;
  const AssayWaits *waits;
  AssayWaitSum all;
  gsize counts[ASSAY_N_WAIT_KINDS];
  /* By the profile's indexes. */
  AssayWaitSum *of_threads, *of_stacks;
  /* That of MPI, then that of OpenMP. */
  AssayWaitSide sides[2];
} AssayWaitSums;

AssayWaitSums *assay_wait_sums_new (AssayView *view, GError **error);
void assay_wait_sums_free (AssayWaitSums *sums);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayWaitSums, assay_wait_sums_free)

static inline const AssayWaitSide *
assay_wait_sums_get_side (const AssayWaitSums *sums, AssayWaitKind kind)
{
  return &sums->sides[kind == ASSAY_WAIT_AT_OPENMP_BARRIER];
}

/* What a thread that can wait in that way does on average. */
double assay_wait_sums_get_mean (const AssayWaitSums *sums, AssayWaitKind kind);

/* How long a thread is in the trace, within the selected time. */
double assay_wait_sums_measure_thread (const AssayWaitSums *sums, guint thread);
