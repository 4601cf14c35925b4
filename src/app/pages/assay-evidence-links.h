#pragma once

#include "assay-evidence.h"
#include "assay-page.h"

/* Leaves a page for the one that shows the evidence, with its event, threads and time selected. */
void assay_show_evidence (AssayPage *from, const AssayEvidence *evidence);

/* Selects the event of A, and shows its source. Returns FALSE, and does nothing, unless the trial
 * has lines or would have them with -g. */
gboolean assay_show_source (AssayPage *from, guint event);

/* The threads (guint) that a finding blames: its own, or the root of its wait. NULL for none. */
GArray *assay_list_blamed_threads (AssayView *view, const AssayEvidence *evidence);
