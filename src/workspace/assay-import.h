#pragma once

#include "assay-load.h"
#include "assay-view.h"

/* Adds trials to the library, all or none. Each is packed into a spool file as it comes, so that
 * neither memory nor the library is held while the others are read. */
typedef struct _AssayImport AssayImport;

/* Zeros keep what each trial has. The pointers have to outlive the import. */
typedef struct
{
  double hertz;
  AssayGroupingRule *grouping;
  const char *notes;
  /* Whether a trial that has the name already is removed to make room. */
  gboolean replaces;
  AssayProgressFunc progress;
  gpointer progress_data;
  GCancellable *cancellable;
  /* Counts the runs that have been read, atomically. May be NULL. */
  int *n_read;
} AssayImportOptions;

/* @name is that of one trial, or of an experiment. There each run goes by its own name, numbered if
 * that is taken, and one whose very content the experiment has already is passed over. */
AssayImport *assay_import_new (const char *name, const AssayImportOptions *options, GError **error);
void assay_import_free (AssayImport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayImport, assay_import_free)

/* A trial that was loaded with all its series and user events. */
gboolean assay_import_add_view (AssayImport *self, AssayView *view, GError **error);
/* A run, a folder of runs, or what the library has under a name. */
gboolean assay_import_add_location (AssayImport *self, const char *location, GError **error);

/* Returns the names of the trials that it added, which can be none. */
GStrv assay_import_commit (AssayImport *self, GError **error);

/* Sentences for the user, about what was passed over or is not in the copy. */
const GPtrArray *assay_import_get_remarks (AssayImport *self);
