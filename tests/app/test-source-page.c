#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>
#include <utime.h>

#include "assay-installation.h"
#include "assay-source-pane.h"
#include "copies.h"
#include "driver.h"
#include "samples.h"

#define RUN                                                                                        \
  "define main app a.c:1; define solve app a.c:100; define sort app /build/lib/b.c:1\n"            \
  "1x6 10 main:3>solve:150; 70x2 10 main:3>solve:120; 90x3 10 main:4>sort:2; 130 10 main:5>read"

/* Line 3 is "line 3". It is older than any run. */
static const char *
write_source (const char *name, guint n_lines)
{
  GString *text = hold_bytes ("", -1);
  const char *path;

  for (guint i = 1; i <= n_lines; i++)
    g_string_append_printf (text, "line %u\n", i);
  path = scratch_write (name, text->str);
  g_assert_no_errno (g_utime (path, &(struct utimbuf){ 1, 1 }));
  return path;
}

static void
open_script (const char *name, const char *script)
{
  open_path (scratch_write_bytes (name, encode_trial (load_samples (name, script))));
}

static void
open_run (void)
{
  write_source ("a.c", 200);
  open_script ("run.trial", RUN);
}

static gboolean
shows_cursor (GtkTextView *view, const GtkTextIter *cursor)
{
  GdkRectangle visible, place;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_iter_location (view, cursor, &place);
  return place.y >= visible.y && place.y < visible.y + visible.height;
}

/* The line at the cursor, once it is in sight. */
static const char *
line_in (const char *pane)
{
  GtkTextView *view = find_widget (find_widget (window, pane), "text");
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  wait_until (shows_cursor (view, &start));
  end = start;
  gtk_text_iter_forward_to_line_end (&end);
  return hold_text (gtk_text_iter_get_text (&start, &end));
}

/* Where the pointer is. The driver otherwise rules these out. */
static void
double_click_here (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-distance", 1, NULL);
  send_input ("click --repeat 2 --delay 20 1");
  g_object_set (gtk_settings_get_default (), "gtk-double-click-distance", 0, NULL);
}

static void
double_click (gpointer widget)
{
  point_at (widget, 0.5, 0.5);
  double_click_here ();
}

static void
a_function_opens_at_its_hottest_line (void)
{
  open_run ();
  activate ("show-source", "solve");
  assert_text (line_in ("pane_a"), "line 150");
  assert_label (find_widget (window, "pane_a"), "Exclusive\nInclusive\na.c");
  activate ("show-source", "main");
  assert_text (line_in ("pane_a"), "line 3");
  click (find_label (find_widget (window, "table"), "solve"));
  assert_text (line_in ("pane_a"), "line 150");
}

static void
each_page_leads_to_the_source (void)
{
  open_run ();
  double_click (find_label (find_widget (window, "table"), "solve"));
  assert_text (line_in ("pane_a"), "line 150");

  activate ("page", "call-tree");
  double_click (find_label (find_widget (window, "table"), "main"));
  assert_text (line_in ("pane_a"), "line 3");

  activate ("page", "overview");
  click_hotspot (0);
  assert_text (line_in ("pane_a"), "line 150");

  activate ("page", "events");
  right_click (find_label (find_widget (window, "table"), "main"));
  choose_from_menu ("Show Source");
  wait_until (g_str_equal (assay_window_get_page (window), "source"));
  settle ();
  assert_text (line_in ("pane_a"), "line 3");
}

static void
a_double_click_in_the_flame_graph_leads_there (void)
{
  const AssayBox *box;

  open_run ();
  activate ("page", "call-tree");
  box = &g_array_index (shown_scene ()->hotspots, AssayHotspot, 1).box;
  point_in_chart (box->x + 20, box->y + 9);
  double_click_here ();
  assert_text (line_in ("pane_a"), "line 150");
}

