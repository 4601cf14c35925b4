#pragma once

#include "assay-page.h"

/* The functions of a sampled trial in its selected time, beside their flame graph. Emits
 * "function-selected" once it has made one the document's selected event. */
#define ASSAY_TYPE_FUNCTIONS_TAB (assay_functions_tab_get_type ())
G_DECLARE_FINAL_TYPE (AssayFunctionsTab, assay_functions_tab, ASSAY, FUNCTIONS_TAB, AssayPage)
