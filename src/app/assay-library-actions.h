#pragma once

#include "assay-window.h"

/* The window's actions on the library, which docs/library.md lists. The speed and groups of a
 * stored trial are also saved from then on, as they change. */
void assay_window_add_library_actions (AssayWindow *window);
