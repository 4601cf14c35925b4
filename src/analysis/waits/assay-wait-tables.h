#pragma once

#include "assay-table.h"
#include "assay-wait-causes.h"
#include "assay-wait-sums.h"

/* A @limit of 0 gives all rows. */

/* A row for each kind that the trace can have, whose key is the AssayWaitKind. */
AssayTable *assay_list_waits_by_kind (const AssayWaitSums *sums);
/* These have the longest first, and a column for each kind, with its id. Their keys are threads,
 * and the events of the calls' paths. */
AssayTable *assay_list_waits_by_thread (const AssayWaitSums *sums, guint limit);
AssayTable *assay_list_waits_by_path (const AssayWaitSums *sums, guint limit);

/* The keys of these two are the causes' threads. The second has a row for each of their functions.
 */
AssayTable *assay_list_wait_causes (const AssayWaitCauses *causes, guint limit);
AssayTable *assay_list_meanwhile (const AssayWaitCauses *causes, guint limit);

/* By kind. */
AssayTable *assay_compare_waits (const AssayWaitSums *a, const AssayWaitSums *b);
