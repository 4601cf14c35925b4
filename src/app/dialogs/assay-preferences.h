#pragma once

#include <gtk/gtk.h>

/* Applies the style and the time unit, now and whenever they change, and makes each an action. It
 * has to come before the first window, which redraws on the same changes. */
void assay_preferences_set_up (GtkApplication *application);

void assay_show_preferences (GtkWindow *parent);
