#pragma once

#include "assay-waits.h"

/* Whom the threads that a view selects wait for, during its selected time. */

/* What a cause ran while others waited for it, added up over their waits. */
typedef struct
{
  /* NULL for time outside calls, and for the cause's own waits. */
  const AssayFunction *function;
  gboolean is_waiting;
  /* During the waits whose direct cause it is, and during the parts whose root it is. */
  double direct, root;
} AssayMeanwhile;

typedef struct
{
  guint32 thread;
  double time;
} AssayWaiter;

/* A thread can be two causes: one of waits in MPI, and one of waits in OpenMP. */
typedef struct
{
  guint32 thread;
  gboolean is_of_openmp;
  double direct, root;
  /* AssayMeanwhile, with the most time at the root first. */
  GArray *meanwhile;
  /* AssayWaiter: whose waits have their root here, in order of threads. */
  GArray *waiters;
  /* The wait with the most time whose root is this thread. If it is the root of none, the longest
   * that it causes directly. */
  const AssayWait *worst;

  /*< private >*/
  GArray *stacks;
} AssayWaitCause;

typedef struct
{
  AssayView *view;
  const AssayWaits *waits;
  /* AssayWaitCause, with the most time at the root first. */
  GArray *causes;
  /* Of all the waits, which is also the sum of either kind of cause. */
  double total;
} AssayWaitCauses;

AssayWaitCauses *assay_wait_causes_new (AssayView *view, GError **error);
void assay_wait_causes_free (AssayWaitCauses *causes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayWaitCauses, assay_wait_causes_free)

/* The first in MPI, or in OpenMP; or NULL. */
const AssayWaitCause *assay_wait_causes_get_chief (const AssayWaitCauses *causes,
                                                   gboolean of_openmp);

/* What it mostly ran when it did not wait itself. The first is NULL if it only waited, and the
 * second also if it was in no call. */
const AssayMeanwhile *assay_wait_cause_get_main (const AssayWaitCause *cause);
const AssayFunction *assay_wait_cause_get_function (const AssayWaitCause *cause);

/* For a cause whose time is spread over many functions: the innermost caller that has more than
 * half of its time at the root, unless the waiters are in that too, as in main(). NULL for none. */
const AssayFunction *assay_wait_cause_find_caller (const AssayWaitCauses *causes,
                                                   const AssayWaitCause *cause);

/* The time in which to show a wait: all of it, and a margin on both sides. */
void assay_wait_frame (const AssayWait *wait, double *from, double *to);
