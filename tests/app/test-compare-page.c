#include "driver.h"
#include "parallel.h"
#include "profiles.h"

static void
open_pair (void)
{
  open_path (write_run ("before", "'f [{a.c} {1}]' 1 0 90 90 0\n'gone' 1 0 5 5 0\n", NULL));
  open_path (write_run ("after", "'f [{a.c} {8}]' 1 0 30 30 0\n'new' 1 0 10 10 0\n", NULL));
}

static void
it_takes_a_second_trial_of_the_kind (void)
{
  open_path (write_run ("alone", "'main' 1 0 1 1 0\n", NULL));
  activate ("compare", NULL);
  assert_label (window, "Open a Second Trial");
  g_assert_null (find_widget (window, "threads_button"));
  click (find_label (window, "Open…"));
  answer_dialog ("Open a Profile or Trace", "key Escape");
  activate ("open-path", write_run ("other", "'main' 1 0 2 2 0\n", NULL));
  assert_text (assay_window_get_page (window), "compare");
  assert_text (open_names (), "A:alone B:other");
}

static void
one_click_swaps_the_sides (void)
{
  open_pair ();
  activate ("compare", NULL);
  click (find_label (window, "Side by Side"));
  assert_text (rows_of (shown_table (), "a b delta only_in"), "90 30 -60 -\n0 10 10 b\n5 0 -5 a\n");
  assert_label (find_widget (window, "sidebar"), "before\n1 thread · 2 events\nA");
  click (find_widget (window, "swap"));
  assert_text (rows_of (shown_table (), "a b delta only_in"), "30 90 60 -\n10 0 -10 a\n0 5 5 b\n");
  assert_shows (shown_scene (), "A: after");
}

static void
the_choices_are_those_of_a_and_survive_a_swap (void)
{
  open_pair ();
  activate ("compare", NULL);
  click (find_label (window, "Side by Side"));
  send_input ("key ctrl+f type gone");
  activate ("swap", NULL);
  assert_text (shown_names (), "gone");

  activate ("close-trial", NULL);
  activate ("close-trial", NULL);
  open_pair ();
  activate ("compare", NULL);
  assert_text (shown_names (), "f new gone");
}

static void
two_selected_trials_are_the_pair (void)
{
  open_pair ();
  open_path (write_run ("third", "'main' 1 0 1 1 0\n", NULL));
  send_input ("keydown ctrl");
  click (find_label (find_widget (window, "sidebar"), "before"));
  send_input ("keyup ctrl");
  activate ("compare", NULL);
  assert_text (shown_scene ()->title, "before against third");

  gtk_drop_down_set_selected (find_widget (window, "choice_a"), 1);
  settle ();
  assert_text (shown_scene ()->title, "after against third");
}

static void
a_profile_and_a_trace_say_why_not (void)
{
  open_pair ();
  open_samples ("traces");
  activate ("compare", NULL);
  gtk_drop_down_set_selected (find_widget (window, "choice_b"), 0);
  settle ();
  assert_contains (labels_of (window),
                   "before is a profile and synthetic-phone.pec is a counter trace");
  g_assert_false (is_enabled ("export-chart"));
}

static void
each_trace_has_its_own_speed (void)
{
  double at_434;

  open_samples ("traces");
  activate ("compare", NULL);
  assert_label (window, "Running MIPS\n172.65\n221.87");
  at_434 = table_number (shown_table (), "mips", "b");
  gtk_editable_set_text (find_widget (find_widget (window, "speed_b"), "entry"), "868");
  settle ();
  assert_label (window, "Running MIPS\n172.65");
  assert_close (table_number (shown_table (), "mips", "b"), 2 * at_434);

  activate ("zoom-in", NULL);
  activate ("swap", NULL);
  assert_close (table_number (shown_table (), "mips", "a"), 2 * at_434);
  assert_text (gtk_editable_get_text (find_widget (find_widget (window, "speed_a"), "entry")),
               "868 MHz");
  assert_close (assay_chart_get_viewport (shown_chart ()).from, 7.5e6);
}

