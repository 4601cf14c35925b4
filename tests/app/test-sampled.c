/* What the pages make of a trial that has both functions and counters. */

#include "copies.h"
#include "driver.h"
#include "samples.h"

/* "read" for 0.2 s, and then "solve" for 0.4 s, beside a thread that runs "poll" in the last 0.1 s.
 */
#define RUN                                                                                        \
  "define main app a.c:1; define solve app a.c:6; thread 7 7 app\n"                                \
  "500x200 1000 main:2>read; 200500x400 1000 main:3>solve:7\n"                                     \
  "thread 7 8 helper; 500500x100 1000 poll; duration 600000"
#define FASTER "thread 9 9 app; 500x205 1000 main>read; 205500x100 1000 main>solve; duration 305000"
#define TRACE                                                                                      \
  "# Assay recording, version 1\ntime_ns,perf::TASK-CLOCK\n100000000,90000000\n"                   \
  "200000000,80000000\n# Exit status: 0\n"

static void
open_script (const char *name, const char *script, const char *page)
{
  activate ("open-path", scratch_write_bytes (name, encode_trial (load_samples (name, script))));
  activate ("page", page);
}

static void
point_at_time (double seconds)
{
  const AssayBox *plot = &g_array_index (shown_scene ()->plots, AssayBox, 0);

  point_in_chart (plot->x + plot->width * seconds / 0.6, plot->y + plot->height / 2);
}

static const char *
texts_in (const char *id)
{
  return texts_of (lay_out (assay_chart_view_get_chart (find_widget (window, id)), 900, 600));
}

static void
the_functions_and_the_flame_graph_follow_a_drag (void)
{
  open_script ("run.trial", RUN, "counters");
  assert_text (shown_names (), "solve read poll main");
  assert_contains (texts_in ("flame"), "\nsolve\n");
  assert_contains (texts_in ("chart"), "1 solve");

  point_at_time (0.03);
  send_input ("mousedown 1");
  point_at_time (0.15);
  settle ();
  assert_text (shown_names (), "read main");
  assert_lacks (texts_in ("flame"), "solve");
  point_at_time (0.26);
  send_input ("mouseup 1");
  assert_text (shown_names (), "read solve main");

  gtk_widget_grab_focus (find_widget (find_widget (window, "flame"), "area"));
  click (find_label (window, "Zoom to Selection"));
  g_assert_cmpfloat (
      assay_chart_get_viewport (assay_chart_view_get_chart (find_widget (window, "chart"))).to, <,
      400000);
  click (find_label (window, "Clear"));
  assert_text (shown_names (), "solve read poll main");
}

static void
a_selected_function_gets_a_strip (void)
{
  GtkWidget *area;
  const AssayBox *box;
  int height;

  open_script ("run.trial", RUN, "counters");
  height = gtk_widget_get_height (find_widget (window, "functions"));
  assert_lacks (texts_in ("chart"), "share of");
  click (find_label (find_widget (window, "functions"), "read"));
  assert_contains (texts_in ("chart"), "read: share of the CPU time");
  g_assert_cmpint (gtk_widget_get_height (find_widget (window, "functions")), ==, height);

  area = find_widget (find_widget (window, "flame"), "area");
  box = &g_array_index (lay_out (assay_chart_view_get_chart (find_widget (window, "flame")),
                                 gtk_widget_get_width (area), gtk_widget_get_height (area))
                            ->hotspots,
                        AssayHotspot, 0)
             .box;
  point_at (area, (box->x + box->width / 2) / gtk_widget_get_width (area),
            (box->y + box->height / 2) / gtk_widget_get_height (area));
  send_input ("click 1");
  assert_contains (texts_in ("chart"), "main: share of the CPU time");

  click (find_label (window, "Series"));
  assert_lacks (texts_in ("chart"), "share of");
  assert_contains (shown_names (), "CPU use");
  click (find_label (window, "Phases"));
  g_assert_cmpuint (assay_table_get_n_rows (shown_table ()), ==, 2);
}

static void
a_double_click_leads_to_the_source (void)
{
  open_script ("run.trial", RUN, "counters");
  point_at (find_label (find_widget (window, "functions"), "solve"), 0.5, 0.5);
  g_object_set (gtk_settings_get_default (), "gtk-double-click-distance", 1, NULL);
  send_input ("click --repeat 2 --delay 20 1");
  g_object_set (gtk_settings_get_default (), "gtk-double-click-distance", 0, NULL);
  assert_text (assay_window_get_page (window), "source");
}

static void
only_a_sampled_trial_has_functions_below_its_counters (void)
{
  open_script ("run.trial", RUN, "counters");
  open_path (scratch_write ("old.assay", TRACE));
  activate ("page", "counters");
  g_assert_null (find_label (window, "Functions"));
  assert_contains (shown_names (), "CPU use");
  activate ("close-trial", NULL);
  activate ("page", "counters");
  assert_text (shown_names (), "solve read poll main");
}

