#include <glib/gstdio.h>

#include "driver.h"

/* Two events of 100 and 50 µs, with 3000 and 500 instructions and 30 and 20 misses. */
static void
open_run (void)
{
  scratch_write ("run/MULTI__TIME/profile.0.0.0",
                 encode_text_profile ("TIME", "'f' 1 0 100 100 0\n'g' 1 0 50 50 0\n", NULL));
  scratch_write (
      "run/MULTI__INS/profile.0.0.0",
      encode_text_profile ("PAPI_TOT_INS", "'f' 1 0 3000 3000 0\n'g' 1 0 500 500 0\n", NULL));
  scratch_write ("run/MULTI__DCM/profile.0.0.0",
                 encode_text_profile ("PAPI_L1_DCM", "'f' 1 0 30 30 0\n'g' 1 0 20 20 0\n", NULL));
  open_path (scratch_path ("run"));
}

static GtkWindow *
open_dialog (void)
{
  give_focus (window);
  click (find_widget (window, "derive"));
  return wait_for_dialog ("Derive Metric");
}

static void
wait_for_closing (void)
{
  wait_until (find_dialog ("Derive Metric") == NULL);
  settle ();
}

static void
save_formula (const char *name, const char *text)
{
  GtkWindow *dialog = open_dialog ();

  gtk_editable_set_text (find_widget (dialog, "name"), name);
  gtk_editable_set_text (find_widget (dialog, "formula"), text);
  click (find_widget (dialog, "show_button"));
  wait_for_closing ();
}

static void
three_clicks_give_mips (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  click (find_label (dialog, "MIPS"));
  click (find_widget (dialog, "show_button"));
  wait_for_closing ();
  assert_label (window, "Exclusive MIPS");
  assert_text (rows_of (shown_table (), "exclusive percent"), "30 -\n10 -\n");
}

static void
a_preset_says_which_counter_is_missing (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  assert_label (dialog, "IPC\nNeeds PAPI_TOT_CYC");
  click (find_label (dialog, "IPC"));
  g_assert_false (gtk_widget_get_sensitive (find_widget (dialog, "show_button")));
}

static void
a_corrected_formula_outlasts_a_restart (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  assert_label (dialog, "PAPI_L1_DCM\nLevel 1 data cache misses");
  click (find_label (find_widget (dialog, "inputs"), "PAPI_L1_DCM"));
  send_input ("type ' * 100 / PAPI_TOT_IMS'");
  assert_label (dialog, "Column 21: run has no metric “PAPI_TOT_IMS”. Did you mean PAPI_TOT_INS?");
  g_assert_false (gtk_widget_get_sensitive (find_widget (dialog, "show_button")));

  send_input ("key BackSpace BackSpace type NS");
  assert_label (find_widget (dialog, "preview"), "f\n1.00\n1.00\ng\n4.00\n4.00");
  click (find_widget (dialog, "name"));
  send_input ("type 'My Misses'");
  send_input ("key Return");
  wait_for_closing ();
  assert_text (rows_of (shown_table (), "event exclusive"), "g 4\nf 1\n");

  restart_for ("/subprocess/after_a_restart");
}

static void
after_a_restart (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  assert_label (dialog, "My Misses\nPAPI_L1_DCM * 100 / PAPI_TOT_INS");
  click (find_label (dialog, "My Misses"));
  click (find_widget (dialog, "show_button"));
  wait_for_closing ();
  assert_text (rows_of (shown_table (), "event exclusive"), "g 4\nf 1\n");
}

static void
a_formula_is_edited_and_deleted (void)
{
  GtkWindow *dialog;

  open_run ();
  save_formula ("Twice", "2 * TIME");
  dialog = open_dialog ();
  click (find_label (dialog, "Twice"));
  gtk_editable_set_text (find_widget (dialog, "formula"), "Twice + 1");
  assert_contains (labels_of (dialog), "Twice is defined by itself");
  gtk_editable_set_text (find_widget (dialog, "name"), "Thrice");
  gtk_editable_set_text (find_widget (dialog, "formula"), "3 * TIME");
  click (find_widget (dialog, "show_button"));
  wait_for_closing ();
  assert_text (rows_of (shown_table (), "exclusive"), "300\n150\n");
  assert_lacks (read_bytes (saved_path ("formulas.ini"))->str, "Twice");

  dialog = open_dialog ();
  click (find_label (dialog, "Thrice"));
  click (find_widget (dialog, "delete_button"));
  g_assert_null (find_label (find_widget (dialog, "formulas"), "Thrice"));
  assert_lacks (read_bytes (saved_path ("formulas.ini"))->str, "Thrice");
  assert_text (rows_of (shown_table (), "exclusive"), "100\n50\n");
}

