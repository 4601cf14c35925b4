#include "driver.h"

#define TRACE                                                                                      \
  "function main APP\n function 'solve [{a.c}]' APP\n function MPI_Recv MPI\n counter "            \
  "PAPI_TOT_INS\n"                                                                                 \
  "thread 'Rank 0'\n 0 +main PAPI_TOT_INS=0 '+solve [{a.c}]' 500000 - >1:64 1000000 "              \
  "PAPI_TOT_INS=9000000 -\n"                                                                       \
  "thread 'Rank 1'\n 0 +main +MPI_Recv 520000 <0:64 - 1000000 -\n"

static void
open_timeline (const char *name, const char *trace)
{
  open_path (write_otf (name, trace));
  activate ("page", "timeline");
}

/* To a fraction of the first plot's width, in its first lane. */
static void
point_in_lanes (double fraction)
{
  const AssayBox *plot = &g_array_index (shown_scene ()->plots, AssayBox, 0);

  point_in_chart (plot->x + fraction * plot->width, plot->y + 3);
}

static void
drag (double from, double to)
{
  point_in_lanes (from);
  send_input ("mousedown 1");
  point_in_lanes ((from + to) / 2);
  point_in_lanes (to);
  send_input ("mouseup 1");
}

static void
a_dragged_range_has_its_own_top_events_on_every_page (void)
{
  open_timeline ("run", TRACE);
  assert_text (shown_names (), "main MPI_Recv solve");
  drag (0.1, 0.4);
  assert_close (table_number (shown_table (), "main", "exclusive"), 0);
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "MPI_Recv", "exclusive"), 150000,
                                  2000);

  activate ("page", "events");
  assert_close (table_number (shown_table (), "main", "exclusive"), 0);
  activate ("page", "messages");
  assert_contains (texts_of (shown_scene ()), "\n0 messages");
  activate ("page", "overview");
  assert_label (window, "1.00 s\nrun time");

  activate ("page", "events");
  click (find_widget (window, "selection_button"));
  assert_close (table_number (shown_table (), "main", "exclusive"), 490000);
}

static void
a_click_on_a_name_shows_the_call_stack_which_outlasts_a_new_colouring (void)
{
  open_timeline ("run", TRACE);
  click_hotspot (1);
  g_assert_cmpuint (shown_scene ()->rows.n_all, ==, 4);
  click (find_widget (window, "by_event"));
  assert_shows (shown_scene (), "By event · 1 message");
  g_assert_cmpuint (shown_scene ()->rows.n_all, ==, 4);
  click (find_widget (window, "stacks"));
  g_assert_cmpuint (shown_scene ()->rows.n_all, ==, 6);
}

static void
enter_in_the_search_zooms_to_a_match (void)
{
  open_timeline ("run", "thread A\n 0 +main 600000 +rare 600010 - 1000000 -");
  send_input ("key ctrl+f type rare");
  wait_until (strstr (texts_of (shown_scene ()), "“rare”") != NULL);
  send_input ("key Return");
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 599980);
  assert_text (shown_names (), "rare");
}

static void
leave_out_mips (void)
{
  assert_contains (texts_of (shown_scene ()), "MIPS");
  click (find_widget (window, "strips_button"));
  wait_until (find_label (window, "Wall MIPS") != NULL);
  click (find_label (window, "Wall MIPS"));
  /* Left open, it would keep the pointer from the next test. */
  gtk_menu_button_popdown (find_widget (window, "strips_button"));
  settle ();
}

static void
a_strip_can_be_left_out (void)
{
  open_timeline ("run", TRACE);
  leave_out_mips ();
  assert_lacks (texts_of (shown_scene ()), "MIPS");
}

static void
the_wheel_over_the_names_scrolls_the_threads (void)
{
  GString *script = hold_bytes ("streams 1\n", -1);

  for (guint i = 0; i < 300; i++)
    g_string_append_printf (script, "thread T%u\n 0 +main 9 -\n", i);
  open_timeline ("run", script->str);
  point_in_lanes (-0.02);
  send_input ("click --repeat 3 5");
  g_assert_cmpuint (shown_scene ()->rows.first, >, 0);
  assert_close (assay_chart_get_viewport (shown_chart ()).to, 9);
}

