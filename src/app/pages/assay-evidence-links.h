#pragma once

#include "assay-evidence.h"
#include "assay-page.h"

/* Leaves a page for the one that shows the evidence, with its event, threads and time selected. */
void assay_show_evidence (AssayPage *from, const AssayEvidence *evidence);
