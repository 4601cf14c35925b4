#pragma once

#include <glib.h>
#include <linux/perf_event.h>

/* The events that Linux knows on any processor: those that it counts itself, and the generic ones
 * that it maps onto the hardware, also where that is newer than PAPI. */

#define ASSAY_TASK_CLOCK_EVENT "perf::TASK-CLOCK"
#define ASSAY_PAGE_FAULTS_EVENT "perf::PAGE-FAULTS"

typedef struct
{
  /* PAPI's name, and perf's. */
  const char *name, *perf_name;
  guint32 type, config;
  /* Of a software event. It is not translated yet. */
  const char *description;
  /* How many make one sample; 0 where the rate decides. */
  guint period;
  /* Such an event reads 0 unless the kernel is counted too, which takes more rights. */
  gboolean happens_in_kernel;
} AssayKernelEvent;

/* Begins with the task clock, and ends with an entry that has no name. */
extern const AssayKernelEvent assay_kernel_events[];
const AssayKernelEvent *assay_kernel_event_find (const char *name);
const AssayKernelEvent *assay_software_event_find (const char *name);

/* A guint32 for each kind of core of a hybrid processor; for any other, a single 0. */
GArray *assay_list_core_kinds (void);

/* Follows a process from its next exec on, with its threads and descendants. */
struct perf_event_attr assay_kernel_event_describe (const AssayKernelEvent *event,
                                                    guint32 core_kind);
/* Returns a descriptor, or -1 and sets errno. */
int assay_open_perf_event (const struct perf_event_attr *attributes, GPid pid, int cpu, int leader);
/* An array of int that closes them. */
GArray *assay_descriptors_new (void);

/* @cause is the errno of opening it. The error says what to do. */
void assay_kernel_event_explain_refusal (const AssayKernelEvent *event, int cause, GError **error);
/* Tries it on this process. */
gboolean assay_software_event_check (const AssayKernelEvent *event, GError **error);

/* How many of the events, from the first on, every kind of core can count at once. */
guint assay_kernel_count_addable (const char *const *names);
