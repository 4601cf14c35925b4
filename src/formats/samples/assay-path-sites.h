#pragma once

#include "assay-whole-stacks.h"

/* Makes the tree of a profile's call paths. A path of which the file has only the last frames goes
 * below the one path that leads to it, or where several do, below ASSAY_UNKNOWN_CALLERS_NAME. */
void assay_whole_stacks_find_sites (AssayWholeStacks *stacks);
