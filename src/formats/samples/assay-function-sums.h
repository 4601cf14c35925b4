#pragma once

#include "assay-sampled-stacks.h"

/* Adds samples up by function, for a load that needs no call paths. Their tree is most of the cost
 * of a deep profile. The only paths are those from a wait to what ran within it, by which that gets
 * its activity. */
typedef struct _AssayFunctionSums AssayFunctionSums;

/* @stacks keeps no lines, and has all its metrics. */
AssayFunctionSums *assay_function_sums_new (AssaySampledStacks *stacks);
void assay_function_sums_free (AssayFunctionSums *self);

/* As assay_stack_profile_add_listed_stack(), for at least one frame. */
gboolean assay_function_sums_add (AssayFunctionSums *self, guint32 thread, const guint32 *frames,
                                  gsize n_frames, const double *values, GError **error);

/* Gives the builder's threads their cells. */
gboolean assay_function_sums_store (AssayFunctionSums *self, GError **error);
