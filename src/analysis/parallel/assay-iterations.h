#pragma once

#include "assay-workload.h"

/* The iterations of a run, which TAU records as timers or TAU phases with a number in their name.
 */
typedef struct
{
  char *prefix;
  /* Their events (guint), in natural order. */
  GArray *events;
  /* By event: the iteration that it is, or -1. */
  int *iteration_of;
  /* Whether the call paths leave out some of the MPI time inside them. */
  gboolean misses_mpi;

  /*< private >*/
  /* By event: for a path that ends in MPI, the iterations that it passes through. */
  GSList **above;
  guint n_events;
} AssayIterations;

/* Without @prefix it looks for one. Fails, saying what to record, where there are no iterations. */
AssayIterations *assay_iterations_new (AssayView *view, const char *prefix, GError **error);
void assay_iterations_free (AssayIterations *iterations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayIterations, assay_iterations_free)

/* An entry for each iteration, and after them one for their average. */
AssayBalance *assay_iterations_get_balances (const AssayIterations *iterations,
                                             const AssayWorkload *workload, const GArray *threads);

/* A caveat about missing MPI time, or NULL. */
const char *assay_iterations_advise (const AssayIterations *iterations);
