#pragma once

#include <gtk/gtk.h>

/* The part of a table's or chart's menu that shows an event on other pages. */

/* Gives @menu those items, which are hidden until they are aimed. */
void assay_event_links_add (GMenuModel *menu);

/* Aims them at the event of this full name, for the menus of @widget. @name may be NULL. Returns
 * whether a trial on screen has such an event. */
gboolean assay_event_links_aim (GtkWidget *widget, const char *name);
