/* What is around the pages: their groups, the sidebar, the banner, the welcome page and Help. */

#include <glib/gstdio.h>

#include "assay-config.h"
#include "assay-folders.h"
#include "assay-help.h"
#include "assay-page-list.h"
#include "driver.h"
#include "every-kind.h"
#include "profiles.h"
#include "stand-ins.h"

static GtkWidget *
find_group (const char *title)
{
  return gtk_widget_get_ancestor (find_label (find_widget (window, "group_row"), title),
                                  GTK_TYPE_BUTTON);
}

static gboolean
is_dimmed (const char *title)
{
  return gtk_widget_has_css_class (find_group (title), "empty");
}

static double
get_left (GtkWidget *widget)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (window), &bounds));
  return bounds.origin.x;
}

static void
an_empty_group_keeps_its_place_and_says_what_it_needs (void)
{
  double left;

  open_samples ("recording");
  left = get_left (find_group ("Compare"));
  g_assert_false (is_dimmed ("Threads"));
  open_path (write_profile ("flat", "TIME", "main 1 1"));
  assert_close (get_left (find_group ("Compare")), left);
  g_assert_true (is_dimmed ("Threads"));
  /* Events is all that its group has, with no call paths. */
  g_assert_null (find_widget (window, "page_row"));
  click (find_group ("Threads"));
  assert_text (assay_window_get_page (window), "events");
  assert_label (window, "Needs the functions of two or more threads. Record a parallel run");
  send_input ("key alt+9");
  assert_contains (labels_of (window), "Needs the times of calls or samples");
}

static void
a_group_remembers_its_page (void)
{
  activate ("open-samples", "recording");
  click (find_group ("Code"));
  assert_text (labels_of (find_widget (window, "page_row")), "\nEvents\nCall Tree\nSource\n");
  click (find_label (window, "Call Tree"));
  click (find_group ("Counters"));
  click (find_group ("Code"));
  assert_text (assay_window_get_page (window), "call-tree");

  activate ("open-path", write_profile ("flat", "TIME", "main 1 1"));
  click (find_group ("Code"));
  assert_text (assay_window_get_page (window), "events");
}

static void
keys_go_round_the_pages_that_have_something_to_say (void)
{
  GString *pages = hold_bytes ("", -1);

  activate ("open-path", write_profile ("flat", "TIME", "main 1 1"));
  for (guint i = 0; i < 4; i++)
    {
      send_input ("key alt+Page_Down");
      g_string_append_printf (pages, "%s ", assay_window_get_page (window));
    }
  assert_text (pages->str, "findings events second-trial overview ");
  send_input ("key alt+Page_Up");
  assert_text (assay_window_get_page (window), "second-trial");
}

static void
a_trial_is_compared_with_a_run_of_its_own_program (void)
{
  open_path (write_profile ("other", "TIME", "parse 1 5; print 1 5"));
  open_samples ("profiles");
  click (find_group ("Compare"));
  assert_text (open_names (), "other A:synthetic-solver-O2.ppk B:synthetic-solver-O3.ppk");
}

static void
the_details_open_on_request (void)
{
  open_samples ("profiles");
  g_assert_null (find_widget (window, "drawer"));
  click (find_widget (window, "threads_tab"));
  assert_label (find_widget (window, "drawer"), "Thread 3");
  click (find_widget (window, "threads_tab"));
  g_assert_null (find_widget (window, "drawer"));

  send_input ("key F9 ctrl+i");
  send_input ("type MHz");
  assert_text (labels_of (find_widget (find_widget (window, "drawer"), "list")),
               "\nCPU MHz\n1500\n");
  send_input ("key Escape");
  g_assert_null (find_widget (window, "drawer"));
}

static void
no_sample_opens_under_a_banner (void)
{
  const char *const names[] = {
    "profiles",
    "traces",
    "recording",
#ifdef ASSAY_HAS_OTF2
    "mpi",
#endif
  };
  g_autoptr (GPtrArray) loaded = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    activate ("open-samples", names[i]);
  loaded = assay_session_list_loaded (assay_window_get_session (window));
  g_assert_cmpuint (loaded->len, ==, G_N_ELEMENTS (names) + 2);
  for (guint i = 0; i < loaded->len; i++)
    {
      assay_session_select (assay_window_get_session (window), loaded->pdata[i]);
      g_assert_null (find_widget (window, "banner"));
    }
}

static void
a_banner_leads_to_all_warnings_and_can_be_closed (void)
{
  const char *thread = "'main' 1 0 1 1 0\n";
  const char *folder = write_run ("run", thread, thread, thread, thread, NULL);

  g_assert_no_errno (g_unlink (scratch_path ("run/profile.1.0.0")));
  scratch_write ("run/profile.3.0.0", "1 templated_functions_MULTI_TIME\n");
  activate ("open-path", folder);
  assert_contains (labels_of (find_widget (window, "banner")), "1 more warning");
  click (find_widget (window, "all_button"));
  g_assert_true (gtk_toggle_button_get_active (find_widget (window, "warnings_tab")));
  click (find_widget (find_widget (window, "banner"), "close_button"));
  activate ("page", "events");
  g_assert_null (find_widget (window, "banner"));
}

