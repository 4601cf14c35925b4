#pragma once

#include "assay-page.h"

/* All the findings about one trial or a pair, and the rules that did not run. */
#define ASSAY_TYPE_FINDINGS_PAGE (assay_findings_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayFindingsPage, assay_findings_page, ASSAY, FINDINGS_PAGE, AssayPage)