static void
sampled_cycles_and_instructions_give_mips (void)
{
  AssayView *view =
      load_samples ("run", "metric cycles; 500x400/1000 100000 main>solve\n"
                           "thread 7 8; metric instructions; 500x400/1000 200000 main>solve");

  activate ("open-path", scratch_write_bytes ("run.trial", encode_trial (view)));
  wait_for_dialog ("Processor Speed");
  answer_dialog ("Processor Speed", "key 6 4 0 Return");
  activate ("page", "counters");
  click (find_label (find_widget (window, "functions"), "solve"));
  assert_contains (texts_in ("chart"), "solve: share of cycles");
  click (find_label (window, "Series"));
  assert_close (table_number (shown_table (), "mips", "mean"), 1280);
}

static void
a_formula_is_for_the_page_that_is_shown (void)
{
  open_script ("run.trial", RUN, "counters");
  activate ("show-metric", "task-clock * 2");
  assert_text (assay_window_get_page (window), "counters");
  assert_contains (texts_in ("chart"), "task-clock * 2");
  g_assert_null (assay_document_get_state (current_document ())->query.metric);

  activate ("page", "events");
  activate ("show-metric", "TIME * 2");
  assert_text (assay_window_get_page (window), "events");
  assert_close (table_number (shown_table (), "solve", "exclusive"), 800000);
}

static void
the_events_start_on_their_totals_and_count_samples (void)
{
  open_script ("run.trial", RUN, "events");
  assert_label (window, "Total");
  assert_label (find_widget (window, "table"), "Samples");
  assert_lacks (labels_of (window), "\nCalls\n");
  assert_lacks (labels_of (window), "\nTimers\n");
  assert_close (table_number (shown_table (), "solve", "exclusive"), 400000);

  gtk_drop_down_set_selected (find_widget (window, "statistic"), ASSAY_STATISTIC_MEAN);
  settle ();
  assert_close (table_number (shown_table (), "solve", "exclusive"), 200000);
  g_assert_cmpuint (gtk_drop_down_get_selected (find_widget (window, "statistic")), ==,
                    ASSAY_STATISTIC_MEAN);

  open_path (write_run ("timers", "'f' 1 0 90 90 0\n", NULL));
  assert_label (find_widget (window, "table"), "Calls");
}

static void
the_other_pages_speak_of_samples (void)
{
  open_script ("run.trial", RUN, "overview");
  assert_label (window, "600 ms\nrun time\n700 ms\nCPU time\n700\nsamples");
  activate ("details", "threads");
  assert_label (find_widget (window, "sidebar"), "helper 8\nThread 1 · TIME 100 ms");
  g_assert_null (find_label (window, "Messages"));
  activate ("page", "call-tree");
  g_assert_null (find_label (window, "Timers"));
  activate ("page", "threads/phases");
  g_assert_null (find_label (window, "Phases"));
  activate ("page", "timeline");
  assert_shows (shown_scene (), "solve\nread\npoll");
  assert_contains (labels_of (window), "Total over 2 threads");
}

static void
two_compare_by_function_and_by_their_counters (void)
{
  open_script ("a.trial", RUN, "events");
  open_script ("b.trial", FASTER, "events");
  activate ("compare", NULL);
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/explanation");
  activate ("page", "compare/rankings");
  assert_close (table_number (shown_table (), "solve", "within_noise"), 0);
  assert_close (table_number (shown_table (), "read", "within_noise"), 1);
  activate ("page", "compare/call-tree");
  assert_close (table_number (shown_table (), "solve", "delta"), -300000);
  assert_close (table_number (shown_table (), "read", "within_noise"), 1);
  activate ("page", "compare/counters");
  assert_contains (shown_names (), "Run time CPU time");
  g_assert_null (find_label (window, "Functions"));
}

static void
beside_a_counter_trace_it_is_one_too (void)
{
  open_script ("run.trial", RUN, "events");
  open_path (scratch_write ("old.assay", TRACE));
  activate ("compare", NULL);
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/counters");
  assert_contains (shown_names (), "Run time CPU time");
  g_assert_null (find_label (window, "Side by Side"));
  activate ("page", "compare/explanation");
  assert_contains (labels_of (window), "faster");
  activate ("export-report-path", scratch_path ("report.html"));
  wait_until (find_label (window, "Exported report.html") != NULL);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (the_functions_and_the_flame_graph_follow_a_drag);
  ADD_WINDOW_TEST (a_selected_function_gets_a_strip);
  ADD_WINDOW_TEST (a_double_click_leads_to_the_source);
  ADD_WINDOW_TEST (only_a_sampled_trial_has_functions_below_its_counters);
  ADD_WINDOW_TEST (sampled_cycles_and_instructions_give_mips);
  ADD_WINDOW_TEST (a_formula_is_for_the_page_that_is_shown);
  ADD_WINDOW_TEST (the_events_start_on_their_totals_and_count_samples);
  ADD_WINDOW_TEST (the_other_pages_speak_of_samples);
  ADD_WINDOW_TEST (two_compare_by_function_and_by_their_counters);
  ADD_WINDOW_TEST (beside_a_counter_trace_it_is_one_too);
  return g_test_run ();
}
