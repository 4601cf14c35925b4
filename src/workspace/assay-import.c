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
#include "assay-least-speed.h"
#include "assay-library.h"
#include "assay-run-finder.h"
#include "assay-text.h"
#include "assay-trial-file.h"

/* Far below the most that SQLite holds in one value. */
#define CHUNK_SIZE (1 << 20)

/* A trial in the draft file, and its row to be. */
typedef struct
{
  char *name;
  /* The folders above it, from which its name can be made longer; may be NULL. */
  char *folder;
  char *format, *origin, *notes;
  gboolean is_event_trace;
  guint n_threads;
  double hertz;
  AssayGroupingRule *grouping;
  GHashTable *metadata;
  gsize start, size;
  char *sha256;
} Draft;

struct _AssayImport
{
  GStrv parts;
  AssayImportOptions options;
  GOutputStream *file;
  GArray *drafts;
  /* Of the runs so far. Each file of a text profile leads to the whole run. */
  GHashTable *paths;
  GPtrArray *remarks;
};

static void
clear_draft (gpointer data)
{
  Draft *draft = data;

  g_free (draft->name);
  g_free (draft->folder);
  g_free (draft->format);
  g_free (draft->origin);
  g_free (draft->notes);
  g_clear_pointer (&draft->grouping, assay_grouping_rule_unref);
  g_hash_table_unref (draft->metadata);
  g_free (draft->sha256);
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
open_draft_file (GError **error)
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

/* So that one which cannot be added to is refused before any run is read. */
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
  self->drafts = g_array_new (FALSE, FALSE, sizeof (Draft));
  g_array_set_clear_func (self->drafts, clear_draft);
  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  self->parts = assay_library_name_split (name, error);
  if (self->parts == NULL
      || (self->parts[1] == NULL
          && !assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                          _ ("“%s” names no experiment. A name is APPLICATION/EXPERIMENT/TRIAL"),
                          name))
      || !check_library (self->parts, options, error))
    return NULL;
  self->file = open_draft_file (error);
  return self->file != NULL ? g_steal_pointer (&self) : NULL;
}

void
assay_import_free (AssayImport *self)
{
  g_strfreev (self->parts);
  g_clear_object (&self->file);
  g_array_unref (self->drafts);
  g_hash_table_unref (self->paths);
  g_ptr_array_unref (self->remarks);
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
  g_autofree char *tidy = assay_library_name_tidy (text);

  return assay_text_keep_ends (*tidy != '\0' ? tidy : _ ("Unnamed"), ASSAY_LONGEST_MADE_NAME);
}

/* A file such as traces.otf2 has its folder's name already. */
static void
name_draft (Draft *draft, AssayTrial *trial, const char *folder)
{
  const char *path = folder != NULL ? folder : assay_trial_get_path (trial);
  g_autofree char *own = g_filename_display_basename (path);
  g_autofree char *above = g_path_get_dirname (path);

  draft->name = make_name (folder != NULL ? own : assay_trial_get_name (trial));
  if (g_path_is_absolute (path))
    draft->folder = folder != NULL || g_str_equal (own, assay_trial_get_name (trial))
                        ? g_steal_pointer (&above)
                        : g_path_get_dirname (above);
}

static void
describe (AssayImport *self, Draft *draft, AssayView *view)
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

  draft->format = g_strdup (assay_trial_get_format (trial));
  draft->notes = g_utf8_make_valid (notes != NULL ? notes : "", -1);
  draft->is_event_trace = assay_trial_is_event_trace (trial);
  draft->n_threads = profile != NULL ? assay_profile_count_threads (profile) : 0;
  draft->hertz = self->options.hertz > 0 ? self->options.hertz : assay_view_get_speed (view);
  draft->grouping = rule != NULL && profile != NULL ? assay_grouping_rule_ref (rule) : NULL;
  draft->metadata = gather_metadata (trial);
  for (guint i = 0; i < assay_trial_get_warnings (trial)->len; i++)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf ("%s: %s", draft->name,
                                      (char *) assay_trial_get_warnings (trial)->pdata[i]));
  at_speed = assay_view_with_speed (view, draft->hertz);
  doubt = assay_view_warn_of_speed (at_speed);
  if (doubt != NULL)
    g_ptr_array_add (self->remarks, g_strdup_printf ("%s: %s", draft->name, doubt));
}

