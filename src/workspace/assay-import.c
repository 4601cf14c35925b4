#include "assay-import.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "assay-database.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-input-files.h"
#include "assay-kept-figures.h"
#include "assay-least-speed.h"
#include "assay-library.h"
#include "assay-run-finder.h"
#include "assay-trial-file.h"

/* Far below the most that SQLite holds in one value. */
#define CHUNK_SIZE (1 << 20)

/* A trial in the spool file, and its row to be. */
typedef struct
{
  char *name;
  /* The folders above it, from which its name can be made longer; may be NULL. */
  char *folder;
  char *format, *origin, *notes;
  /* Of calls, so that its timeline is not stored. */
  gboolean is_event_trace;
  guint n_threads;
  double hertz;
  AssayGroupingRule *grouping;
  GHashTable *metadata;
  /* May be NULL. */
  GVariant *figures;
  gsize start, size;
  char *sha256;
} Pending;

struct _AssayImport
{
  GStrv parts;
  AssayImportOptions options;
  GOutputStream *file;
  GArray *trials;
  /* Of the runs so far. Each file of a text profile leads to the whole run. */
  GHashTable *paths;
  GPtrArray *remarks;
  char *figures_stamp;
};

static void
clear_pending (gpointer data)
{
  Pending *pending = data;

  g_free (pending->name);
  g_free (pending->folder);
  g_free (pending->format);
  g_free (pending->origin);
  g_free (pending->notes);
  g_clear_pointer (&pending->grouping, assay_grouping_rule_unref);
  g_hash_table_unref (pending->metadata);
  g_clear_pointer (&pending->figures, g_variant_unref);
  g_free (pending->sha256);
}

static gboolean
fail_to_write (GError **error)
{
  g_autofree char *path = assay_library_get_path ();

  assay_file_prefix_error (error, path);
  return FALSE;
}

/* It has no name, so that nothing is left of it however the program ends. */
static GOutputStream *
open_spool_file (GError **error)
{
  g_autofree char *library = assay_library_get_path ();
  g_autofree char *folder = g_path_get_dirname (library);
  g_autofree char *path = g_build_filename (folder, ".draft-XXXXXX", NULL);
  int fd = g_mkdir_with_parents (folder, 0700) == 0
               ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600)
               : -1;

  if (fd < 0)
    {
      assay_fail_with_errno (error);
      fail_to_write (error);
      return NULL;
    }
  g_unlink (path);
  return g_unix_output_stream_new (fd, TRUE);
}

/* Refuses a library that cannot be added to, before any run is read. */
static gboolean
check_library (char *const *parts, const AssayImportOptions *options, GError **error)
{
  g_autoptr (AssayDatabase) database =
      assay_database_begin (ASSAY_DATABASE_READ, options->cancellable);

  if (!options->replaces && assay_database_find_trial (database, parts) != 0)
    assay_database_fail_taken (database, parts);
  return assay_database_finish (database, error);
}

AssayImport *
assay_import_new (const char *name, const AssayImportOptions *options, GError **error)
{
  g_autoptr (AssayImport) self = g_new0 (AssayImport, 1);

  self->options = *options;
  self->trials = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_array_set_clear_func (self->trials, clear_pending);
  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  self->figures_stamp = assay_make_figures_stamp (NULL);
  self->parts = assay_library_name_split (name, error);
  if (self->parts == NULL
      || (self->parts[1] == NULL
          && !assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                          _ ("“%s” names no experiment. A name is APPLICATION/EXPERIMENT/TRIAL"),
                          name))
      || !check_library (self->parts, options, error))
    return NULL;
  self->file = open_spool_file (error);
  return self->file != NULL ? g_steal_pointer (&self) : NULL;
}

void
assay_import_free (AssayImport *self)
{
  g_strfreev (self->parts);
  g_clear_object (&self->file);
  g_array_unref (self->trials);
  g_hash_table_unref (self->paths);
  g_ptr_array_unref (self->remarks);
  g_free (self->figures_stamp);
  g_free (self);
}

const GPtrArray *
assay_import_get_remarks (AssayImport *self)
{
  return self->remarks;
}

