#pragma once

#include "assay-query.h"

/* Writes a trial's profile for another tool. The ending of the path gives the format. */

typedef enum
{
  ASSAY_CONVERT_NONE,
  ASSAY_CONVERT_PPK,
  ASSAY_CONVERT_PPROF,
  ASSAY_CONVERT_FOLDED,
} AssayConvertFormat;

/* With an error, for an ending that is none of theirs. */
AssayConvertFormat assay_convert_format_from_path (const char *path, GError **error);

/* Writes all threads and the whole run, whatever is selected. @metric is the one that folded stacks
 * have and that pprof shows first, or NULL. A line about each thing that the format could not hold
 * is added to @remarks, which frees its strings. */
gboolean assay_convert (AssayView *view, const char *metric, AssayKindChoice kind, const char *path,
                        GPtrArray *remarks, GCancellable *cancellable, GError **error);
