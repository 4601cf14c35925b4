#include <glib/gstdio.h>

#include "assay-rule-folder.h"
#include "driver.h"
#include "parallel.h"
#include "profiles.h"

#define TWO_GROUPS "One group of ranks has more to do than another"
#define SLOW_STRETCH "Cache misses slow the program from 11.0 s to 19.0 s"
#define SAYS(text) "rule \"Mine\" when then println(\"" text "\"); end"

static AssayView *
current_view (void)
{
  return assay_document_get_view (assay_window_get_leading_document (window));
}

static void
open_overview (const char *path)
{
  activate ("open-path", path);
  assert_text (assay_window_get_page (window), "overview");
}

static void
a_profile_opens_on_its_overview (void)
{
  open_overview (write_two_jobs ("jobs"));
  assert_label (window, "100 µs\nrun time\n8\nranks");
  assert_label (window, "0.75\nload balance");
  assert_label (window, TWO_GROUPS "\n20.0 µs (20.0 %) at stake");
  assert_shows (shown_scene (), "solve");
  click (find_label (window, "load balance"));
  assert_text (assay_window_get_page (window), "threads");
}

static void
a_bar_leads_to_its_event (void)
{
  open_overview (write_profile ("run", "TIME", "f 1 10; g 1 9 | f 1 10; g 1 9"));
  click_hotspot (1);
  assert_text (assay_window_get_page (window), "events");
  assert_text (shown_scene ()->title, "g");
}

static void
a_finding_leads_to_its_threads_and_back (void)
{
  open_overview (write_profile (
      "run", "TIME",
      "f 1 10; MPI_Wait() 1 30 | f 1 10; MPI_Wait() 1 30 | f 1 40 ; MPI_Wait() 1 0 |"
      "f 1 10; MPI_Wait() 1 30 | f 1 10; MPI_Wait() 1 30 | f 1 10; MPI_Wait() 1 30"));
  activate ("page", "findings");
  click (find_widget (window, "heading"));
  assert_text (assay_window_get_page (window), "threads");
  assert_label (window, "Only thread 2");

  activate ("reload", NULL);
  activate ("page", "findings");
  g_assert_false (assay_view_has_thread_selection (current_view ()));
  assert_contains (labels_of (window), "\nWhat to try: ");
}

static void
a_finding_leads_to_its_time (void)
{
  double from, to;

  activate ("open-samples", "traces");
  assert_label (window, "172.65\nrunning MIPS");
  click (find_label (window, SLOW_STRETCH));
  assert_text (assay_window_get_page (window), "counters");
  g_assert_true (assay_view_get_selected_time (current_view (), &from, &to));
  g_assert_cmpfloat_with_epsilon (from, 11e6, 0.05e6);
  g_assert_cmpfloat_with_epsilon (to, 19e6, 0.05e6);

  /* The overview is of the whole trace still. */
  activate ("page", "overview");
  assert_label (window, "30.0 s\nrun time");
  assert_label (window, SLOW_STRETCH);
}

static void
a_comparison_has_findings_of_its_own (void)
{
  open_path (write_profile ("a", "TIME", "f 1 10; g 1 10"));
  open_path (write_profile ("b", "TIME", "f 1 30; g 1 10"));
  activate ("page", "compare/findings");
  click (find_label (window, "f has become slower"));
  assert_shows (shown_scene (), "A: a");
}

static void
a_loaded_file_runs_again_when_it_changes (void)
{
  open_overview (write_two_jobs ("jobs"));
  activate ("load-rules-path", scratch_write ("mine.drl", SAYS ("<b>first")));
  assert_label (window, "<b>first");
  assert_label (window, TWO_GROUPS);

  scratch_write ("mine.drl", "rule \"Mine\" when\n  Event(share > ) then end");
  wait_until (strstr (labels_of (window), "mine.drl:2:17: ") != NULL);
  assert_label (window, TWO_GROUPS);
  scratch_write ("mine.drl", SAYS ("second"));
  wait_until (find_label (window, "second") != NULL);
  assert_lacks (labels_of (window), "mine.drl:2");

  activate ("usual-rules", NULL);
  assert_lacks (labels_of (window), TWO_GROUPS);
  activate ("unload-rules", NULL);
  assert_label (window, "No rule could run.");
}

static void
a_rule_that_cannot_run_names_its_counter (void)
{
  open_overview (write_two_jobs ("jobs"));
  activate ("usual-rules", NULL);
  activate (
      "load-rules-path",
      scratch_write (
          "mine.drl",
          "rule \"Mine\" when EventMetric(metric == \"PAPI_L2_DCM\") then println(\"x\"); end"));
  click (find_widget (window, "expander"));
  assert_contains (labels_of (find_widget (window, "skipped")), "PAPI_L2_DCM");
}

