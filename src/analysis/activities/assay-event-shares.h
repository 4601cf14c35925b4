#pragma once

#include "assay-workload.h"

/* How the threads that could run an event share its exclusive value. Those are the main threads if
 * no worker runs it, and for a device's event the processes, each with the sum of its streams. */
typedef struct
{
  /* Main, worker or device. */
  AssayThreadRole role;
  /* One that does not run it counts as 0. */
  double mean, max, min;
  /* The thread with the most, or G_MAXUINT where that is not known. */
  guint busiest;
  /* Among those that do run it: how far the busiest process lies above the mean one, and within the
   * mean process the busiest thread above its mean thread. */
  double loss_of_ranks, loss_of_threads;
} AssayEventShare;

/* One for each event of the workload's profile. */
AssayEventShare *assay_workload_share_events (const AssayWorkload *workload);
