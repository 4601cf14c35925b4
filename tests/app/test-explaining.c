#include "driver.h"
#include "profiles.h"

static void
open_runs (const char *side, const guint *times, guint n_runs)
{
  for (guint i = 0; i < n_runs; i++)
    open_path (write_run (hold_printf ("%s%u", side, i + 1),
                          hold_printf ("'f' 1 0 %u 1 0\n'g' 1 0 %u 1 0\n", times[i], 50 + i),
                          NULL));
}

static void
a_comparison_opens_on_a_sentence_and_a_waterfall (void)
{
  open_samples ("profiles");
  activate ("compare", NULL);
  assert_contains (labels_of (window),
                   "B is 10.1 % faster: 7.70 s less, mostly in limiter (only in A)");
  assert_shows (shown_scene (), "B − A\n-7.70 s");
  assert_label (window, "Application\nA: synthetic power-O2\nB: synthetic power-O3");
}

static void
a_number_stays_on_one_line_with_its_unit (void)
{
  GtkLabel *verdict;
  const PangoLogAttr *places;
  const char *text;
  int n_places;

  open_samples ("profiles");
  activate ("compare", NULL);
  verdict = GTK_LABEL (find_widget (window, "verdict"));
  text = gtk_label_get_text (verdict);
  places = pango_layout_get_log_attrs_readonly (gtk_label_get_layout (verdict), &n_places);
  g_assert_true (g_str_has_prefix (text, "B is 10.1 % faster: 7.70 s less"));
  g_assert_true (places[strstr (text, "7.70") - text].is_line_break);
  g_assert_false (places[strstr (text, "s less") - text].is_line_break);
  g_assert_true (places[strstr (text, "less") - text].is_line_break);
}

static void
a_click_opens_an_event_into_its_causes (void)
{
  const AssayScene *scene;
  const AssayBox *row;

  open_path (write_run ("a", "'f' 10 0 100 100 0\n", NULL));
  open_path (write_run ("b", "'f' 20 0 200 200 0\n", NULL));
  activate ("compare", NULL);
  scene = shown_scene ();
  assert_lacks (texts_of (scene), "number of calls");
  row = &g_array_index (scene->hotspots, AssayHotspot, 0).box;
  point_at (find_widget (window, "area"), 0.5, (row->y + row->height / 2) / scene->canvas.height);
  send_input ("click 1");
  assert_shows (shown_scene (), "number of calls\n+100 µs");
}

static void
other_thread_counts_offer_weak_scaling (void)
{
  open_path (write_run ("one", "'f' 1 0 100 100 0\n", NULL));
  open_path (write_run ("two", "'f' 1 0 60 60 0\n", "'f' 1 0 60 60 0\n", NULL));
  activate ("compare", NULL);
  assert_contains (labels_of (window), "Against ideal strong scaling it loses 10.0 µs");
  click (find_widget (window, "weak"));
  assert_contains (labels_of (window), "Against ideal weak scaling it gains 40.0 µs");
}

static void
a_selection_of_runs_gives_intervals (void)
{
  open_runs ("old", (const guint[]){ 100, 102 }, 2);
  open_runs ("new", (const guint[]){ 60, 62 }, 2);
  click (find_label (find_widget (window, "sidebar"), "old1"));
  send_input ("keydown shift");
  click (find_label (find_widget (window, "sidebar"), "new2"));
  send_input ("keyup shift");
  activate ("compare", NULL);
  assert_text (shown_scene ()->title, "old1 and 1 repeat against new1 and 1 repeat");
  assert_contains (labels_of (window), "The 95 % interval is");
  assert_shows (shown_scene (), "95 % interval");
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "f", "high"),
                                  -40 + 4.3027 * G_SQRT2, 1e-3);
  click (find_label (window, "Side by Side"));
  assert_text (rows_of (shown_table (), "event delta within_noise"), "f -40 0\ng 0 1\n");

  activate ("close-trial", NULL);
  assert_text (shown_scene ()->title, "old2 against new1 and 1 repeat");
  g_assert_cmpint (assay_table_find_column (shown_table (), "low"), ==, -1);
}

static void
runs_are_put_on_a_side_by_hand (void)
{
  GtkGrid *choices;

  open_runs ("run", (const guint[]){ 100, 110, 60 }, 3);
  activate ("compare", NULL);
  assert_text (shown_scene ()->title, "run2 against run3");
  click (find_widget (window, "runs_button"));
  wait_until (find_widget (window, "grid") != NULL);
  choices = find_widget (window, "grid");
  click (gtk_grid_get_child_at (choices, 1, 0));
  assert_shows (shown_scene (), "A takes 156 µs, B 112 µs");

  click (gtk_grid_get_child_at (choices, 1, 2));
  assert_label (window, "Each side needs a run");
  click (gtk_grid_get_child_at (choices, 2, 0));
  assert_text (shown_scene ()->title, "run2 and 1 repeat against run1");
}

static void
a_time_against_a_count_opens_side_by_side (void)
{
  open_path (write_profile ("a", "TIME,TICKS", "f 1 5 10"));
  open_path (write_profile ("b", "TICKS", "f 1 30"));
  activate ("compare", NULL);
  assert_close (table_number (shown_table (), "f", "delta"), 20);
  activate ("page", "compare/explanation");
  assert_contains (labels_of (window), "To compare them by TICKS");
  g_assert_null (find_widget (window, "panes"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_comparison_opens_on_a_sentence_and_a_waterfall);
  ADD_WINDOW_TEST (a_number_stays_on_one_line_with_its_unit);
  ADD_WINDOW_TEST (a_click_opens_an_event_into_its_causes);
  ADD_WINDOW_TEST (other_thread_counts_offer_weak_scaling);
  ADD_WINDOW_TEST (a_selection_of_runs_gives_intervals);
  ADD_WINDOW_TEST (runs_are_put_on_a_side_by_hand);
  ADD_WINDOW_TEST (a_time_against_a_count_opens_side_by_side);
  return g_test_run ();
}
