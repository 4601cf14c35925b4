#pragma once

#include "assay-page.h"

/* Clusters a profile's threads, and holds the tabs that show how they share the work. */
#define ASSAY_TYPE_THREADS_PAGE (assay_threads_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayThreadsPage, assay_threads_page, ASSAY, THREADS_PAGE, AssayPage)
