#pragma once

#include "assay-workload.h"

/* The iterations of a run, which TAU records as timers or phases with a number in their name. */
typedef struct
{
  char *prefix;
  /* Their events (guint), in natural order. */
  GArray *events;
  /* By event: the phase that it is, or -1. */
  int *phase_of;
  /* Whether the call paths leave out some of the MPI time inside them. */
  gboolean misses_mpi;

  /*< private >*/
  /* By event: for a path that ends in MPI, the phases that it passes through. */
  GSList **above;
  guint n_events;
} AssayPhases;

/* Without @prefix it looks for one. Fails, saying what to record, where there are no phases. */
AssayPhases *assay_phases_new (AssayView *view, const char *prefix, GError **error);
void assay_phases_free (AssayPhases *phases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayPhases, assay_phases_free)

/* An entry for each phase, and after them one for their average. */
AssayBalance *assay_phases_get_balances (const AssayPhases *phases, const AssayWorkload *workload,
                                         const GArray *threads);

/* A caveat about missing MPI time, or NULL. */
const char *assay_phases_advise (const AssayPhases *phases);
