#pragma once

#include <glib.h>

/* The events that Linux counts itself, and so needs no hardware for. */

#define ASSAY_TASK_CLOCK_EVENT "perf::TASK-CLOCK"
#define ASSAY_PAGE_FAULTS_EVENT "perf::PAGE-FAULTS"

typedef struct
{
  /* PAPI's name. */
  const char *name;
  /* Not translated yet. */
  const char *description;
  guint config;
  /* Such an event reads 0 unless the kernel is counted too, which takes more rights. */
  gboolean happens_in_kernel;
} AssaySoftwareEvent;

/* Ends with an entry that has no name. */
extern const AssaySoftwareEvent assay_software_events[];
const AssaySoftwareEvent *assay_software_event_find (const char *name);

/* Tries it on this process. The error says what to do. */
gboolean assay_software_event_check (const AssaySoftwareEvent *event, GError **error);

/* Follows a process that has yet to call exec, with its threads and descendants, through
 * perf_event_open. Takes software events only. Freeing the array closes the counters. */
GArray *assay_kernel_counters_open (const char *const *names, GPid pid, GError **error);
/* The running totals, in the order of the names. */
gboolean assay_kernel_counters_read (const GArray *counters, long long *totals, GError **error);
