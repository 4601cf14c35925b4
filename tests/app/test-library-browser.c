/* Finding and opening stored trials. The runs are synthetic. */

#include "assay-library-browser.h"
#include "command.h"
#include "driver.h"
#include "libraries.h"
#include "parallel.h"
#include "profiles.h"

#define SLOW "'main' 1 1 10 90 0\n'work' 2 0 80 80 0\n"
#define FAST "'main' 1 1 10 30 0\n'work' 2 0 20 20 0\n"
#define FASTEST "'main' 1 1 10 20 0\n'work' 2 0 10 10 0\n"

static GtkWidget *
browser (void)
{
  return GTK_WIDGET (assay_library_browser_find (GTK_WINDOW (window)));
}

static gpointer
wait_for_row (const char *title)
{
  wait_until (find_label (browser (), title) != NULL);
  settle ();
  return find_label (browser (), title);
}

static void
follows_the_command_and_opens_by_keyboard (void)
{
  g_assert_false (gtk_widget_get_mapped (browser ()));
  write_run ("one", SLOW, NULL);
  write_run ("two", FAST, NULL);
  output_of ("library add one --as solver/tuning/<b>one");
  wait_for_row ("<b>one");
  output_of ("library add two --as solver/tuning --notes unrolled");
  wait_for_row ("two");

  send_input ("key ctrl+l type Unrolled");
  assert_lacks (labels_of (browser ()), "one");
  send_input ("key Return Return");
  assert_text (open_names (), "two");
  assert_label (find_widget (window, "sidebar"), "unrolled");
  send_input ("key Left Left");
  assert_lacks (labels_of (browser ()), "two");
  send_input ("key Right");
  assert_label (browser (), "two");

  output_of ("library move solver/tuning/two solver/tuning/better");
  wait_until (g_str_equal (open_names (), "better"));
  output_of ("library add one --as solver/tuning/better --replace");
  activate ("page", "events");
  wait_until (assay_window_get_table_view (window) != NULL
              && table_number (shown_table (), "work", "exclusive") == 80);
}

static void
an_experiment_goes_to_compare_or_scaling (void)
{
  store (write_run ("1", SLOW, NULL), "solver/sizes/small");
  store (write_run ("2", FAST, FAST, NULL), "solver/sizes/medium");
  store (write_run ("4", FASTEST, FASTEST, FASTEST, FASTEST, NULL), "solver/sizes/large");
  wait_for_row ("large");
  click (find_widget (browser (), "study"));
  assert_text (assay_window_get_page (window), "scaling");
  assert_text (rows_of (shown_table (), "threads speedup"), "1 1\n2 3\n4 4.5\n");

  right_click (find_label (browser (), "sizes"));
  choose_from_menu ("Compare");
  assert_text (assay_window_get_page (window), "compare");
  assert_text (open_names (), "B:large medium A:small");

  store (write_run ("again", SLOW "'io' 1 0 1 1 0\n", NULL), "solver/base/first");
  activate_with ("library-compare", "['solver/base', 'solver/sizes/medium']");
  assert_text (open_names (), "large B:medium small A:first");
  activate ("close-all", NULL);
  activate_with ("library-compare", "['solver/base']");
  assert_label (window, "A comparison takes two trials of one kind");
}

static void
the_program_takes_names (void)
{
  const char *name = "lib:my app/50% #1?/a\\/b";
  g_autoptr (GSubprocess) second = NULL;

  store (write_run ("one", SLOW, NULL), name);
  store (write_run ("two", FAST, NULL), "lib:my app/50% #1?/c");
  second =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL,
                        g_test_get_filename (G_TEST_BUILT, "../src/app/assay", NULL), name, NULL);
  wait_until (g_str_equal (open_names (), "a/b") && g_subprocess_get_identifier (second) == NULL);
  activate ("open-path", "lib:my app/50% #1?");
  assert_text (open_names (), "a/b c");
  activate ("open-path", "lib:my app/50% #1?/d");
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")), "is not in the library");
}

