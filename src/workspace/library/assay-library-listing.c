#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-database.h"
#include "assay-library.h"
#include "assay-load.h"
#include "assay-text.h"

typedef struct
{
  AssayLibraryEntry entry;
  char *sort_keys[ASSAY_DEPTH_TRIAL];
} SortableEntry;

static void
free_entry (gpointer data)
{
  SortableEntry *self = data;

  g_strfreev (self->entry.parts);
  g_free (self->entry.location);
  g_free (self->entry.format);
  g_free (self->entry.origin);
  g_free (self->entry.notes);
  for (guint i = 0; i < ASSAY_DEPTH_TRIAL; i++)
    g_free (self->sort_keys[i]);
  g_free (self);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const SortableEntry *left = *(SortableEntry *const *) a, *right = *(SortableEntry *const *) b;
  int order = 0;

  for (guint i = 0; i < ASSAY_DEPTH_TRIAL && order == 0; i++)
    if ((order = strcmp (left->sort_keys[i], right->sort_keys[i])) == 0)
      order = strcmp (left->entry.parts[i], right->entry.parts[i]);
  return order;
}

/* Without case and accents. */
static char *
simplify (const char *text)
{
  g_autofree char *valid = NULL;
  g_autofree char *decomposed = NULL;
  g_autoptr (GString) letters = NULL;

  if (g_str_is_ascii (text))
    return assay_text_fold (text);
  valid = g_utf8_make_valid (text, -1);
  decomposed = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);
  letters = g_string_new (NULL);
  for (const char *at = decomposed; *at != '\0'; at = g_utf8_next_char (at))
    if (!g_unichar_ismark (g_utf8_get_char (at)))
      g_string_append_unichar (letters, g_utf8_get_char (at));
  return assay_text_fold (letters->str);
}

/* SQL's contains (text, simplified_word). */
static void
contains (sqlite3_context *context, int n_arguments, sqlite3_value **arguments)
{
  const char *text = (const char *) sqlite3_value_text (arguments[0]);
  const char *word = (const char *) sqlite3_value_text (arguments[1]);
  g_autofree char *simple = text != NULL && word != NULL ? simplify (text) : NULL;

  sqlite3_result_int (context, simple != NULL && strstr (simple, word) != NULL);
}

static gboolean
has_word (AssayDatabase *database, sqlite3_stmt *metadata_test, const AssayLibraryEntry *entry,
          const char *word)
{
  g_autofree char *text =
      g_strjoin ("/", entry->parts[0], entry->parts[1], entry->parts[2], "\n", entry->notes, NULL);
  g_autofree char *simple = simplify (text);

  if (strstr (simple, word) != NULL)
    return TRUE;
  sqlite3_reset (metadata_test);
  sqlite3_bind_int64 (metadata_test, 4, entry->id);
  return assay_database_step (database, metadata_test);
}

static void
keep_matches (AssayDatabase *database, GPtrArray *entries, const char *word)
{
  g_auto (GStrv) sides = g_strsplit (word, "=", 2);
  g_autoptr (sqlite3_stmt) metadata_test =
      assay_database_query (database,
                            "SELECT 1 FROM metadata WHERE trial = ?4 AND (contains (value, ?1)"
                            " OR ?3 IS NOT NULL AND contains (key, ?2) AND contains (value, ?3))",
                            "sss", word, sides[0], sides[1]);

  for (guint i = entries->len; i-- > 0 && database->error == NULL;)
    if (!has_word (database, metadata_test, entries->pdata[i], word))
      g_ptr_array_remove_index (entries, i);
}

