#include "driver.h"

/* PerfExplorer's figure for this event of the sample. */
#define WATTS_OF_COMPUTE_FLUX 110.15882098717125

static void
open_power (void)
{
  open_samples ("profiles");
  activate ("power", NULL);
}

static void
it_says_that_it_is_a_model (void)
{
  open_power ();
  assert_close (table_number (shown_table (), "compute_flux", "watts"), WATTS_OF_COMPUTE_FLUX);
  assert_contains (labels_of (window), "Whole run: 8.25 kJ");
  assert_shows (shown_scene (), "A model of one processor, for one process: not a measurement");
}

static void
so_does_a_ranking_by_energy (void)
{
  open_samples ("profiles");
  activate ("show-metric", "JOULES");
  assert_contains (labels_of (window), "by a model, not measured");
  assert_contains (texts_of (shown_scene ()), "by a model, not measured");
}

static void
without_its_counters_it_names_them (void)
{
  open_path (write_run ("run", "'f' 1 0 1 1 0\n", NULL));
  activate ("power", NULL);
  assert_text (assay_window_get_page (window), "events");
  assert_contains (labels_of (window), "The power model needs PAPI_TOT_INS, PAPI_L1_TCA");
}

static void
a_saved_model_outlasts_a_restart (void)
{
  GtkWindow *dialog;

  open_power ();
  click (find_label (window, "Model…"));
  dialog = wait_for_dialog ("Power Model");
  gtk_editable_set_text (find_widget (dialog, "coefficient0"), "ten");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (dialog), "save"));
  gtk_editable_set_text (find_widget (dialog, "coefficient0"), "7,66");
  click (find_label (dialog, "Save"));
  assert_close (table_number (shown_table (), "compute_flux", "watts"), WATTS_OF_COMPUTE_FLUX - 90);
  restart_for ("/subprocess/after_a_restart");
}

static void
after_a_restart (void)
{
  open_power ();
  assert_close (table_number (shown_table (), "compute_flux", "watts"), WATTS_OF_COMPUTE_FLUX - 90);
}

static void
two_trials_list_what_got_worse (void)
{
  open_samples ("profiles");
  activate ("compare", NULL);
  click (find_label (find_widget (window, "tabs"), "Power"));
  assert_contains (rows_of (shown_table (), "event list"), "precondition joules\n");
  assert_contains (rows_of (shown_table (), "event list b only_in"),
                   "limiter flop_per_joule 0 a\n");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (it_says_that_it_is_a_model);
  ADD_WINDOW_TEST (so_does_a_ranking_by_energy);
  ADD_WINDOW_TEST (without_its_counters_it_names_them);
  ADD_WINDOW_TEST (a_saved_model_outlasts_a_restart);
  add_window_test ("/subprocess/after_a_restart", after_a_restart);
  ADD_WINDOW_TEST (two_trials_list_what_got_worse);
  return g_test_run ();
}
