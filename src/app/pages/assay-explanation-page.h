#pragma once

#include "assay-page.h"

/* Why two trials differ: a sentence, the waterfall and its parts, and the metadata that differ.
 */
#define ASSAY_TYPE_EXPLANATION_PAGE (assay_explanation_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayExplanationPage, assay_explanation_page, ASSAY, EXPLANATION_PAGE,
                      AssayPage)
