#pragma once

#include "assay-lineup-tab.h"

/* The largest events against the threads. */
#define ASSAY_TYPE_HEAT_MAP_TAB (assay_heat_map_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayHeatMapTab, assay_heat_map_tab, ASSAY, HEAT_MAP_TAB, AssayLineupTab)
