#include "assay-otf-names.h"

GPtrArray *
assay_otf_list_files (const char *master)
{
  g_autofree char *folder = g_path_get_dirname (master);
  g_autofree char *name = g_path_get_basename (master);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  gsize length = strlen (name) - strlen (ASSAY_OTF_SUFFIX);

  for (const char *entry; entries != NULL && (entry = g_dir_read_name (entries)) != NULL;)
    if (strncmp (entry, name, length) == 0
        && g_regex_match_simple ("^\\.[0-9a-f]+\\.(def|events|snaps|stats|marker)(\\.z)?$",
                                 entry + length, G_REGEX_RAW, 0))
      g_ptr_array_add (paths, g_build_filename (folder, entry, NULL));
  if (g_file_test (master, G_FILE_TEST_EXISTS))
    g_ptr_array_add (paths, g_strdup (master));
  return paths;
}
