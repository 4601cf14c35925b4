/* The main job from start to end, by keyboard and mouse alone. */

#include "driver.h"

static void
type_path (const char *dialog_title, const char *keys_to_entry, const char *path)
{
  wait_for_dialog (dialog_title);
  send_input ("key %s", keys_to_entry);
  /* Pasted, since the chooser completes a path while it is typed. */
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), path);
  send_input ("key ctrl+v");
  /* The chooser ignores Return until it has looked at the folder. */
  wait_until (find_dialog (dialog_title) == NULL || (send_input ("key Return sleep 0.5"), FALSE));
  settle ();
}

static void
open_from_the_file_menu (const char *path)
{
  give_focus (window);
  click (find_label (window, "File"));
  wait_until (find_label (window, "Open…") != NULL);
  click (find_label (window, "Open…"));
  type_path ("Open a Profile or Trace", "ctrl+l", path);
}

static void
open_enter_speed_compare_export (void)
{
  const char *svg_path = scratch_path ("comparison.svg");
  GtkWindow *prompt;
  const char *svg;

  assert_label (window, "Where Did the Time Go?");

  open_from_the_file_menu (sample_path ("synthetic-phone.pec"));
  prompt = wait_for_dialog ("Processor Speed");
  assert_label (window, "115.76");
  assert_lacks (labels_of (window), "\nrunning MIPS\n");
  send_input ("type '434 MH'");
  assert_label (prompt, "Enter a speed such as 434 MHz or 1.2 GHz");
  g_assert_false (adw_message_dialog_get_response_enabled (ADW_MESSAGE_DIALOG (prompt), "apply"));
  send_input ("key z Return");
  wait_until (find_dialog ("Processor Speed") == NULL);
  settle ();
  assert_label (window, "172.65\nrunning MIPS");
  assert_contains (texts_of (shown_scene ()), "\n30.0 s · processor at 434 MHz");

  open_from_the_file_menu (sample_path ("synthetic-solver-O2.ppk"));
  assert_shows (shown_scene (), "limiter");
  give_focus (window);
  send_input ("key alt+2");
  g_assert_cmpuint (assay_table_get_n_rows (shown_table ()), ==, 10);
  open_from_the_file_menu (sample_path ("synthetic-solver-O3.ppk"));
  assert_text (gtk_window_get_title (GTK_WINDOW (window)), "synthetic-solver-O3.ppk – Assay");

  give_focus (window);
  click (find_label (window, "Compare"));
  assert_text (assay_window_get_page (window), "compare");
  assert_contains (labels_of (window), "B is 10.1 % faster");
  click (find_label (window, "Side by Side"));
  assert_shows (shown_scene (), "A: synthetic-solver-O2.ppk");
  assert_shows (shown_scene (), "B: synthetic-solver-O3.ppk");
  assert_contains (shown_names (), "limiter");
  assert_label (window, "only in A");

  click (find_widget (window, "export_button"));
  wait_until (find_label (window, "Export as SVG…") != NULL);
  click (find_label (window, "Export as SVG…"));
  type_path ("Export Chart", "ctrl+a", svg_path);
  wait_until (find_label (window, "Exported comparison.svg") != NULL);
  svg = read_bytes (svg_path)->str;
  assert_contains (svg, ">synthetic-solver-O2.ppk against synthetic-solver-O3.ppk</text>");
  assert_contains (svg, ">Exclusive LINUX_TIMERS (s)</text>");
  assert_contains (svg, ">MPI</text>");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (open_enter_speed_compare_export);
  return g_test_run ();
}
