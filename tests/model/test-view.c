#include "support.h"

#define LINE "'f' 1 0 1 1 0\n"

static const char *
name_apart (AssayView *view, AssayView *other)
{
  return hold_text (
      assay_trial_get_name_apart_from (assay_view_get_trial (view), assay_view_get_trial (other)));
}

static void
an_edit_makes_a_new_view_and_keeps_the_rest (void)
{
  AssayView *plain = load_run ("run", LINE, LINE, LINE);
  AssayView *narrow =
      hold (assay_view_with_threads (at_megahertz (plain, 434), (guint[]){ 2 }, 1, NULL));
  AssayView *edited = hold (assay_view_with_event (narrow, 0));

  assert_close (assay_view_get_speed (edited), 434e6);
  g_assert_cmpuint (assay_view_get_n_threads (edited), ==, 1);
  g_assert_cmpuint (assay_view_get_thread (edited, 0), ==, 2);
  g_assert_cmpint (assay_view_get_event (edited), ==, 0);

  assert_close (assay_view_get_speed (plain), 0);
  g_assert_cmpuint (assay_view_get_n_threads (plain), ==, 3);
  g_assert_cmpint (assay_view_get_event (narrow), ==, -1);
}

static void
refuses_a_thread_that_is_not_there (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_view_with_threads (load_run ("run", LINE, LINE), (guint[]){ 2 }, 1, &error));
  assert_text (error->message, "run has no thread 2: its threads are 0 to 1");
}

static void
a_time_range_is_cut_to_the_trace (void)
{
  AssayView *whole = load_pec ("trace", PEC_124, 0, 1, PEC_SAMPLES ({ 1 }, { 2 }, { 3 }));
  double from, to;

  g_assert_false (assay_view_get_time_range (whole, &from, &to));
  g_assert_true (assay_view_get_time_range (in_range (whole, 1000, 9000), &from, &to));
  assert_close (from, 1000);
  assert_close (to, 3000);
}

static void
trials_of_one_name_are_told_apart_by_their_folders (void)
{
  AssayView *before = load_run ("before/x/run", LINE);

  assert_text (name_apart (before, load_run ("after/x/run", LINE)), "before/x/run");
  assert_text (name_apart (before, load_run ("other", LINE)), "run");
  assert_text (name_apart (before, before), "run");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (an_edit_makes_a_new_view_and_keeps_the_rest);
  ADD_TEST (refuses_a_thread_that_is_not_there);
  ADD_TEST (a_time_range_is_cut_to_the_trace);
  ADD_TEST (trials_of_one_name_are_told_apart_by_their_folders);
  return g_test_run ();
}
