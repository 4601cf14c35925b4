#include "assay-database.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "assay-error.h"
#include "assay-file.h"
#include "assay-library-name.h"
#include "assay-text.h"
#include "assay-trial-file.h"

/* "Assy" */
#define APPLICATION_ID 1098085241
#define SCHEMA_VERSION 2
#define RETRY_MILLISECONDS 10
#define MAX_RETRIES 12000
#define STEPS_BETWEEN_CHECKS 10000

/* docs/library.md describes the tables. */
static const char version_1[] =
    "CREATE TABLE trial (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  application TEXT NOT NULL, experiment TEXT NOT NULL, name TEXT NOT NULL,\n"
    "  added INTEGER NOT NULL, removed INTEGER,\n"
    "  notes TEXT NOT NULL DEFAULT '', hertz REAL,\n"
    "  grouping TEXT, threshold INTEGER, patterns TEXT,\n"
    "  format TEXT NOT NULL, origin TEXT NOT NULL, is_event_trace INTEGER NOT NULL,\n"
    "  threads INTEGER NOT NULL, size INTEGER NOT NULL, sha256 TEXT NOT NULL);\n"
    "CREATE UNIQUE INDEX trial_name ON trial (application, experiment, name)\n"
    "  WHERE removed IS NULL;\n"
    "CREATE INDEX trial_content ON trial (sha256);\n"
    "CREATE TABLE metadata (\n"
    "  trial INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
    "  key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (trial, key)) WITHOUT ROWID;\n"
    "CREATE TABLE chunk (\n"
    "  trial INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"
    "  position INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (trial, position));\n";
#define VERSION_2(TABLE)                                                                           \
  "CREATE " TABLE " experiment (\n"                                                                \
  "  application TEXT NOT NULL, experiment TEXT NOT NULL, is_weak INTEGER NOT NULL,\n"             \
  "  PRIMARY KEY (application, experiment)) WITHOUT ROWID;\n"                                      \
  "CREATE " TABLE " figures (\n"                                                                   \
  "  trial INTEGER NOT NULL REFERENCES trial ON DELETE CASCADE,\n"                                 \
  "  question TEXT NOT NULL, stamp TEXT NOT NULL, data BLOB NOT NULL,\n"                           \
  "  UNIQUE (trial, question));\n"
static const char id_mark[] = "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID);
static const char version_mark[] = "PRAGMA user_version = " G_STRINGIFY (SCHEMA_VERSION);

static void
name_file_in_error (AssayDatabase *self)
{
  g_autofree char *path = assay_library_get_path ();

  assay_file_prefix_error (&self->error, path);
}

static gboolean
check (AssayDatabase *self, int result)
{
  if (self->error != NULL)
    return FALSE;
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
    return TRUE;
  if (g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    return FALSE;

  if (result == SQLITE_FULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                         _ ("The disk is full. The library is as it was"));
  else if (result == SQLITE_BUSY)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_BUSY,
                         _ ("Another program has kept the library locked for two minutes"));
  else if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
    assay_fail (&self->error, ASSAY_ERROR_DAMAGED, _ ("The library is damaged: %s"),
                sqlite3_errmsg (self->connection));
  else
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The library could not be used: %s"), sqlite3_errmsg (self->connection));
  name_file_in_error (self);
  return FALSE;
}

static void
execute (AssayDatabase *self, const char *sql)
{
  if (self->error == NULL)
    check (self, sqlite3_exec (self->connection, sql, NULL, NULL, NULL));
}

static int
is_cancelled (void *self)
{
  return g_cancellable_is_cancelled (((AssayDatabase *) self)->cancellable);
}

