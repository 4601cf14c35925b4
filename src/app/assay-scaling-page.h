#pragma once

#include "assay-page.h"
#include "assay-session.h"

/* How the session's series of runs scales. Its document is one of them. */
#define ASSAY_TYPE_SCALING_PAGE (assay_scaling_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayScalingPage, assay_scaling_page, ASSAY, SCALING_PAGE, AssayPage)

/* The documents, which are none where there is no series. */
void assay_scaling_page_set_series (AssayScalingPage *self, const GPtrArray *documents);

/* The selected profiles; or with just one selected, all that are open of its program. Empty unless
 * they are three or more, and of more than one size. The array does not own them. */
GPtrArray *assay_session_list_series (AssaySession *session);