static int
get_fd (AssayImport *self)
{
  return g_unix_output_stream_get_fd (G_UNIX_OUTPUT_STREAM (self->file));
}

static void
add_attributes (GHashTable *table, const GArray *metadata)
{
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    g_hash_table_insert (table, g_strdup (g_array_index (metadata, AssayAttribute, i).key),
                         g_strdup (g_array_index (metadata, AssayAttribute, i).value));
}

/* What threads differ in, such as their host, is kept with each. The first stands for them. */
static GHashTable *
gather_metadata (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  add_attributes (table, assay_trial_get_metadata (trial));
  if (profile != NULL && profile->threads->len > 0)
    add_attributes (table, assay_profile_thread (profile, 0)->metadata);
  return table;
}

static char *
make_name (const char *text)
{
  g_autofree char *name = assay_library_name_make_part (text);

  return *name != '\0' ? g_steal_pointer (&name) : g_strdup (_ ("Unnamed"));
}

/* A file such as traces.otf2 has its folder's name already. */
static void
name_pending (Pending *pending, AssayTrial *trial, const char *folder)
{
  const char *path = folder != NULL ? folder : assay_trial_get_path (trial);
  g_autofree char *own = g_filename_display_basename (path);
  g_autofree char *above = g_path_get_dirname (path);

  pending->name = make_name (folder != NULL ? own : assay_trial_get_name (trial));
  if (g_path_is_absolute (path))
    pending->folder = folder != NULL || g_str_equal (own, assay_trial_get_name (trial))
                          ? g_steal_pointer (&above)
                          : g_path_get_dirname (above);
}

static void
describe (AssayImport *self, Pending *pending, AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const AssayProvenance *earlier = assay_trial_get_provenance (trial);
  const char *notes =
      self->options.notes != NULL || earlier == NULL ? self->options.notes : earlier->notes;
  AssayGroupingRule *rule =
      self->options.grouping != NULL ? self->options.grouping : assay_view_get_grouping (view);
  g_autoptr (AssayView) at_speed = NULL;
  g_autofree char *doubt = NULL;

  pending->format = g_strdup (assay_trial_get_format (trial));
  pending->notes = g_utf8_make_valid (notes != NULL ? notes : "", -1);
  pending->is_event_trace = assay_trial_is_trace_of_calls (trial);
  pending->n_threads = profile != NULL ? assay_profile_count_threads (profile) : 0;
  pending->hertz = self->options.hertz > 0 ? self->options.hertz : assay_view_get_speed (view);
  pending->grouping = rule != NULL && profile != NULL ? assay_grouping_rule_ref (rule) : NULL;
  pending->metadata = gather_metadata (trial);
  for (guint i = 0; i < assay_trial_get_warnings (trial)->len; i++)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf ("%s: %s", pending->name,
                                      (char *) assay_trial_get_warnings (trial)->pdata[i]));
  at_speed = assay_view_with_speed (view, pending->hertz);
  doubt = assay_view_warn_of_speed (at_speed);
  if (doubt != NULL)
    g_ptr_array_add (self->remarks, g_strdup_printf ("%s: %s", pending->name, doubt));
}

/* The settings and notes can change, so they go into the row and not into the packed trial. */
static gboolean
pack (AssayImport *self, Pending *pending, AssayTrial *trial, GError **error)
{
  const AssayProvenance *earlier = assay_trial_get_provenance (trial);
  g_autofree char *origin =
      g_strdup (earlier != NULL ? earlier->origin : assay_trial_get_path (trial));
  g_autofree char *stamp = earlier != NULL           ? g_strdup (earlier->stamp)
                           : pending->is_event_trace ? assay_trace_stamp (origin)
                                                     : NULL;
  g_autoptr (AssayView) plain = assay_view_new (trial);

  pending->origin = g_filename_display_name (origin);
  pending->start = lseek (get_fd (self), 0, SEEK_CUR);
  if (!assay_trial_file_write (plain, &(AssayProvenance){ origin, stamp }, self->file,
                               self->options.cancellable, error))
    return fail_to_write (error);
  pending->size = lseek (get_fd (self), 0, SEEK_CUR) - pending->start;
  return TRUE;
}