static int
wait_for_lock (void *self, int n_tries)
{
  g_usleep (RETRY_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
  return n_tries < MAX_RETRIES && !is_cancelled (self);
}

/* SQLite's usual journal, because a write-ahead log does not work in a home folder that several
 * machines share. */
static void
connect_to (AssayDatabase *self, const char *path)
{
  sqlite3_close_v2 (g_steal_pointer (&self->connection));
  if (!check (self, sqlite3_open_v2 (path, &self->connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL)))
    return;
  sqlite3_busy_handler (self->connection, wait_for_lock, self);
  sqlite3_progress_handler (self->connection, STEPS_BETWEEN_CHECKS, is_cancelled, self);
  execute (self,
           "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");
}

/* 0 for a blank file. Refuses one that is not a library that this release knows. */
static gint64
find_version (AssayDatabase *self)
{
  gint64 n_tables = assay_database_run (self, "SELECT count (*) FROM sqlite_master", "");
  gint64 id = assay_database_run (self, "PRAGMA application_id", "");
  gint64 version = assay_database_run (self, "PRAGMA user_version", "");

  if (self->error != NULL || (id == APPLICATION_ID && version >= 1 && version <= SCHEMA_VERSION)
      || (n_tables == 0 && id == 0 && version == 0))
    return version;
  if (id == APPLICATION_ID && version > SCHEMA_VERSION)
    assay_fail (&self->error, ASSAY_ERROR_UNKNOWN_FORMAT,
                _ ("The library is from a newer Assay, in version %d of the format. It was left "
                   "untouched"),
                (int) version);
  else
    assay_fail (&self->error, ASSAY_ERROR_UNKNOWN_FORMAT,
                _ ("This database is not an Assay library. It was left untouched"));
  name_file_in_error (self);
  return version;
}

AssayDatabase *
assay_database_begin (AssayDatabaseUse use, GCancellable *cancellable)
{
  AssayDatabase *self = g_new0 (AssayDatabase, 1);
  g_autofree char *path = assay_library_get_path ();
  /* A folder that may not be entered must not pass for an empty library. */
  gboolean is_absent = access (path, F_OK) != 0 && errno == ENOENT;
  gint64 version;

  self->cancellable = cancellable;
  connect_to (self, is_absent && use != ASSAY_DATABASE_CREATE ? ":memory:" : path);
  /* This gives the room of purged trials back, and has to come before the first table. */
  if (use == ASSAY_DATABASE_CREATE && assay_database_run (self, "PRAGMA page_count", "") == 0)
    execute (self, "PRAGMA auto_vacuum = FULL");
  execute (self, use == ASSAY_DATABASE_READ ? "BEGIN" : "BEGIN IMMEDIATE");
  version = find_version (self);
  if (self->error != NULL || version == SCHEMA_VERSION)
    return self;
  /* Reading leaves an older file as it is, since it may be read-only. */
  if (version == 1 && use == ASSAY_DATABASE_READ)
    {
      execute (self, VERSION_2 ("TEMP TABLE"));
      return self;
    }
  if (version == 0 && use != ASSAY_DATABASE_CREATE)
    {
      connect_to (self, ":memory:");
      execute (self, "BEGIN");
    }
  if (version == 0)
    execute (self, version_1);
  execute (self, VERSION_2 ("TABLE"));
  execute (self, id_mark);
  execute (self, version_mark);
  return self;
}

gboolean
assay_database_finish (AssayDatabase *self, GError **error)
{
  if (self->error == NULL
      && !g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
    execute (self, "COMMIT");
  return assay_check_fault (self->error, error);
}

void
assay_database_free (AssayDatabase *self)
{
  sqlite3_close_v2 (self->connection);
  g_clear_error (&self->error);
  g_free (self);
}

static void
bind_text (AssayDatabase *self, sqlite3_stmt *query, int position, const char *text)
{
  check (self, sqlite3_bind_text (query, position, text, -1, SQLITE_TRANSIENT));
}

static sqlite3_stmt *
prepare (AssayDatabase *self, const char *sql, const char *types, va_list arguments)
{
  sqlite3_stmt *query = NULL;
  int position = 1;

  if (self->error == NULL)
    check (self, sqlite3_prepare_v2 (self->connection, sql, -1, &query, NULL));
  for (; self->error == NULL && *types != '\0'; types++)
    if (*types == 'n')
      {
        char *const *parts = va_arg (arguments, char *const *);

        for (guint i = 0; i < ASSAY_DEPTH_TRIAL; i++)
          bind_text (self, query, position++, parts[i]);
      }
    else if (*types == 'b')
      {
        GBytes *bytes = va_arg (arguments, GBytes *);

        check (self, sqlite3_bind_blob64 (query, position++, g_bytes_get_data (bytes, NULL),
                                          g_bytes_get_size (bytes), SQLITE_TRANSIENT));
      }
    else if (*types == 's')
      bind_text (self, query, position++, va_arg (arguments, const char *));
    else if (*types == 'i')
      check (self, sqlite3_bind_int64 (query, position++, va_arg (arguments, gint64)));
    else
      check (self, sqlite3_bind_double (query, position++, va_arg (arguments, double)));
  return query;
}

sqlite3_stmt *
assay_database_query (AssayDatabase *self, const char *sql, const char *types, ...)
{
  sqlite3_stmt *query;
  va_list arguments;

  va_start (arguments, types);
  query = prepare (self, sql, types, arguments);
  va_end (arguments);
  return query;
}

gboolean
assay_database_step (AssayDatabase *self, sqlite3_stmt *query)
{
  int result = self->error == NULL ? sqlite3_step (query) : SQLITE_DONE;

  return check (self, result) && result == SQLITE_ROW;
}

gint64
assay_database_run (AssayDatabase *self, const char *sql, const char *types, ...)
{
  g_autoptr (sqlite3_stmt) query = NULL;
  va_list arguments;
  gint64 first;

  va_start (arguments, types);
  query = prepare (self, sql, types, arguments);
  va_end (arguments);
  if (!assay_database_step (self, query))
    return 0;
  first = sqlite3_column_int64 (query, 0);
  while (assay_database_step (self, query))
    continue;
  return first;
}

char *
assay_database_copy_text (sqlite3_stmt *query, int column)
{
  const char *text = (const char *) sqlite3_column_text (query, column);

  return g_utf8_make_valid (text != NULL ? text : "", -1);
}

GStrv
assay_database_copy_parts (sqlite3_stmt *row)
{
  GStrv parts = g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);

  for (int i = 0; i < ASSAY_DEPTH_TRIAL; i++)
    parts[i] = assay_database_copy_text (row, i);
  return parts;
}

gint64
assay_database_find_trial (AssayDatabase *self, char *const *parts)
{
  return assay_database_run (self,
                             "SELECT id FROM trial WHERE application = ? AND experiment = ?"
                             " AND name = ? AND removed IS NULL",
                             "n", parts);
}

char *
assay_database_find_free_name (AssayDatabase *self, char *const *parts)
{
  char *tried[] = { parts[0], parts[1], g_strdup (parts[2]) };

  for (guint number = 2; assay_database_find_trial (self, tried) != 0; number++)
    {
      g_autofree char *start = assay_text_keep_ends (parts[2], ASSAY_LONGEST_MADE_NAME);

      g_free (tried[2]);
      tried[2] = g_strdup_printf ("%s (%u)", start, number);
    }
  return tried[2];
}

gint64
assay_database_number_removal (AssayDatabase *self)
{
  return assay_database_run (self, "SELECT max (?, ifnull (max (removed), 0) + 1) FROM trial", "i",
                             g_get_real_time ());
}

void
assay_database_put_settings (AssayDatabase *self, gint64 id, double hertz,
                             const AssayGroupingRule *rule)
{
  assay_database_run (self,
                      "UPDATE trial SET hertz = nullif (?, 0), grouping = ?,"
                      " threshold = nullif (?, 0), patterns = nullif (?, '') WHERE id = ?",
                      "dsisi", hertz, rule != NULL ? assay_grouping_words[rule->method] : NULL,
                      (gint64) (rule != NULL ? rule->threshold : 0),
                      rule != NULL ? rule->text : NULL, id);
}

void
assay_database_fail_taken (AssayDatabase *self, char *const *parts)
{
  g_autofree char *name = assay_library_name_join (parts, ASSAY_DEPTH_TRIAL);

  if (self->error == NULL)
    g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("%s is in the library already. Nothing was changed"), name);
}

