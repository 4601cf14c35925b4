#include "assay-library.h"

#include <glib/gi18n-lib.h>

#include "assay-database.h"
#include "assay-error.h"
#include "assay-trial-file.h"

/* NULL once the transaction has failed, as it does over a bad name. */
static GStrv
split_name (AssayDatabase *database, const char *name)
{
  return database->error == NULL ? assay_library_name_split (name, &database->error) : NULL;
}

static void
require_change (AssayDatabase *database, char *const *parts)
{
  if (database->error == NULL && sqlite3_changes (database->connection) == 0)
    assay_database_fail_missing (database, parts);
}

static void
refuse_clashes (AssayDatabase *database, char *const *from, char *const *to)
{
  g_autoptr (sqlite3_stmt) clash = assay_database_query (
      database,
      "SELECT application, experiment, name FROM trial WHERE removed IS NULL"
      " AND NOT (" ASSAY_SQL_UNDER_NAME ") AND (application, experiment, name) IN"
      " (SELECT ?4, ifnull (?5, experiment), ifnull (?6, name) FROM trial"
      "  WHERE removed IS NULL AND" ASSAY_SQL_UNDER_NAME ")",
      "nn", from, to);
  g_auto (GStrv) taken =
      assay_database_step (database, clash) ? assay_database_copy_parts (clash) : NULL;

  if (taken != NULL)
    assay_database_fail_taken (database, taken);
}

static void
forget_empty_experiments (AssayDatabase *database)
{
  assay_database_run (database,
                      "DELETE FROM experiment WHERE (application, experiment) NOT IN"
                      " (SELECT application, experiment FROM trial)",
                      "");
}

/* Trials that start a new experiment take their kind of scaling along. */
static void
move_scaling (AssayDatabase *database, char *const *from, char *const *to)
{
  assay_database_run (
      database,
      "REPLACE INTO experiment SELECT DISTINCT ?4, ifnull (?5, experiment), ifnull (is_weak, 0)"
      " FROM trial LEFT JOIN experiment USING (application, experiment)"
      " WHERE removed IS NULL AND" ASSAY_SQL_UNDER_NAME "AND (?4, ifnull (?5, experiment)) NOT IN"
      " (SELECT application, experiment FROM trial WHERE removed IS NULL)",
      "nss", from, to[0], to[1]);
}

gboolean
assay_library_move (const char *from, const char *to, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_auto (GStrv) old = split_name (database, from);
  g_auto (GStrv) new = split_name (database, to);

  if (new != NULL && g_strv_length (new) > g_strv_length (old))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("“%s” has more parts than “%s”"), to,
                       from);
  refuse_clashes (database, old, new);
  if (new != NULL)
    move_scaling (database, old, new);
  assay_database_run (database,
                      "UPDATE trial SET application = ?4, experiment = ifnull (?5, experiment),"
                      " name = ifnull (?6, name) WHERE removed IS NULL AND" ASSAY_SQL_UNDER_NAME,
                      "nn", old, new);
  require_change (database, old);
  forget_empty_experiments (database);
  return assay_database_finish (database, error);
}

gboolean
assay_library_set_notes (const char *name, const char *notes, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_auto (GStrv) parts = split_name (database, name);
  g_autofree char *valid = g_utf8_make_valid (notes, -1);

  if (parts != NULL && g_strv_length (parts) < ASSAY_DEPTH_TRIAL)
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("Notes belong to one trial, and %s is not one"), name);
  assay_database_run (database,
                      "UPDATE trial SET notes = ?4 WHERE removed IS NULL AND" ASSAY_SQL_UNDER_NAME,
                      "ns", parts, valid);
  require_change (database, parts);
  return assay_database_finish (database, error);
}

gboolean
assay_library_set_weak (const char *name, gboolean is_weak, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_auto (GStrv) parts = split_name (database, name);

  assay_database_run (database,
                      "REPLACE INTO experiment SELECT DISTINCT application, experiment, ?4"
                      " FROM trial WHERE removed IS NULL AND" ASSAY_SQL_UNDER_NAME,
                      "ni", parts, (gint64) (is_weak != FALSE));
  require_change (database, parts);
  return assay_database_finish (database, error);
}

