#pragma once

#include "assay-library.h"

/* The three parts of a name under which to add the run or folder at @location. Runs from one folder
 * go where the last of @entries (AssayLibraryEntry) from there went. Otherwise the program, if
 * @trial knows it, and the folders give the name. @trial may be NULL. */
GStrv assay_library_suggest_name (const char *location, gboolean is_folder_of_runs,
                                  AssayTrial *trial, const GPtrArray *entries);
