#pragma once

#include "assay-clusters.h"
#include "assay-iterations.h"

/* Tables of how evenly threads share the computation. Those of balances end in the columns
 * threads, inclusive, mean, max, min, stddev and ratio. */

/* Each row starts with subset and phase, the iteration's name. Subset -1 is all threads; with
 * @clusters, each cluster and then each noise thread follows. With @iterations each has a row for
 * every iteration and their average. Both may be NULL. */
AssayTable *assay_imbalance_of_subsets (const AssayWorkload *workload,
                                        const AssayClusters *clusters,
                                        const AssayIterations *iterations);

/* For people: all threads, with the key 0, then the first @limit clusters if there are several,
 * with its index plus 1. Rows start with group, its description. */
AssayTable *assay_imbalance_of_clusters (const AssayClusters *clusters, guint limit);

/* The average, then each iteration. Rows start with phase, and their keys are positions in
 * assay_iterations_get_balances(). */
AssayTable *assay_imbalance_of_iterations (const AssayWorkload *workload,
                                           const AssayIterations *iterations);

/* The first @limit (0 for all) timers of computation, by how far their maximum lies above their
 * mean: event, excess, mean, max, min, and the thread that has the maximum. */
AssayTable *assay_imbalance_causes (const AssayWorkload *workload, guint limit);

/* load_balance, communication and parallel. */
void assay_efficiencies_add_columns (AssayTable *table, gboolean with_short_titles);
void assay_efficiencies_put (AssayTable *table, const AssayEfficiencies *efficiencies);
/* One row of those, of their split for a hybrid run, and of the devices' busy share. */
AssayTable *assay_efficiencies_to_table (const AssayWorkload *workload, gboolean without_setup);
