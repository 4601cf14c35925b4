#include "driver.h"
#include "parallel.h"
#include "profiles.h"

#define RUN                                                                                        \
  "main 1 1/100; a 1 4/69; b 1 30; c 1 25/65; d 1 20/40; e 1 20; main>a 1 4/69; main>b 1 30;"      \
  "main>a>c 1 25/65; main>a>c>d 1 20/40; main>a>c>d>e 1 20"

static void
open_tree (void)
{
  open_path (write_profile ("run", "TIME", RUN));
  activate ("page", "call-tree");
}

static void
the_hot_path_opens_its_rows (void)
{
  open_tree ();
  assert_text (shown_names (), "main a c b");
  click (find_label (find_widget (window, "table"), "main"));
  click (find_widget (window, "hot_path"));
  assert_text (shown_names (), "main a c d b");
  assert_text (gtk_label_get_text (find_widget (window, "caption")), "d");
}

static void
the_tree_opens_past_the_start_up_code (void)
{
  open_path (write_profile ("run", "TIME",
                            "s 1 0/100; t 1 0/100; u 1 0/100; main 1 60/100; a 1 10/40; b 1 30;"
                            "s>t 1 0/100; s>t>u 1 0/100; s>t>u>main 1 60/100; s>t>u>main>a 1 "
                            "10/40; s>t>u>main>a>b 1 30"));
  activate ("page", "call-tree");
  assert_text (shown_names (), "s t u main a");
}

static void
rows_fold_by_key_and_by_click (void)
{
  open_tree ();
  click (find_label (find_widget (window, "table"), "a"));
  send_input ("key Left");
  assert_text (shown_names (), "main a b");
  send_input ("key Right Down Right");
  assert_text (shown_names (), "main a c d b");
  click (gtk_widget_get_prev_sibling (find_label (find_widget (window, "table"), "main")));
  assert_text (shown_names (), "main");
}

static void
a_search_finds_rows_and_marks_the_flame_graph (void)
{
  open_tree ();
  send_input ("key ctrl+f type e");
  assert_text (shown_names (), "main a c d e");
  assert_shows (shown_scene (), "“e”: 20.0 µs (20.0 %)");
}

static void
a_click_in_the_flame_graph_zooms_and_selects (void)
{
  const AssayBox *box;

  open_tree ();
  box = &g_array_index (shown_scene ()->hotspots, AssayHotspot, 3).box;
  point_at (find_widget (window, "area"), (box->x + 20) / shown_scene ()->canvas.width,
            (box->y + 9) / shown_scene ()->canvas.height);
  send_input ("click 1");
  assert_close (assay_chart_get_viewport (shown_chart ()).to, 40);
  click (find_label (window, "Callers and Callees"));
  assert_label (find_widget (window, "callers"), "c\n40.0 µs");
  assert_label (find_widget (window, "callees"), "e\n20.0 µs");

  click (find_label (find_widget (window, "callees"), "e"));
  send_input ("key Return");
  assert_label (window, "No callee was recorded");
}

static void
cut_and_missing_paths_are_admitted (void)
{
  open_path (write_profile ("cut", "TIME", "main 1 1/9; a 1 3/8; b 1 5; main>a 1 3/8; a>b 1 5"));
  activate ("page", "call-tree");
  assert_contains (labels_of (window), "Not the full tree");
  open_path (write_two_jobs ("flat"));
  activate ("page", "call-tree");
  assert_contains (labels_of (window), "Record with TAU_CALLPATH=1");
  g_assert_false (is_enabled ("hot-path"));
}

static void
a_comparison_has_one_tree (void)
{
  open_tree ();
  open_path (write_profile ("next", "TIME", "main 1 1/51; b 1 50; main>b 1 50"));
  activate ("page", "compare/call-tree");
  assert_close (table_number (shown_table (), "b", "delta"), 20);
  assert_shows (shown_scene (), "More in B");
}

static void
back_and_forward_step_through_the_tools (void)
{
  open_tree ();
  g_assert_false (is_enabled ("back"));
  right_click (find_label (find_widget (window, "table"), "c"));
  choose_from_menu ("Focus on c");
  assert_text (shown_names (), "c d e");
  assert_label (window, "Focus: c");
  send_input ("key ctrl+b");
  assert_text (shown_names (), "c a main");
  click (find_label (window, "Focus: c"));
  assert_text (shown_names (), "b c d e a main");
  send_input ("key ctrl+f type ma");
  send_input ("key alt+Left");
  assert_text (gtk_editable_get_text (find_widget (assay_window_get_call_tree (window), "search")),
               "");
  point_in_chart (50, 80);
  send_input ("click 8");
  assert_text (shown_names (), "c a main");
  /* On X11, GTK loses the click after a side button. The page can prevent that only in 4.8. */
  if (gtk_get_minor_version () == 8)
    click (find_widget (window, "back"));
  else
    activate ("back", NULL);
  assert_text (shown_names (), "c d e");
  send_input ("click 9");
  assert_text (shown_names (), "c a main");
  send_input ("click 8");
  assert_text (shown_names (), "c d e");
  send_input ("click 9");
  assert_text (shown_names (), "c a main");
  send_input ("key alt+Right key alt+Right");
  assert_text (gtk_editable_get_text (find_widget (assay_window_get_call_tree (window), "search")),
               "ma");
  g_assert_false (is_enabled ("forward"));
}

static void
the_flame_graph_fills_the_page_and_works_by_keys (void)
{
  open_tree ();
  send_input ("key ctrl+shift+f");
  g_assert_false (is_enabled ("copy-table"));
  send_input ("key Down Right Return");
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 69);
  assert_label (window, "Zoom: b");
  send_input ("key 0");
  assert_lacks (labels_of (window), "Zoom: b");
  send_input ("key alt+Left");
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 69);
  send_input ("key Menu");
  choose_from_menu ("Focus on b");
  assert_contains (texts_of (shown_scene ()), "focus on b");
  click (find_widget (window, "fill_button"));
  assert_text (shown_names (), "b");
}

static void
a_tool_that_leaves_nothing_can_be_taken_off (void)
{
  open_path (write_profile ("run", "TIME", "main 1 1/9; MPI_Send() 1 8; main>MPI_Send() 1 8"));
  activate ("page", "call-tree");
  right_click (find_label (find_widget (window, "table"), "MPI_Send()"));
  choose_from_menu ("Hide MPI");
  assert_text (shown_names (), "main");
  activate ("focus-function", "absent");
  assert_label (window, "“absent” is not in this tree");
  click (find_label (window, "Focus: absent"));
  click (find_label (window, "Hidden: MPI"));
  assert_close (table_number (shown_table (), "main", "exclusive"), 1);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (the_hot_path_opens_its_rows);
  ADD_WINDOW_TEST (the_tree_opens_past_the_start_up_code);
  ADD_WINDOW_TEST (rows_fold_by_key_and_by_click);
  ADD_WINDOW_TEST (a_search_finds_rows_and_marks_the_flame_graph);
  ADD_WINDOW_TEST (a_click_in_the_flame_graph_zooms_and_selects);
  ADD_WINDOW_TEST (cut_and_missing_paths_are_admitted);
  ADD_WINDOW_TEST (a_comparison_has_one_tree);
  ADD_WINDOW_TEST (back_and_forward_step_through_the_tools);
  ADD_WINDOW_TEST (the_flame_graph_fills_the_page_and_works_by_keys);
  ADD_WINDOW_TEST (a_tool_that_leaves_nothing_can_be_taken_off);
  return g_test_run ();
}