void
assay_database_fail_missing (AssayDatabase *self, char *const *parts)
{
  guint depth = g_strv_length ((GStrv) parts);
  g_autofree char *name = assay_library_name_join (parts, depth);
  g_autoptr (sqlite3_stmt) alike = assay_database_query (
      self,
      "SELECT application, experiment, name FROM trial WHERE removed IS NULL"
      " AND application = ?1 COLLATE NOCASE AND (?2 IS NULL OR experiment = ?2 COLLATE NOCASE)"
      " AND (?3 IS NULL OR name = ?3 COLLATE NOCASE)",
      "n", parts);
  g_auto (GStrv) other = NULL;
  g_autofree char *other_name = NULL;

  if (assay_database_run (self, "SELECT count (*) FROM trial WHERE" ASSAY_SQL_UNDER_NAME, "n",
                          parts)
      > 0)
    assay_fail (&self->error, ASSAY_ERROR_MISSING,
                _ ("%s has been removed from the library. It can be restored"), name);
  else if (assay_database_step (self, alike))
    {
      other = assay_database_copy_parts (alike);
      other_name = assay_library_name_join (other, depth);
      assay_fail (&self->error, ASSAY_ERROR_MISSING, _ ("%s is not in the library, but %s is"),
                  name, other_name);
    }
  else if (self->error == NULL)
    assay_fail (&self->error, ASSAY_ERROR_MISSING, _ ("%s is not in the library"), name);
}
