#pragma once

#include <glib.h>

/* Gives each test an empty configuration folder, which is its scratch folder, and an empty data
 * folder. Commands that it runs have that data folder too. G_TEST_OPTION_ISOLATE_DIRS leaks. */

/* These stand in for g_test_init(), ADD_TEST() and g_test_run(). */
void init_with_user_folders (int *argc, char ***argv);
void add_test_with_user_folders (const char *path, GTestFunc test);
#define ADD_USER_TEST(function) add_test_with_user_folders ("/" #function, function)
int run_with_user_folders (void);
