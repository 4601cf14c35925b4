/* How the files of a text profile are found and put together. */

#include "support.h"

static const char *
write_value (const char *name, const char *metric, int value)
{
  return scratch_write (
      name, encode_text_profile (metric, hold_printf ("'f' 1 0 %d %d 0\n", value, value), NULL));
}

static AssayView *
load_folder (const char *name)
{
  return load_view (scratch_path (name));
}

static void
orders_threads_by_number_and_skips_other_files (void)
{
  write_value ("run/profile.10.0.0", "TIME", 3);
  write_value ("run/profile.2.0.11", "TIME", 2);
  write_value ("run/profile.2.0.9", "TIME", 1);
  write_value ("run/profile.-1.0.0", "TIME", 9);
  write_value ("run/profile.0.0.0.bak", "TIME", 9);
  write_value ("run/profile.0.0", "TIME", 9);

  assert_text (cells_of (load_folder ("run")),
               "2.0.9 f: 1 0 1 1\n2.0.11 f: 1 0 2 2\n10.0.0 f: 1 0 3 3\n");
}

static void
any_one_file_opens_its_run (void)
{
  AssayView *view;

  write_value ("run/profile.0.0.0", "TIME", 1);
  view = load_view (write_value ("run/profile.1.0.0", "TIME", 2));
  assert_text (cells_of (view), "0.0.0 f: 1 0 1 1\n1.0.0 f: 1 0 2 2\n");
  assert_text (assay_view_get_name (view), "run");
  assert_text (assay_trial_get_format (assay_view_get_trial (view)), "tau-text");
}

static void
a_renamed_file_opens_alone (void)
{
  AssayView *view;

  write_value ("run/profile.1.0.0", "TIME", 1);
  view = load_view (write_value ("run/copy.txt", "TIME", 2));
  assert_text (cells_of (view), "0.0.0 f: 1 0 2 2\n");
  assert_text (assay_view_get_name (view), "copy.txt");
}

static void
metric_folders_go_by_name_and_the_first_gives_the_calls (void)
{
  AssayView *view;

  scratch_write ("run/MULTI__TIME/profile.0.0.0",
                 encode_text_profile ("TIME",
                                      "'late' 9 9 5 6 0 GROUP='X'\n'f' 9 9 3 4 0 GROUP='X'\n",
                                      "'ignored' 1 1 1 1 1\n"));
  scratch_write ("run/MULTI__A_B/profile.0.0.0",
                 encode_text_profile ("A:B", "'f' 7 8 1 2 0 GROUP='G'\n", "'n' 1 2 2 2 4\n"));
  scratch_write ("run/MULTI__EMPTY/notes.txt", "");

  view = load_folder ("run");
  assert_text (metrics_of (view), "A:B\nTIME\n");
  assert_text (cells_of (view), "0.0.0 f: 7 8 1 2 3 4\n0.0.0 late: 0 0 0 0 5 6\n");
  assert_text (groups_of (view), "f: G\nlate:\n");
  assert_text (user_cells_of (view), "0.0.0 n: count 1 min 2 max 2 mean 2 squares 4\n");
}

static void
a_file_opens_every_metric_and_a_folder_only_its_own (void)
{
  const char *file = write_value ("run/MULTI__B/profile.0.0.0", "B", 2);

  write_value ("run/MULTI__A/profile.0.0.0", "A", 1);
  assert_text (metrics_of (load_view (file)), "A\nB\n");
  assert_text (assay_view_get_name (load_view (file)), "run");
  assert_text (metrics_of (load_folder ("run/MULTI__B")), "B\n");
}

static void
a_missing_file_shifts_no_values (void)
{
  AssayView *view;

  write_value ("run/MULTI__A/profile.1.0.0", "A", 1);
  write_value ("run/MULTI__B/profile.0.0.0", "B", 2);
  write_value ("run/MULTI__B/profile.1.0.0", "B", 3);

  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (cells_of (view), "0.0.0 f: 0 0 0 0 2 2\n1.0.0 f: 1 0 1 1 3 3\n");
  assert_contains (warnings_of (view), "MULTI__A has no file for thread 0.0.0");
}

