#pragma once

#include "assay-page.h"

/* The source of the selected function, of one trial or of A beside B, over a list of the lines. */
#define ASSAY_TYPE_SOURCE_PAGE (assay_source_page_get_type ())
G_DECLARE_FINAL_TYPE (AssaySourcePage, assay_source_page, ASSAY, SOURCE_PAGE, AssayPage)
