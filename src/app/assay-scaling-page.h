#pragma once

#include "assay-page.h"

#define ASSAY_FEWEST_TO_SCALE 3

/* How a series of runs scales. Its document is one of them. */
#define ASSAY_TYPE_SCALING_PAGE (assay_scaling_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY, SCALING_PAGE, AssayPage)

/* The documents, which are none where there is no series. */
void assay_scaling_page_set_series (AssayScalingPage *self, const GPtrArray *documents);
