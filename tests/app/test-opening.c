#include <glib/gstdio.h>

#include "assay-installation.h"
#include "driver.h"
#include "specimens.h"

#define SMALL_RUN "'main' 1 1 10 30 0\n'work' 2 0 20 20 0\n"

static void
dismiss_error (void)
{
  adw_message_dialog_response (ADW_MESSAGE_DIALOG (find_dialog ("Could Not Open")), "close");
  gtk_window_destroy (find_dialog ("Could Not Open"));
}

static void
the_welcome_page_opens_the_samples (void)
{
  g_assert_false (is_enabled ("close-trial"));
  click (find_label (window, "Two counter traces"));
  g_assert_cmpuint (count_trials (), ==, 2);
  g_assert_null (find_dialog ("Processor Speed"));
  assert_label (window, "172.65");
}

static void
a_bad_file_is_named_and_leaves_the_rest (void)
{
  open_path (write_run ("good", SMALL_RUN, NULL));
  open_path (scratch_write ("<b>notes.txt", "just some words\n"));
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")),
                   "<b>notes.txt: This is not a format that Assay reads");
  dismiss_error ();
  g_assert_cmpuint (count_trials (), ==, 1);
  assert_text (shown_names (), "work main");
}

static void
a_cut_file_opens_with_its_warning (void)
{
  GString *trace =
      encode_pec (PEC_124, PEC_BRANCHES, PEC_CACHE_MISSES, PEC_SAMPLES ({ 1, 2, 3 }, { 4, 5, 6 }));

  open_path (scratch_write_bytes ("cut.pec", g_string_truncate (trace, trace->len - 1)));
  assert_label (find_widget (window, "banner"),
                "The trace is cut off inside sample 1, which is left out");
  click (find_widget (window, "warnings_tab"));
  assert_label (find_widget (window, "AssayDetails"),
                "The trace is cut off inside sample 1, which is left out");
}

static void
a_folder_and_its_files_are_one_trial (void)
{
  const char *folder = write_run ("run", SMALL_RUN, SMALL_RUN, NULL);

  open_path (folder);
  open_path (hold_printf ("%s/profile.1.0.0", folder));
  open_path (folder);
  g_assert_cmpuint (count_trials (), ==, 1);
  assert_label (window, "2 ranks · 2 events");
}

static void
equal_names_get_their_folders (void)
{
  open_path (write_run ("before/run", SMALL_RUN, NULL));
  open_path (write_run ("after/run", SMALL_RUN, NULL));
  assert_label (find_widget (window, "sidebar"), "before/run");
  assert_text (assay_document_get_name (current_document ()), "after/run");
  activate ("close-trial", NULL);
  assert_text (assay_document_get_name (current_document ()), "run");
}

static void
a_name_has_as_many_folders_as_its_nearest_namesake_takes (void)
{
  const char *folders[] = { "x/a/run", "b/run", "other", "y/a/run", "ba/run" };

  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    open_path (write_run (folders[i], SMALL_RUN, NULL));
  assert_text (open_names (), "x/a/run b/run other y/a/run ba/run");
}

static void
dropped_files_open (void)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_auto (GValue) value = G_VALUE_INIT;
  GFile *files[] = { hold (g_file_new_for_path (write_run ("one", SMALL_RUN, NULL))),
                     hold (g_file_new_for_path (write_run ("two", SMALL_RUN, NULL))) };
  gboolean taken = FALSE;

  g_value_take_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (files, 2));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &taken);
    }
  settle ();
  g_assert_true (taken);
  g_assert_cmpuint (count_trials (), ==, 2);
  assert_text (assay_document_get_name (current_document ()), "one");
}

static void
loading_shows_progress_and_can_be_cancelled (void)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "open-path",
                                  g_variant_new_string (write_run ("run", SMALL_RUN, NULL)));
  assert_text (assay_window_get_page (window), "loading");
  assert_label (window, "Opening run");
  activate ("cancel-loading", NULL);
  assert_text (assay_window_get_page (window), "welcome");
  g_assert_null (find_dialog ("Could Not Open"));
}

static void
closing_the_window_in_mid_load_is_safe (void)
{
  AssayDocument *document;

  g_action_group_activate_action (G_ACTION_GROUP (window), "open-samples",
                                  g_variant_new_string ("all"));
  document = current_document ();
  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &document);
  gtk_window_destroy (GTK_WINDOW (window));
  wait_until (document == NULL);
}

