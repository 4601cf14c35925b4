#include "driver.h"
#include "parallel.h"
#include "profiles.h"

#define FFT_RANKS "Cluster 1: 4 ranks that never call solve and spend 40 % of their time in fft"

static void
open_threads (const char *path)
{
  open_path (path);
  click (find_label (find_widget (window, "switcher"), "Threads"));
}

static void
one_click_shows_the_balance_and_the_clusters (void)
{
  open_threads (write_two_jobs ("jobs"));
  assert_label (window, "0.75\nload balance\n0.80\ncommunication\n0.60\nparallel");
  assert_label (window, FFT_RANKS "\n40.0 µs");
  assert_shows (shown_scene (), "Cluster 0 · 4 ranks");
}

static void
the_events_page_follows_a_selected_cluster (void)
{
  open_threads (write_two_jobs ("jobs"));
  click (find_label (window, FFT_RANKS));
  assert_label (window, "Cluster 1: 4 of 8 threads");
  activate ("page", "events");
  assert_contains (rows_of (shown_table (), "event exclusive"), "MPI_Wait() 60\nfft 40\n");

  /* Another statistic is of the same threads. */
  gtk_drop_down_set_selected (find_widget (window, "statistic"), ASSAY_STATISTIC_TOTAL);
  settle ();
  assert_close (table_number (shown_table (), "fft", "exclusive"), 160);

  click (find_widget (window, "selection_button"));
  assert_close (table_number (shown_table (), "solve", "exclusive"), 320);
  g_assert_null (find_widget (window, "selection_button"));
}

static void
a_drag_or_a_click_selects_threads (void)
{
  GtkWidget *chart;

  open_threads (write_two_jobs ("jobs"));
  chart = find_widget (window, "area");
  point_at (chart, 0.08, 0.5);
  send_input ("mousedown 1");
  point_at (chart, 0.3, 0.5);
  send_input ("mouseup 1");
  assert_label (window, "2 of 8 threads");

  point_at (chart, 0.93, 0.5);
  send_input ("click 1");
  assert_label (window, "Only thread 7");
  send_input ("click 1");
  g_assert_false (is_enabled ("clear-threads"));
}

static void
both_sides_of_a_comparison_follow_the_selection (void)
{
  open_path (write_two_jobs ("a"));
  activate ("select-threads", "1,3");
  open_path (write_two_jobs ("b"));
  activate ("page", "compare/rankings");
  assert_label (window, "2 of 8 threads");
  assert_close (table_number (shown_table (), "fft", "b"), 40);

  activate ("close-trial", NULL);
  open_path (write_run_of_size (4));
  activate ("page", "compare/rankings");
  g_assert_null (find_widget (window, "selection_button"));
  assert_close (table_number (shown_table (), "fft", "a"), 20);
}

static void
the_switch_takes_out_start_up (void)
{
  open_threads (write_profile ("run", "TIME",
                               "main 1 40/100; MPI_Init() 1 50; MPI_Wait() 1 10"
                               "| main 1 40/100; MPI_Init() 1 50; MPI_Wait() 1 10"));
  assert_label (window, "0.40\ncommunication");
  click (find_widget (window, "without_setup"));
  assert_label (window, "0.80\ncommunication");
}

static void
the_clustering_can_be_changed (void)
{
  open_threads (write_two_jobs ("jobs"));
  click (find_widget (window, "settings_button"));
  gtk_spin_button_set_value (find_widget (window, "min_points"), 5);
  settle ();
  assert_text (shown_names (), "Whole run: 8 ranks, among which no groups were found");
  click (find_widget (window, "k_means"));
  assert_label (window, FFT_RANKS);
  click (find_label (find_widget (window, "features"), "solve"));
  click (find_label (find_widget (window, "features"), "fft"));
  assert_contains (shown_names (), "no groups were found");
  click (find_label (window, "Reset"));
  assert_label (window, FFT_RANKS);
}

static void
causes_and_correlations_are_charted (void)
{
  open_threads (write_two_jobs ("jobs"));
  activate ("page", "threads/causes");
  assert_text (shown_names (), "solve fft");
  click (find_label (window, "fft"));
  assert_shows (shown_scene (), "fft");

  activate ("page", "threads/correlation");
  assert_shows (shown_scene (), "Pearson’s r = -1.000 over 8 threads");
  click (find_label (assay_window_get_table_view (window), "MPI_Wait()"));
  assert_shows (shown_scene (), "MPI_Wait(): Exclusive time (µs)");
}