static void
formulas_follow_a_renamed_one (void)
{
  GtkWindow *dialog;

  open_run ();
  save_formula ("Base", "TIME + 1");
  save_formula ("Twice", "2 * base");
  dialog = open_dialog ();
  click (find_label (dialog, "Base"));
  gtk_editable_set_text (find_widget (dialog, "name"), "New Base");
  click (find_widget (dialog, "show_button"));
  wait_for_closing ();
  assert_contains (read_bytes (saved_path ("formulas.ini"))->str, "Twice=2 * \"New Base\"\n");

  dialog = open_dialog ();
  click (find_label (dialog, "New Base"));
  click (find_widget (dialog, "delete_button"));
  assert_contains (labels_of (dialog), "Deleted, but it is used by Twice");
}

static void
tabbing_keeps_what_was_typed (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  send_input ("type TIME/CALLS");
  send_input ("key shift+Tab shift+Tab");
  assert_text (gtk_editable_get_text (find_widget (dialog, "formula")), "TIME/CALLS");
}

static void
a_comparison_says_what_b_lacks (void)
{
  open_run ();
  open_path (write_run ("plain", "'f' 1 0 1 1 0\n", NULL));
  activate ("compare", NULL);
  activate ("show-metric", "MIPS");
  assert_label (window, "MIPS needs PAPI_TOT_INS, which plain lacks");
}

static void
many_formulas_do_not_crowd_a_trace (void)
{
  open_run ();
  for (guint i = 1; i <= 4; i++)
    save_formula (hold_printf ("F%u", i), hold_printf ("%u * PAPI_L1_DCM", i));
  open_samples ("traces");
  assert_contains (shown_names (), "F1 F2 F3 F4");
  g_assert_cmpuint (shown_scene ()->plots->len, ==, 5 + 2);
  activate ("show-metric", "F4");
  assert_shows (shown_scene (), "F4 per ms");
  activate ("show-metric", "counter0 / counter1");
  g_assert_cmpuint (shown_scene ()->plots->len, ==, 5 + 4);
}

static void
clashing_units_get_a_warning (void)
{
  GtkWindow *dialog;

  open_run ();
  dialog = open_dialog ();
  send_input ("type TIME+CALLS");
  assert_contains (labels_of (dialog), "a time and a count");
  g_assert_true (gtk_widget_get_sensitive (find_widget (dialog, "show_button")));
}

static void
a_damaged_file_is_not_written_over (void)
{
  g_autofree char *folder = g_path_get_dirname (saved_path ("formulas.ini"));
  GtkWindow *dialog;

  open_run ();
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (saved_path ("formulas.ini"), "precious", -1, NULL));
  dialog = open_dialog ();
  gtk_editable_set_text (find_widget (dialog, "name"), "Mine");
  gtk_editable_set_text (find_widget (dialog, "formula"), "TIME");
  click (find_widget (dialog, "show_button"));
  assert_contains (labels_of (dialog), "formulas.ini: ");
  assert_text (read_bytes (saved_path ("formulas.ini"))->str, "precious");
}

static void
a_saved_formula_is_a_strip_in_every_trace (void)
{
  open_run ();
  save_formula ("Misses", "1000 * PAPI_L1_DCM / PAPI_TOT_INS");
  open_samples ("traces");
  assert_shows (shown_scene (), "Misses");
  assert_close (table_number (shown_table (), "Misses", "mean"),
                1000 * table_number (shown_table (), "counter0", "per_counter1"));

  activate ("show-metric", "IPC");
  activate ("compare", NULL);
  g_assert_cmpfloat (table_number (shown_table (), "IPC", "ratio"), >, 1.2);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (three_clicks_give_mips);
  ADD_WINDOW_TEST (a_preset_says_which_counter_is_missing);
  ADD_WINDOW_TEST (a_corrected_formula_outlasts_a_restart);
  add_window_test ("/subprocess/after_a_restart", after_a_restart);
  ADD_WINDOW_TEST (a_formula_is_edited_and_deleted);
  ADD_WINDOW_TEST (formulas_follow_a_renamed_one);
  ADD_WINDOW_TEST (tabbing_keeps_what_was_typed);
  ADD_WINDOW_TEST (a_comparison_says_what_b_lacks);
  ADD_WINDOW_TEST (many_formulas_do_not_crowd_a_trace);
  ADD_WINDOW_TEST (clashing_units_get_a_warning);
  ADD_WINDOW_TEST (a_damaged_file_is_not_written_over);
  ADD_WINDOW_TEST (a_saved_formula_is_a_strip_in_every_trace);
  return g_test_run ();
}
