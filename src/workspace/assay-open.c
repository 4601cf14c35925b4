#include "assay-open.h"

#include <glib/gi18n-lib.h>

#include "assay-database.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-input-files.h"
#include "assay-library.h"
#include "assay-memory.h"
#include "assay-trial-file.h"

/* What the library has of one trial. */
typedef struct
{
  gint64 id, added;
  GBytes *bytes;
  char *notes, *grouping, *patterns;
  double hertz;
  guint threshold;
  gboolean is_weak;
} Record;

static void
record_clear (Record *record)
{
  g_clear_pointer (&record->bytes, g_bytes_unref);
  g_free (record->notes);
  g_free (record->grouping);
  g_free (record->patterns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Record, record_clear)

static GBytes *
join_chunks (AssayDatabase *database, gint64 id)
{
  gsize size = assay_database_run (
      database, "SELECT sum (length (data)) FROM chunk WHERE trial = ?", "i", id);
  g_autoptr (sqlite3_stmt) chunks = assay_database_query (
      database, "SELECT data FROM chunk WHERE trial = ? ORDER BY position", "i", id);
  guint8 *bytes = NULL;
  gsize used = 0;

  if (database->error == NULL)
    assay_try_resize (&bytes, size, 1, &database->error);
  while (assay_database_step (database, chunks)
         && !g_cancellable_is_cancelled (database->cancellable))
    {
      const void *data = sqlite3_column_blob (chunks, 0);
      gsize length = MIN ((gsize) sqlite3_column_bytes (chunks, 0), size - used);

      if (data != NULL && bytes != NULL)
        memcpy (bytes + used, data, length);
      used += length;
    }
  return g_bytes_new_take (bytes, used);
}

static gboolean
fetch (char *const *parts, Record *record, GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_READ, cancellable);
  g_autoptr (sqlite3_stmt) row = NULL;

  record->id = assay_database_find_trial (database, parts);
  row = assay_database_query (
      database,
      "SELECT notes, hertz, grouping, threshold, patterns, added, is_weak FROM trial"
      " LEFT JOIN experiment USING (application, experiment) WHERE id = ?",
      "i", record->id);
  if (assay_database_step (database, row))
    {
      record->notes = assay_database_copy_text (row, 0);
      record->hertz = sqlite3_column_double (row, 1);
      record->grouping = g_strdup ((const char *) sqlite3_column_text (row, 2));
      record->threshold = sqlite3_column_int (row, 3);
      record->patterns = assay_database_copy_text (row, 4);
      record->added = sqlite3_column_int64 (row, 5);
      record->is_weak = sqlite3_column_int (row, 6) != 0;
      record->bytes = join_chunks (database, record->id);
    }
  else
    {
      assay_database_fail_missing (database, parts);
    }
  return assay_database_finish (database, error);
}

static void
fail_as_many (const char *location, GError **error)
{
  g_autoptr (GPtrArray) entries = assay_library_list (location, NULL, FALSE, NULL, error);

  if (entries != NULL)
    assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("%s is not one trial. Name one, such as %s"),
                location, ((const AssayLibraryEntry *) entries->pdata[0])->location);
}

static AssayView *
open_stored (const char *location, const AssayLoadOptions *options, GCancellable *cancellable,
             GError **error)
{
  g_auto (GStrv) parts = assay_library_name_split (location, error);
  g_auto (Record) record = { 0 };
  g_autoptr (AssayView) plain = NULL;
  g_autofree char *name = NULL;
  g_autoptr (AssayView) view = NULL;

  if (parts != NULL && g_strv_length (parts) < ASSAY_DEPTH_TRIAL)
    {
      fail_as_many (location, error);
      return NULL;
    }
  if (parts == NULL || !fetch (parts, &record, cancellable, error))
    return NULL;
  name = assay_library_name_join (parts, ASSAY_DEPTH_TRIAL);
  plain = assay_trial_file_read (record.bytes, options, cancellable, error);
  if (plain != NULL)
    {
      AssayTrial *trial = assay_view_get_trial (plain);
      AssayProvenance provenance = *assay_trial_get_provenance (trial);

      provenance.notes = record.notes;
      provenance.id = record.id;
      provenance.added = record.added;
      assay_trial_set_provenance (trial, &provenance);
      assay_trial_set_origin (trial, name, parts[2]);
      view = assay_view_new_with_settings (trial, record.hertz, record.grouping, record.threshold,
                                           record.patterns, error);
    }
  if (view == NULL)
    g_prefix_error (error, "%s: ", name);
  return view != NULL ? assay_view_with_weak_scaling (view, record.is_weak) : NULL;
}

