#include "assay-rule-folder.h"

#include "assay-file.h"
#include "assay-folders.h"

char *
assay_get_rule_folder (void)
{
  return assay_get_settings_path ("rules");
}

GStrv
assay_list_rule_files (GError **error)
{
  g_autofree char *folder = assay_get_rule_folder ();
  g_autoptr (GPtrArray) paths = assay_folder_find (folder, "*.drl");
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_autoptr (GDir) readable = NULL;

  if (g_file_test (folder, G_FILE_TEST_EXISTS)
      && (readable = g_dir_open (folder, 0, error)) == NULL)
    return NULL;
  for (guint i = 0; i < paths->len; i++)
    if (strrchr (paths->pdata[i], G_DIR_SEPARATOR)[1] != '.'
        && g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR))
      g_strv_builder_add (files, paths->pdata[i]);
  return g_strv_builder_end (files);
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
