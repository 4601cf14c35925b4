#pragma once

#include <gio/gio.h>

#include "assay-library-name.h"
#include "assay-table.h"
#include "assay-view.h"

/* The user's stored trials. Each call is one transaction on a connection of its own, so any thread
 * or process can make it, and it may wait for another's. A name stands for all trials under it.
 * assay-import.h adds trials, and assay-open.h reads them. */

typedef struct
{
  /* Stays the same through renaming, and is never used again. */
  gint64 id;
  /* Application, experiment and trial; and those as one name. */
  GStrv parts;
  char *location;
  char *format, *origin, *notes;
  /* In microseconds since 1970; 0 if it has not been removed. */
  gint64 added, removed;
  guint n_threads;
  gint64 size;
  double hertz;
  gboolean is_event_trace;
} AssayLibraryEntry;

/* The trials (AssayLibraryEntry) under @name, or with NULL all, sorted as files would be. Reads no
 * trial's data. Each word of @search, which may be NULL, has to be in the name, the notes or a
 * value of the metadata, whatever its case and accents; KEY=VALUE looks at one key. A name with no
 * trials at all is an error. */
GPtrArray *assay_library_list (const char *name, const char *search, gboolean lists_removed,
                               GCancellable *cancellable, GError **error);
/* With @has_details, also with the columns that only programs want. */
AssayTable *assay_library_entries_to_table (const GPtrArray *entries, gboolean has_details);

/* With fewer parts than @from, @to is where it moves to under its own name. Fails if a trial has
 * one of the new names. */
gboolean assay_library_move (const char *from, const char *to, GError **error);

gboolean assay_library_set_notes (const char *name, const char *notes, GError **error);

/* Whether the problem grows with the size of an experiment's runs. @name is that of the experiment,
 * or of a trial in it. */
gboolean assay_library_set_weak (const char *name, gboolean is_weak, GError **error);
gboolean assay_library_get_weak (const char *name, gboolean *is_weak, GError **error);

/* Keeps the speed and groups of a view of a stored trial, under whatever name that has now. */
gboolean assay_library_save_settings (AssayView *view, GError **error);

/* Removed trials are kept until they are purged. Returns the removal's number, or 0. */
gint64 assay_library_remove (const char *const *names, GError **error);

/* Both return the names that the trials have now, with a number after one that was taken meanwhile.
 * A @removal of 0 is the latest. Of several removed trials with one name, the last comes back. */
GStrv assay_library_undo_removal (gint64 removal, GError **error);
GStrv assay_library_restore (const char *const *names, GError **error);

/* Deletes for good the removed trials under @name, or with NULL all removed ones. */
gboolean assay_library_purge (const char *name, guint *n_purged, GError **error);
