#pragma once

#include "assay-threads-tab.h"

/* The events that the selected threads share least evenly, and one of them across threads. */
#define ASSAY_TYPE_CAUSES_TAB (assay_causes_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayCausesTab, assay_causes_tab, ASSAY, CAUSES_TAB, AssayThreadsTab)
