#pragma once

#include "assay-library-browser.h"

/* These end in the window's actions library-move and library-set-notes. */
void assay_ask_new_name (AssayLibraryBrowser *browser, char *const *parts);
void assay_ask_notes (AssayLibraryBrowser *browser, const AssayLibraryEntry *entry);
