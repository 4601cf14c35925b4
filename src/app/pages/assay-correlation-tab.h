#pragma once

#include "assay-threads-tab.h"

/* Two events or metrics against each other, and the events that move with the first. */
#define ASSAY_TYPE_CORRELATION_TAB (assay_correlation_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayCorrelationTab, assay_correlation_tab, ASSAY, CORRELATION_TAB,
                      AssayThreadsTab)
