#pragma once

#include "assay-window.h"

/* These end in the window's actions library-move and library-set-notes. */
void assay_ask_new_name (AssayWindow *window, char *const *parts);
void assay_ask_notes (AssayWindow *window, const AssayLibraryEntry *entry);