static void
two_folders_of_one_metric_are_not_added (void)
{
  write_value ("run/MULTI__TIME/profile.0.0.0", "TIME", 1);
  write_value ("run/MULTI__TIME_copy/profile.0.0.0", "TIME", 2);
  assert_text (cells_of (load_folder ("run")), "0.0.0 f: 1 0 1 1 2 2\n");
}

static void
profiles_win_over_metric_folders_and_those_over_dumps (void)
{
  const char *dump = write_value ("run/dump.0.0.0", "DUMP", 1);

  assert_text (metrics_of (load_folder ("run")), "DUMP\n");
  write_value ("run/MULTI__A/profile.0.0.0", "A", 1);
  assert_text (metrics_of (load_folder ("run")), "A\n");
  write_value ("run/profile.0.0.0", "TOP", 1);
  assert_text (metrics_of (load_folder ("run")), "TOP\n");
  assert_text (metrics_of (load_view (dump)), "DUMP\n");
}

static void
a_dated_dump_opens_with_those_of_its_date (void)
{
  const char *dump = write_value ("run/dump__Mon__.0.0.0", "TIME", 1);

  write_value ("run/dump__Mon__.1.0.0", "TIME", 2);
  write_value ("run/dump__Tue__.2.0.0", "TIME", 9);
  assert_text (cells_of (load_view (dump)), "0.0.0 f: 1 0 1 1\n1.0.0 f: 1 0 2 2\n");
}

static void
an_empty_file_is_a_thread_and_a_warning (void)
{
  AssayView *view;

  scratch_write ("run/MULTI__A/profile.0.0.0", "");
  write_value ("run/MULTI__A/profile.1.0.0", "TIME", 2);

  view = load_view_with_warnings (scratch_path ("run"));
  g_assert_cmpuint (profile_of (view)->threads->len, ==, 2);
  assert_text (metrics_of (view), "TIME\n");
  assert_text (cells_of (view), "1.0.0 f: 1 0 2 2\n");
  assert_contains (warnings_of (view), "MULTI__A/profile.0.0.0, line 1: the file is empty");
}

static void
many_warnings_are_summed_up (void)
{
  const char *warnings;

  write_value ("run/profile.0.0.0", "TIME", 1);
  for (guint node = 1; node <= 50; node++)
    scratch_write (hold_printf ("run/profile.%u.0.0", node), "");
  warnings = warnings_of (load_view_with_warnings (scratch_path ("run")));
  assert_contains (warnings, "profile.20.0.0");
  assert_lacks (warnings, "profile.21.0.0");
  assert_contains (warnings, "30 more warnings");
}

#define ATTRIBUTE(key, value) "<attribute><name>" key "</name><value>" value "</value></attribute>"

static void
metadata_is_shared_unless_a_thread_contradicts_it (void)
{
  static const char *const attributes[] = {
    ATTRIBUTE ("same", "1") ATTRIBUTE ("pid", "7") ATTRIBUTE ("first only", "2"),
    ATTRIBUTE ("same", "1") ATTRIBUTE ("pid", "8") ATTRIBUTE ("second only", "3"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++)
    scratch_write (hold_printf ("run/profile.%u.0.0", i),
                   hold_printf ("1 templated_functions\n# <metadata>%s</metadata>\n"
                                "\"f\" 1 0 1 1 0\n0 aggregates\n",
                                attributes[i]));
  assert_text (metadata_of (load_folder ("run")),
               "first only=2\nsame=1\n0.0.0 pid=7\n1.0.0 pid=8\n1.0.0 second only=3\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (orders_threads_by_number_and_skips_other_files);
  ADD_TEST (any_one_file_opens_its_run);
  ADD_TEST (a_renamed_file_opens_alone);
  ADD_TEST (metric_folders_go_by_name_and_the_first_gives_the_calls);
  ADD_TEST (a_file_opens_every_metric_and_a_folder_only_its_own);
  ADD_TEST (a_missing_file_shifts_no_values);
  ADD_TEST (two_folders_of_one_metric_are_not_added);
  ADD_TEST (profiles_win_over_metric_folders_and_those_over_dumps);
  ADD_TEST (a_dated_dump_opens_with_those_of_its_date);
  ADD_TEST (an_empty_file_is_a_thread_and_a_warning);
  ADD_TEST (many_warnings_are_summed_up);
  ADD_TEST (metadata_is_shared_unless_a_thread_contradicts_it);
  return g_test_run ();
}
