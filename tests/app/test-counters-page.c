#include <glib/gstdio.h>

#include "assay-installation.h"
#include "driver.h"

/* Four seconds: 100 instructions in 640 cycles each millisecond, and from 2 s on 300. */
static const char *
write_trace (const char *name)
{
  PecSample *samples = hold_with (g_new (PecSample, 4000), g_free);

  for (guint i = 0; i < 4000; i++)
    samples[i] = (PecSample){ 5, i < 2000 ? 100 : 300, 10 };
  return scratch_write_bytes (
      name, encode_pec (PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, samples, 4000));
}

static void
answer (const char *keys)
{
  answer_dialog ("Processor Speed", keys);
}

static void
open_trace (void)
{
  open_path (write_trace ("trace.pec"));
  answer ("key 6 4 0 Return");
}

static void
point_at_time (double seconds)
{
  const AssayScene *scene = shown_scene ();
  const AssayBox *plot = &g_array_index (scene->plots, AssayBox, 0);
  AssaySpan shown = assay_chart_get_viewport (shown_chart ());
  double x = plot->x + plot->width * (seconds * 1e6 - shown.from) / (shown.to - shown.from);

  point_at (find_widget (window, "area"), x / scene->canvas.width, 0.5);
}

static void
drag (double from, double to)
{
  point_at_time (from);
  send_input ("mousedown 1");
  point_at_time (to);
  send_input ("mouseup 1");
}

static void
skipping_the_speed_leaves_wall_mips (void)
{
  open_path (write_trace ("trace.pec"));
  answer ("key Escape");
  assert_text (shown_names (), "Data cache misses Instructions executed Cycles Wall MIPS");
  assert_label (window, "Enter it to see running MIPS");
}

/* 6,781 steps of 64 cycles in a millisecond. */
static void
the_prompt_offers_the_least_speed_and_questions_a_lower_one (void)
{
  g_settings_set_double (assay_get_settings (), "last-speed", 100e6);
  open_path (scratch_write_bytes (
      "trace.pec", encode_pec (PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                               PEC_SAMPLES ({ 8, 32000, 1000 }, { 2, 16000, 6781 }))));
  assert_contains (labels_of (wait_for_dialog ("Processor Speed")), "was at least 434 MHz");
  answer ("key Return");
  assert_close (assay_document_get_speed (current_document ()), 434e6);
  assert_lacks (labels_of (window), "Too low");

  activate ("set-speed", "100");
  assert_label (window, "Too low: the trace needs at least 434 MHz");
  activate ("page", "overview");
  assert_contains (labels_of (window), "100 MHz cannot be the processor speed");
}

static void
the_prompt_offers_the_last_speed (void)
{
  open_trace ();
  open_path (write_trace ("second.pec"));
  answer ("key Return");
  assert_close (table_number (shown_table (), "mips", "mean"), 200);
}

static void
setting_the_speed_withdraws_the_question (void)
{
  open_path (write_trace ("first.pec"));
  wait_for_dialog ("Processor Speed");
  activate ("set-speed", "640");
  g_assert_null (find_dialog ("Processor Speed"));

  open_path (write_trace ("asked.pec"));
  open_path (write_trace ("waiting.pec"));
  activate ("set-speed", "1280");
  assert_contains (labels_of (wait_for_dialog ("Processor Speed")), "asked.pec");
  answer ("key Escape");
  assert_close (table_number (shown_table (), "mips", "mean"), 400);
}

static void
a_trace_with_a_clock_is_not_asked_about (void)
{
  open_path (
      scratch_write_bytes ("clock.pec", encode_pec (PEC_125, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                                                    PEC_SAMPLES ({ 1, 320, 10, 200000000 }))));
  g_assert_null (find_dialog ("Processor Speed"));
  g_assert_null (find_widget (window, "speed"));
  assert_close (table_number (shown_table (), "mips", "mean"), 100);
}

static void
a_new_speed_redraws_without_the_file (void)
{
  open_trace ();
  g_assert_no_errno (g_unlink (scratch_path ("trace.pec")));
  click (find_widget (find_widget (window, "speed"), "entry"));
  send_input ("key ctrl+a type '1.28 GHz'");
  assert_close (table_number (shown_table (), "mips", "mean"), 400);
  assert_shows (shown_scene (), "4.00 s · processor at 1.28 GHz");

  /* Not the 43.4 GHz that was valid on the way. */
  send_input ("key Return ctrl+a type 4340000");
  assert_label (window, "The speed must be between 1 MHz and 100 GHz");
  assert_close (table_number (shown_table (), "mips", "mean"), 400);
  send_input ("key Tab");
  assert_close (g_settings_get_double (assay_get_settings (), "last-speed"), 1.28e9);
}

static void
dragging_selects_a_range_for_the_legend (void)
{
  open_trace ();
  drag (3.5, 2.5);
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "mips", "samples"), 1000, 15);
  assert_close (table_number (shown_table (), "mips", "mean"), 300);
  assert_close (table_number (shown_table (), "counter1", "per_counter0"), 60);

  click (find_label (window, "Zoom to Selection"));
  assert_close (assay_chart_get_viewport (shown_chart ()).from,
                assay_chart_get_selection (shown_chart ()).from);
  click (find_label (window, "Clear"));
  assert_label (window, "Whole trace");
  assert_close (table_number (shown_table (), "mips", "mean"), 200);
}

