#pragma once

#include "assay-page.h"

/* The strips of a counter trace over their legend or its phases, or those of two traces over their
 * differences. Once the series' levels are built, zooming and selecting are quick enough for the
 * main loop. */
#define ASSAY_TYPE_COUNTERS_PAGE (assay_counters_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayCountersPage, assay_counters_page, ASSAY, COUNTERS_PAGE, AssayPage)

/* Draws along the instructions executed so far, where the traces count them. */
void assay_counters_page_set_by_work (AssayCountersPage *self, gboolean by_work);