static void
reloading_keeps_the_selected_event (void)
{
  open_path (write_run ("run", SMALL_RUN, SMALL_RUN, NULL));
  click (find_label (find_widget (window, "table"), "main"));
  write_run ("run", "'new' 1 0 99 99 0\n" SMALL_RUN, SMALL_RUN, NULL);
  activate ("reload", NULL);
  assert_text (shown_names (), "new work main");
  assert_text (shown_scene ()->title, "main");
}

static void
a_failed_reload_keeps_the_trial (void)
{
  const char *folder = write_run ("run", SMALL_RUN, NULL);

  open_path (folder);
  g_assert_no_errno (g_unlink (scratch_path ("run/profile.0.0.0")));
  activate ("reload", NULL);
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")), "This folder holds no profile");
  dismiss_error ();
  assert_text (shown_names (), "work main");
}

/* With the size that it had, and within the same second. */
static void
opening_a_rewritten_file_shows_its_new_numbers_in_its_place (void)
{
  const char *path = scratch_write ("a.txt", encode_text_profile ("TIME", SMALL_RUN, NULL));

  open_path (path);
  open_path (write_run ("b", SMALL_RUN, NULL));
  activate ("page", "compare/rankings");
  scratch_write ("a.txt",
                 encode_text_profile ("TIME", "'main' 1 1 70 90 0\n'work' 2 0 20 20 0\n", NULL));
  open_path (path);
  assert_text (open_names (), "A:a.txt B:b");
  assert_close (table_number (shown_table (), "main", "delta"), -60);
  activate ("page", "events");
  assert_close (table_number (shown_table (), "main", "exclusive"), 70);
}

static void
opening_a_run_again_shows_its_changed_added_and_removed_files (void)
{
  const char *folder = write_run ("run", SMALL_RUN, NULL);

  open_path (folder);
  write_run ("run", "'new' 1 0 99 99 0\n", NULL);
  open_path (folder);
  assert_text (shown_names (), "new");
  scratch_write ("run/profile.1.0.0", encode_text_profile ("TIME", SMALL_RUN, NULL));
  open_path (scratch_path ("run/profile.1.0.0"));
  assert_text (shown_names (), "new work main");
  g_assert_no_errno (g_unlink (scratch_path ("run/profile.1.0.0")));
  open_path (folder);
  assert_text (shown_names (), "new");
  g_assert_cmpuint (count_trials (), ==, 1);
}

static void
opening_an_unchanged_trial_only_brings_it_to_the_front (void)
{
  const char *folder = write_run ("run", SMALL_RUN, NULL);
  AssayTrial *trial;

  open_path (folder);
  trial = hold (g_object_ref (assay_document_get_trial (current_document ())));
  open_path (write_run ("other", SMALL_RUN, NULL));
  scratch_write ("run/notes.txt", "no part of the run\n");
  open_path (folder);
  g_assert_true (assay_document_get_trial (current_document ()) == trial);
}

static void
a_folder_of_runs_opens_them_all_in_natural_order (void)
{
  const GString *profile = read_bytes (sample_path ("synthetic-solver-O2.ppk"));

  scratch_write_bytes ("study/16.ppk", profile);
  scratch_write_bytes ("study/2.ppk", profile);
  write_run ("study/4", SMALL_RUN, SMALL_RUN, NULL);
  write_run ("study/more/64", SMALL_RUN, NULL);
  scratch_write ("study/README", "just some words\n");
  open_path (scratch_path ("study"));
  assert_text (open_names (), "2.ppk 4 16.ppk 64");
  assert_text (assay_document_get_name (current_document ()), "2.ppk");
  g_assert_null (find_dialog ("Could Not Open"));

  open_path (scratch_path ("study"));
  g_assert_cmpuint (count_trials (), ==, 4);
}

static void
a_folder_of_merged_profiles_opens_them_all (void)
{
  scratch_write_bytes ("study/tauprofile.xml", specimen_of ("tau-xml"));
  scratch_write_bytes ("study/tauprofile.xml.gz", gzip (specimen_of ("tau-xml")));
  open_path (scratch_path ("study"));
  g_assert_cmpuint (count_trials (), ==, 2);
}

static void
a_run_of_a_folder_that_cannot_be_read_is_named (void)
{
  write_run ("study/good", SMALL_RUN, NULL);
  scratch_write ("study/cut.ppk", "");
  open_path (scratch_path ("study"));
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")), "cut.ppk: The file is empty");
  assert_text (open_names (), "good");
}

static void
assert_folder_is_refused (const char *name, const char *reason)
{
  open_path (scratch_path (name));
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")), reason);
  dismiss_error ();
  g_assert_cmpuint (count_trials (), ==, 0);
}

