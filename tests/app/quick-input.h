#pragma once

#include <gtk/gtk.h>

/* Sends input through the X server, as the driver does, but starts no program for it and waits for
 * nothing. */

/* To a point of the widget, in its pixels. */
void move_pointer (GtkWidget *widget, double x, double y);
/* 4 to 7 are the wheel. */
void set_button (guint button, gboolean is_down);
void set_modifiers (GdkModifierType modifiers, gboolean are_down);
/* As gtk_accelerator_parse() takes it. */
void press_keys (const char *accelerator);
/* In place of a window manager. It must be on screen. */
void set_input_focus (GtkWindow *toplevel);
/* Without a window manager, GDK would itself move a window that is dragged, and die of an X error
 * if that closed meanwhile. This tells it that one takes care of it. */
void claim_to_move_windows (void);
