#pragma once

#include "assay-result-page.h"

/* How a series of runs scales. */
#define ASSAY_TYPE_SCALING_PAGE (assay_scaling_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY, SCALING_PAGE, AssayResultPage)
