#pragma once

#include "assay-page.h"
#include "assay-session.h"

/* What the window says around the page that it shows. @page may be NULL, and a text is empty where
 * there is nothing to say. */

/* The first warning of each trial. */
char *assay_describe_page_warnings (AssayPage *page);
/* The selected threads and time, as far as the page follows them. */
char *assay_describe_page_selection (AssayPage *page);
/* Gives each document the badge of its side, or none. */
void assay_mark_sides (AssaySession *session, gboolean is_comparing);