static void
two_traces_zoom_and_select_together (void)
{
  open_path (write_otf ("a", TRACE));
  open_path (write_otf ("b", "thread X\n 0 +main 2000000 -"));
  activate ("page", "compare/timeline");
  assert_shows (shown_scene (), "B: b.otf");
  drag (0.6, 0.9);
  assert_close (table_number (shown_table (), "main", "a"), 0);
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "main", "b"), 600000, 12000);
  activate ("zoom-selection", NULL);
  activate ("page", "timeline");
  g_assert_cmpfloat_with_epsilon (assay_chart_get_viewport (shown_chart ()).from, 1200000, 12000);
  click (find_label (window, "Clear"));
  assert_label (window, "Whole trace");
}

/* Repeats cannot be cut to a range, so a range is never held against whole runs. */
static void
repeated_runs_do_not_count_whole_in_a_range (void)
{
  AssaySession *session = assay_window_get_session (window);
  g_autoptr (GPtrArray) loaded = NULL;

  for (guint run = 0; run < 4; run++)
    open_path (write_otf (hold_printf ("run%u", run),
                          hold_printf ("thread X\n 0 +main %u -", 1000000 + 100000 * run)));
  assay_session_select_several (session, loaded = assay_session_list_loaded (session));
  activate ("page", "compare/timeline");
  assert_close (table_number (shown_table (), "main", "a"), 1050000);
  activate_with ("select-time", "(0.25, 0.75)");
  g_assert_null (find_label (window, "Whole trace"));
  assert_close (table_number (shown_table (), "main", "a"), 500000);
  assert_close (table_number (shown_table (), "main", "b"), 500000);

  activate ("page", "compare/rankings");
  g_assert_null (find_widget (window, "selection_button"));
  assert_close (table_number (shown_table (), "main", "a"), 1050000);
  assert_close (table_number (shown_table (), "main", "b"), 1250000);
}

static void
new_groups_are_previewed_applied_and_saved (void)
{
  GtkWindow *dialog;

  open_timeline ("run", TRACE);
  activate ("regroup", NULL);
  dialog = wait_for_dialog ("Regroup Functions");
  settle ();
  assert_label (dialog, "1 group, where the file has 2");
  click (find_widget (dialog, "pattern_view"));
  send_input ("type Solver");
  assert_contains (labels_of (dialog), "Pattern 1, “Solver”, has to be");
  g_assert_false (gtk_widget_get_sensitive (find_widget (dialog, "apply_button")));
  send_input ("type =solve");
  assert_label (dialog, "3 groups, where the file has 2");
  click (find_widget (dialog, "apply_button"));
  wait_until (strstr (texts_of (shown_scene ()), "\nSolver\n") != NULL);

  activate ("reload", NULL);
  activate ("page", "events");
  gtk_drop_down_set_selected (find_widget (window, "group"), 1);
  settle ();
  assert_text (shown_names (), "APP MPI Solver");
  assert_text (shown_scene ()->title, "APP");

  activate ("save-regrouped-path", scratch_path ("new.otf"));
  wait_until (find_label (window, "Exported new.otf") != NULL);
  assert_contains (groups_of (load_view (scratch_path ("new.otf"))), "solve [{a.c}]: Solver");
}

static void
a_strip_stays_out_through_a_swap (void)
{
  open_path (write_otf ("a", TRACE));
  open_path (write_otf ("b", TRACE));
  activate ("page", "compare/timeline");
  leave_out_mips ();
  activate ("swap", NULL);
  assert_lacks (texts_of (shown_scene ()), "MIPS");
}

static void
click_in_lane (double fraction, guint lane)
{
  const AssayBox *plot = &g_array_index (shown_scene ()->plots, AssayBox, 0);

  point_in_chart (plot->x + fraction * plot->width,
                  plot->y + (lane + 0.5) * plot->height / shown_scene ()->rows.n_shown);
  send_input ("click 1");
}

