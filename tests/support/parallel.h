#pragma once

#include "assay-call-tree.h"
#include "assay-clusters.h"
#include "assay-scaling.h"

/* Runs of several threads, and their analyses. Each fails the test on an error. */

/* Eight ranks that run for 100 µs. The even ones compute for 80 in "solve", the odd ones for 40 in
 * "fft", and the rest is MPI, of which rank 0 spends 10 in MPI_Init. */
const char *write_two_jobs (const char *name);
#define load_two_jobs() load_view (write_two_jobs ("jobs"))

/* "main" on this many ranks, with "solve" scaling ideally from 800 µs on one, and 10 µs in MPI. */
const char *write_run_of_size (guint n_ranks);

AssayWorkload *workload_of (AssayView *view);
/* NULL options are the usual ones. */
AssayClusters *clusters_of (AssayView *view, const AssayClusterOptions *options);
/* @b and @options may be NULL. */
AssayCallTree *call_tree_of (AssayView *a, AssayView *b, const AssayCallTreeOptions *options);
/* Takes views, with NULL after the last. */
AssayScaling *scaling_of (gboolean is_weak, ...) G_GNUC_NULL_TERMINATED;
