#pragma once

#include "assay-page.h"

/* The tabs about many runs: "trend", "trials" and "scaling". The window treats each as a page.
 *
 * Signal: "tab-changed". */
#define ASSAY_TYPE_STUDY_PAGE (assay_study_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayStudyPage, assay_study_page, ASSAY, STUDY_PAGE, AssayPage)

/* Returns whether the study has a tab of this name. */
gboolean assay_study_page_show_tab (AssayStudyPage *self, const char *name);
const char *assay_study_page_get_tab_name (AssayStudyPage *self);
/* The page itself, while that tab has no runs. */
AssayPage *assay_study_page_get_tab (AssayStudyPage *self);
