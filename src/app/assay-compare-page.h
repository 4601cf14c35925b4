#pragma once

#include "assay-page.h"
#include "assay-session.h"

/* Chooses A and B, each with its speed, and shows the pages that compare their kind. */
#define ASSAY_TYPE_COMPARE_PAGE (assay_compare_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayComparePage, assay_compare_page, ASSAY, COMPARE_PAGE, AssayPage)

void assay_compare_page_set_session (AssayComparePage *self, AssaySession *session);

/* A tab, by its name in the action win.page. One that the pair lacks changes nothing. */
void assay_compare_page_show (AssayComparePage *self, const char *name);