static void
the_welcome_page_lists_recent_files_but_not_the_samples (void)
{
  g_assert_null (find_label (window, "Recent"));
  open_path (scratch_write ("<b>&/<i>a.folded", "main;a 1\nmain;b 2\n"));
  open_samples ("profiles");
  activate ("close-all", NULL);
  assert_text (labels_of (find_widget (window, "recent")), "\n<i>a.folded\n<b>&\n");
  click (find_label (window, "<i>a.folded"));
  assert_text (open_names (), "<i>a.folded");
}

static void
assert_leads_somewhere (const char *uri)
{
  g_auto (GStrv) parts = g_strsplit (uri, "#", 2);
  g_autofree char *path = g_filename_from_uri (parts[0], NULL, NULL);
  g_autofree char *text = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL)
      || (parts[1] != NULL && strstr (text, hold_printf (" id=\"%s\"", parts[1])) == NULL))
    g_test_fail_printf ("The manual lacks %s", uri);
}

static void
assert_has_help (const char *page)
{
  g_autofree char *uri = assay_help_locate (page);

  if (uri != NULL)
    assert_leads_somewhere (uri);
  else
    g_test_fail_printf ("There is no help for %s", page);
}

static void
every_page_and_tab_has_its_part_of_the_manual (void)
{
  assert_has_help ("welcome");
  assert_has_help ("loading");
  for (const AssayPageInfo *page = assay_page_list; page->name != NULL; page++)
    assert_has_help (page->name);
  /* That one is the tab of the counters too. */
  for (const char *const *page = all_pages; *page != NULL; page++)
    if (!g_str_equal (*page, "compare/work"))
      assert_has_help (*page);
}

static void
the_links_and_pictures_of_the_manual_work (void)
{
  const char *folder = hold_printf ("%s/docs", ASSAY_FOLDER (ASSAY_MANUAL_DIR));
  g_autoptr (GRegex) link = g_regex_new ("<(?:a href|img src)=\"([^\":]*)\"", 0, 0, NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint n_links = 0;

  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    if (g_str_has_suffix (name, ".html"))
      {
        const char *path = hold_printf ("%s/%s", folder, name);
        g_autofree char *base = g_filename_to_uri (path, NULL, NULL);
        g_autoptr (GMatchInfo) match = NULL;

        for (g_regex_match (link, read_bytes (path)->str, 0, &match); g_match_info_matches (match);
             g_match_info_next (match, NULL), n_links++)
          assert_leads_somewhere (hold_text (g_uri_resolve_relative (
              base, hold_text (g_match_info_fetch (match, 1)), G_URI_FLAGS_ENCODED, NULL)));
      }
  g_assert_cmpuint (n_links, >, 100);
}

static void
f1_opens_the_manual_at_what_is_on_screen (void)
{
  open_samples ("profiles");
  activate ("page", "threads/correlation");
  send_input ("key F1");
  wait_until (get_opened_link () != NULL);
  assert_contains (get_opened_link (), "/docs/threads.html#correlation");
}

static void
a_table_gets_more_room_in_a_large_window (void)
{
  static const char *const pages[][2] = { { "recording", "source" },
                                          { "recording", "timeline" },
                                          { "profiles", "threads/correlation" } };

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      GtkWidget *table;
      int short_height;

      resize_window (1024, 700);
      open_samples (pages[i][0]);
      activate ("page", pages[i][1]);
      table = find_widget (window, "table");
      short_height = gtk_widget_get_height (table);
      resize_window (1400, 900);
      g_assert_cmpint (gtk_widget_get_height (table), >, short_height);
      activate ("close-all", NULL);
    }
}

static void
the_button_of_a_selection_does_not_move_the_page (void)
{
  int height;

  open_samples ("profiles");
  height = gtk_widget_get_height (find_widget (window, "AssayEventsPage"));
  activate ("select-threads", "1");
  g_assert_nonnull (find_widget (window, "selection_button"));
  g_assert_cmpint (gtk_widget_get_height (find_widget (window, "AssayEventsPage")), ==, height);
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (an_empty_group_keeps_its_place_and_says_what_it_needs);
  ADD_WINDOW_TEST (a_group_remembers_its_page);
  ADD_WINDOW_TEST (keys_go_round_the_pages_that_have_something_to_say);
  ADD_WINDOW_TEST (a_trial_is_compared_with_a_run_of_its_own_program);
  ADD_WINDOW_TEST (the_details_open_on_request);
  ADD_WINDOW_TEST (no_sample_opens_under_a_banner);
  ADD_WINDOW_TEST (the_welcome_page_lists_recent_files_but_not_the_samples);
  ADD_WINDOW_TEST (f1_opens_the_manual_at_what_is_on_screen);
  ADD_TEST (every_page_and_tab_has_its_part_of_the_manual);
  ADD_TEST (the_links_and_pictures_of_the_manual_work);
  ADD_WINDOW_TEST (a_banner_leads_to_all_warnings_and_can_be_closed);
  ADD_WINDOW_TEST (a_table_gets_more_room_in_a_large_window);
  ADD_WINDOW_TEST (the_button_of_a_selection_does_not_move_the_page);
  return g_test_run ();
}
