/* The menus of rows and charts. The runs are synthetic. */

#include "driver.h"

#define RUN                                                                                        \
  "'main' 1 2 10 100 0\n'work [{a.c} {7}]' 2 0 60 60 0\n'wait' 2 0 30 30 0\n"                      \
  "'main => work [{a.c} {7}]' 2 0 60 60 0\n'main => wait' 2 0 30 30 0\n"

static const char *
pasted (void)
{
  return paste ("text/plain;charset=utf-8")->str;
}

static void
a_row_leads_to_other_pages_by_keyboard (void)
{
  open_path (write_run ("run", RUN, NULL));
  click (find_label (find_widget (window, "table"), "work"));
  send_input ("key Menu");
  choose_from_menu ("Copy Name");
  assert_text (pasted (), "work [{a.c} {7}]");

  give_focus (window);
  send_input ("mousemove 0 0 key Down shift+F10");
  wait_until (find_label (window, "Show in Call Tree") != NULL);
  g_assert_null (find_label (window, "Show in Events"));
  send_input ("key Return");
  wait_until (g_str_equal (assay_window_get_page (window), "call-tree"));
  settle ();
  assert_text (gtk_label_get_text (find_widget (window, "caption")), "wait");

  /* The page has three tables. */
  click (find_label (window, "Callers and Callees"));
  right_click (find_label (find_widget (window, "callers"), "main"));
  choose_from_menu ("Copy Table");
  assert_contains (pasted (), "main\t");
  assert_lacks (pasted (), "work");
}

static void
right_click_hotspot (guint nth)
{
  point_at_hotspot (nth);
  send_input ("click 3");
}

static void
a_bar_is_copied_and_shown (void)
{
  activate ("open-path", write_run ("run", RUN, NULL));
  right_click_hotspot (1);
  choose_from_menu ("Copy Values");
  assert_text (pasted (), "wait\n30.0 µs");
  right_click_hotspot (1);
  choose_from_menu ("Show in Events");
  assert_text (assay_window_get_page (window), "events");
  g_assert_cmpint (assay_view_get_event (assay_document_get_view (current_document ())), ==, 2);
}

static void
a_chart_zooms_back_out (void)
{
  open_samples ("recording");
  activate ("page", "counters");
  activate ("zoom-in", NULL);
  g_assert_cmpfloat (assay_chart_get_viewport (shown_chart ()).from, >, 0);
  gtk_widget_grab_focus (find_widget (window, "area"));
  send_input ("key shift+F10");
  choose_from_menu ("Show All");
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 0);
}

static void
the_sidebar_has_menus (void)
{
  const char *first = write_run ("first", RUN, NULL);

  open_path (first);
  open_path (write_run ("second", RUN, NULL));
  right_click (find_label (find_widget (window, "trials"), "first"));
  choose_from_menu ("Copy Location");
  assert_text (pasted (), first);
  activate ("details", "threads");
  right_click (find_label (find_widget (window, "AssayDetails"), "Thread 0"));
  choose_from_menu ("Copy");
  assert_contains (pasted (), "0.0.0\t100 µs");
  right_click (find_label (find_widget (window, "trials"), "second"));
  choose_from_menu ("Close Trial");
  assert_text (open_names (), "first");
}

static void
the_values_at_the_crosshair_are_copied (void)
{
  const AssayBox *plot;

  open_samples ("recording");
  activate ("page", "counters");
  plot = &g_array_index (shown_scene ()->plots, AssayBox, 0);
  point_in_chart (plot->x + plot->width / 2, plot->y + plot->height / 2);
  send_input ("click 3");
  choose_from_menu ("Copy Values");
  assert_contains (pasted (), " s\nPage faults per s: ");
  assert_contains (pasted (), "\nCPU use: ");
  assert_lacks (pasted (), "Task clock");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_row_leads_to_other_pages_by_keyboard);
  ADD_WINDOW_TEST (a_bar_is_copied_and_shown);
  ADD_WINDOW_TEST (a_chart_zooms_back_out);
  ADD_WINDOW_TEST (the_sidebar_has_menus);
  ADD_WINDOW_TEST (the_values_at_the_crosshair_are_copied);
  return g_test_run ();
}
