#pragma once

#include "assay-page.h"

/* A profile's user events, and the selected one across threads. */
#define ASSAY_TYPE_USER_EVENTS_PAGE (assay_user_events_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayUserEventsPage, assay_user_events_page, ASSAY, USER_EVENTS_PAGE,
                      AssayPage)
