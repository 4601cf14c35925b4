#pragma once

#include "assay-call-paths.h"

/* Turns the paths of one side or two, as assay_call_paths_reshape() made them for this, upside
 * down. The second of @sides may be NULL. A node's inclusive value is then what its root has by way
 * of these callers, and its exclusive value the part of that which has no further caller.
 *
 * Such a tree can have a node for each frame of each stack. So it grows from its largest nodes
 * down, until it has about @most below its roots. Returns FALSE if that left some of them cut. */
gboolean assay_call_paths_invert (AssayCallPaths *sides[2], guint n_routines, guint most);
