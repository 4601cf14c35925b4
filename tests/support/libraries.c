#include "libraries.h"

#include <sqlite3.h>

const GString *
install_library_of_version_1 (void)
{
  const GString *file = read_bytes (source_path ("tests/workspace/version-1/library.sqlite"));

  g_assert_no_errno (g_mkdir_with_parents (hold_text (g_path_get_dirname (library_path ())), 0700));
  g_assert_true (g_file_set_contents (library_path (), file->str, (gssize) file->len, NULL));
  return file;
}

static GStrv
import (const char *location, const char *name, const AssayImportOptions *options, GError **error)
{
  g_autoptr (AssayImport) self = assay_import_new (name, options, error);

  return self != NULL && assay_import_add_location (self, location, error)
             ? assay_import_commit (self, error)
             : NULL;
}

const char *
store_with (const char *location, const char *name, const AssayImportOptions *options)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = import (location, name, options, &error);

  g_assert_no_error (error);
  return hold_text (g_strjoinv (" ", names));
}

const char *
store (const char *location, const char *name)
{
  return store_with (location, name, &(AssayImportOptions){ 0 });
}

gboolean
try_store (const char *location, const char *name, GError **error)
{
  g_auto (GStrv) names = import (location, name, &(AssayImportOptions){ 0 }, error);

  return names != NULL;
}

const GError *
store_error (const char *location, const char *name)
{
  GError *error = NULL;

  g_assert_false (try_store (location, name, &error));
  return hold_with (error, (GDestroyNotify) g_error_free);
}

AssayView *
open_view (const char *location)
{
  g_autoptr (GError) error = NULL;
  AssayView *view = assay_open (location, NULL, NULL, &error);

  g_assert_no_error (error);
  return hold (view);
}

const GError *
open_error (const char *location)
{
  GError *error = NULL;

  g_assert_null (assay_open (location, NULL, NULL, &error));
  return hold_with (error, (GDestroyNotify) g_error_free);
}

static const char *
list_names (const char *search, gboolean lists_removed)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries = assay_library_list (NULL, search, lists_removed, NULL, &error);
  GString *names = hold_bytes ("", 0);

  g_assert_no_error (error);
  for (guint i = 0; i < entries->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            ((AssayLibraryEntry *) entries->pdata[i])->location
                                + strlen (ASSAY_LIBRARY_PREFIX));
  return names->str;
}

const char *
stored_names (const char *search)
{
  return list_names (search, FALSE);
}

const char *
removed_names (void)
{
  return list_names (NULL, TRUE);
}

static int
keep_first_value (void *text, int n_values, char **values, char **names)
{
  g_string_assign (text, values[0] != NULL ? values[0] : "");
  return 0;
}

const char *
run_sql (const char *sql)
{
  GString *value = hold_bytes ("", 0);
  sqlite3 *connection;

  g_assert_cmpint (sqlite3_open (library_path (), &connection), ==, SQLITE_OK);
  sqlite3_busy_timeout (connection, 60000);
  sqlite3_exec (connection, sql, keep_first_value, value, NULL);
  g_assert_cmpstr (sqlite3_errmsg (connection), ==, sqlite3_errstr (SQLITE_OK));
  sqlite3_close (connection);
  return value->str;
}
