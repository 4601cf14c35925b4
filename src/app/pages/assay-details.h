#pragma once

#include "assay-page.h"

/* A trial's threads, metrics, metadata and warnings, as a drawer that is shut at first. Clicking a
 * thread or a metric shows it on the Events page. */
#define ASSAY_TYPE_DETAILS (assay_details_get_type ())
G_DECLARE_FINAL_TYPE (AssayDetails, assay_details, ASSAY, DETAILS, AssayPage)

/* Opens the list of "threads", "metrics", "metadata" or "warnings", ready to be searched. */
void assay_details_open (AssayDetails *self, const char *name);