/* The settings and notes can change, so they go into the row and not into the packed trial. */
static gboolean
pack (AssayImport *self, Draft *draft, AssayTrial *trial, GError **error)
{
  const AssayProvenance *earlier = assay_trial_get_provenance (trial);
  g_autofree char *origin =
      g_strdup (earlier != NULL ? earlier->origin : assay_trial_get_path (trial));
  g_autofree char *stamp = earlier != NULL         ? g_strdup (earlier->stamp)
                           : draft->is_event_trace ? assay_trace_stamp (origin)
                                                   : NULL;
  g_autoptr (AssayView) plain = assay_view_new (trial);

  draft->origin = g_filename_display_name (origin);
  draft->start = lseek (get_fd (self), 0, SEEK_CUR);
  if (!assay_trial_file_write (plain, &(AssayProvenance){ origin, stamp }, self->file,
                               self->options.cancellable, error))
    return fail_to_write (error);
  draft->size = lseek (get_fd (self), 0, SEEK_CUR) - draft->start;
  return TRUE;
}

static gboolean
add_run (AssayView *view, const char *folder, gpointer data, GError **error)
{
  AssayImport *self = data;
  Draft draft = { 0 };

  if (!g_hash_table_add (self->paths,
                         g_strdup (assay_trial_get_path (assay_view_get_trial (view)))))
    return TRUE;
  if (self->parts[2] != NULL && self->drafts->len > 0)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("Several runs cannot be the one trial “%s”. Name only their application "
                          "and experiment"),
                       self->parts[2]);
  if (self->parts[2] != NULL)
    draft.name = g_strdup (self->parts[2]);
  else
    name_draft (&draft, assay_view_get_trial (view), folder);
  describe (self, &draft, view);
  if (!pack (self, &draft, assay_view_get_trial (view), error))
    {
      clear_draft (&draft);
      return FALSE;
    }
  g_array_append_val (self->drafts, draft);
  if (self->options.n_read != NULL)
    g_atomic_int_inc (self->options.n_read);
  return TRUE;
}

gboolean
assay_import_add_view (AssayImport *self, AssayView *view, GError **error)
{
  return add_run (view, NULL, self, error);
}

gboolean
assay_import_add_location (AssayImport *self, const char *location, GError **error)
{
  return assay_find_runs (&(AssayRunFinder){ add_run, self, self->remarks, self->options.progress,
                                             self->options.progress_data, self->options.cancellable,
                                             self->parts[2] != NULL },
                          location, error);
}

/* The names that runs in different folders have. */
static GHashTable *
find_shared_names (const GArray *drafts)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < drafts->len; i++)
    {
      Draft *draft = &g_array_index (drafts, Draft, i);
      const Draft *first = g_hash_table_lookup (firsts, draft->name);

      if (first == NULL)
        g_hash_table_insert (firsts, draft->name, draft);
      else if (g_strcmp0 (first->folder, draft->folder) != 0)
        g_hash_table_add (shared, g_strdup (draft->name));
    }
  return shared;
}

/* Puts its folder before each such name. Returns whether there were any. */
static gboolean
lengthen_names (GArray *drafts)
{
  g_autoptr (GHashTable) shared = find_shared_names (drafts);
  gboolean has_changed = FALSE;

  for (guint i = 0; i < drafts->len; i++)
    {
      Draft *draft = &g_array_index (drafts, Draft, i);

      if (g_hash_table_contains (shared, draft->name) && draft->folder != NULL
          && !g_str_equal (draft->folder, G_DIR_SEPARATOR_S))
        {
          g_autofree char *folder = g_steal_pointer (&draft->folder);
          g_autofree char *front = g_filename_display_basename (folder);
          g_autofree char *longer = g_strconcat (front, "-", draft->name, NULL);

          g_free (draft->name);
          draft->name = make_name (longer);
          draft->folder = g_path_get_dirname (folder);
          has_changed = TRUE;
        }
    }
  return has_changed;
}

