/* How the files of a text profile are found and put together. */

#include <glib/gstdio.h>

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

  assert_text (cells_of (load_view_with_warnings (scratch_path ("run"))),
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
  assert_text (format_of (view), "tau-text");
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
a_thread_without_a_metrics_file_is_left_out (void)
{
  AssayView *view;

  write_value ("run/MULTI__A/profile.1.0.0", "A", 1);
  write_value ("run/MULTI__B/profile.0.0.0", "B", 2);
  write_value ("run/MULTI__B/profile.1.0.0", "B", 3);

  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (cells_of (view), "1.0.0 f: 1 0 1 1 3 3\n");
  assert_contains (loss_of (view), "MULTI__A has no file for thread 0.0.0");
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
an_empty_file_is_damage_and_no_thread (void)
{
  AssayView *view;

  scratch_write ("run/MULTI__A/profile.0.0.0", "");
  write_value ("run/MULTI__A/profile.1.0.0", "TIME", 2);

  view = load_view_with_warnings (scratch_path ("run"));
  g_assert_cmpuint (profile_of (view)->threads->len, ==, 1);
  assert_text (metrics_of (view), "TIME\n");
  assert_text (cells_of (view), "1.0.0 f: 1 0 2 2\n");
  assert_contains (loss_of (view), "MULTI__A/profile.0.0.0, line 1: the file is empty");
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

static void
a_thread_counts_from_its_first_whole_event_on (void)
{
  const char *whole = encode_text_profile ("TIME", "'g' 1 0 1 1 0\n'h' 1 0 1 1 0\n", NULL);
  gsize needed = strstr (whole, "\"h\"") - whole;

  write_value ("run/profile.0.0.0", "TIME", 1);
  for (gsize size = 0; size < needed + 5; size++)
    {
      AssayView *view;

      scratch_write_bytes ("run/profile.1.0.0", hold_bytes (whole, (gssize) size));
      view = load_view_with_warnings (scratch_path ("run"));
      g_assert_cmpuint (profile_of (view)->threads->len, ==, size < needed ? 1 : 2);
      assert_contains (loss_of (view), size < needed ? "thread is left out" : "The rest");
    }
}

static void
a_metric_that_is_lost_everywhere_takes_no_thread_with_it (void)
{
  AssayView *view;

  scratch_write ("run/MULTI__A/profile.0.0.0", "1 templated_functions_MULTI_A\n# Name\n\"f\" 1");
  write_value ("run/MULTI__B/profile.0.0.0", "B", 2);
  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (cells_of (view), "0.0.0 f: 1 0 2 2\n");
  assert_contains (loss_of (view), "MULTI__A is left out");
}

static void
missing_ranks_are_damage_and_process_ids_are_not (void)
{
  write_value ("run/profile.0.0.0", "TIME", 1);
  write_value ("run/profile.2.0.0", "TIME", 1);
  assert_text (loss_of (load_view_with_warnings (scratch_path ("run"))),
               "The file of rank 1 is missing");
  write_value ("run/profile.6.0.0", "TIME", 1);
  assert_text (loss_of (load_view_with_warnings (scratch_path ("run"))),
               "The files of ranks 1, 3-5 are missing");
  write_value ("pids/profile.4711.0.0", "TIME", 1);
  write_value ("pids/profile.4720.0.0", "TIME", 1);
  g_assert_null (loss_of (load_folder ("pids")));
}

static const char *
write_stamped (const char *name, const char *host, int start, int end)
{
  return scratch_write (name, encode_stamped_profile ("TIME", host, start, end));
}

static void
a_folder_opens_its_newer_run_and_a_file_its_own (void)
{
  const char *newer = write_stamped ("run/profile.0.0.0", "a", 5000, 5010);
  const char *older = write_stamped ("run/profile.1.0.0", "b", 0, 10);
  AssayView *view;

  write_stamped ("run/profile.0.0.1", "a", 5001, 5002);
  write_stamped ("run/profile.0.0.2", "a", 1, 2);
  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (cells_of (view), "0.0.0 f: 1 0 1 1\n0.0.1 f: 1 0 1 1\n");
  assert_contains (warnings_of (view), "left out: profile.0.0.2, profile.1.0.0\n");
  g_assert_null (loss_of (view));
  assert_text (cells_of (load_view_with_warnings (newer)), cells_of (view));

  view = load_view_with_warnings (older);
  assert_text (cells_of (view), "0.0.2 f: 1 0 1 1\n1.0.0 f: 1 0 1 1\n");
  assert_text (assay_trial_get_path (assay_view_get_trial (view)), older);
}

static void
tells_two_runs_from_one_by_times_and_hosts (void)
{
  /* Each is beside a rank 0 that ran on host "a" from second 1000 to 1010. */
  static const struct
  {
    const char *name, *host;
    int start, end;
    gboolean is_same_run;
  } files[] = {
    { "run/profile.1.0.0", "a", 990, 999, FALSE },  { "run/profile.1.0.0", "b", 800, 900, FALSE },
    { "run/profile.1.0.0", "a", 100, 0, FALSE },    { "run/profile.1.0.0", "a", 995, 0, TRUE },
    { "run/profile.1.0.0", "b", 960, 970, TRUE },   { "run/profile.1.0.0", "b", 1040, 1050, TRUE },
    { "run/profile.1.0.0", "a", 1015, 1020, TRUE }, { "run/profile.0.0.1", "a", 9000, 9010, TRUE },
  };

  write_stamped ("run/profile.0.0.0", "a", 1000, 1010);
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    {
      const char *path = write_stamped (files[i].name, files[i].host, files[i].start, files[i].end);

      g_assert_cmpuint (profile_of (try_load_view (scratch_path ("run")))->threads->len, ==,
                        1 + files[i].is_same_run);
      g_assert_no_errno (g_remove (path));
    }
}

static void
leaves_out_the_metrics_and_profiles_of_an_older_run (void)
{
  AssayView *view;

  write_stamped ("run/profile.0.0.0", "a", 0, 10);
  scratch_write ("run/MULTI__A/profile.0.0.0", encode_stamped_profile ("A", "a", 20, 30));
  scratch_write ("run/MULTI__B/profile.0.0.0", encode_stamped_profile ("B", "a", 40, 50));
  write_stamped ("run/MULTI__TIME/profile.0.0.0", "a", 40, 50);
  write_stamped ("run/MULTI__TIME/profile.1.0.0", "a", 20, 30);
  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (metrics_of (view), "B\nTIME\n");
  assert_contains (warnings_of (view),
                   ": profile.0.0.0, MULTI__A/profile.0.0.0, MULTI__TIME/profile.1.0.0\n");
  g_assert_null (loss_of (view));
}

static void
write_snapshot (guint node, const char *start, gboolean has_profile)
{
  scratch_write (
      hold_printf ("run/snapshot.%u.0.0", node),
      hold_printf ("<profile_xml><thread id='t' node='%u' context='0' thread='0'><metadata>\n"
                   "<attribute>\n<name>Starting Timestamp</name>\n<value>%s</value>\n</attribute>"
                   "</metadata></thread><definitions thread='t'><metric id='0'><name>TIME</name>"
                   "</metric><event id='0'><name>f</name></event></definitions>%s</profile_xml>\n",
                   node, start,
                   has_profile ? "<profile thread='t'><interval_data metrics='0'>0 1 0 1 1\n"
                                 "</interval_data></profile>"
                               : ""));
}

static void
snapshots_can_be_stale_missing_or_lost_too (void)
{
  AssayView *view;

  write_snapshot (0, "1700090000000000", TRUE);
  write_snapshot (2, "1700090000000000", FALSE);
  write_snapshot (3, "1700000000000000", TRUE);
  view = load_view_with_warnings (scratch_path ("run"));
  g_assert_cmpuint (profile_of (view)->threads->len, ==, 1);
  assert_contains (warnings_of (view), "rank 1 is missing\nThread 2.0.0 is left out");
  assert_contains (warnings_of (view), "left out: snapshot.3.0.0\n");
}

static void
only_times_lose_their_sign (void)
{
  AssayView *view;

  write_value ("run/MULTI__MEMORY_DELTA/profile.0.0.0", "MEMORY_DELTA", -8);
  write_value ("run/MULTI__TIME/profile.0.0.0", "TIME", -1);
  view = load_view_with_warnings (scratch_path ("run"));
  assert_text (cells_of (view), "0.0.0 f: 1 0 -8 -8 0 0\n");
  assert_lacks (warnings_of (view), "MEMORY_DELTA");
  g_assert_null (loss_of (view));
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
  ADD_TEST (a_thread_without_a_metrics_file_is_left_out);
  ADD_TEST (two_folders_of_one_metric_are_not_added);
  ADD_TEST (profiles_win_over_metric_folders_and_those_over_dumps);
  ADD_TEST (a_dated_dump_opens_with_those_of_its_date);
  ADD_TEST (an_empty_file_is_damage_and_no_thread);
  ADD_TEST (many_warnings_are_summed_up);
  ADD_TEST (metadata_is_shared_unless_a_thread_contradicts_it);
  ADD_TEST (a_thread_counts_from_its_first_whole_event_on);
  ADD_TEST (a_metric_that_is_lost_everywhere_takes_no_thread_with_it);
  ADD_TEST (missing_ranks_are_damage_and_process_ids_are_not);
  ADD_TEST (a_folder_opens_its_newer_run_and_a_file_its_own);
  ADD_TEST (tells_two_runs_from_one_by_times_and_hosts);
  ADD_TEST (leaves_out_the_metrics_and_profiles_of_an_older_run);
  ADD_TEST (snapshots_can_be_stale_missing_or_lost_too);
  ADD_TEST (only_times_lose_their_sign);
  return g_test_run ();
}
