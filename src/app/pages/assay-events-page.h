#pragma once

#include "assay-page.h"

/* A profile's largest events, and the selected one across threads. */
#define ASSAY_TYPE_EVENTS_PAGE (assay_events_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayEventsPage, assay_events_page, ASSAY, EVENTS_PAGE, AssayPage)