static void
a_folder_with_no_run_or_too_much_is_refused (void)
{
  const char *words = scratch_write ("none/notes.txt", "just some words\n");

  assert_folder_is_refused ("none", "This folder holds no profile");
  for (guint i = 0; i < 10000; i++)
    g_assert_cmpint (link (words, scratch_path (hold_printf ("none/%u.txt", i))), ==, 0);
  assert_folder_is_refused ("none", "too many to search");
  for (guint i = 0; i <= 100; i++)
    write_run (hold_printf ("many/%u", i), SMALL_RUN, NULL);
  assert_folder_is_refused ("many", "more than 100 runs");
}

static void
the_search_of_a_folder_can_be_cancelled (void)
{
  write_run ("study/run", SMALL_RUN, NULL);
  g_action_group_activate_action (G_ACTION_GROUP (window), "open-path",
                                  g_variant_new_string (scratch_path ("study")));
  assert_label (window, "Opening study");
  activate ("cancel-loading", NULL);
  g_assert_cmpuint (count_trials (), ==, 0);
}

static void
closing_a_trial_frees_it (void)
{
  open_samples ("all");
  while (current_document () != NULL)
    {
      AssayTrial *trial = assay_document_get_trial (current_document ());

      activate ("compare", NULL);
      g_object_add_weak_pointer (G_OBJECT (trial), (gpointer *) &trial);
      activate ("close-trial", NULL);
      g_assert_null (trial);
    }
  assert_text (assay_window_get_page (window), "welcome");
}

static void
recent_trials_open_from_the_menu (void)
{
  open_path (write_run ("study/my_run", SMALL_RUN, NULL));
  activate ("close-trial", NULL);
  click (find_label (window, "File"));
  click (find_label (window, "Open Recent"));
  wait_until (find_label (window, "my_run — study") != NULL);
  click (find_label (window, "my_run — study"));
  wait_until (current_document () != NULL);
  assert_text (assay_document_get_name (current_document ()), "my_run");

  activate ("clear-recent", NULL);
  g_assert_cmpuint (
      g_strv_length (hold_with (g_settings_get_strv (assay_get_settings (), "recent-files"),
                                (GDestroyNotify) g_strfreev)),
      ==, 0);
}

static void
the_sidebar_searches_metadata (void)
{
  GtkWidget *details;

  open_path (sample_path ("synthetic-solver-O2.ppk"));
  details = find_widget (window, "AssayDetails");
  click (find_widget (details, "metadata_tab"));
  assert_label (details, "CPU MHz\n1500");
  click (find_widget (details, "search"));
  send_input ("type INVENTED");
  assert_label (details, "Synthetic");
  assert_lacks (labels_of (details), "CPU MHz");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (the_welcome_page_opens_the_samples);
  ADD_WINDOW_TEST (a_bad_file_is_named_and_leaves_the_rest);
  ADD_WINDOW_TEST (a_cut_file_opens_with_its_warning);
  ADD_WINDOW_TEST (a_folder_and_its_files_are_one_trial);
  ADD_WINDOW_TEST (equal_names_get_their_folders);
  ADD_WINDOW_TEST (a_name_has_as_many_folders_as_its_nearest_namesake_takes);
  ADD_WINDOW_TEST (dropped_files_open);
  ADD_WINDOW_TEST (loading_shows_progress_and_can_be_cancelled);
  ADD_WINDOW_TEST (closing_the_window_in_mid_load_is_safe);
  ADD_WINDOW_TEST (reloading_keeps_the_selected_event);
  ADD_WINDOW_TEST (a_failed_reload_keeps_the_trial);
  ADD_WINDOW_TEST (opening_a_rewritten_file_shows_its_new_numbers_in_its_place);
  ADD_WINDOW_TEST (opening_a_run_again_shows_its_changed_added_and_removed_files);
  ADD_WINDOW_TEST (opening_an_unchanged_trial_only_brings_it_to_the_front);
  ADD_WINDOW_TEST (a_folder_of_runs_opens_them_all_in_natural_order);
  ADD_WINDOW_TEST (a_folder_of_merged_profiles_opens_them_all);
  ADD_WINDOW_TEST (a_run_of_a_folder_that_cannot_be_read_is_named);
  ADD_WINDOW_TEST (a_folder_with_no_run_or_too_much_is_refused);
  ADD_WINDOW_TEST (the_search_of_a_folder_can_be_cancelled);
  ADD_WINDOW_TEST (closing_a_trial_frees_it);
  ADD_WINDOW_TEST (recent_trials_open_from_the_menu);
  ADD_WINDOW_TEST (the_sidebar_searches_metadata);
  return g_test_run ();
}
