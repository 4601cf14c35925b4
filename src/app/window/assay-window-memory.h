#pragma once

#include "assay-window.h"

/* The settings keep the open trials and the page, as they change, so that they outlast a logout. */
void assay_window_set_up_memory (AssayWindow *self);

/* Opens them again, with no question and no error dialog. */
void assay_window_reopen (AssayWindow *self);
