#pragma once

#include "assay-callgrind-graph.h"

/* For each node of the thread, the number of its strongly connected component, which is below the
 * count of nodes. @vertices has such a number too, and makes one of the nodes that share it; or it
 * is NULL. */
guint32 *assay_callgrind_find_cycles (const AssayCallgrindThread *thread, const guint32 *vertices);
