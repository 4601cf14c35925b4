#pragma once

#include "assay-window.h"

/* The commands on trials, pages, rules, charts and tables. docs/window.md lists their names, which
 * scripts rely on. */
void assay_window_add_actions (AssayWindow *window);

/* Enables what applies now, and publishes the window's state. */
void assay_window_update_actions (AssayWindow *window);
