#pragma once

#include "assay-clusters.h"

/* Says of each group what sets it apart: the timers outside MPI in which its threads spend most
 * less, and most more, than the other threads. */
void assay_clusters_add_descriptions (AssayClusters *clusters);
