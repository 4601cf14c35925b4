#pragma once

#include <adwaita.h>

#include "assay-library-index.h"

/* The library's tree, with its search. It changes nothing itself, but activates the window's
 * actions with the names that are selected. */
#define ASSAY_TYPE_LIBRARY_BROWSER (assay_library_browser_get_type ())
G_DECLARE_FINAL_TYPE (AssayLibraryBrowser, assay_library_browser, ASSAY, LIBRARY_BROWSER, AdwBin)

void assay_library_browser_set_index (AssayLibraryBrowser *self, AssayLibraryIndex *index);

/* Puts the focus into the search, and @text too unless that is NULL. */
void assay_library_browser_search (AssayLibraryBrowser *self, const char *text);

/* Selects this name and scrolls to it, when the index has next been read. */
void assay_library_browser_expect (AssayLibraryBrowser *self, const char *location);
