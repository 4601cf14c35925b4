#pragma once

#include "assay-window.h"

/* Reads the saved formulas and power model, takes dropped files, and follows each load up: with the
 * recent list, the question for the speed, or its error. */
void assay_window_set_up_opening (AssayWindow *self);

/* Selects the first of them. */
void assay_window_open_files (AssayWindow *self, GFile **files, guint n_files);
/* For a path, a URI or a lib: name, as a user types it. */
GFile *assay_file_new_for_argument (const char *argument);
