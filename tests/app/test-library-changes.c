/* Adding to the library and changing it, from the window. The runs are synthetic. */

#include "assay-database.h"
#include "assay-library-browser.h"
#include "driver.h"
#include "libraries.h"

#define RUN "'main' 1 1 10 30 0\n'work' 2 0 20 20 0\n"
#define OTHER_RUN "'main' 1 1 10 90 0\n'work' 2 0 80 80 0\n"

static gpointer
find_row (const char *title)
{
  wait_until (find_label (assay_library_browser_find (GTK_WINDOW (window)), title) != NULL);
  settle ();
  return find_label (assay_library_browser_find (GTK_WINDOW (window)), title);
}

static void
an_open_trial_keeps_its_speed_and_notes (void)
{
  const char *path =
      scratch_write_bytes ("phone/idle/a.pec", encode_pec (PEC_124, PEC_BRANCHES, PEC_INSTRUCTIONS,
                                                           PEC_SAMPLES ({ 1, 2, 3 })));
  GtkWindow *dialog;

  activate ("open-path", path);
  answer_dialog ("Processor Speed", "key 4 3 4 Return");
  send_input ("key ctrl+s");
  dialog = wait_for_dialog ("Add to Library");
  gtk_editable_set_text (find_widget (dialog, "notes"), "on battery");
  answer_dialog ("Add to Library", "key Return");
  assert_text (stored_names ("battery"), "phone/idle/a.pec");
  assert_close (assay_view_get_speed (open_view ("lib:phone/idle/a.pec")), 434e6);

  activate ("library-add", NULL);
  dialog = wait_for_dialog ("Add to Library");
  click (find_widget (dialog, "add_button"));
  assert_contains (labels_of (dialog), "lib:phone/idle/a.pec is in the library already");
  send_input ("key Escape");

  activate ("open-path", "lib:phone/idle/a.pec");
  g_assert_null (find_dialog ("Processor Speed"));
  activate ("set-speed", "1.2 GHz");
  assert_close (assay_view_get_speed (open_view ("lib:phone/idle/a.pec")), 1.2e9);
}

static void
new_groups_are_saved (void)
{
  g_autoptr (AssayGroupingRule) rule =
      assay_grouping_rule_new (ASSAY_GROUP_BY_PATTERN, 0, "Kernels = w*", NULL);

  store (write_run ("run", RUN, NULL), "a/b/c");
  activate ("open-path", "lib:a/b/c");
  assay_document_set_grouping (current_document (), rule);
  activate ("close-trial", NULL);
  activate ("open-path", "lib:a/b/c");
  assert_text (assay_view_get_grouping (assay_document_get_view (current_document ()))->text,
               "Kernels = w*");
}

static void
a_folder_is_added_whole_or_not_at_all (void)
{
  const char *folder = scratch_path ("study");
  AssayDatabase *writer;

  write_run ("study/run-16", RUN, NULL);
  write_run ("study/run-2", OTHER_RUN, NULL);
  store (write_run ("other", RUN, NULL), "a/a/a");
  /* The job cannot end while this holds the library. */
  writer = assay_database_begin (ASSAY_DATABASE_CHANGE, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "library-add-path",
                                  g_variant_new ("(ss)", folder, "solver/sizes"));
  wait_until (find_dialog ("Add to Library") != NULL
              && find_label (find_dialog ("Add to Library"), "2 runs have been read") != NULL);
  gtk_window_close (find_dialog ("Add to Library"));
  settle ();
  assay_database_free (writer);
  assert_text (stored_names (NULL), "a/a/a");

  scratch_write ("study/job.sh", "mpirun solver\n");
  activate_with ("library-add-path", "(%s, 'solver/sizes')", folder);
  assert_contains (labels_of (wait_for_dialog ("Added 2 trials to the library")), "job.sh");
  assert_text (stored_names ("solver"), "solver/sizes/run-2 solver/sizes/run-16");
  assert_text (run_sql ("SELECT name FROM trial ORDER BY id"), "run-16");
  send_input ("key Escape");
}

static void
an_event_trace_says_what_its_timeline_needs (void)
{
  if (trace_formats[0].id == NULL)
    {
      g_test_skip ("This build reads no event traces");
      return;
    }
  activate ("open-path", trace_formats[0].write ("trace", "thread one\n 0 +main 90 -"));
  activate ("library-add", NULL);
  assert_contains (labels_of (wait_for_dialog ("Add to Library")),
                   "Its timeline needs the original files");
  send_input ("key Escape");
}

static void
renames_annotates_and_exports (void)
{
  store (write_run ("run", RUN, NULL), "solver/tuning/old");
  click (find_row ("old"));
  send_input ("key F2");
  answer_dialog ("Rename or Move", "key n e w slash 1 Return");
  assert_text (stored_names (NULL), "solver/tuning/new\\/1");

  send_input ("key shift+F10");
  choose_from_menu ("Notes…");
  wait_for_dialog ("Notes");
  send_input ("type 'with care'");
  click (find_label (find_dialog ("Notes"), "Save"));
  assert_text (run_sql ("SELECT notes FROM trial"), "with care");

  activate_with ("library-move", "('solver/tuning', 'archive')");
  activate_with ("library-export-path", "('archive/tuning', %s)", scratch_path ("out"));
  assert_text (list_folder (scratch_path ("out")), "new_1.trial");
  activate ("open-path", scratch_path ("out/new_1.trial"));
  activate ("page", "events");
  assert_text (shown_names (), "work main");
}

static void
removal_takes_what_is_shown_and_can_be_undone (void)
{
  store (write_run ("one", RUN, NULL), "solver/tuning/keep");
  store (write_run ("two", OTHER_RUN, NULL), "solver/tuning/drop");
  find_row ("drop");
  activate ("library-search", "drop");
  send_input ("key Down Delete");
  assert_text (stored_names (NULL), "solver/tuning/keep");
  assert_label (window, "Removed drop");
  click (find_label (window, "Undo"));
  assert_text (stored_names (NULL), "solver/tuning/drop solver/tuning/keep");

  activate ("library-search", "drop");
  send_input ("key Down Delete");
  assert_text (stored_names (NULL), "solver/tuning/keep");
  send_input ("key ctrl+z");
  assert_text (stored_names (NULL), "solver/tuning/drop solver/tuning/keep");

  activate_with ("library-remove", "['solver']");
  activate ("library-purge", NULL);
  click (find_label (wait_for_dialog ("Delete the Removed Trials?"), "Delete"));
  assert_text (run_sql ("SELECT count (*) FROM chunk"), "0");
}

static void
nothing_is_left_to_undo_after_undoing (void)
{
  store (write_run ("one", RUN, NULL), "solver/tuning/drop");
  find_row ("drop");
  activate_with ("library-remove", "['solver/tuning/drop']");
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  send_input ("key ctrl+z");
  dismiss_toast ("Restored drop");
  g_assert_null (find_label (window, "Removed drop"));

  send_input ("key ctrl+z");
  assert_label (window, "There is no removed trial to restore");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (an_open_trial_keeps_its_speed_and_notes);
  ADD_WINDOW_TEST (new_groups_are_saved);
  ADD_WINDOW_TEST (a_folder_is_added_whole_or_not_at_all);
  ADD_WINDOW_TEST (an_event_trace_says_what_its_timeline_needs);
  ADD_WINDOW_TEST (renames_annotates_and_exports);
  ADD_WINDOW_TEST (removal_takes_what_is_shown_and_can_be_undone);
  ADD_WINDOW_TEST (nothing_is_left_to_undo_after_undoing);
  return g_test_run ();
}
