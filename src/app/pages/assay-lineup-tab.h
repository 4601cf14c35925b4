#pragma once

#include "assay-threads-tab.h"

/* A tab whose chart has all threads, and selects among them. A new selection only moves its veil,
 * so the chart keeps its zoom, and a drag goes on. */
#define ASSAY_TYPE_LINEUP_TAB (assay_lineup_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (AssayLineupTab, assay_lineup_tab, ASSAY, LINEUP_TAB, AssayThreadsTab)

struct _AssayLineupTabClass
{
  AssayThreadsTabClass parent_class;
};
