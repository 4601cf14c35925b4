#pragma once

#include "assay-result-page.h"

/* The trend of the session's study. A click on a change compares the runs before and after it. */
#define ASSAY_TYPE_TREND_PAGE (assay_trend_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrendPage, assay_trend_page, ASSAY, TREND_PAGE, AssayResultPage)

void assay_trend_page_forget_choices (AssayTrendPage *self);

/* Whether the trend that is shown has a change, and comparing across the latest. */
gboolean assay_trend_page_has_change (AssayTrendPage *self);
void assay_trend_page_compare_latest (AssayTrendPage *self);
