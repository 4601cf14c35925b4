#pragma once

#include "assay-load-context.h"
#include "assay-sample-sink.h"

/* Makes a trial of sampled call stacks: its profile, its timeline, and counts over time. */
typedef struct _AssaySampledRun AssaySampledRun;

AssaySampledRun *assay_sampled_run_new (AssayLoad *load);
void assay_sampled_run_free (AssaySampledRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssaySampledRun, assay_sampled_run_free)

AssaySampleSink *assay_sampled_run_get_sink (AssaySampledRun *run);

/* The metric's number for the sink, which is the same for equal names; -1 past the limit. A clock
 * is ASSAY_COUNTER_TIME. Those that get no sample are left out of the trial. */
int assay_sampled_run_add_metric (AssaySampledRun *run, const char *name, GError **error);

/* The threads that are added from now on are those of this rank, and their times are later by
 * @delay microseconds. @host may be NULL. */
void assay_sampled_run_begin_rank (AssaySampledRun *run, guint rank, const char *host,
                                   double delay);

/* Fills the load's trial, once. The run lasts @duration microseconds, or up to its last sample or
 * state if that is later. A trial without series gets those that its samples give. */
gboolean assay_sampled_run_finish (AssaySampledRun *run, double duration, GError **error);
