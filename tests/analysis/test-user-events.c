#include "assay-user-events.h"
#include "support.h"

/* "Bytes" was 1 and 3 on one thread, 8 on the next, and is only declared on the last. */
static AssayView *
load_user_events (void)
{
  static const char *const threads[] = {
    "'Once' 1 5 5 5 25\n'Bytes' 2 3 1 2 10\n",
    "'Bytes' 1 8 8 8 64\n",
    "'Bytes' 0 -1E300 1E300 0 0\n'Never' 0 0 0 0 0\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    scratch_write (hold_printf ("run/profile.%u.0.0", i),
                   encode_text_profile ("TIME", "'f' 1 0 1 1 0\n", threads[i]));
  return load_view (scratch_path ("run"));
}

static void
pools_the_values_of_all_threads (void)
{
  AssayTable *table = hold (assay_list_user_events (load_user_events (), NULL));

  assert_text (rows_of (table, "event count total mean min max"),
               "Bytes 3 12 4 1 8\nOnce 1 5 5 5 5\nNever 0 0 - - -\n");
  assert_close (table_number (table, "Bytes", "stddev"), sqrt ((9 + 1 + 16) / 2.0));
  assert_close (table_number (table, "Once", "stddev"), 0);
  assert_close (table_number (table, "Never", "stddev"), NAN);
}

static void
pools_only_the_selected_threads (void)
{
  AssayView *view = hold (assay_view_with_threads (load_user_events (), (guint[]){ 1 }, 1, NULL));

  assert_close (table_number (hold (assay_list_user_events (view, NULL)), "Bytes", "mean"), 8);
}

static void
lists_one_across_threads (void)
{
  assert_text (rows_of (hold (assay_user_event_across_threads (load_user_events (), 1, NULL)),
                        "thread count mean max"),
               "0 2 2 3\n1 1 8 8\n2 0 - -\n");
}

static void
what_infinity_or_nan_enters_is_blank (void)
{
  scratch_write ("run/profile.0.0.0",
                 encode_text_profile ("TIME", "'f' 1 0 1 1 0\n",
                                      "'Huge' 3 INF INF INF INF\n'Odd' 1 NAN NAN NAN NAN\n"));
  scratch_write ("run/profile.1.0.0",
                 encode_text_profile ("TIME", "'f' 1 0 1 1 0\n", "'Odd' 1 2 2 2 4\n"));
  assert_text (rows_of (hold (assay_list_user_events (try_load_view (scratch_path ("run")), NULL)),
                        "event count total mean min max stddev"),
               "Huge 3 - - - - -\nOdd 2 - - - - -\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (pools_the_values_of_all_threads);
  ADD_TEST (pools_only_the_selected_threads);
  ADD_TEST (lists_one_across_threads);
  ADD_TEST (what_infinity_or_nan_enters_is_blank);
  return g_test_run ();
}
