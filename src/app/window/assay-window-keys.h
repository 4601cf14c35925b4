#pragma once

#include <gtk/gtk.h>

/* The actions that take the keyboard through @pages and @sidebar in long steps: from tab to tab,
 * and from one list, table or chart to the next. */
void assay_add_key_actions (GtkWindow *window, GtkWidget *pages, GtkWidget *sidebar);
