#include "assay-rule-folder.h"

#include "assay-sorting.h"

char *
assay_get_rule_folder (void)
{
  return g_build_filename (g_get_user_config_dir (), "assay", "rules", NULL);
}

GStrv
assay_list_rule_files (GError **error)
{
  g_autofree char *folder = assay_get_rule_folder ();
  g_autoptr (GDir) entries = NULL;
  GPtrArray *paths;

  if (!g_file_test (folder, G_FILE_TEST_EXISTS))
    return g_new0 (char *, 1);
  entries = g_dir_open (folder, 0, error);
  if (entries == NULL)
    return NULL;

  paths = g_ptr_array_new ();
  for (const char *name = g_dir_read_name (entries); name != NULL; name = g_dir_read_name (entries))
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_str_has_suffix (name, ".drl")
          && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (paths, g_steal_pointer (&path));
    }
  assay_sort_paths (paths);
  g_ptr_array_add (paths, NULL);
  return (GStrv) g_ptr_array_free (paths, FALSE);
}

AssayRuleSet *
assay_load_usual_rules (GPtrArray *problems)
{
  g_autoptr (GError) unlisted = NULL;
  g_auto (GStrv) paths = assay_list_rule_files (&unlisted);

  if (unlisted != NULL)
    g_ptr_array_add (problems, g_strdup (unlisted->message));
  return assay_rule_set_gather (TRUE, (const char *const *) paths, problems);
}
