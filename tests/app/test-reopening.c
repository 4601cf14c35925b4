/* The next start finds what was left open. The runs are synthetic. */

#include <glib/gstdio.h>

#include "driver.h"
#include "libraries.h"

#define RUN "'main' 1 1 10 30 0\n'work' 2 0 20 20 0\n"

static void
a_comparison_comes_back_with_its_sides_and_tab (void)
{
  store (write_run ("stored", RUN, NULL), "a/b/stored");
  activate ("open-path", write_run ("other", RUN, NULL));
  activate ("open-path",
            hold_text (g_filename_to_uri (write_run ("caf\xe9", RUN, NULL), NULL, NULL)));
  activate ("open-path", "lib:a/b/stored");
  activate ("page", "compare/rankings");
  activate ("swap", NULL);
  close_and_start_again ();
  assert_text (open_names (), "other B:caf\uFFFD A:stored");
  assert_text (hold_text (assay_window_get_page_and_tab (window)), "compare/rankings");
  assert_text (assay_document_get_name (current_document ()), "stored");

  activate ("close-all", NULL);
  close_and_start_again ();
  assert_text (assay_window_get_page (window), "welcome");
}

static void
no_speed_is_asked_for_again (void)
{
  GString *trace = encode_pec (PEC_124, PEC_BRANCHES, PEC_INSTRUCTIONS, PEC_SAMPLES ({ 1, 2, 3 }));

  activate ("open-path", scratch_write_bytes ("skipped.pec", trace));
  answer_dialog ("Processor Speed", "key Escape");
  activate ("open-path", scratch_write_bytes ("given.pec", trace));
  answer_dialog ("Processor Speed", "key 4 3 4 Return");
  activate ("page", "counters");
  close_and_start_again ();
  g_assert_null (find_dialog ("Processor Speed"));
  assert_text (open_names (), "skipped.pec given.pec");
  assert_text (assay_window_get_page (window), "counters");
  assert_close (assay_document_get_speed (current_document ()), 434e6);
}

static void
missing_files_get_one_toast_once (void)
{
  activate ("open-path", write_run ("stays", RUN, NULL));
  activate ("open-path", write_run ("purged/one", RUN, NULL));
  activate ("open-path", write_run ("purged/two", RUN, NULL));
  g_assert_no_errno (g_rename (scratch_path ("purged"), scratch_path ("elsewhere")));
  close_and_start_again ();
  assert_text (open_names (), "stays");
  assert_contains (labels_of (window), " and 1 other trial\n");
  g_assert_null (find_dialog ("Could Not Open"));
  close_and_start_again ();
  assert_lacks (labels_of (window), "Could not reopen");
}

int
main (int argc, char **argv)
{
  start_application (&argc, &argv);
  ADD_WINDOW_TEST (a_comparison_comes_back_with_its_sides_and_tab);
  ADD_WINDOW_TEST (no_speed_is_asked_for_again);
  ADD_WINDOW_TEST (missing_files_get_one_toast_once);
  return g_test_run ();
}
