#pragma once

#include "assay-page.h"

/* What a trial opens on: its figures, one chart and the first findings, each filled in as its
 * analysis ends, and each a link to the page that has more. */
#define ASSAY_TYPE_OVERVIEW_PAGE (assay_overview_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayOverviewPage, assay_overview_page, ASSAY, OVERVIEW_PAGE, AssayPage)
