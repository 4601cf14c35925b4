#pragma once

#include <gio/gio.h>

/* Writes what the library has under @name. One trial becomes the file @path: a converted profile
 * if that has the ending of one, else a file in Assay's own format. Where @path is a folder, or
 * there can be several trials, each gets a new file in it: a .ppk where that holds all of the
 * trial. An application has a folder for each experiment.
 *
 * Returns the paths. @remarks, which frees its strings, gets a line about what a file lacks. */
GStrv assay_library_export (const char *name, const char *path, GPtrArray *remarks,
                            GCancellable *cancellable, GError **error);

/* The name of the file that a trial would get in a folder. Reads the trial. */
char *assay_library_suggest_file_name (const char *name, GCancellable *cancellable, GError **error);
