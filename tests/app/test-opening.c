#include <glib/gstdio.h>

#include "assay-installation.h"
#include "driver.h"

#define SMALL_RUN "'main' 1 1 10 30 0\n'work' 2 0 20 20 0\n"

static guint
count_trials (void)
{
  return g_list_model_get_n_items (
      G_LIST_MODEL (assay_session_get_selection (assay_window_get_session (window))));
}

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
                   "<b>notes.txt: This is not a TAU profile");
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
  assert_label (find_widget (window, "details"),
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
  assert_label (window, "2 threads · 2 events");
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
  details = find_widget (window, "details");
  assert_label (details, "Thread 3");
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
  ADD_WINDOW_TEST (closing_a_trial_frees_it);
  ADD_WINDOW_TEST (recent_trials_open_from_the_menu);
  ADD_WINDOW_TEST (the_sidebar_searches_metadata);
  return g_test_run ();
}