gboolean
assay_library_get_weak (const char *name, gboolean *is_weak, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_READ, NULL);
  g_auto (GStrv) parts = split_name (database, name);

  *is_weak =
      parts != NULL
      && assay_database_run (
          database, "SELECT is_weak FROM experiment WHERE application = ? AND experiment = ?", "ss",
          parts[0], parts[1]);
  return assay_database_finish (database, error);
}

gboolean
assay_library_save_settings (AssayView *view, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);

  assay_database_put_settings (database,
                               assay_trial_get_provenance (assay_view_get_trial (view))->id,
                               assay_view_get_speed (view), assay_view_get_grouping (view));
  return assay_database_finish (database, error);
}

gint64
assay_library_remove (const char *const *names, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  gint64 removal = assay_database_number_removal (database);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_auto (GStrv) parts = split_name (database, names[i]);

      /* One name may lie under another. */
      assay_database_run (database,
                          "UPDATE trial SET removed = ?4 WHERE ifnull (removed, ?4) = ?4"
                          " AND" ASSAY_SQL_UNDER_NAME,
                          "ni", parts, removal);
      require_change (database, parts);
    }
  return assay_database_finish (database, error) ? removal : 0;
}

/* @rows have the three parts and the id. Returns whether there were any. */
static gboolean
bring_back (AssayDatabase *database, sqlite3_stmt *rows, GStrvBuilder *restored)
{
  gboolean found = FALSE;

  for (; assay_database_step (database, rows); found = TRUE)
    {
      g_auto (GStrv) parts = assay_database_copy_parts (rows);
      g_autofree char *name = assay_database_find_free_name (database, parts);
      g_autofree char *location =
          assay_library_name_join ((char *[]){ parts[0], parts[1], name }, ASSAY_DEPTH_TRIAL);

      assay_database_run (database, "UPDATE trial SET removed = NULL, name = ? WHERE id = ?", "si",
                          name, (gint64) sqlite3_column_int64 (rows, 3));
      g_strv_builder_add (restored, location);
    }
  return found;
}

GStrv
assay_library_undo_removal (gint64 removal, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_autoptr (GStrvBuilder) restored = g_strv_builder_new ();
  g_autoptr (sqlite3_stmt) rows = assay_database_query (
      database, "SELECT application, experiment, name, id FROM trial WHERE removed = ?", "i",
      removal != 0 ? removal
                   : assay_database_run (database, "SELECT max (removed) FROM trial", ""));

  if (!bring_back (database, rows, restored) && database->error == NULL)
    assay_fail (&database->error, ASSAY_ERROR_MISSING, _ ("There is no removed trial to restore"));
  return assay_database_finish (database, error) ? g_strv_builder_end (restored) : NULL;
}

static void
fail_none_removed (AssayDatabase *database, const char *name)
{
  if (database->error == NULL)
    assay_fail (&database->error, ASSAY_ERROR_MISSING, _ ("%s is not among the removed trials"),
                name);
}

GStrv
assay_library_restore (const char *const *names, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_autoptr (GStrvBuilder) restored = g_strv_builder_new ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_auto (GStrv) parts = split_name (database, names[i]);
      /* SQLite takes the id from the row that has the maximum. */
      g_autoptr (sqlite3_stmt) rows = assay_database_query (
          database,
          "SELECT application, experiment, name, id, max (removed) FROM trial"
          " WHERE removed IS NOT NULL AND" ASSAY_SQL_UNDER_NAME "GROUP BY 1, 2, 3",
          "n", parts);

      if (!bring_back (database, rows, restored))
        fail_none_removed (database, names[i]);
    }
  return assay_database_finish (database, error) ? g_strv_builder_end (restored) : NULL;
}

gboolean
assay_library_purge (const char *name, guint *n_purged, GError **error)
{
  g_autoptr (AssayDatabase) database = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_auto (GStrv) parts =
      name != NULL ? split_name (database, name) : g_new0 (char *, ASSAY_DEPTH_TRIAL + 1);

  assay_database_run (
      database, "DELETE FROM trial WHERE removed IS NOT NULL AND" ASSAY_SQL_UNDER_NAME, "n", parts);
  *n_purged = database->error == NULL ? sqlite3_changes (database->connection) : 0;
  if (name != NULL && *n_purged == 0)
    fail_none_removed (database, name);
  forget_empty_experiments (database);
  return assay_database_finish (database, error);
}
