#include "assay-otf-regroup.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "assay-drafts.h"
#include "assay-error.h"
#include "assay-file.h"
#include "assay-otf-copy.h"
#include "assay-otf-names.h"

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

  return g_strdup_printf ("%.*s_new" ASSAY_OTF_SUFFIX,
                          (int) (strlen (path) - strlen (ASSAY_OTF_SUFFIX)), path);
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

/* Every file of the older trace goes, or its streams would mix with the new ones. They wait in a
 * subfolder until all new files are in place. One that cannot be put back stays there. */
static gboolean
swap_in (const GPtrArray *old, const char *master, const char *folder, const char *drafts,
         GError **error)
{
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) hold = assay_drafts_hold ();
  g_autoptr (GPtrArray) new = assay_otf_list_files (master);
  g_autofree char *aside = g_build_filename (drafts, "old", NULL);
  guint n_old, n_new;

  if (g_mkdir (aside, 0700) != 0)
    return assay_fail_with_errno (error);
  n_old = move_files (old, old->len, folder, aside);
  n_new = n_old == old->len ? move_files (new, new->len, drafts, folder) : 0;
  if (n_new == new->len)
    {
      assay_folder_remove (aside);
      return TRUE;
    }
  assay_fail_with_errno (error);
  move_files (new, n_new, folder, drafts);
  move_files (old, n_old, aside, folder);
  g_rmdir (aside);
  return FALSE;
}

static gboolean
write_then_move (AssayTrial *trial, const AssayGroupingRule *rule, const char *path,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) own = assay_otf_list_files (assay_trial_get_source (trial));
  g_autoptr (GPtrArray) old = assay_otf_list_files (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (AssayDraft) drafts = NULL;
  g_autofree char *master = NULL;
  g_autofree char *stub = NULL;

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
  drafts = assay_draft_new_folder (folder);
  if (drafts == NULL)
    return assay_fail_with_errno (error);

  master = g_build_filename (drafts, name, NULL);
  stub = g_strndup (master, strlen (master) - strlen (ASSAY_OTF_SUFFIX));
  return assay_otf_copy_regrouped (trial, rule, stub, cancellable, error)
         && swap_in (old, master, folder, drafts, error);
}

gboolean
assay_otf_save_regrouped (AssayTrial *trial, const AssayGroupingRule *rule, const char *path,
                          GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!assay_otf_check_regrouping (trial, error))
    return FALSE;
  if (!g_str_has_suffix (path, ASSAY_OTF_SUFFIX)
      || g_str_has_suffix (path, G_DIR_SEPARATOR_S ASSAY_OTF_SUFFIX)
      || g_str_equal (path, ASSAY_OTF_SUFFIX))
    return assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                       _ ("%s has to be a name that ends in .otf"), name);
  if (write_then_move (trial, rule, path, cancellable, error))
    return TRUE;
  g_prefix_error (error, _ ("Could not write %s: "), name);
  return FALSE;
}
