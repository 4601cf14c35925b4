#pragma once

#include "assay-page.h"

/* Two profiles' rankings side by side, over their differences. */
#define ASSAY_TYPE_DIFFERENCES_PAGE (assay_differences_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayDifferencesPage, assay_differences_page, ASSAY, DIFFERENCES_PAGE,
                      AssayPage)