static void
insert (AssayDatabase *database, const Draft *draft, char *const *parts, GBytes *file)
{
  gint64 id = assay_database_run (
      database,
      "INSERT INTO trial (application, experiment, name, added, notes, format, origin,"
      " is_event_trace, threads, size, sha256) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING "
      "id",
      "nisssiiis", parts, g_get_real_time (), draft->notes, draft->format, draft->origin,
      (gint64) draft->is_event_trace, (gint64) draft->n_threads, (gint64) draft->size,
      draft->sha256);
  GHashTableIter attributes;
  gpointer key, value;

  assay_database_put_settings (database, id, draft->hertz, draft->grouping);
  g_hash_table_iter_init (&attributes, draft->metadata);
  while (g_hash_table_iter_next (&attributes, &key, &value))
    assay_database_run (database, "INSERT INTO metadata VALUES (?, ?, ?)", "iss", id, key, value);
  for (gsize done = 0; done < draft->size; done += CHUNK_SIZE)
    {
      g_autoptr (GBytes) chunk =
          g_bytes_new_from_bytes (file, draft->start + done, MIN (draft->size - done, CHUNK_SIZE));

      assay_database_run (database, "INSERT INTO chunk VALUES (?, ?, ?)", "iib", id,
                          (gint64) (done / CHUNK_SIZE), chunk);
    }
}

static gboolean
is_stored_already (AssayImport *self, AssayDatabase *database, const Draft *draft)
{
  return self->parts[2] == NULL
         && assay_database_run (database,
                                "SELECT 1 FROM trial INDEXED BY trial_content WHERE sha256 = ?4"
                                " AND removed IS NULL AND" ASSAY_SQL_UNDER_NAME,
                                "ns", self->parts, draft->sha256);
}

/* Returns its name in the library; NULL if it is passed over. */
static char *
store (AssayImport *self, AssayDatabase *database, const Draft *draft, GBytes *file)
{
  char *parts[] = { self->parts[0], self->parts[1], draft->name };
  g_autofree char *free_name = NULL;

  if (is_stored_already (self, database, draft))
    {
      g_ptr_array_add (self->remarks,
                       g_strdup_printf (_ ("%s is in this experiment already"), draft->name));
      return NULL;
    }
  if (self->parts[2] == NULL)
    parts[2] = free_name = assay_database_find_free_name (database, parts);
  else if (assay_database_find_trial (database, parts) != 0)
    assay_database_fail_taken (database, parts);
  insert (database, draft, parts, file);
  if (draft->is_event_trace)
    g_ptr_array_add (self->remarks,
                     g_strdup_printf (_ ("%s is an event trace. Its profile and series are stored, "
                                         "but its timeline needs the files of %s"),
                                      parts[2], draft->origin));
  return assay_library_name_join (parts, ASSAY_DEPTH_TRIAL);
}

static void
make_room (AssayImport *self, AssayDatabase *database)
{
  gint64 removal = assay_database_number_removal (database);

  for (guint i = 0; i < self->drafts->len; i++)
    assay_database_run (database, "UPDATE trial SET removed = ? WHERE id = ?", "ii", removal,
                        assay_database_find_trial (
                            database, (char *[]){ self->parts[0], self->parts[1],
                                                  g_array_index (self->drafts, Draft, i).name }));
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
  while (lengthen_names (self->drafts))
    continue;
  for (guint i = 0; i < self->drafts->len; i++)
    {
      Draft *draft = &g_array_index (self->drafts, Draft, i);
      g_autoptr (GBytes) packed = g_bytes_new_from_bytes (file, draft->start, draft->size);

      draft->sha256 = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, packed);
    }

  database = assay_database_begin (ASSAY_DATABASE_CREATE, self->options.cancellable);
  if (self->options.replaces)
    make_room (self, database);
  for (guint i = 0; i < self->drafts->len; i++)
    {
      g_autofree char *name = store (self, database, &g_array_index (self->drafts, Draft, i), file);

      if (name != NULL)
        g_strv_builder_add (added, name);
    }
  return assay_database_finish (database, error) ? g_strv_builder_end (added) : NULL;
}
