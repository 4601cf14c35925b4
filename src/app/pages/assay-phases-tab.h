#pragma once

#include "assay-threads-tab.h"

/* The selected threads' balance in each iteration. */
#define ASSAY_TYPE_PHASES_TAB (assay_phases_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayPhasesTab, assay_phases_tab, ASSAY, PHASES_TAB, AssayThreadsTab)
