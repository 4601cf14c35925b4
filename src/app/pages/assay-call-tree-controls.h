#pragma once

#include <gtk/gtk.h>

#include "assay-call-tree-history.h"
#include "assay-call-tree.h"

/* The controls of a Call Tree page that name a function or a module. They activate the window's
 * actions. */

/* A button for each tool in use, which takes it off. Hides @box where there is none. */
void assay_show_tool_chips (GtkBox *box, const AssayCallTreeState *state);

/* The tools for one routine; for -1, none. */
void assay_fill_routine_menu (GMenu *menu, const AssayCallTree *tree, int routine);
