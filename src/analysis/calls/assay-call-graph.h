#pragma once

#include "assay-call-paths.h"

/* Makes a tree of paths whose shape is ASSAY_PATHS_OF_GRAPH. What the graph does not
 * tell of a node that is cut becomes 0. Returns whether any is cut. */
gboolean assay_call_paths_join_graph (AssayCallPaths *paths, gboolean has_focus);
