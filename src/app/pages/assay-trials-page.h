#pragma once

#include "assay-result-page.h"

/* The runs of the session's study as a table, under a chart of one column against another. */
#define ASSAY_TYPE_TRIALS_PAGE (assay_trials_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrialsPage, assay_trials_page, ASSAY, TRIALS_PAGE, AssayResultPage)

void assay_trials_page_forget_choices (AssayTrialsPage *self);