static gboolean
add_run (AssayView *view, const char *folder, gpointer data, GError **error)
{
  AssayImport *self = data;
  Pending pending = { 0 };

  if (!g_hash_table_add (self->paths,
                         g_strdup (assay_trial_get_path (assay_view_get_trial (view)))))
    return TRUE;
  if (self->parts[2] != NULL && self->trials->len > 0)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("Several runs cannot be the one trial “%s”. Name only their application "
                          "and experiment"),
                       self->parts[2]);
  if (self->parts[2] != NULL)
    pending.name = g_strdup (self->parts[2]);
  else
    name_pending (&pending, assay_view_get_trial (view), folder);
  describe (self, &pending, view);
  if (!pack (self, &pending, assay_view_get_trial (view), error))
    {
      clear_pending (&pending);
      return FALSE;
    }
  g_array_append_val (self->trials, pending);
  if (self->options.n_read != NULL)
    g_atomic_int_inc (self->options.n_read);
  return TRUE;
}

gboolean
assay_import_add_view (AssayImport *self, AssayView *view, GError **error)
{
  return add_run (view, NULL, self, error);
}

/* Only a run that has just been read is sure to follow today's patterns. Any other gets its figures
 * in its first study. */
static gboolean
add_found_run (AssayView *view, const char *folder, gpointer data, GError **error)
{
  AssayImport *self = data;
  guint index = self->trials->len;
  g_autoptr (AssayView) at_speed = NULL;
  Pending *pending;

  if (!add_run (view, folder, self, error))
    return FALSE;
  if (index == self->trials->len)
    return TRUE;
  pending = &g_array_index (self->trials, Pending, index);
  at_speed = assay_view_with_speed (view, pending->hertz);
  pending->figures = assay_measure_figures (at_speed, &(AssayQuestion){ 0 }, NULL);
  return TRUE;
}

gboolean
assay_import_add_location (AssayImport *self, const char *location, GError **error)
{
  return assay_find_runs (&(AssayRunFinder){ add_found_run, self, self->remarks,
                                             self->options.progress, self->options.progress_data,
                                             self->options.cancellable, self->parts[2] != NULL },
                          location, error);
}

/* The names that runs in different folders have. */
static GHashTable *
find_shared_names (const GArray *trials)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < trials->len; i++)
    {
      Pending *pending = &g_array_index (trials, Pending, i);
      const Pending *first = g_hash_table_lookup (firsts, pending->name);

      if (first == NULL)
        g_hash_table_insert (firsts, pending->name, pending);
      else if (g_strcmp0 (first->folder, pending->folder) != 0)
        g_hash_table_add (shared, g_strdup (pending->name));
    }
  return shared;
}

/* Puts its folder before each such name. Returns whether there were any. */
static gboolean
lengthen_names (GArray *trials)
{
  g_autoptr (GHashTable) shared = find_shared_names (trials);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < trials->len; i++)
    {
      Pending *pending = &g_array_index (trials, Pending, i);

      if (g_hash_table_contains (shared, pending->name) && pending->folder != NULL
          && !g_str_equal (pending->folder, G_DIR_SEPARATOR_S))
        {
          g_autofree char *folder = g_steal_pointer (&pending->folder);
          g_autofree char *front = g_filename_display_basename (folder);
          g_autofree char *longer = g_strconcat (front, "-", pending->name, NULL);

          g_free (pending->name);
          pending->name = make_name (longer);
          pending->folder = g_path_get_dirname (folder);
          has_changed = TRUE;
        }
    }
  return has_changed;
}