static void
search_in (AssayDatabase *database, GPtrArray *entries, const char *search)
{
  g_autofree char *simple = simplify (search);
  g_auto (GStrv) words = g_strsplit_set (simple, " \t\n", -1);

  if (database->error == NULL)
    sqlite3_create_function (database->connection, "contains", 2, SQLITE_UTF8, NULL, contains, NULL,
                             NULL);
  for (guint i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      keep_matches (database, entries, words[i]);
}

static SortableEntry *
read_entry (sqlite3_stmt *row)
{
  SortableEntry *self = g_new (SortableEntry, 1);

  self->entry = (AssayLibraryEntry){
    .parts = assay_database_copy_parts (row),
    .id = sqlite3_column_int64 (row, 3),
    .format = assay_database_copy_text (row, 4),
    .origin = assay_database_copy_text (row, 5),
    .notes = assay_database_copy_text (row, 6),
    .added = sqlite3_column_int64 (row, 7),
    .removed = sqlite3_column_int64 (row, 8),
    .n_threads = sqlite3_column_int (row, 9),
    .size = sqlite3_column_int64 (row, 10),
    .hertz = sqlite3_column_double (row, 11),
    .is_event_trace = sqlite3_column_int (row, 12),
  };
  self->entry.location = assay_library_name_join (self->entry.parts, ASSAY_DEPTH_TRIAL);
  for (guint i = 0; i < ASSAY_DEPTH_TRIAL; i++)
    self->sort_keys[i] = g_utf8_collate_key_for_filename (self->entry.parts[i], -1);
  return self;
}

static gboolean
read_entries (GPtrArray *entries, char *const *parts, const char *search, gboolean lists_removed,
              GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_READ, cancellable);
  g_autoptr (sqlite3_stmt) rows = assay_database_query (
      database,
      "SELECT application, experiment, name, id, format, origin, notes, added, removed, threads,"
      " size, hertz, is_event_trace FROM trial WHERE (removed IS NOT NULL) = ?4"
      " AND" ASSAY_SQL_UNDER_NAME "ORDER BY id",
      "ni", parts, (gint64) (lists_removed != FALSE));

  while (assay_database_step (database, rows))
    g_ptr_array_add (entries, read_entry (rows));
  if (entries->len == 0 && parts[0] != NULL && !lists_removed)
    assay_database_fail_missing (database, parts);
  if (search != NULL)
    search_in (database, entries, search);
  return assay_database_finish (database, error);
}

GPtrArray *
assay_library_list (const char *name, const char *search, gboolean lists_removed,
                    GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) parts = name != NULL ? assay_library_name_split (name, error)
                                      : g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (free_entry);

  if (parts == NULL || !read_entries (entries, parts, search, lists_removed, cancellable, error))
    return NULL;
  g_ptr_array_sort (entries, compare_entries);
  return g_steal_pointer (&entries);
}

static void
put_time (AssayTable *table, gint64 microseconds)
{
  g_autoptr (GDateTime) utc =
      microseconds != 0 ? g_date_time_new_from_unix_utc (microseconds / G_USEC_PER_SEC) : NULL;
  g_autoptr (GDateTime) local = utc != NULL ? g_date_time_to_local (utc) : NULL;
  g_autofree char *text = local != NULL ? g_date_time_format_iso8601 (utc) : NULL;
  g_autofree char *label = local != NULL ? g_date_time_format (local, "%F %R") : NULL;

  assay_table_put_labelled (table, text, label);
}

static void
add_detail_columns (AssayTable *table)
{
  assay_table_add_text_column (table, "application", _ ("Application"), 0);
  assay_table_add_text_column (table, "experiment", _ ("Experiment"), 0);
  assay_table_add_text_column (table, "trial", _ ("Trial"), 0);
  assay_table_add_text_column (table, "origin", _ ("Origin"), 0);
  assay_table_add_text_column (table, "removed", _ ("Removed"), 0);
  assay_table_add_number_column (table, "bytes", _ ("Bytes"), ASSAY_UNIT_COUNT, 0);
}

static void
put_details (AssayTable *table, const AssayLibraryEntry *entry)
{
  for (guint i = 0; i < ASSAY_DEPTH_TRIAL; i++)
    assay_table_put_text (table, entry->parts[i]);
  assay_table_put_text (table, entry->origin);
  put_time (table, entry->removed);
  assay_table_put_number (table, (double) entry->size);
}

AssayTable *
assay_library_entries_to_table (const GPtrArray *entries, gboolean has_details)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "name", _ ("Name"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "format", _ ("Format"), 0);
  assay_table_add_number_column (table, "threads", _ ("Threads"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT);
  assay_table_add_number_column (table, "speed", _ ("Speed"), ASSAY_UNIT_HERTZ, 0);
  assay_table_add_text_column (table, "added", _ ("Added"), 0);
  assay_table_add_text_column (table, "notes", _ ("Notes"), 0);
  if (has_details)
    add_detail_columns (table);
  for (guint i = 0; i < entries->len; i++)
    {
      const AssayLibraryEntry *entry = entries->pdata[i];

      assay_table_add_row (table, i);
      assay_table_put_text (table, entry->location);
      assay_table_put_labelled (table, entry->format, assay_format_get_title (entry->format));
      assay_table_put_number (table, entry->n_threads > 0 ? (double) entry->n_threads : NAN);
      assay_table_put_number (table, entry->hertz > 0 ? entry->hertz : NAN);
      put_time (table, entry->added);
      assay_table_put_text (table, *entry->notes != '\0' ? entry->notes : NULL);
      if (has_details)
        put_details (table, entry);
    }
  return table;
}
