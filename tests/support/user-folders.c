#include "user-folders.h"

#include <glib/gstdio.h>

#include "scratch.h"

/* GLib looks the two folders up only once, so they are links that lie here. */
static char *links;

void
init_with_user_folders (int *argc, char ***argv)
{
  g_autofree char *config = NULL, *data = NULL;

  links = g_dir_make_tmp ("assay-test-XXXXXX", NULL);
  g_assert_nonnull (links);
  config = g_build_filename (links, "config", NULL);
  data = g_build_filename (links, "data", NULL);
  g_setenv ("XDG_CONFIG_HOME", config, TRUE);
  g_setenv ("XDG_DATA_HOME", data, TRUE);
  g_test_init (argc, argv, NULL);
  g_assert_cmpstr (g_get_user_config_dir (), ==, config);
  g_assert_cmpstr (g_get_user_data_dir (), ==, data);
}

static void
run_between_links (gconstpointer test)
{
  g_assert_no_errno (g_mkdir (scratch_path ("data"), 0700));
  g_assert_no_errno (symlink (scratch_path (""), g_get_user_config_dir ()));
  g_assert_no_errno (symlink (scratch_path ("data"), g_get_user_data_dir ()));
  ((GTestFunc) test) ();
  g_assert_no_errno (g_unlink (g_get_user_config_dir ()));
  g_assert_no_errno (g_unlink (g_get_user_data_dir ()));
}

void
add_test_with_user_folders (const char *path, GTestFunc test)
{
  g_test_add_data_func (path, test, run_between_links);
}

int
run_with_user_folders (void)
{
  int status = g_test_run ();

  g_rmdir (links);
  g_free (links);
  return status;
}
