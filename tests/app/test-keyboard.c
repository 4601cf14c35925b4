/* Whole jobs without the mouse, on the synthetic samples. */

#include "assay-chart-values.h"
#include "driver.h"

static gboolean
has_focus_in (const char *id)
{
  return gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)),
                                 find_widget (window, id));
}

static void
three_keys_lead_from_the_overview_to_the_evidence (void)
{
  activate ("open-samples", "traces");
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  send_input ("key F6");
  g_assert_true (has_focus_in ("chart"));
  send_input ("key shift+F6");
  g_assert_true (has_focus_in ("sidebar"));
  send_input ("key F6 F6");
  g_assert_true (has_focus_in ("AssayFindingList"));
  send_input ("key Return");
  assert_text (assay_window_get_page (window), "counters");
}

static void
keys_go_round_the_tabs_that_apply (void)
{
  activate ("open-samples", "traces");
  send_input ("key ctrl+d");
  send_input ("key alt+i");
  assert_shows (shown_scene (), "Instructions executed so far");
  send_input ("key ctrl+Page_Down");
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/explanation");
  send_input ("key ctrl+Page_Down");
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/findings");
  send_input ("key ctrl+Page_Down ctrl+Page_Up");
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/findings");
}

static void
the_focus_follows_the_page_and_the_tab (void)
{
  activate ("open-samples", "profiles");
  gtk_widget_grab_focus (gtk_widget_get_first_child (find_widget (window, "group_row")));
  send_input ("key alt+4");
  assert_label (gtk_window_get_focus (GTK_WINDOW (window)), "Threads");

  gtk_widget_grab_focus (gtk_widget_get_parent (find_label (window, "Balance")));
  send_input ("key ctrl+Page_Down");
  assert_label (gtk_window_get_focus (GTK_WINDOW (window)), "Causes");
}

static void
the_keys_that_swap_do_nothing_outside_a_comparison (void)
{
  open_samples ("profiles");
  send_input ("key ctrl+shift+d");
  g_assert_true (g_type_from_name ("GtkInspectorWindow") == G_TYPE_INVALID);
}

static void
keys_that_come_at_once_leave_one_menu_open (void)
{
  int status;

  point_at (window, 0.9, 0.9);
  send_input ("key alt+f");
  /* The window sees none of them before all are there. */
  g_assert_true (g_spawn_command_line_sync ("xdotool key --delay 0 Right Right Right Right", NULL,
                                            NULL, &status, NULL));
  send_input ("key Shift_L");
  g_assert_nonnull (find_label (window, "Open the Samples"));

  point_at (find_label (window, "File"), 0.5, 0.5);
  wait_until (find_label (window, "Open Recent") != NULL);
  send_input ("key Escape");
}

#ifdef ASSAY_HAS_OTF2
static void
a_chart_without_a_table_tells_its_values (void)
{
  GtkWindow *dialog;

  activate ("open-samples", "mpi");
  activate ("page", "threads/heat-map");
  wait_until (gtk_test_accessible_has_property (find_widget (window, "area"),
                                                GTK_ACCESSIBLE_PROPERTY_DESCRIPTION));
  gtk_test_accessible_assert_property (
      find_widget (window, "area"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      hold_text (assay_chart_describe (shown_chart (), shown_scene ())));

  send_input ("key ctrl+t");
  dialog = wait_for_dialog (shown_scene ()->title);
  wait_until (find_label (dialog, "MPI_Allreduce") != NULL);
  wait_until (
      gtk_window_get_focus (dialog) != NULL
      && gtk_widget_is_ancestor (gtk_window_get_focus (dialog), find_widget (dialog, "table")));
  assert_label (dialog, "Of the threads in view");
  answer_dialog (shown_scene ()->title, "key Escape");

  activate ("page", "threads/balance");
  activate ("chart-table", NULL);
  wait_until (find_label (wait_for_dialog ("What each thread did"), "3") != NULL);
  answer_dialog ("What each thread did", "key Escape");
}
#endif

int
main (int argc, char **argv)
{
  /* Without a backend, GTK keeps nothing of what it would tell a screen reader. */
  g_setenv ("GTK_A11Y", "test", TRUE);
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (three_keys_lead_from_the_overview_to_the_evidence);
  ADD_WINDOW_TEST (keys_go_round_the_tabs_that_apply);
  ADD_WINDOW_TEST (the_focus_follows_the_page_and_the_tab);
  ADD_WINDOW_TEST (the_keys_that_swap_do_nothing_outside_a_comparison);
  ADD_WINDOW_TEST (keys_that_come_at_once_leave_one_menu_open);
#ifdef ASSAY_HAS_OTF2
  ADD_WINDOW_TEST (a_chart_without_a_table_tells_its_values);
#endif
  return g_test_run ();
}
