#pragma once

#include "assay-library-browser.h"

/* The actions of the browser's window on the library, which docs/library.md lists. The speed and
 * groups of a stored trial are also saved from then on, as they change. */
void assay_add_library_actions (AssayLibraryBrowser *browser);
