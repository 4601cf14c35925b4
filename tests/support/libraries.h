#pragma once

#include "assay-import.h"
#include "assay-library.h"
#include "assay-open.h"
#include "scratch.h"

#define library_path() hold_text (assay_library_get_path ())

/* Makes the library one that version 1 wrote, of synthetic trials. Returns its bytes. */
const GString *install_library_of_version_1 (void);

gboolean try_store (const char *location, const char *name, GError **error);

/* Each fails the test where the call does not turn out as its name says. */

/* Returns the new trials' names, with spaces between them. */
const char *store (const char *location, const char *name);
const char *store_with (const char *location, const char *name, const AssayImportOptions *options);
const GError *store_error (const char *location, const char *name);

AssayView *open_view (const char *location);
const GError *open_error (const char *location);

/* The names of the trials, with spaces between them and without "lib:". @search may be NULL. */
const char *stored_names (const char *search);
const char *removed_names (void);

/* Through a connection of the test's own. Returns the last row's first value. */
const char *run_sql (const char *sql);
