#pragma once

#include "assay-lineup-chart.h"

/* The largest events against the threads, each row shaded up to its own highest value. Values
 * below 0 have another colour. Where
 * threads share a pixel, a cell's upper half has their highest and its lower half their lowest. */
#define ASSAY_TYPE_HEAT_MAP (assay_heat_map_get_type ())
G_DECLARE_FINAL_TYPE (AssayHeatMap, assay_heat_map, ASSAY, HEAT_MAP, AssayLineupChart)

/* Takes the query's metric, value and limit. The events are those with the most time. */
AssayChart *assay_heat_map_new (AssayClusters *clusters, AssayLineup lineup,
                                const AssayQuery *query, GError **error);
