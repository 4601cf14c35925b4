#include "driver.h"

static void
wait_for_export (const char *name)
{
  wait_until (find_label (window, hold_printf ("Exported %s", name)) != NULL);
}

static GdkTexture *
decode_png (const GString *png)
{
  g_autoptr (GBytes) bytes = g_bytes_new (png->str, png->len);

  return hold (gdk_texture_new_from_bytes (bytes, NULL));
}

static void
a_chart_is_exported_as_shown_but_on_white (void)
{
  const char *svg;

  open_samples ("traces");
  activate ("zoom-in", NULL);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_true (shown_scene ()->canvas.dark);
  activate ("export-chart-path", scratch_path ("zoomed.svg"));
  wait_for_export ("zoomed.svg");
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);

  svg = read_bytes (scratch_path ("zoomed.svg"))->str;
  assert_contains (svg, "fill=\"#ffffff\"");
  assert_contains (svg, ">20</text>");
  assert_lacks (svg, ">30</text>");
}

/* Into the chooser that is open. */
static void
export_as (const char *name)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), scratch_path (name));
  send_input ("key ctrl+a ctrl+v");
  wait_until (find_dialog ("Export Chart") == NULL || (send_input ("key Return sleep 0.5"), FALSE));
}

static void
a_figure_fits_a_column_with_legible_text (void)
{
  const char *svg;

  open_samples ("profiles");
  send_input ("key ctrl+p");
  click (find_label (wait_for_dialog ("Export for a Paper"), "One Column (8.5 cm)"));
  wait_for_dialog ("Export Chart");
  export_as ("column.svg");
  wait_for_export ("column.svg");
  svg = read_bytes (scratch_path ("column.svg"))->str;
  assert_contains (svg, " width=\"321\"");
  assert_contains (svg, " viewBox=\"0 0 440 ");
}

static void
an_outdated_notice_does_not_come_back (void)
{
  open_samples ("profiles");
  activate ("copy-table", NULL);
  activate ("copy-chart", NULL);
  assert_label (window, "Copied the chart");
  dismiss_toast ("Copied the chart");
  g_assert_null (find_label (window, "Copied the table"));
}

static void
a_png_has_the_chosen_size (void)
{
  GtkWindow *dialog;
  GdkTexture *png;

  open_samples ("profiles");
  activate ("export-chart", "png");
  dialog = wait_for_dialog ("Export as PNG");
  gtk_editable_set_text (find_widget (dialog, "width"), "1500");
  gtk_editable_set_text (find_widget (dialog, "height"), "700");
  click (find_label (dialog, "Export…"));

  wait_for_dialog ("Export Chart");
  export_as ("figure");
  wait_for_export ("figure.png");
  png = decode_png (read_bytes (scratch_path ("figure.png")));
  g_assert_cmpint (gdk_texture_get_width (png), ==, 1500);
  g_assert_cmpint (gdk_texture_get_height (png), ==, 700);
}

static void
the_clipboard_gets_an_image (void)
{
  open_samples ("traces");
  activate ("copy-chart", NULL);
  g_assert_cmpint (gdk_texture_get_width (decode_png (paste ("image/png"))), ==,
                   2L * gtk_widget_get_width (find_widget (window, "area")));
  assert_contains (paste ("image/svg+xml")->str, ">Running MIPS</text>");
}

static void
a_table_is_exported_in_the_order_shown (void)
{
  open_path (write_run ("run", "'=b' 1 0 3 3 0\n'f(a, b)' 1 0 1 1 0\n", NULL));
  click (find_label (find_widget (window, "table"), "Exclusive"));
  click (find_label (find_widget (window, "table"), "Exclusive"));
  activate ("export-table-path", scratch_path ("top.csv"));
  wait_for_export ("top.csv");
  assert_text (read_bytes (scratch_path ("top.csv"))->str,
               "event,exclusive,inclusive,calls,percent,activity,on\n\"f(a, "
               "b)\",1,1,1,25,work,cpu\n'=b,3,3,1,75,work,cpu\n");
}

static void
a_failed_export_says_why (void)
{
  open_samples ("profiles");
  activate ("export-chart-path", scratch_path ("missing/chart.pdf"));
  assert_contains (labels_of (wait_for_dialog ("Could Not Export")),
                   "missing/chart.pdf: No such file or directory");
}

static void
no_export_lands_on_the_input_of_an_open_trial (void)
{
  static const char counts[] = "0.1,5,,page-faults,100,100.00,,\n0.2,7,,page-faults,100,100.00,,\n";
  const char *path = scratch_write ("run.csv", counts);

  open_path (path);
  open_samples ("profiles");
  activate ("export-table-path", path);
  assert_contains (labels_of (wait_for_dialog ("Could Not Export")),
                   "run.csv holds the data of the trial run.csv");
  assert_text (read_bytes (path)->str, counts);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_chart_is_exported_as_shown_but_on_white);
  ADD_WINDOW_TEST (a_png_has_the_chosen_size);
  ADD_WINDOW_TEST (a_figure_fits_a_column_with_legible_text);
  ADD_WINDOW_TEST (an_outdated_notice_does_not_come_back);
  ADD_WINDOW_TEST (the_clipboard_gets_an_image);
  ADD_WINDOW_TEST (a_table_is_exported_in_the_order_shown);
  ADD_WINDOW_TEST (a_failed_export_says_why);
  ADD_WINDOW_TEST (no_export_lands_on_the_input_of_an_open_trial);
  return g_test_run ();
}
