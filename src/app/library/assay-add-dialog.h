#pragma once

#include "assay-library-browser.h"

/* Asks for a name and notes, and then adds runs to the library, with progress and Cancel. A run
 * that is open is added as it is seen, with its speed and groups. */
#define ASSAY_TYPE_ADD_DIALOG (assay_add_dialog_get_type ())
G_DECLARE_FINAL_TYPE (AssayAddDialog, assay_add_dialog, ASSAY, ADD_DIALOG, AdwWindow)

/* @locations are normalised, and at least one. With a @name, it starts at once. */
void assay_add_to_library (AssayLibraryBrowser *browser, const char *const *locations,
                           const char *name);
