#pragma once

#include <gtk/gtk.h>

/* The stock dialogs. Later GTK and libadwaita replace each of them, so they are used only here. */

typedef void (*AssayFilesFunc) (GtkWindow *parent, GFile **files, guint n_files);
typedef void (*AssayPathFunc) (GtkWindow *parent, const char *path, gpointer data);

/* These call back only when the user accepts. */
void assay_choose_files (GtkWindow *parent, gboolean folders, AssayFilesFunc chosen);
void assay_choose_runs_to_add (GtkWindow *parent, gboolean folders, AssayFilesFunc chosen);
void assay_choose_rule_files (GtkWindow *parent, AssayFilesFunc chosen);
/* @data is freed with g_free(). */
void assay_choose_file (GtkWindow *parent, const char *title, AssayPathFunc chosen, gpointer data);
void assay_choose_output (GtkWindow *parent, const char *title, const char *suggested_name,
                          AssayPathFunc chosen, gpointer data);
void assay_choose_output_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen,
                                 gpointer data);
void assay_choose_file_to_save (GtkWindow *parent, const char *title, const char *suggested_name,
                                AssayPathFunc chosen);
void assay_choose_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen);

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
