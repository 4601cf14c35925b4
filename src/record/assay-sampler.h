#pragma once

#include "assay-kernel-counters.h"
#include "assay-recording-writer.h"

/* Samples the call stacks of a process that has yet to call exec, and writes them, named, into its
 * recording. It works on threads of its own. */
typedef struct _AssaySampler AssaySampler;

/* @events are AssayKernelEvent, the clock first. @rate is in hertz. The error is a clause. */
AssaySampler *assay_sampler_new (const GPtrArray *events, guint rate, GPid pid,
                                 AssayRecordingWriter *writer, GError **error);
void assay_sampler_free (AssaySampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySampler, assay_sampler_free)

/* The names of the metrics. */
const char *const *assay_sampler_get_metrics (const AssaySampler *sampler);

/* @start is the recording's time 0, in nanoseconds of the monotonic clock. @task_clock counts that
 * alone, and is the sampler's to read until it has finished. */
void assay_sampler_start (AssaySampler *sampler, gint64 start, AssayKernelCounters *task_clock);

/* Returns when all is written. Adds a sentence to @notes for each thing that the samples lack. */
gboolean assay_sampler_finish (AssaySampler *sampler, GPtrArray *notes, GError **error);
