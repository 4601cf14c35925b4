#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* What differs between the sides' metadata and numbers of threads: key, a, b. It leaves out what
 * differs in every run, such as process ids, and what differs among one side's repeats. */
AssayTable *assay_compare_metadata (AssayView *a, AssayView *b);
