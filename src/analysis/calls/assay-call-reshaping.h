#pragma once

#include "assay-call-paths.h"

/* Applies the tools of a call tree, in terms of routines, to one profile's paths. */

typedef enum
{
  ASSAY_FRAME_SHOWN,
  ASSAY_FRAME_FOLDED,
  ASSAY_FRAME_HIDDEN,
} AssayFrameFate;

typedef struct
{
  AssayFrameFate fate;
  int module;
} AssayFrameRule;

typedef struct
{
  /* By routine. */
  const AssayFrameRule *rules;
  guint n_routines;
  /* A routine, or -1. */
  int focus;
  gboolean collapses_recursion;
  /* The result is then only for assay_call_paths_invert(). Its nodes have just their own figures,
   * and a root that is cut has callers that are not known. */
  gboolean is_for_inverting;
  /* Their counts add up along a path, as calls do not. */
  gboolean is_of_samples;
} AssayReshaping;

AssayCallPaths *assay_call_paths_reshape (const AssayCallPaths *paths,
                                          const AssayReshaping *reshaping);
