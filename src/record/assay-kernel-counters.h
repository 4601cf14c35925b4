#pragma once

#include <glib.h>

/* Counts the kernel's events for a process that has yet to call exec, with its threads and
 * descendants, on every kind of core. */
typedef struct _AssayKernelCounters AssayKernelCounters;

AssayKernelCounters *assay_kernel_counters_open (const char *const *names, GPid pid,
                                                 GError **error);
void assay_kernel_counters_free (AssayKernelCounters *counters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayKernelCounters, assay_kernel_counters_free)

/* The running totals, in the order of the names. Where an event has had a counter for only a part
 * of the time since the last reading, its count is scaled up to all of it. */
gboolean assay_kernel_counters_read (AssayKernelCounters *counters, long long *totals,
                                     GError **error);

/* Up to the last reading: the least share of the time, from 0 to 1, that any event was counted. */
double assay_kernel_counters_get_coverage (const AssayKernelCounters *counters);
