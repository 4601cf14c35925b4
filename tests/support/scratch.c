#include "scratch.h"

#include <glib/gstdio.h>

static char *scratch_folder;

gpointer
hold_with (gpointer data, GDestroyNotify destroy)
{
  g_assert_nonnull (data);
  g_test_queue_destroy (destroy, data);
  return data;
}

gpointer
hold (gpointer object)
{
  return hold_with (object, g_object_unref);
}

const char *
hold_printf (const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return hold_text (text);
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

GString *
hold_bytes (const char *bytes, gssize length)
{
  return hold_with (g_string_new_len (bytes, length), free_string);
}

const char *
hold_repeated (const char *text, guint count)
{
  GString *all = hold_bytes ("", 0);

  while (count-- > 0)
    g_string_append (all, text);
  return all->str;
}

static void
remove_tree (const char *root)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (paths, g_strdup (root));
  for (guint i = 0; i < paths->len; i++)
    {
      gboolean is_link = g_file_test (paths->pdata[i], G_FILE_TEST_IS_SYMLINK);
      g_autoptr (GDir) folder = is_link ? NULL : g_dir_open (paths->pdata[i], 0, NULL);
      const char *name;

      while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
        g_ptr_array_add (paths, g_build_filename (paths->pdata[i], name, NULL));
    }
  for (guint i = paths->len; i > 0; i--)
    g_assert_no_errno (g_remove (paths->pdata[i - 1]));
}

static void
remove_scratch_folder (gpointer unused)
{
  remove_tree (scratch_folder);
  g_clear_pointer (&scratch_folder, g_free);
}

const char *
scratch_path (const char *name)
{
  if (scratch_folder == NULL)
    {
      scratch_folder = g_dir_make_tmp ("assay-test-XXXXXX", NULL);
      g_assert_nonnull (scratch_folder);
      g_test_queue_destroy (remove_scratch_folder, NULL);
    }
  return hold_text (g_build_filename (scratch_folder, name, NULL));
}

const char *
scratch_write_bytes (const char *name, const GString *bytes)
{
  const char *path = scratch_path (name);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  /* Some file systems flush when a file is overwritten, which thousands of cuts would wait for. */
  g_unlink (path);
  g_file_set_contents_full (path, bytes->str, (gssize) bytes->len, G_FILE_SET_CONTENTS_NONE, 0600,
                            &error);
  g_assert_no_error (error);
  return path;
}

const char *
scratch_write (const char *name, const char *text)
{
  return scratch_write_bytes (name, hold_bytes (text, -1));
}

const char *
list_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GSList) names = NULL;
  GString *list = hold_bytes ("", 0);
  const char *name;

  g_assert_nonnull (folder);
  while ((name = g_dir_read_name (folder)) != NULL)
    names = g_slist_insert_sorted (names, hold_text (g_strdup (name)), (GCompareFunc) g_strcmp0);
  for (const GSList *link = names; link != NULL; link = link->next)
    g_string_append_printf (list, "%s%s", list->len > 0 ? " " : "", (const char *) link->data);
  return list->str;
}

GString *
read_bytes (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *contents = NULL;
  gsize length = 0;

  g_file_get_contents (path, &contents, &length, &error);
  g_assert_no_error (error);
  return hold_bytes (contents, (gssize) length);
}

const char *
source_path (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "..", name, NULL);
}

const char *
sample_path (const char *name)
{
  return source_path (hold_printf ("data/samples/%s", name));
}

const char *
built_path (const char *name)
{
  return g_test_get_filename (G_TEST_BUILT, name, NULL);
}
