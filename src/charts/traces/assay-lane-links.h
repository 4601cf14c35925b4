#pragma once

#include "assay-lanes.h"

/* What leads from lane to lane, beside the messages. */

/* Joins the pieces (AssayPathPiece) of the critical path, unless they are too many to follow. */
void assay_lanes_join_path (const AssayLanes *lanes, AssayScene *scene,
                            const AssayLaneLayout *layout, const GArray *pieces);

/* Frames each wait of a chain (AssayWaitLink) and what its root ran, with an arrow from each cause
 * to the thread that waits for it. The other lanes fade. */
void assay_lanes_add_chain (const AssayLanes *lanes, AssayScene *scene,
                            const AssayLaneLayout *layout, const GArray *links);

/* Whether a row's thread is in the chain, or is a stream of the root's GPU, which that may wait
 * for. */
gboolean assay_lanes_is_in_chain (const AssayLanes *lanes, guint row, const GArray *links);