static void
traces_line_up_by_work_and_are_explained (void)
{
  open_samples ("traces");
  activate ("compare", NULL);
  g_assert_null (find_label (window, "Side by Side"));
  click (find_widget (window, "by_work"));
  assert_shows (shown_scene (), "Instructions executed so far");

  /* The decoding, which B has in its own time. */
  click_hotspot (3);
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "mips", "a"), 102, 2);
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "mips", "b"), 231, 2);
  click (find_widget (window, "by_time"));
  assert_shows (shown_scene (), "Time (s)");
  g_assert_cmpfloat_with_epsilon (table_number (shown_table (), "mips", "b"), 231, 2);

  activate ("page", "compare/explanation");
  assert_contains (labels_of (window), "The runs did different amounts of work");
  assert_shows (shown_scene (), "Phase 4, from 11.0 s");
  activate ("swap", NULL);
  activate ("page", "compare/findings");
  assert_contains (labels_of (window), "needs more processor time than");
}

static void
threads_of_one_trial_are_compared_until_trials_are (void)
{
  open_path (write_two_jobs ("jobs"));
  activate ("details", "threads");
  right_click (find_label (window, "Thread 3"));
  choose_from_menu ("Compare with the Other Threads");
  assert_text (shown_scene ()->title, "jobs: rank 3 against the other ranks");
  g_assert_null (find_widget (window, "selection_button"));

  /* After “the others” come the threads. */
  gtk_drop_down_set_selected (find_widget (window, "choice_b"), 1 + 2);
  activate ("swap", NULL);
  activate ("page", "compare/rankings");
  assert_shows (shown_scene (), "A: rank 2");
  assert_close (table_number (shown_table (), "solve", "delta"), -80);
  activate ("compare-threads", "cluster:0/cluster:1");
  assert_close (table_number (shown_table (), "MPI_Init()", "a"), 2.5);

  open_path (write_two_jobs ("again"));
  activate ("compare-threads", "0/1");
  click (find_widget (window, "trials_button"));
  assert_text (open_names (), "A:jobs B:again");
}

static void
the_interval_gives_way_in_a_small_window (void)
{
  resize_window (1024, 700);
  open_path (scratch_write ("a.folded", "main;solve 452000\nmain;gone 123000\n"));
  open_path (scratch_write ("b.folded", "main;solve 351000\nmain;new 180000\n"));
  activate ("page", "compare/rankings");
  wait_until (!needs_scrolling (find_widget (window, "table"), GTK_ORIENTATION_HORIZONTAL));
  assert_label (window, "In Noise");
  resize_window (1400, 900);
  wait_until (find_label (window, "95 % Low") != NULL);
}

static void
a_failed_comparison_offers_no_metric_of_the_last (void)
{
  open_pair ();
  activate ("page", "compare/rankings");
  activate ("close-all", NULL);
  open_path (write_profile ("a", "PAPI_L1_DCM", "f 1 10"));
  open_path (write_profile ("b", "PAPI_FP_OPS", "f 1 10"));
  activate ("page", "compare/rankings");
  assert_label (find_widget (find_widget (window, "AssayComparePage"), "bar"), "PAPI_L1_DCM");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (it_takes_a_second_trial_of_the_kind);
  ADD_WINDOW_TEST (one_click_swaps_the_sides);
  ADD_WINDOW_TEST (the_choices_are_those_of_a_and_survive_a_swap);
  ADD_WINDOW_TEST (two_selected_trials_are_the_pair);
  ADD_WINDOW_TEST (a_profile_and_a_trace_say_why_not);
  ADD_WINDOW_TEST (each_trace_has_its_own_speed);
  ADD_WINDOW_TEST (traces_line_up_by_work_and_are_explained);
  ADD_WINDOW_TEST (threads_of_one_trial_are_compared_until_trials_are);
  ADD_WINDOW_TEST (the_interval_gives_way_in_a_small_window);
  ADD_WINDOW_TEST (a_failed_comparison_offers_no_metric_of_the_last);
  return g_test_run ();
}
