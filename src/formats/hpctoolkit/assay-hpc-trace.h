#pragma once

#include "assay-hpc-contexts.h"

/* trace.db: where each thread was found over time. It has no values, and tells only the function:
 * neither the line, nor what is inlined there. */

typedef struct
{
  guint64 start, count;
} AssayHpcTraceLine;

typedef struct
{
  AssayHpcFile file;
  /* The first time, in nanoseconds, and the microseconds from there to the last. */
  guint64 origin;
  double duration;

  /*< private >*/
  /* By the index of a profile. */
  AssayCatalogue lines;
} AssayHpcTrace;

/* What one thread has of one metric in a context itself. */
typedef struct
{
  guint32 context, metric;
  double value;
} AssayHpcValue;

/* A trace that is absent has no lines. Nor has one that is damaged, of which the trial is warned.
 */
void assay_hpc_trace_open (AssayHpcTrace *trace, const char *folder, AssayTrial *trial);
void assay_hpc_trace_clear (AssayHpcTrace *trace);
AssayHpcTraceLine assay_hpc_trace_find_line (const AssayHpcTrace *trace, guint32 profile);

/* A GPU's stream is traced whenever an operation begins or ends. Adds their times as @metric. */
gboolean assay_hpc_trace_add_operations (AssayHpcTrace *trace, AssayHpcTraceLine line,
                                         AssayHpcContexts *contexts, guint32 thread, guint metric,
                                         GError **error);

/* Whether the line has the very samples from which @values came, and tells the whole stack of each.
 * This and the next function reorder @values, which are all of the first metric. */
gboolean assay_hpc_trace_matches (AssayHpcTrace *trace, AssayHpcTraceLine line,
                                  const AssayHpcContexts *contexts, GArray *values);
/* Adds the samples of such a line, with weights that add up to @values. */
gboolean assay_hpc_trace_add_samples (AssayHpcTrace *trace, AssayHpcTraceLine line,
                                      AssayHpcContexts *contexts, GArray *values, guint32 thread,
                                      GError **error);
