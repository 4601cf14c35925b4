#pragma once

#include <gtk/gtk.h>

/* A program that links these is harmless whatever is clicked or typed in it. No file chooser comes
 * on screen, a recording runs one fixed command, no link or file is handed to another program, and
 * GTK's inspector stays shut. */

/* Makes relative paths lead into the scratch folder. */
void confine_to_scratch_folder (void);

/* The chooser that waits for its answer, or NULL. */
GtkFileChooser *get_waiting_chooser (void);
/* NULL cancels it. */
void answer_chooser (const char *path);

/* The last that would have gone to another program, or NULL. */
const char *get_opened_link (void);
