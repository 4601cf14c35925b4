#include "assay-library-index.h"

#include <glib/gstdio.h>

#include "assay-job.h"

struct _AssayLibraryIndex
{
  GObject parent_instance;

  GPtrArray *entries;
  char *problem;
  GFileMonitor *monitor;
  GCancellable *listing;
};

G_DEFINE_FINAL_TYPE (AssayLibraryIndex, assay_library_index, G_TYPE_OBJECT)

static guint changed_signal;

static gboolean
run_listing (gpointer state, GCancellable *cancellable, GError **error)
{
  GPtrArray **entries = state;

  *entries = assay_library_list (NULL, NULL, FALSE, cancellable, error);
  return *entries != NULL;
}

static void
finish_listing (gpointer owner, gpointer state, const GError *error)
{
  AssayLibraryIndex *self = owner;

  g_ptr_array_unref (self->entries);
  g_free (self->problem);
  self->entries = error == NULL ? g_steal_pointer ((GPtrArray **) state) : g_ptr_array_new ();
  self->problem = error != NULL ? g_strdup (error->message) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

static void
clear_listing (gpointer state)
{
  g_clear_pointer ((GPtrArray **) state, g_ptr_array_unref);
}

void
assay_library_index_refresh (AssayLibraryIndex *self)
{
  static const AssayJobKind kind = { run_listing, finish_listing, clear_listing,
                                     sizeof (gpointer) };

  assay_job_start (&self->listing, &kind, self, &(GPtrArray *){ NULL });
}

GPtrArray *
assay_library_index_get_entries (AssayLibraryIndex *self)
{
  return self->entries;
}

const char *
assay_library_index_get_problem (AssayLibraryIndex *self)
{
  return self->problem;
}

gboolean
assay_library_index_is_blank (AssayLibraryIndex *self)
{
  return self->entries->len == 0 && self->problem == NULL;
}

const AssayLibraryEntry *
assay_library_index_find (AssayLibraryIndex *self, const char *location)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_str_equal (((const AssayLibraryEntry *) self->entries->pdata[i])->location, location))
      return self->entries->pdata[i];
  return NULL;
}

const AssayLibraryEntry *
assay_library_index_find_id (AssayLibraryIndex *self, gint64 id)
{
  for (guint i = 0; id != 0 && i < self->entries->len; i++)
    if (((const AssayLibraryEntry *) self->entries->pdata[i])->id == id)
      return self->entries->pdata[i];
  return NULL;
}

static void
assay_library_index_finalize (GObject *object)
{
  AssayLibraryIndex *self = ASSAY_LIBRARY_INDEX (object);

  assay_job_cancel (&self->listing);
  g_clear_object (&self->monitor);
  g_ptr_array_unref (self->entries);
  g_free (self->problem);
  G_OBJECT_CLASS (assay_library_index_parent_class)->finalize (object);
}

static void
assay_library_index_class_init (AssayLibraryIndexClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_library_index_finalize;
  changed_signal = g_signal_new ("changed", ASSAY_TYPE_LIBRARY_INDEX, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
assay_library_index_init (AssayLibraryIndex *self)
{
  g_autofree char *path = assay_library_get_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  self->entries = g_ptr_array_new ();
  /* A monitor would miss the first trial, if that came together with its folder. */
  g_mkdir_with_parents (folder, 0700);
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (assay_library_index_refresh),
                             self, G_CONNECT_SWAPPED);
  assay_library_index_refresh (self);
}
