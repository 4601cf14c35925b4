#pragma once

#include "assay-callgrind-graph.h"
#include "assay-sampled-stacks.h"

/* What a context of the graph is in the profile. */
typedef struct
{
  const AssayFunction *function;
  /* The function without a line, among the sampled stacks. */
  guint32 frame;
  guint32 location;
  /* The function, after those of its callers that its name tells. */
  guint32 stack;
  /* Whether it runs within another call of the same function. */
  gboolean is_inner;
} AssayCallgrindRoutine;

/* Adds the functions to @stacks, and returns a routine for each context. A call that names its
 * target's file wrongly is put right in @graph. */
AssayCallgrindRoutine *assay_callgrind_add_functions (AssayCallgrindGraph *graph,
                                                      AssaySampledStacks *stacks, GError **error);

/* The name of a source file or an object; NULL for one that is unknown. */
const char *assay_callgrind_get_path (const AssayCallgrindGraph *graph, guint32 name);
