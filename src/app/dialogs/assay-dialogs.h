#pragma once

#include <gtk/gtk.h>

/* The stock dialogs. Later GTK and libadwaita replace each of them, so they are used only here. */

/* Once, at the start: works around a fault of libadwaita in every message dialog to come. */
void assay_mend_message_dialogs (void);

/* Asks before something that cannot be undone, which @verb names. */
void assay_confirm (GtkWindow *parent, const char *heading, const char *body, const char *verb,
                    void (*confirmed) (GtkWindow *parent));
/* In the desktop's application for it. */
void assay_launch_file (GtkWindow *parent, const char *path);

/* A message that comes while the dialog is up joins it. */
void assay_show_error (GtkWindow *parent, const char *heading, const char *message);
/* Sentences about a job that has succeeded, however many. */
void assay_show_remarks (GtkWindow *parent, const char *heading, const GPtrArray *remarks);
void assay_show_about (GtkWindow *parent);
