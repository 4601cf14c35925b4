#pragma once

#include <gtk/gtk.h>

/* Gets a menu ready, and returns whether it applies. @target is the widget under the pointer, or
 * the one with the focus. @x and @y are the pointer's place in the area, and NaN for a key. */
typedef gboolean (*AssayAimFunc) (gpointer owner, GtkWidget *target, double x, double y);

/* Opens @menu on a right click or a long touch in @area, and on the Menu key or Shift+F10. @owner
 * is a widget around @area that has a layout manager and the menu's actions. */
void assay_context_menu_add (gpointer owner, GtkWidget *area, GMenuModel *menu, AssayAimFunc aim);

/* As gtk_list_item_set_child(), for a list whose rows have a menu. */
void assay_list_item_set_child (GtkListItem *item, GtkWidget *child);
/* The item of the row that @widget, which may be NULL, is or is a part of; or NULL. */
GtkListItem *assay_list_item_find (GtkWidget *widget);

/* Selects the row of @target alone, unless it is selected. Returns whether there is such a row. */
gboolean assay_select_row_for_menu (GtkSelectionModel *selection, GtkWidget *target);