static void
a_name_in_the_heat_map_leads_to_its_event (void)
{
  const AssayBox *name;

  open_path (write_two_jobs ("jobs"));
  send_input ("key ctrl+f type fft");
  activate ("page", "threads/heat-map");
  name = &g_array_index (shown_scene ()->hotspots, AssayHotspot, 0).box;
  point_at (find_widget (window, "area"), (name->x + 20) / shown_scene ()->canvas.width,
            (name->y + 9) / shown_scene ()->canvas.height);
  send_input ("click 1");
  assert_text (assay_window_get_page (window), "events");
  assert_shows (shown_scene (), "solve");
}

static void
the_phase_prefix_is_found_and_can_be_changed (void)
{
  open_threads (write_profile ("run", "TIME", "it~1 1 2; it~2 1 4; it~3 1 6; io~A 1 1"));
  activate ("page", "threads");
  assert_contains (labels_of (window), "This run has one thread");
  activate ("page", "threads/phases");
  assert_text (rows_of (shown_table (), "phase mean"), "(average) 4\nit 1 2\nit 2 4\nit 3 6\n");
  click (find_widget (window, "prefix"));
  send_input ("type io");
  assert_text (shown_names (), "Average io A");
  send_input ("type x");
  assert_label (window, "run has no timer with “iox” in its name");
}

static void
a_reload_keeps_the_selection_and_clusters_again (void)
{
  open_threads (write_two_jobs ("jobs"));
  activate ("select-threads", "1-2");
  write_profile ("jobs", "TIME", "f 1 1 | f 1 2 | f 1 3");
  activate ("reload", NULL);
  assert_label (window, "2 of 3 threads");
  assert_contains (shown_names (), "3 ranks");
}

static void
three_sizes_of_one_program_scale (void)
{
  open_path (write_run_of_size (4));
  open_path (write_run_of_size (1));
  activate ("scaling", NULL);
  assert_label (window, "Open or select three or more runs with different numbers of threads");
  open_path (write_profile ("other", "TIME", "f 1 1"));
  open_path (write_profile ("same-main", "TIME", "main 1 0/9; mesh 1 9"));
  g_assert_null (find_label (window, "Scaling"));
  open_path (write_run_of_size (2));
  activate ("scaling", NULL);
  assert_text (shown_names (), "on-1 on-2 on-4");
  assert_close (table_number (shown_table (), "on-4", "speedup"), 810 / 210.0);
  click (find_widget (window, "weak"));
  assert_close (table_number (shown_table (), "on-4", "efficiency"), 810 / 210.0);
  click (find_widget (window, "events"));
  assert_shows (shown_scene (), "The events that scale worst");
  activate ("close-trial", NULL);
  g_assert_null (find_label (window, "Scaling"));
}

static void
each_trial_keeps_its_phase_prefix (void)
{
  const char *phases = "it~1 1 2; it~2 1 4; io~A 1 1; up~B 1 1";

  open_path (write_profile ("first", "TIME", phases));
  activate ("page", "threads/phases");
  gtk_editable_set_text (find_widget (window, "prefix"), "io");
  open_path (write_profile ("second", "TIME", phases));
  activate ("page", "threads/phases");
  gtk_editable_set_text (find_widget (window, "prefix"), "up");
  activate ("close-trial", NULL);
  activate ("page", "threads/phases");
  assert_text (gtk_editable_get_text (find_widget (window, "prefix")), "io");
  assert_text (shown_names (), "Average io A");
}

static void
looking_at_the_formulas_keeps_the_clusters (void)
{
  g_autoptr (AssayClusters) before = NULL;

  open_threads (write_two_jobs ("jobs"));
  before = assay_clusters_ref (assay_document_get_state (current_document ())->clusters);
  activate ("derive", NULL);
  g_assert_true (assay_document_get_state (current_document ())->clusters == before);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (one_click_shows_the_balance_and_the_clusters);
  ADD_WINDOW_TEST (the_events_page_follows_a_selected_cluster);
  ADD_WINDOW_TEST (a_drag_or_a_click_selects_threads);
  ADD_WINDOW_TEST (both_sides_of_a_comparison_follow_the_selection);
  ADD_WINDOW_TEST (the_switch_takes_out_start_up);
  ADD_WINDOW_TEST (the_clustering_can_be_changed);
  ADD_WINDOW_TEST (causes_and_correlations_are_charted);
  ADD_WINDOW_TEST (a_name_in_the_heat_map_leads_to_its_event);
  ADD_WINDOW_TEST (the_phase_prefix_is_found_and_can_be_changed);
  ADD_WINDOW_TEST (a_reload_keeps_the_selection_and_clusters_again);
  ADD_WINDOW_TEST (three_sizes_of_one_program_scale);
  ADD_WINDOW_TEST (each_trial_keeps_its_phase_prefix);
  ADD_WINDOW_TEST (looking_at_the_formulas_keeps_the_clusters);
  return g_test_run ();
}
