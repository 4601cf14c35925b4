#pragma once

#include "assay-library.h"

/* The list of the library's trials, which follows what any program does to the file. It is read off
 * the main loop, and is empty until then.
 *
 * Signal: "changed" after each reading. Entries from before it are no longer valid. */
#define ASSAY_TYPE_LIBRARY_INDEX (assay_library_index_get_type ())
G_DECLARE_FINAL_TYPE (AssayLibraryIndex, assay_library_index, ASSAY, LIBRARY_INDEX, GObject)

void assay_library_index_refresh (AssayLibraryIndex *self);

/* AssayLibraryEntry, as assay_library_list() sorts them. */
GPtrArray *assay_library_index_get_entries (AssayLibraryIndex *self);
/* Why the library cannot be read, or NULL. */
const char *assay_library_index_get_problem (AssayLibraryIndex *self);
/* Whether it has neither trials nor a problem. */
gboolean assay_library_index_is_blank (AssayLibraryIndex *self);

/* NULL where there is none. */
const AssayLibraryEntry *assay_library_index_find (AssayLibraryIndex *self, const char *location);
const AssayLibraryEntry *assay_library_index_find_id (AssayLibraryIndex *self, gint64 id);