static AssayView *
open_trial_file (const char *path, GBytes *bytes, const AssayLoadOptions *options,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayView) view = assay_trial_file_read (bytes, options, cancellable, error);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *name = g_filename_display_basename (absolute);
  AssayProvenance provenance;

  if (view == NULL)
    {
      assay_file_prefix_error (error, path);
      return NULL;
    }
  assay_trial_set_origin (assay_view_get_trial (view), absolute, name);
  /* Anyone may have written the file. Without a stamp, the path in it is never opened. */
  provenance = *assay_trial_get_provenance (assay_view_get_trial (view));
  provenance.stamp = NULL;
  assay_trial_set_provenance (assay_view_get_trial (view), &provenance);
  return assay_view_with_name (view, name);
}

/* The trace itself, under the name and settings of its copy. */
static AssayView *
open_original (AssayView *copy, const AssayLoadOptions *options, GCancellable *cancellable,
               GError **error)
{
  AssayTrial *stored = assay_view_get_trial (copy);
  const AssayProvenance *provenance = assay_trial_get_provenance (stored);
  g_autoptr (AssayTrial) trial = assay_load (provenance->origin, options, cancellable, error);
  g_autoptr (AssayView) view = NULL;

  if (trial == NULL)
    return NULL;
  assay_trial_set_origin (trial, assay_trial_get_path (stored), assay_trial_get_name (stored));
  assay_trial_set_source (trial, provenance->origin);
  assay_trial_set_provenance (trial, provenance);
  view = assay_view_with_trial (copy, trial);
  return assay_view_with_grouping (view, assay_view_get_grouping (copy));
}

/* The copy of a trace of calls has no timeline, and so no profile of a part of its time. */
static AssayView *
add_timeline (AssayView *copy, const AssayLoadOptions *options, GCancellable *cancellable,
              GError **error)
{
  AssayTrial *trial = assay_view_get_trial (copy);
  const AssayProvenance *provenance = assay_trial_get_provenance (trial);
  g_autofree char *stamp =
      provenance->stamp != NULL ? assay_trace_stamp (provenance->origin) : NULL;
  gboolean is_unchanged = stamp != NULL && g_str_equal (stamp, provenance->stamp);
  g_autofree char *origin = g_filename_display_name (provenance->origin);
  gboolean is_lost = provenance->stamp != NULL && !is_unchanged;
  gboolean wants_trace = !options->omit_timeline || options->has_range
                         || (options->keep_small_timeline && is_unchanged);
  g_autoptr (GError) problem = NULL;
  AssayView *view;

  assay_trial_set_source (trial, is_unchanged ? provenance->origin : NULL);
  /* A loss is worth a warning to anyone, while the files may still be brought back. */
  if (!assay_trial_is_trace_of_calls (trial) || !(wants_trace || is_lost))
    return g_object_ref (copy);
  if (provenance->stamp == NULL)
    assay_fail (&problem, ASSAY_ERROR_MISSING,
                _ ("an exported trial does not open its trace, which was %s"), origin);
  else if (!is_unchanged)
    assay_fail (&problem, ASSAY_ERROR_MISSING,
                stamp == NULL ? _ ("%s is gone") : _ ("%s has changed since it was stored"),
                origin);
  else if ((view = open_original (copy, options, cancellable, &problem)) != NULL)
    return view;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (options->has_range)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("A time range of %s takes the trace itself: %s"),
                  assay_trial_get_name (trial), problem->message);
      return NULL;
    }
  assay_trial_take_warning (
      trial, g_strdup_printf (_ ("There is no timeline, only the stored profile and series: %s"),
                              problem->message));
  return g_object_ref (copy);
}

static AssayView *
open_location (const char *location, const AssayLoadOptions *wanted, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GBytes) bytes = assay_file_map (location);
  g_autoptr (AssayTrial) trial = NULL;
  g_autoptr (AssayView) copy = NULL;

  if (bytes != NULL && assay_trial_file_recognise (bytes))
    copy = open_trial_file (location, bytes, wanted, cancellable, error);
  else if (assay_location_is_stored (location))
    copy = open_stored (location, wanted, cancellable, error);
  else if ((trial = assay_load (location, wanted, cancellable, error)) != NULL)
    return assay_view_new (trial);
  return copy != NULL ? add_timeline (copy, wanted, cancellable, error) : NULL;
}

AssayView *
assay_open (const char *location, const AssayLoadOptions *options, GCancellable *cancellable,
            GError **error)
{
  AssayView *view = open_location (location, options != NULL ? options : &(AssayLoadOptions){ 0 },
                                   cancellable, error);

  if (view != NULL)
    assay_protect_inputs (assay_view_get_trial (view));
  return view;
}

gboolean
assay_location_expand (const char *location, GPtrArray *locations, GError **error)
{
  g_auto (GStrv) parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;
  g_autoptr (GPtrArray) entries = NULL;

  if (parts == NULL || g_strv_length (parts) != ASSAY_DEPTH_EXPERIMENT)
    {
      g_ptr_array_add (locations, g_strdup (location));
      return TRUE;
    }
  entries = assay_library_list (location, NULL, FALSE, NULL, error);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    g_ptr_array_add (locations,
                     g_strdup (((const AssayLibraryEntry *) entries->pdata[i])->location));
  return entries != NULL;
}
