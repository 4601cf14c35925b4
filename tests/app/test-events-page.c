#include "driver.h"

#define RANK_0                                                                                     \
  "'main' 1 3 10 100 0 GROUP='USER'\n'void solve(int) [{a.c} {3}]' 2 0 60 60 0 "                   \
  "GROUP='USER'\n'MPI_Wait()' 9 0 30 30 0 GROUP='MPI'\n"
#define RANK_1                                                                                     \
  "'main' 1 3 10 100 0 GROUP='USER'\n'void solve(int) [{a.c} {3}]' 2 0 40 40 0 "                   \
  "GROUP='USER'\n'MPI_Wait()' 9 0 50 50 0 GROUP='MPI'\n"

static void
open_run (void)
{
  open_path (write_run ("run", RANK_0, RANK_1, NULL));
}

static void
choose (const char *id, guint position)
{
  gtk_drop_down_set_selected (find_widget (window, id), position);
  settle ();
}

static void
it_opens_on_the_ranking_and_the_first_event (void)
{
  open_run ();
  assert_label (window, "solve()\n50.0 µs\n50.0 µs\n2\n50.0 %");
  assert_shows (shown_scene (), "run · from 40.0 µs to 60.0 µs");
  click (find_label (find_widget (window, "table"), "MPI_Wait()"));
  assert_shows (shown_scene (), "MPI_Wait()");
  assert_shows (shown_scene (), "Mean of the bars 40.0 µs");
}

static void
each_control_changes_the_ranking (void)
{
  open_run ();
  choose ("measure", ASSAY_MEASURE_INCLUSIVE);
  assert_text (shown_names (), "main solve() MPI_Wait()");
  choose ("statistic", ASSAY_STATISTIC_MAX);
  assert_text (rows_of (shown_table (), "inclusive"), "100\n60\n50\n");
  gtk_spin_button_set_value (find_widget (window, "limit"), 1);
  settle ();
  assert_text (shown_names (), "main");
  choose ("group", 2);
  assert_text (shown_names (), "MPI_Wait()");
  choose ("group", 0);

  send_input ("key ctrl+f type SOLV");
  assert_text (shown_names (), "solve()");
  send_input ("type xyz");
  assert_label (window, "No events match");
  g_assert_false (is_enabled ("export-chart"));
}

static void
a_thread_is_chosen_in_the_bar_or_the_sidebar (void)
{
  open_run ();
  click (find_widget (window, "threads_tab"));
  click (find_label (find_widget (window, "AssayDetails"), "Thread 1"));
  assert_text (shown_names (), "MPI_Wait() solve() main");
  assert_shows (shown_scene (), "Thread 1");
  gtk_spin_button_set_value (find_widget (window, "thread"), 0);
  settle ();
  assert_text (rows_of (shown_table (), "exclusive"), "60\n30\n10\n");
  choose ("statistic", ASSAY_STATISTIC_MEAN);
  assert_text (rows_of (shown_table (), "exclusive"), "50\n40\n10\n");
}

static void
each_trial_keeps_its_choices (void)
{
  open_run ();
  choose ("measure", ASSAY_MEASURE_CALLS);
  open_path (write_run ("other", RANK_0, NULL));
  assert_text (shown_names (), "solve() MPI_Wait() main");
  click (find_label (find_widget (window, "sidebar"), "run"));
  assert_text (shown_names (), "MPI_Wait() solve() main");
}

static void
titles_sort_and_copies_have_full_names (void)
{
  open_run ();
  click (find_label (find_widget (window, "table"), "Calls"));
  assert_text (shown_names (), "MPI_Wait() solve() main");
  click (find_label (find_widget (window, "table"), "Calls"));
  assert_text (shown_names (), "main solve() MPI_Wait()");
  /* The rows' widgets are used again, and have to follow. */
  assert_contains (strstr (labels_of (find_widget (window, "table")), "\nmain\n"), "MPI_Wait()");

  click (find_label (find_widget (window, "table"), "solve()"));
  send_input ("key ctrl+c");
  assert_text (paste ("text/plain;charset=utf-8")->str,
               "event\texclusive\tinclusive\tcalls\tpercent\tactivity\ton\n"
               "void solve(int) [{a.c} {3}]\t50\t50\t2\t50\twork\tcpu\n");
}

