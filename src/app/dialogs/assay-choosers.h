#pragma once

#include <gtk/gtk.h>

/* The file choosers. Later GTK replaces the stock one, so it is used only here. */

typedef void (*AssayFilesFunc) (GtkWindow *parent, GFile **files, guint n_files);
/* @paths ends with NULL. */
typedef void (*AssayPathsFunc) (GtkWindow *parent, const char *const *paths);
typedef void (*AssayPathFunc) (GtkWindow *parent, const char *path, gpointer data);

/* These call back only when the user accepts. */
void assay_choose_files (GtkWindow *parent, gboolean folders, AssayFilesFunc chosen);
void assay_choose_runs_to_add (GtkWindow *parent, gboolean folders, AssayPathsFunc chosen);
void assay_choose_rule_files (GtkWindow *parent, AssayPathsFunc chosen);
/* @data is freed with g_free(). */
void assay_choose_file (GtkWindow *parent, const char *title, AssayPathFunc chosen, gpointer data);
void assay_choose_output (GtkWindow *parent, const char *title, const char *suggested_name,
                          AssayPathFunc chosen, gpointer data);
void assay_choose_output_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen,
                                 gpointer data);
void assay_choose_file_to_save (GtkWindow *parent, const char *title, const char *suggested_name,
                                AssayPathFunc chosen);
void assay_choose_folder (GtkWindow *parent, const char *title, AssayPathFunc chosen);