static void
a_click_on_a_wait_leads_to_its_cause (void)
{
  open_timeline ("run", CHAIN_OF_WAITS);
  activate ("select-threads", "2");
  click_in_lane (0.4, 0);
  assert_contains (texts_of (shown_scene ()), "rank 2 waits 350 µs for rank 1, which waits for");
  assert_shows (shown_scene (), "Rank 0");
  click_in_lane (0.45, 1);
  assert_contains (texts_of (shown_scene ()), "rank 1 waits 200 µs for rank 0, which is in read");
  click_in_lane (0.8, 0);
  assert_lacks (texts_of (shown_scene ()), "Late sender");

  click (find_widget (window, "start_up_button"));
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 250);
  assert_lacks (shown_names (), "MPI_Init");
  g_assert_null (find_widget (window, "start_up_button"));
}

static void
a_finding_leads_to_its_worst_wait_and_to_a_comparison (void)
{
  open_path (write_otf ("run", CHAIN_OF_WAITS));
  activate ("page", "findings");
  click (find_widget (gtk_widget_get_parent (find_widget (window, "compare")), "heading"));
  assert_contains (texts_of (shown_scene ()), " for rank 0, which is in read_mesh");
  assert_label (window, "Whole trace");
  send_input ("key Escape");
  assert_lacks (texts_of (shown_scene ()), "Late sender");
  activate ("page", "findings");
  click (find_label (window, "Compare rank 0 with the others"));
  assert_text (shown_scene ()->title, "run.otf: rank 0 against the other ranks");
}

static void
the_rows_of_the_waits_page_lead_to_the_timeline (void)
{
  open_path (write_otf ("plain", "thread A\n 0 +main 9 -"));
  g_assert_null (find_label (window, "Waits"));
  open_path (write_otf ("run", CHAIN_OF_WAITS));
  activate ("page", "waits");
  click (find_widget (window, "show_button"));
  assert_contains (texts_of (shown_scene ()), "rank 0, which is in read_mesh");

  activate ("page", "waits/ranks");
  click (find_label (assay_window_get_table_view (window), "200 µs"));
  send_input ("key Return");
  assert_contains (texts_of (shown_scene ()), "rank 1 waits 200 µs");

  activate ("page", "waits/critical-path");
  assert_close (table_number (shown_table (), "solve", "time"), 400);
  click (find_widget (window, "show_button"));
  assert_shows (shown_scene (), "Critical path");

  activate ("compare-threads", "1/2");
  activate ("page", "compare/waits");
  assert_close (table_number (shown_table (), "late_sender", "delta"), 150);
  click (find_widget (window, "show_button"));
  assert_contains (texts_of (shown_scene ()), "rank 2 waits 350 µs");
}

static void
the_table_follows_the_lanes_and_gives_way_to_call_stacks (void)
{
  GtkWidget *table;
  int height;

  resize_window (1400, 900);
  open_timeline ("run", "thread A\n 0 +main 10 +solve 20 +relax 30 - 40 - 50 -\n");
  table = find_widget (window, "table");
  height = gtk_widget_get_height (table);
  g_assert_cmpint (height, >, gtk_widget_get_height (find_widget (window, "chart")));
  click (find_widget (window, "stacks"));
  wait_until (gtk_widget_get_height (table) < height);
  g_assert_cmpuint (shown_scene ()->rows.n_shown, ==, shown_scene ()->rows.n_all);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_dragged_range_has_its_own_top_events_on_every_page);
  ADD_WINDOW_TEST (a_click_on_a_name_shows_the_call_stack_which_outlasts_a_new_colouring);
  ADD_WINDOW_TEST (enter_in_the_search_zooms_to_a_match);
  ADD_WINDOW_TEST (a_strip_can_be_left_out);
  ADD_WINDOW_TEST (the_wheel_over_the_names_scrolls_the_threads);
  ADD_WINDOW_TEST (two_traces_zoom_and_select_together);
  ADD_WINDOW_TEST (repeated_runs_do_not_count_whole_in_a_range);
  ADD_WINDOW_TEST (new_groups_are_previewed_applied_and_saved);
  ADD_WINDOW_TEST (a_strip_stays_out_through_a_swap);
  ADD_WINDOW_TEST (a_click_on_a_wait_leads_to_its_cause);
  ADD_WINDOW_TEST (a_finding_leads_to_its_worst_wait_and_to_a_comparison);
  ADD_WINDOW_TEST (the_rows_of_the_waits_page_lead_to_the_timeline);
  ADD_WINDOW_TEST (the_table_follows_the_lanes_and_gives_way_to_call_stacks);
  return g_test_run ();
}
