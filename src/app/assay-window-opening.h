#pragma once

#include "assay-window.h"

/* Takes dropped files, and follows each load up: with the recent list, the question for the speed,
 * or its error. */
void assay_window_set_up_opening (AssayWindow *self);

/* Selects the first of them. */
void assay_window_open_files (AssayWindow *self, GFile **files, guint n_files);
