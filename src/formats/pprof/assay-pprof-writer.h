#pragma once

#include "assay-whole-stacks.h"

/* Writes each metric that adds up, with @metric as the default, and gzips it. @is_rounded tells
 * whether counts had fractions, which the format cannot hold. */
gboolean assay_pprof_save (AssayWholeStacks *stacks, guint metric, const char *path,
                           gboolean *is_rounded, GCancellable *cancellable, GError **error);
