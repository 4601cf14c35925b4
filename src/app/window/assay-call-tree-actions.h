#pragma once

#include "assay-window.h"

/* The tools of the call tree that is on screen, and Back and Forward. */
void assay_window_add_call_tree_actions (AssayWindow *window);
void assay_window_update_call_tree_actions (AssayWindow *window);
