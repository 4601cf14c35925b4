#pragma once

#include "assay-page.h"

/* Chooses A and B, each with its speed, and shows the pages that compare their kind. */
#define ASSAY_TYPE_COMPARE_PAGE (assay_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayComparePage, assay_compare_page, ASSAY, COMPARE_PAGE, AssayPage)
