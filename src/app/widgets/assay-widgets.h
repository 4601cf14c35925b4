#pragma once

#include <gtk/gtk.h>

#define ASSAY_UI(name) "/org/assay/Assay/" name ".ui"

/* The first widget of the type, in or below @root, that is shown when @root is. */
gpointer assay_widget_find_shown (GtkWidget *root, GType type);

GtkWindow *assay_widget_get_window (gpointer widget);

/* Makes a drop-down of strings cut its label short, so that long ones do not widen the window. */
void assay_drop_down_ellipsize (GtkDropDown *drop_down, int min_chars);

/* Leaves the list alone where it is the same, so that an open popup stays as it is. */
void assay_drop_down_set_strings (GtkDropDown *drop_down, const GPtrArray *strings, guint selected);
const char *assay_drop_down_get_string (GtkDropDown *drop_down);

/* A file can hold names of any length, which a label cannot. A tooltip also gets line breaks, as
 * GTK would make it as wide as the screen. */
char *assay_shorten_long_text (const char *text);
char *assay_fit_to_tooltip (const char *text);
void assay_widget_set_long_tooltip (GtkWidget *widget, const char *text);

/* Tells the window that its chart or table has changed, so that it can enable what applies. */
void assay_widget_announce_content (GtkWidget *widget);

/* Says which threads the menu that is about to open is on: some (guint, ascending), or one. NULL
 * and -1 are none. */
void assay_widget_aim_at_threads (gpointer widget, const GArray *threads);
void assay_widget_aim_at_thread (gpointer widget, int thread);

/* If a button of a switcher has the focus, gives that to the button of what is now shown. */
void assay_switcher_move_focus (GtkWindow *window);

/* Scrolls to the selected row, if there is just one. */
void assay_list_view_go_to_selection (GtkListView *list, gboolean takes_focus);

/* Appends a row of plain text with a smaller line below, which may be NULL, and returns it. */
GtkWidget *assay_list_box_add_row (GtkListBox *list, const char *title, const char *subtitle);
void assay_list_box_clear (GtkListBox *list);
void assay_box_clear (GtkBox *box);

/* A name as the label of a menu item, in which a single underscore would mark a key. */
char *assay_escape_mnemonics (const char *text);

/* Hides the label where @text is NULL. */
void assay_label_show (GtkLabel *label, const char *text);

/* The next three also keep each number on one line with its unit. */

/* Keeps a text that wraps from leaving a word or two alone on its last line. */
void assay_label_keep_end_together (GtkLabel *label);
/* Makes its first @n_bytes bold; or its first sentence. */
void assay_label_stress (GtkLabel *label, gsize n_bytes);
void assay_label_stress_sentence (GtkLabel *label);
/* The position of @text in a list for a drop-down, which gets it if it lacks it. */
guint assay_strings_find_or_add (GPtrArray *strings, const char *text);

/* Keeps a held arrow key from making its menus open each other without end. */
void assay_menu_bar_steady (GtkWidget *bar);

/* Short of height, GTK widens a text that wraps until it fits, far beyond the window's edge. This
 * gives the child the width that there is, and lets it overhang below by the lines that it needs.
 */
void assay_bin_keep_width (GtkWidget *bin);

/* Calls the last of a list of measures “Samples” or “Calls”. This can notify of a selection. */
void assay_drop_down_name_counts (GtkDropDown *measures, gboolean are_samples);