static void
the_users_folder_is_read (void)
{
  g_autofree char *folder = assay_get_rule_folder ();
  const char *path = hold_printf ("%s/saved.drl", folder);

  open_overview (write_profile ("run", "TIME", "f 1 10; g 1 10; h 1 10"));
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (path, SAYS ("saved"), -1, NULL));
  wait_until (find_label (window, "saved") != NULL);
  g_assert_no_errno (g_unlink (path));
  wait_until (find_label (window, "saved") == NULL);
}

static void
the_report_is_of_what_is_shown (void)
{
  open_overview (write_two_jobs ("a"));
  activate ("load-rules-path", scratch_write ("mine.drl", SAYS ("my finding")));
  activate ("export-report-path", scratch_path ("one.html"));
  wait_until (find_label (window, "Exported one.html") != NULL);
  assert_contains (read_bytes (scratch_path ("one.html"))->str, "<p>my finding</p>");

  open_path (write_two_jobs ("b"));
  activate ("compare", NULL);
  activate ("export-report-path", scratch_path ("two.html"));
  wait_until (g_file_test (scratch_path ("two.html"), G_FILE_TEST_EXISTS));
  assert_contains (read_bytes (scratch_path ("two.html"))->str, "<h1>a against b</h1>");
}

/* The lower edge, from the window's upper one. */
static double
find_bottom (gpointer widget)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  return bounds.origin.y + bounds.size.height;
}

static void
the_overview_cuts_no_finding_and_says_more_where_it_has_room (void)
{
  GPtrArray *widgets;
  GtkWidget *findings;

  resize_window (1024, 700);
  activate ("open-samples", "recording");
  findings = find_widget (window, "AssayFindingList");
  wait_until (find_bottom (findings) <= find_bottom (find_widget (window, "body")));
  assert_label (findings, "weigh_pairs is the hot spot");
  assert_lacks (labels_of (findings), "What to try");
  widgets = list_widgets (findings);
  for (guint i = 0; i < widgets->len; i++)
    g_assert_false (GTK_IS_LABEL (widgets->pdata[i])
                    && pango_layout_is_ellipsized (gtk_label_get_layout (widgets->pdata[i])));

  resize_window (1400, 900);
  wait_until (strstr (labels_of (findings), "\nweigh_pairs takes ") != NULL);
}

static void
the_findings_follow_a_short_chart_at_once (void)
{
  resize_window (1400, 900);
  open_overview (write_profile ("run", "TIME", "f 1 90; g 1 10"));
  wait_until (find_bottom (find_widget (window, "findings_bar"))
              < 0.6 * gtk_widget_get_height (GTK_WIDGET (window)));
  assert_contains (labels_of (window), "\nWhat to try: ");
}

static void
the_headline_leaves_no_word_alone (void)
{
  PangoLayout *layout;
  int width;

  activate ("open-samples", "recording");
  layout = pango_layout_copy (gtk_label_get_layout (find_widget (window, "headline")));
  pango_layout_set_width (hold (layout), -1);
  pango_layout_get_size (layout, &width, NULL);
  pango_layout_set_width (layout, width - 5 * PANGO_SCALE);
  g_assert_true (g_str_has_prefix (pango_layout_get_text (layout)
                                       + pango_layout_get_line_readonly (layout, 1)->start_index,
                                   "weigh_pairs "));
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_profile_opens_on_its_overview);
  ADD_WINDOW_TEST (a_bar_leads_to_its_event);
  ADD_WINDOW_TEST (a_finding_leads_to_its_threads_and_back);
  ADD_WINDOW_TEST (a_finding_leads_to_its_time);
  ADD_WINDOW_TEST (a_comparison_has_findings_of_its_own);
  ADD_WINDOW_TEST (a_loaded_file_runs_again_when_it_changes);
  ADD_WINDOW_TEST (a_rule_that_cannot_run_names_its_counter);
  ADD_WINDOW_TEST (the_users_folder_is_read);
  ADD_WINDOW_TEST (the_report_is_of_what_is_shown);
  ADD_WINDOW_TEST (the_overview_cuts_no_finding_and_says_more_where_it_has_room);
  ADD_WINDOW_TEST (the_findings_follow_a_short_chart_at_once);
  ADD_WINDOW_TEST (the_headline_leaves_no_word_alone);
  return g_test_run ();
}
