#pragma once

#include "assay-wait-causes.h"
#include "assay-wait-sums.h"

/* Waits in words. All but the first end in a full stop. */

/* "Ranks 1 to 3 wait 48 s for rank 0, which is in foo" */
char *assay_wait_cause_describe (const AssayWaitCauses *causes, const AssayWaitCause *cause);

/* How much the threads of a side wait. NULL if it has none. */
char *assay_wait_sums_describe (const AssayWaitSums *sums, gboolean of_openmp);

/* How the mean thread's waits change, by kind, the largest change first. */
char *assay_wait_sums_describe_change (const AssayWaitSums *a, const AssayWaitSums *b);