static void
a_file_that_is_elsewhere_is_located_once (void)
{
  open_run ();
  activate ("show-source", "sort");
  assert_contains (labels_of (window), "/build/lib/b.c\nIt was not found");
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)),
                          write_source ("moved/lib/b.c", 9));
  click (find_widget (window, "locate"));
  wait_for_dialog ("Locate b.c");
  send_input ("key ctrl+l ctrl+v");
  wait_until (find_dialog ("Locate b.c") == NULL || (send_input ("key Return sleep 0.5"), FALSE));
  wait_until (strstr (labels_of (window), "It was not found") == NULL);
  assert_text (line_in ("pane_a"), "line 2");

  write_source ("moved/c.c", 9);
  open_script ("other.trial", "define f app /build/c.c:1; 1 1 f:7");
  activate ("page", "source");
  assert_text (line_in ("pane_a"), "line 7");
}

static void
after_an_edit_only_the_earlier_run_is_flagged (void)
{
  const char *before = scratch_write_bytes ("before.trial", encode_trial (load_samples ("a", RUN)));

  g_assert_no_errno (g_utime (before, &(struct utimbuf){ 100, 100 }));
  g_assert_no_errno (g_utime (write_source ("a.c", 200), &(struct utimbuf){ 200, 200 }));
  open_path (before);
  open_script ("after.trial", "define solve app a.c:110; define new app a.c:5\n"
                              "1 10 solve:130; 2 5 new:6");
  activate ("compare", NULL);
  activate ("show-source", "solve");
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/source");
  assert_text (line_in ("pane_a"), "line 150");
  assert_text (line_in ("pane_b"), "line 130");
  assert_contains (labels_of (find_widget (window, "pane_a")), "newer than run A");
  assert_lacks (labels_of (find_widget (window, "pane_b")), "newer");
  activate ("show-source", "new");
  assert_text (line_in ("pane_b"), "line 6");
  assert_label (find_widget (window, "pane_a"), "This run measured nothing in the function.");
}

static void
a_timer_opens_where_it_starts (void)
{
  const char *path = write_source ("a.c", 200);

  open_path (write_run ("run", hold_printf ("'f [{%s} {90,1}-{99,1}]' 1 0 4 4 0\n", path), NULL));
  activate ("page", "source");
  assert_text (line_in ("pane_a"), "line 90");
}

static void
without_lines_it_says_how_to_get_them (void)
{
  open_run ();
  activate ("show-source", "read");
  assert_contains (labels_of (window), "compile it with -g");
  open_script ("bare.trial", "1 1 f");
  activate ("show-source", "f");
  assert_text (assay_window_get_page (window), "events");
  assert_contains (labels_of (window), "Compile the program with -g");
}

static void
the_text_follows_the_style_and_enters_no_export (void)
{
  GtkSourceBuffer *buffer;

  open_run ();
  activate ("page", "source");
  buffer = GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (find_widget (window, "text")));
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  assert_text (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)),
               "Adwaita-dark");
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_DEFAULT);
  activate ("export-table-path", scratch_path ("lines.csv"));
  activate ("export-report-path", scratch_path ("report.html"));
  assert_contains (read_bytes (scratch_path ("lines.csv"))->str, "a.c,150,solve,60");
  assert_lacks (read_bytes (scratch_path ("lines.csv"))->str, "line 151");
  assert_lacks (read_bytes (scratch_path ("report.html"))->str, "line 151");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_function_opens_at_its_hottest_line);
  ADD_WINDOW_TEST (each_page_leads_to_the_source);
  ADD_WINDOW_TEST (a_double_click_in_the_flame_graph_leads_there);
  ADD_WINDOW_TEST (a_file_that_is_elsewhere_is_located_once);
  ADD_WINDOW_TEST (after_an_edit_only_the_earlier_run_is_flagged);
  ADD_WINDOW_TEST (a_timer_opens_where_it_starts);
  ADD_WINDOW_TEST (without_lines_it_says_how_to_get_them);
  ADD_WINDOW_TEST (the_text_follows_the_style_and_enters_no_export);
  return g_test_run ();
}
