#pragma once

#include "assay-page.h"

/* Stands in for the Compare page while the current trial has no partner, and offers to open one. */
#define ASSAY_TYPE_SECOND_TRIAL_PAGE (assay_second_trial_page_get_type ())
G_DECLARE_FINAL_TYPE (AssaySecondTrialPage, assay_second_trial_page, ASSAY, SECOND_TRIAL_PAGE,
                      AssayPage)
