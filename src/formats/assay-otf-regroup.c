#include "assay-otf-regroup.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-error.h"
#include "assay-file.h"

#define SUFFIX ".otf"

gboolean
assay_otf_check_regrouping (AssayTrial *trial, GError **error)
{
  if (!g_str_equal (assay_trial_get_format (trial), "otf"))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("%s is not an OTF trace, and only those can be saved with new groups"),
                       assay_trial_get_name (trial));
  return assay_trial_get_source (trial) != NULL
         || assay_fail (error, ASSAY_ERROR_MISSING,
                        _ ("The trace that %s was stored from is gone or has changed"),
                        assay_trial_get_name (trial));
}

#ifndef ASSAY_HAS_OTF
gboolean
assay_otf_copy_regrouped (AssayTrial *trial, const AssayGroupingRule *rule, const char *stub,
                          GCancellable *cancellable, GError **error)
{
  return assay_fail (error, ASSAY_ERROR_MISSING, _ ("This build of Assay has no libotf"));
}
#endif

char *
assay_otf_name_regrouped (AssayTrial *trial)
{
  const char *path = assay_trial_get_source (trial);

  return g_strdup_printf ("%.*s_new" SUFFIX, (int) (strlen (path) - strlen (SUFFIX)), path);
}

/* The paths of a trace's files that exist, the master file last. */
static GPtrArray *
list_files (const char *master)
{
  g_autofree char *folder = g_path_get_dirname (master);
  g_autofree char *name = g_path_get_basename (master);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  gsize length = strlen (name) - strlen (SUFFIX);

  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
    if (strncmp (entry, name, length) == 0
        && g_regex_match_simple ("^\\.[0-9a-f]+\\.(def|events|snaps|stats|marker)(\\.z)?$",
                                 entry + length, G_REGEX_RAW, 0))
      g_ptr_array_add (paths, g_build_filename (folder, entry, NULL));
  if (g_file_test (master, G_FILE_TEST_EXISTS))
    g_ptr_array_add (paths, g_strdup (master));
  return paths;
}

/* Links too lead to the same file. */
static gboolean
share_a_file (const GPtrArray *these, const GPtrArray *those)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < these->len + those->len; i++)
    {
      g_autofree char *identity = NULL;
      GStatBuf file;

      if (g_stat (i < these->len ? these->pdata[i] : those->pdata[i - these->len], &file) != 0)
        continue;
      identity = g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, (guint64) file.st_dev,
                                  (guint64) file.st_ino);
      if (i < these->len)
        g_hash_table_add (known, g_steal_pointer (&identity));
      else if (g_hash_table_contains (known, identity))
        return TRUE;
    }
  return FALSE;
}

/* Returns how many it moved. */
static guint
move_files (const GPtrArray *paths, guint count, const char *from, const char *to)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *old_path = g_build_filename (from, name, NULL);
      g_autofree char *new_path = g_build_filename (to, name, NULL);

      if (g_rename (old_path, new_path) != 0)
        return i;
    }
  return count;
}

static void
remove_folder (const char *folder)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, entry, NULL);

      g_unlink (path);
    }
  g_rmdir (folder);
}

/* Every file of the older trace goes, or its streams would mix with the new ones. They wait in
 * @attic until all new files are in place. */
static gboolean
swap_in (const GPtrArray *old, const GPtrArray *new, const char *folder, const char *drafts,
         const char *attic, GError **error)
{
  guint n_old = move_files (old, old->len, folder, attic);
  guint n_new = n_old == old->len ? move_files (new, new->len, drafts, folder) : 0;

  if (n_new == new->len)
    return TRUE;
  assay_fail_with_errno (error);
  move_files (new, n_new, folder, drafts);
  move_files (old, n_old, attic, folder);
  return FALSE;
}

static gboolean
write_then_move (AssayTrial *trial, const AssayGroupingRule *rule, const char *path,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) own = list_files (assay_trial_get_source (trial));
  g_autoptr (GPtrArray) old = list_files (path);
  g_autoptr (GPtrArray) new = NULL;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *drafts = g_build_filename (folder, ".assay-XXXXXX", NULL);
  g_autofree char *attic = NULL;
  g_autofree char *master = NULL;
  g_autofree char *stub = NULL;
  gboolean is_done = FALSE;

  if (share_a_file (own, old))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("That is the trace being read. Give the new one another name"));
  for (guint i = 0; i < old->len; i++)
    if (!g_file_test (old->pdata[i], G_FILE_TEST_IS_REGULAR))
      return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                         _ ("It exists and is not a regular file"));
  for (guint i = 0; i < old->len; i++)
    if (g_access (old->pdata[i], W_OK) != 0)
      return assay_fail_with_errno (error);
  if (g_mkdtemp (drafts) == NULL)
    return assay_fail_with_errno (error);

  attic = g_build_filename (drafts, "old", NULL);
  master = g_build_filename (drafts, name, NULL);
  stub = g_strndup (master, strlen (master) - strlen (SUFFIX));
  if ((g_mkdir (attic, 0700) == 0 || assay_fail_with_errno (error))
      && assay_otf_copy_regrouped (trial, rule, stub, cancellable, error))
    is_done = swap_in (old, new = list_files (master), folder, drafts, attic, error);
  if (is_done)
    remove_folder (attic);
  /* An older file that could not be put back keeps both folders. */
  g_rmdir (attic);
  remove_folder (drafts);
  return is_done;
}

gboolean
assay_otf_save_regrouped (AssayTrial *trial, const AssayGroupingRule *rule, const char *path,
                          GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!assay_otf_check_regrouping (trial, error))
    return FALSE;
  if (!g_str_has_suffix (path, SUFFIX) || g_str_has_suffix (path, G_DIR_SEPARATOR_S SUFFIX)
      || g_str_equal (path, SUFFIX))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("%s has to be a name that ends in .otf"), name);
  if (write_then_move (trial, rule, path, cancellable, error))
    return TRUE;
  g_prefix_error (error, _ ("Could not write %s: "), name);
  return FALSE;
}
