#pragma once

#include "assay-window.h"

/* The window's commands that choose which rules run. */
void assay_window_add_rule_actions (AssayWindow *window);