static void
the_wheel_zooms_at_the_pointer_and_shift_pans (void)
{
  AssaySpan zoomed;

  open_trace ();
  point_at_time (1);
  send_input ("click --repeat 3 4");
  zoomed = assay_chart_get_viewport (shown_chart ());
  g_assert_cmpfloat (zoomed.to - zoomed.from, <, 3e6);
  g_assert_cmpfloat_with_epsilon ((1e6 - zoomed.from) / (zoomed.to - zoomed.from), 0.25, 0.01);

  send_input ("keydown shift");
  drag (1.5, 1);
  send_input ("keyup shift");
  g_assert_cmpfloat_with_epsilon (assay_chart_get_viewport (shown_chart ()).from,
                                  zoomed.from + 0.5e6, 1e4);
  assert_label (window, "Whole trace");
  send_input ("key ctrl+0");
  assert_close (assay_chart_get_viewport (shown_chart ()).to, 4e6);
}

static void
the_keyboard_zooms_pans_and_selects (void)
{
  open_trace ();
  gtk_widget_grab_focus (find_widget (window, "area"));
  send_input ("key plus Right ctrl+a");
  assert_label (window, "1.200 s to 3.200 s");
  send_input ("key Escape");
  assert_label (window, "Whole trace");
}

static void
a_hidden_series_leaves_the_chart_and_keeps_the_zoom (void)
{
  open_trace ();
  activate ("zoom-in", NULL);
  assert_shows (shown_scene (), "Cycles per ms");
  click (gtk_widget_get_first_child (
      gtk_widget_get_parent (find_label (find_widget (window, "table"), "Cycles"))));
  assert_lacks (texts_of (shown_scene ()), "Cycles per ms");
  g_assert_cmpuint (shown_scene ()->plots->len, ==, 4);
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 1e6);
}

static void
a_phase_selects_its_range (void)
{
  open_trace ();
  click (find_label (find_widget (window, "lists"), "Phases"));
  assert_text (rows_of (shown_table (), "start mips"), "0 100\n2e+06 300\n");
  click (find_label (find_widget (window, "phase_table"), "300.00"));
  assert_label (window, "2.000 s to 4.000 s");
  click (find_label (find_widget (window, "lists"), "Series"));
  assert_close (table_number (shown_table (), "mips", "mean"), 300);
  click_hotspot (0);
  assert_close (table_number (shown_table (), "mips", "mean"), 100);

  activate ("page", "overview");
  click_hotspot (1);
  assert_text (assay_window_get_page (window), "counters");
  assert_label (window, "2.000 s to 4.000 s");
}

static void
unlike_traces_leave_room_for_the_time_axis (void)
{
  GtkWidget *area;

  resize_window (1400, 900);
  open_trace ();
  activate ("open-path",
            scratch_write ("run.assay", "# Assay recording, version 1\n"
                                        "time_ns,perf::TASK-CLOCK,perf::PAGE-FAULTS\n"
                                        "1000000000,5,1\n2000000000,7,2\n# Exit status: 0\n"));
  settle ();
  activate ("compare", NULL);
  area = find_widget (window, "area");
  g_assert_cmpuint (shown_scene ()->plots->len / 2, ==, 7);
  g_assert_cmpint (
      gtk_widget_get_height (area), <=,
      gtk_widget_get_height (gtk_widget_get_ancestor (area, GTK_TYPE_SCROLLED_WINDOW)));
}

static void
five_strips_and_their_legend_fit_a_small_window (void)
{
  static const char *const pages[][2] = { { "counters", "AssayCountersPage" },
                                          { "compare/counters", "AssayComparePage" } };

  resize_window (1024, 700);
  open_samples ("traces");
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      activate ("page", pages[i][0]);
      g_assert_cmpuint (shown_scene ()->plots->len, ==, 5UL * (i + 1));
      wait_until (!needs_scrolling (find_widget (window, pages[i][1]), GTK_ORIENTATION_VERTICAL));
      g_assert_false (
          needs_scrolling (find_widget (window, pages[i][1]), GTK_ORIENTATION_HORIZONTAL));
    }
}

static void
the_ratios_have_a_list_of_their_own (void)
{
  open_trace ();
  assert_label (find_widget (window, "table"), "Sum");
  assert_lacks (labels_of (window), "÷");
  click (find_label (find_widget (window, "lists"), "Ratios"));
  assert_label (find_widget (window, "ratio_table"), "÷ Cycles");
  assert_label (find_widget (window, "ratio_table"), "0.312");
  assert_lacks (labels_of (find_widget (window, "ratio_table")), "MIPS");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (skipping_the_speed_leaves_wall_mips);
  ADD_WINDOW_TEST (the_prompt_offers_the_least_speed_and_questions_a_lower_one);
  ADD_WINDOW_TEST (the_prompt_offers_the_last_speed);
  ADD_WINDOW_TEST (setting_the_speed_withdraws_the_question);
  ADD_WINDOW_TEST (a_trace_with_a_clock_is_not_asked_about);
  ADD_WINDOW_TEST (a_new_speed_redraws_without_the_file);
  ADD_WINDOW_TEST (dragging_selects_a_range_for_the_legend);
  ADD_WINDOW_TEST (the_wheel_zooms_at_the_pointer_and_shift_pans);
  ADD_WINDOW_TEST (the_keyboard_zooms_pans_and_selects);
  ADD_WINDOW_TEST (a_hidden_series_leaves_the_chart_and_keeps_the_zoom);
  ADD_WINDOW_TEST (a_phase_selects_its_range);
  ADD_WINDOW_TEST (unlike_traces_leave_room_for_the_time_axis);
  ADD_WINDOW_TEST (five_strips_and_their_legend_fit_a_small_window);
  ADD_WINDOW_TEST (the_ratios_have_a_list_of_their_own);
  return g_test_run ();
}