static gint64
insert (AssayDatabase *database, const Pending *pending, char *const *parts, GBytes *file)
{
  gint64 id = assay_database_run (
      database,
      "INSERT INTO trial (application, experiment, name, added, notes, format, origin,"
      " is_event_trace, threads, size, sha256) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING "
      "id",
      "nisssiiis", parts, g_get_real_time (), pending->notes, pending->format, pending->origin,
      (gint64) pending->is_event_trace, (gint64) pending->n_threads, (gint64) pending->size,
      pending->sha256);
  GHashTableIter attributes;
  gpointer key, value;

  assay_database_put_settings (database, id, pending->hertz, pending->grouping);
  g_hash_table_iter_init (&attributes, pending->metadata);
  while (g_hash_table_iter_next (&attributes, &key, &value))
    assay_database_run (database, "INSERT INTO metadata VALUES (?, ?, ?)", "iss", id, key, value);
  for (gsize done = 0; done < pending->size; done += CHUNK_SIZE)
    {
      g_autoptr (GBytes) chunk = g_bytes_new_from_bytes (file, pending->start + done,
                                                         MIN (pending->size - done, CHUNK_SIZE));

      assay_database_run (database, "INSERT INTO chunk VALUES (?, ?, ?)", "iib", id,
                          (gint64) (done / CHUNK_SIZE), chunk);
    }
  return id;
}

static gboolean
is_stored_already (AssayImport *self, AssayDatabase *database, const Pending *pending)
{
  return self->parts[2] == NULL
         && assay_database_run (database,
                                "SELECT 1 FROM trial INDEXED BY trial_content WHERE sha256 = ?4"
                                " AND removed IS NULL AND" ASSAY_SQL_UNDER_NAME,
                                "ns", self->parts, pending->sha256);
}

/* Returns its name in the library; NULL if it is passed over. */
static char *
store (AssayImport *self, AssayDatabase *database, const Pending *pending, GBytes *file)
{
  char *parts[] = { self->parts[0], self->parts[1], pending->name };
  g_autofree char *free_name = NULL;
  gint64 id;

  if (is_stored_already (self, database, pending))
    {
      g_ptr_array_add (self->remarks,
                       g_strdup_printf (_ ("%s is in this experiment already"), pending->name));
      return NULL;
    }
  if (self->parts[2] == NULL)
    parts[2] = free_name = assay_database_find_free_name (database, parts);
  else if (assay_database_find_trial (database, parts) != 0)
    assay_database_fail_taken (database, parts);
  id = insert (database, pending, parts, file);
  if (pending->figures != NULL)
    assay_database_put_figures (database, id, "", self->figures_stamp, pending->figures);
  if (pending->is_event_trace)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf (_ ("%s is an event trace. Its profile and series are stored, "
                                         "but its timeline needs the files of %s"),
                                      parts[2], pending->origin));
  return assay_library_name_join (parts, ASSAY_DEPTH_TRIAL);
}

static void
make_room (AssayImport *self, AssayDatabase *database)
{
  gint64 removal = assay_database_number_removal (database);

  for (guint i = 0; i < self->trials->len; i++)
    assay_database_run (database, "UPDATE trial SET removed = ? WHERE id = ?", "ii", removal,
                        assay_database_find_trial (
                            database, (char *[]){ self->parts[0], self->parts[1],
                                                  g_array_index (self->trials, Pending, i).name }));
}

GStrv
assay_import_commit (AssayImport *self, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new_from_fd (get_fd (self), FALSE, error);
  g_autoptr (GBytes) file = mapped != NULL ? g_mapped_file_get_bytes (mapped) : NULL;
  g_autoptr (GStrvBuilder) added = g_strv_builder_new ();
  g_autoptr (AssayDatabase) database = NULL;

  if (file == NULL)
    return NULL;
  while (lengthen_names (self->trials))
    continue;
  for (guint i = 0; i < self->trials->len; i++)
    {
      Pending *pending = &g_array_index (self->trials, Pending, i);
      g_autoptr (GBytes) packed = g_bytes_new_from_bytes (file, pending->start, pending->size);

      pending->sha256 = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, packed);
    }

  database = assay_database_begin (ASSAY_DATABASE_CREATE, self->options.cancellable);
  if (self->options.replaces)
    make_room (self, database);
  for (guint i = 0; i < self->trials->len; i++)
    {
      g_autofree char *name =
          store (self, database, &g_array_index (self->trials, Pending, i), file);

      if (name != NULL)
        g_strv_builder_add (added, name);
    }
  return assay_database_finish (database, error) ? g_strv_builder_end (added) : NULL;
}
