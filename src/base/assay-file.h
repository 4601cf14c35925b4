#pragma once

#include <gio/gio.h>

typedef gboolean (*AssayWriteFunc) (GOutputStream *stream, gpointer data, GCancellable *cancellable,
                                    GError **error);

/* Replaces the file at @path with what @write produces, or leaves it as it was. Errors name
 * the file. */
gboolean assay_file_replace (const char *path, AssayWriteFunc write, gpointer data,
                             GCancellable *cancellable, GError **error);

/* For a draft that the caller will move or remove. */
gboolean assay_file_write_new (const char *path, AssayWriteFunc write, gpointer data,
                               GCancellable *cancellable, GError **error);

/* Writes @text, and empties it. */
gboolean assay_stream_drain_text (GOutputStream *stream, GString *text, GCancellable *cancellable,
                                  GError **error);

/* NULL unless it is a regular file with content. Opening a pipe would wait for its writer. */
GBytes *assay_file_map (const char *path);

/* Sets the error that errno stands for, and returns FALSE. */
gboolean assay_fail_with_errno (GError **error);

/* Puts the name of the file in front of the error's message. */
void assay_file_prefix_error (GError **error, const char *path);

/* The paths of the folder's entries that match a glob, sorted. */
GPtrArray *assay_folder_find (const char *folder, const char *pattern);
gboolean assay_folder_holds (const char *folder, const char *pattern);

/* In any letter case. @ending is in lower case. */
gboolean assay_path_has_ending (const char *path, const char *ending);
