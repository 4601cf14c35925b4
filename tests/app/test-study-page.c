/* The Trend and Trials tabs. The runs are synthetic. */

#include "assay-library-browser.h"
#include "driver.h"
#include "libraries.h"
#include "nights.h"
#include "parallel.h"

static void
wait_for_library (const char *row)
{
  wait_until (find_label (assay_library_browser_find (GTK_WINDOW (window)), row) != NULL);
  settle ();
}

static void
choose (const char *list, const char *title)
{
  GtkDropDown *choices = GTK_DROP_DOWN (adw_bin_get_child (find_widget (window, list)));
  GtkStringList *titles = GTK_STRING_LIST (gtk_drop_down_get_model (choices));
  guint position = 0;

  while (!g_str_equal (gtk_string_list_get_string (titles, position), title))
    position++;
  gtk_drop_down_set_selected (choices, position);
  settle ();
}

static void
an_experiment_leads_to_the_night_that_broke (void)
{
  store (write_nights ("runs", BROKEN_AT_7), "solver/nightly");
  wait_for_library ("nightly");
  click (find_widget (assay_library_browser_find (GTK_WINDOW (window)), "study"));
  assert_text (assay_window_get_page (window), "trend");
  assert_text (open_names (), "night-12");
  assert_contains (labels_of (window), "Run time rises by 20 % at night-7");
  g_assert_null (find_label (window, "Scaling"));
  activate ("export-report-path", scratch_path ("trend.md"));
  assert_contains (read_bytes (scratch_path ("trend.md"))->str, "night-7");

  click_hotspot (0);
  assert_text (assay_window_get_page (window), "compare");
  assert_contains (open_names (),
                   "A:night-6 A:night-5 A:night-4 A:night-3 A:night-2 B:night-7 B:night-8");
  assert_contains (labels_of (window), "mostly in assemble");

  activate ("study", NULL);
  choose ("event", "solve");
  assert_contains (labels_of (window), "Time in solve shows no lasting change");
  g_assert_false (is_enabled ("compare-change"));
  store (write_night ("later", 600, ""), "solver/nightly/night-13");
  wait_until (assay_window_get_table_view (window) != NULL
              && assay_table_get_n_rows (shown_table ()) == 13);

  activate_with ("library-study",
                 "['solver/nightly/night-1', 'solver/nightly/night-2', 'solver/nightly/night-9']");
  assert_text (shown_names (), "night-1 night-2 night-9");
  assert_contains (labels_of (window), "It takes 4 whole runs");
}

static void
open_runs_have_a_table (void)
{
  open_path (write_night ("a", 900, "flags=-O1;block=8"));
  open_path (write_night ("b", 100, "flags=-O3;block=8"));
  activate ("study", NULL);
  assert_label (window, "Open or select three or more runs of one program");
  open_path (write_night ("c", 110, "flags=-O3;block=4"));
  activate ("page", "trials");
  assert_contains (labels_of (window), "Run time is lowest with flags = -O3");
  choose ("against", "block");
  assert_contains (labels_of (window), "Run time is lowest with block = 4");
  activate ("close-trial", NULL);
  assert_text (assay_window_get_page (window), "overview");
}

static void
the_scaling_tab_opens_the_runs (void)
{
  for (guint size = 1; size <= 4; size *= 2)
    store (write_run_of_size (size), "solver/sizes");
  wait_for_library ("on-4");
  activate_with ("library-open", "['solver/sizes/on-2']");
  activate ("study", NULL);
  assert_text (open_names (), "on-2");
  click (find_label (window, "Scaling"));
  assert_text (assay_window_get_page (window), "scaling");
  assert_text (shown_names (), "on-1 on-2 on-4");
  g_assert_null (find_label (window, "Parallel"));
  click (find_label (window, "Efficiencies"));
  wait_until (find_label (window, "Parallel") != NULL);
}

static void
added_runs_are_offered_for_a_study (void)
{
  activate_with ("library-add-path", "(%s, 'solver/it’s (new)')",
                 write_nights ("runs", BROKEN_AT_7));
  wait_until (find_label (window, "Study Them") != NULL);
  gtk_widget_activate (gtk_widget_get_parent (find_label (window, "Study Them")));
  wait_until (g_str_equal (assay_window_get_page (window), "trend"));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (an_experiment_leads_to_the_night_that_broke);
  ADD_WINDOW_TEST (open_runs_have_a_table);
  ADD_WINDOW_TEST (the_scaling_tab_opens_the_runs);
  ADD_WINDOW_TEST (added_runs_are_offered_for_a_study);
  return g_test_run ();
}