/* These trials have no data at all, so none can have been read. */
static void
lists_five_thousand_trials (void)
{
  store (write_run ("one", SLOW, NULL), "first/study/run");
  run_sql (
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
      " INSERT INTO trial (application, experiment, name, added, format, origin,"
      " is_event_trace, threads, size, sha256)"
      " SELECT 'many', 'day ' || (i % 2), 'run ' || i, 1, 'tau-ppk', '/gone', 0, 4, 0, i FROM n");
  wait_for_row ("5,000");
  activate ("library-search", "4321");
  assert_contains (labels_of (browser ()), "\nmany\n1\nday 1\n1\nrun 4321\n");
  activate_with ("library-open", "['many']");
  assert_contains (labels_of (wait_for_dialog ("Could Not Open")), "At most 100 trials");
}

static void
a_newer_library_is_explained (void)
{
  store (write_run ("one", SLOW, NULL), "solver/tuning/one");
  wait_for_row ("one");
  run_sql ("PRAGMA user_version = 3");
  wait_until (find_widget (browser (), "message") != NULL);
  assert_contains (labels_of (browser ()), "The library is from a newer Assay");
}

static const char *
export_report (void)
{
  activate ("export-report-path", scratch_path ("study.md"));
  return read_bytes (scratch_path ("study.md"))->str;
}

static void
a_stored_study_keeps_its_kind_and_has_models_and_a_report (void)
{
  for (guint n_ranks = 1; n_ranks <= 16; n_ranks *= 2)
    store (write_run_of_size (n_ranks), "solver/sizes");
  activate_with ("library-scaling", "['solver/sizes']");
  click (find_widget (window, "model"));
  gtk_editable_set_text (find_widget (window, "target"), "80");
  settle ();
  assert_contains (labels_of (window), "At 80 ranks the run would take about 20.0 µs.");
  click (find_label (window, "solve"));
  assert_shows (shown_scene (), "Model of solve");
  assert_contains (export_report (), "## Strong scaling: solver/sizes");
  assert_contains (read_bytes (scratch_path ("study.md"))->str, "At 80 ranks the run would take");

  click (find_widget (window, "weak"));
  gtk_editable_set_text (find_widget (window, "parameter"), "1,2,3,4,5");
  activate ("close-all", NULL);
  activate_with ("library-scaling", "['solver/sizes']");
  g_assert_true (gtk_toggle_button_get_active (find_widget (window, "weak")));
  assert_text (gtk_editable_get_text (find_widget (window, "parameter")), "");
}

static void
runs_of_one_size_have_a_model_and_each_tab_a_report (void)
{
  for (guint edge = 1; edge <= 5; edge++)
    store (
        write_profile (hold_printf ("edge-%u", edge), "TIME", hold_printf ("f 1 %u", edge * edge)),
        "solver/edges");
  activate_with ("library-scaling", "['solver/edges']");
  assert_contains (labels_of (window), "with commas between: edge-1, edge-2, edge-3");
  gtk_editable_set_text (find_widget (window, "parameter"), "1,2,3,4,5");
  assert_contains (export_report (),
                   "## Model: solver/edges\n\nAt x = 10 the run would take about 100 µs.");
  activate ("page", "trend");
  assert_contains (export_report (), "## Trend: solver/edges\n");
  activate ("page", "trials");
  assert_contains (export_report (), "## Trials: solver/edges\n");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (follows_the_command_and_opens_by_keyboard);
  ADD_WINDOW_TEST (an_experiment_goes_to_compare_or_scaling);
  ADD_WINDOW_TEST (the_program_takes_names);
  ADD_WINDOW_TEST (lists_five_thousand_trials);
  ADD_WINDOW_TEST (a_newer_library_is_explained);
  ADD_WINDOW_TEST (a_stored_study_keeps_its_kind_and_has_models_and_a_report);
  ADD_WINDOW_TEST (runs_of_one_size_have_a_model_and_each_tab_a_report);
  return g_test_run ();
}
