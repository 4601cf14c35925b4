#pragma once

#include "assay-result-page.h"

/* The waits of a trace, their causes and its critical path; or how the waits of two differ. Each
 * row leads to the timeline. */
#define ASSAY_TYPE_WAITS_PAGE (assay_waits_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayWaitsPage, assay_waits_page, ASSAY, WAITS_PAGE, AssayResultPage)
