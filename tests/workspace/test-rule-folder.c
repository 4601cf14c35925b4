#include "assay-rule-folder.h"

#include <glib/gstdio.h>

#include "support.h"
#include "user-folders.h"

static const char *
list_files (void)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = assay_list_rule_files (&error);

  return paths != NULL ? hold_text (g_strjoinv (" ", paths)) : hold_printf ("%s", error->message);
}

static void
lists_the_rule_files_in_order (void)
{
  static const char *const names[] = { "b.drl",   "a.drl",     "a.drl~",
                                       ".#a.drl", "notes.txt", "old.drl/c.drl" };
  const char *folder = hold_printf ("%s/assay/rules", g_get_user_config_dir ());

  assert_text (hold_text (assay_get_rule_folder ()), folder);
  assert_text (list_files (), "");

  scratch_write ("assay/rules", "a file in place of the folder");
  assert_contains (list_files (), "Not a directory");
  g_assert_no_errno (g_unlink (folder));

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    scratch_write (hold_printf ("assay/rules/%s", names[i]), "");
  assert_text (list_files (), hold_printf ("%s/a.drl %s/b.drl", folder, folder));
}

int
main (int argc, char **argv)
{
  init_with_user_folders (&argc, &argv);
  ADD_USER_TEST (lists_the_rule_files_in_order);
  return run_with_user_folders ();
}
