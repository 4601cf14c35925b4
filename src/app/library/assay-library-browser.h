#pragma once

#include <adwaita.h>

#include "assay-session.h"

/* The library's tree, with its search. It changes nothing itself, but activates the window's
 * actions with the names that are selected. */
#define ASSAY_TYPE_LIBRARY_BROWSER (assay_library_browser_get_type ())
G_DECLARE_FINAL_TYPE (AssayLibraryBrowser, assay_library_browser, ASSAY, LIBRARY_BROWSER, AdwBin)

/* The one in a window, whether or not it is shown. */
AssayLibraryBrowser *assay_library_browser_find (GtkWindow *window);

void assay_library_browser_set_session (AssayLibraryBrowser *self, AssaySession *session);
AssaySession *assay_library_browser_get_session (AssayLibraryBrowser *self);
AssayLibraryIndex *assay_library_browser_get_index (AssayLibraryBrowser *self);

/* Puts the focus into the search, and @text too unless that is NULL. */
void assay_library_browser_search (AssayLibraryBrowser *self, const char *text);

/* Selects this name and scrolls to it, when the index has next been read. */
void assay_library_browser_expect (AssayLibraryBrowser *self, const char *location);