static void
the_menu_copies_the_row_that_was_clicked (void)
{
  open_run ();
  point_at (find_label (find_widget (window, "table"), "main"), 0.5, 0.5);
  send_input ("click 3");
  wait_until (find_label (window, "Copy") != NULL);
  click (find_label (window, "Copy"));
  assert_contains (paste ("text/plain;charset=utf-8")->str, "\ton\nmain\t");
}

static void
a_sampled_profile_switches_kinds (void)
{
  open_run ();
  g_assert_null (find_widget (window, "kinds"));
  open_path (
      write_run ("sampled", "'main' 1 0 100 100 0\n'[SAMPLE] f [{f.c} {7}]' 9 0 90 90 0\n", NULL));
  assert_text (shown_names (), "[SAMPLE] f f.c:7");
  g_assert_true (gtk_toggle_button_get_active (find_widget (window, "samples")));
  click (find_widget (window, "timers"));
  assert_text (shown_names (), "main");
}

static void
cycles_become_time_without_a_prompt (void)
{
  scratch_write ("cycles/profile.0.0.0",
                 encode_text_profile ("PAPI_TOT_CYC", "'main' 1 0 6e9 6e9 0\n", NULL));
  open_path (scratch_path ("cycles"));
  g_assert_null (find_dialog ("Processor Speed"));
  assert_label (window, "6.00 G");
  click (find_widget (find_widget (window, "speed"), "entry"));
  send_input ("type '1,2 GHz'");
  assert_label (window, "main\n5.00 s");
}

static void
user_events_have_their_own_page (void)
{
  scratch_write ("run/profile.0.0.0",
                 encode_text_profile ("TIME", RANK_0, "'Bytes' 2 8 4 6 80\n'Heap' 1 5 5 5 25\n"));
  scratch_write ("run/profile.1.0.0",
                 encode_text_profile ("TIME", RANK_1, "'Bytes' 2 12 8 10 208\n"));
  open_path (scratch_path ("run"));
  click (find_label (window, "User Events"));
  assert_label (window, "Bytes\n4\n32\n8\n4\n12");
  assert_shows (shown_scene (), "run · from 6 to 10");
  send_input ("key ctrl+f type hea");
  assert_text (shown_names (), "Heap");
  assert_text (shown_scene ()->title, "Heap");
}

static void
a_metric_in_the_sidebar_replaces_the_calls (void)
{
  open_run ();
  choose ("measure", ASSAY_MEASURE_CALLS);
  click (find_widget (window, "metrics_tab"));
  click (find_label (find_widget (window, "AssayDetails"), "TIME"));
  assert_text (shown_names (), "solve() MPI_Wait() main");
}

static void
the_table_takes_the_height_of_its_rows_until_it_is_dragged (void)
{
  GtkWidget *table;
  GtkPaned *paned;
  int short_height;

  open_path (write_run ("small", "'f' 1 0 9 9 0\n", NULL));
  table = find_widget (window, "table");
  paned = GTK_PANED (gtk_widget_get_parent (table));
  short_height = gtk_widget_get_height (table);
  open_samples ("profiles");
  wait_until (gtk_widget_get_height (table) > short_height
              && !needs_scrolling (table, GTK_ORIENTATION_VERTICAL));

  gtk_paned_set_position (paned, short_height + 20);
  resize_window (1400, 900);
  g_assert_cmpint (gtk_paned_get_position (paned), ==, short_height + 20);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (it_opens_on_the_ranking_and_the_first_event);
  ADD_WINDOW_TEST (each_control_changes_the_ranking);
  ADD_WINDOW_TEST (a_thread_is_chosen_in_the_bar_or_the_sidebar);
  ADD_WINDOW_TEST (each_trial_keeps_its_choices);
  ADD_WINDOW_TEST (titles_sort_and_copies_have_full_names);
  ADD_WINDOW_TEST (the_menu_copies_the_row_that_was_clicked);
  ADD_WINDOW_TEST (a_sampled_profile_switches_kinds);
  ADD_WINDOW_TEST (cycles_become_time_without_a_prompt);
  ADD_WINDOW_TEST (user_events_have_their_own_page);
  ADD_WINDOW_TEST (a_metric_in_the_sidebar_replaces_the_calls);
  ADD_WINDOW_TEST (the_table_takes_the_height_of_its_rows_until_it_is_dragged);
  return g_test_run ();
}
