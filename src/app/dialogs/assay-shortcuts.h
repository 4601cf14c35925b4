#pragma once

#include <gtk/gtk.h>

/* One list gives both the application's accelerators and the window that shows them. */
void assay_shortcuts_set_up (GtkApplication *application);
void assay_show_shortcuts (GtkWindow *parent);
