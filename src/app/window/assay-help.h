#pragma once

#include "assay-window.h"

/* The address of the manual's part on a page or tab, such as "threads/heat-map". NULL for a page
 * that it has no part on. */
char *assay_help_locate (const char *page_and_tab);

/* Opens the manual in the browser, at what is on screen. */
void assay_window_show_help (AssayWindow *window);
