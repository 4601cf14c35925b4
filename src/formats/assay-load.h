#pragma once

#include "assay-format.h"

/* Every format that is read, in the order in which they are tried. Ends with NULL. */
extern const AssayFormat *const assay_formats[];

/* Reads a file or a folder, whatever its format. Blocks. Errors name the file; damage that leaves
 * something whole becomes a warning on the trial. @options may be NULL. */
AssayTrial *assay_load (const char *path, const AssayLoadOptions *options,
                        GCancellable *cancellable, GError **error);

/* The translated name of the format that a trial gives by id. */
const char *assay_format_get_title (const char *id);
