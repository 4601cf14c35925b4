#pragma once

#include <gio/gio.h>

#include "assay-kernel-events.h"
#include "assay-tracker.h"

/* The kernel's buffers, one for each processor, into which it samples the stacks of a process that
 * has yet to call exec, and of its threads and descendants. */
typedef struct _AssayRings AssayRings;

/* @events are AssayKernelEvent. The first is the clock, which ticks every @period microseconds. The
 * error is a clause. */
AssayRings *assay_rings_open (const GPtrArray *events, guint period, GPid pid, GError **error);
void assay_rings_free (AssayRings *rings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRings, assay_rings_free)

/* Tells the tracker how to read the records. Each event's metric is its place among the events. */
gboolean assay_rings_introduce (const AssayRings *rings, AssayTracker *tracker, GError **error);

/* Waits until a ring is filling up, @stop is cancelled, or a moment has passed. */
void assay_rings_wait (AssayRings *rings, GCancellable *stop);
/* Empties each ring once, and adds its whole records to @records, one after another. */
void assay_rings_drain (AssayRings *rings, GByteArray *records);

/* Ends the sampling, also of processes that are left running. */
void assay_rings_stop (AssayRings *rings);

/* The records that found no room, up to the last draining; 0 before Linux 6.0. A LOST record tells
 * of them too, but only once its ring is written to again. */
guint64 assay_rings_count_losses (const AssayRings *rings);

/* For how long the event has had a counter, in nanoseconds. */
guint64 assay_rings_read_time_running (const AssayRings *rings, guint event);
