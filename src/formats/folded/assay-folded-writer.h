#pragma once

#include "assay-whole-stacks.h"

/* Writes one metric, summed over the threads. Times become whole nanoseconds. */
gboolean assay_folded_save (AssayWholeStacks *stacks, guint metric, const char *path,
                            GCancellable *cancellable, GError **error);
