#pragma once

#include "assay-page.h"

/* The timeline of one trace, or of two, over the top events of the selected time. */
#define ASSAY_TYPE_TIMELINE_PAGE (assay_timeline_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayTimelinePage, assay_timeline_page, ASSAY, TIMELINE_PAGE, AssayPage)
