#include "assay-rule-folder.h"

#include <glib/gstdio.h>

#include "support.h"

static void
create (const char *folder, const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (hold_printf ("%s/%s", folder, name), "", 0, NULL));
}

static void
without_a_folder_there_are_no_files (void)
{
  g_auto (GStrv) paths = assay_list_rule_files (NULL);

  g_assert_cmpuint (g_strv_length (paths), ==, 0);
}

static void
lists_the_rule_files_in_order (void)
{
  static const char *const names[] = { "b.drl", "a.drl", "a.drl~", ".#a.drl", "notes.txt" };
  g_autofree char *folder = assay_get_rule_folder ();
  g_auto (GStrv) paths = NULL;

  assert_text (folder, hold_printf ("%s/assay/rules", g_get_user_config_dir ()));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    create (folder, names[i]);
  create (hold_printf ("%s/old.drl", folder), "c.drl");
  paths = assay_list_rule_files (NULL);
  assert_text (hold_text (g_strjoinv (" ", paths)),
               hold_printf ("%s/a.drl %s/b.drl", folder, folder));
}

static void
a_file_in_place_of_the_folder_is_an_error (void)
{
  g_autoptr (GError) error = NULL;

  create (hold_printf ("%s/assay", g_get_user_config_dir ()), "rules");
  g_assert_null (assay_list_rule_files (&error));
  assert_contains (error->message, "assay/rules");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  ADD_TEST (without_a_folder_there_are_no_files);
  ADD_TEST (lists_the_rule_files_in_order);
  ADD_TEST (a_file_in_place_of_the_folder_is_an_error);
  return g_test_run ();
}
