/* What follows the selected time and threads of an event trace. */

#include "assay-messages.h"
#include "parallel.h"
#include "profiles.h"
#include "support.h"

#define TRACE                                                                                      \
  "thread A\n 0 +main 10 +f >1:100 20 >1:50 30 - 60 +g >2:7 80 - 100 -\n"                          \
  "thread B\n 0 +main 15 <0:100 25 <0:50 90 >0:1 100 -\n"                                          \
  "thread C\n 0 +main 70 <0:7 100 -\n"

static const char *
pairs_of (AssayView *view)
{
  return rows_of (hold (assay_list_messages (view, NULL)), "pair bytes messages unmatched");
}

static void
a_cut_view_ranks_its_range_alone (void)
{
  AssayView *range = cut_to (only_threads (load_otf ("run", TRACE), "0"), 20, 50);

  assert_text (rows_of (rank (range, .limit = 0), "event exclusive inclusive"),
               "main 20 30\nf 10 10\n");
  assert_contains (assay_table_get_caption (rank (range, .limit = 0))->subtitle,
                   "0.000020000 s to 0.000050000 s");
  assert_close (
      table_number (rank (in_range (range, -INFINITY, INFINITY), .limit = 0), "f", "exclusive"),
      20);
}

static void
a_cut_of_another_time_is_not_taken_over (void)
{
  AssayView *view = load_otf ("run", TRACE), *cut = cut_to (view, 20, 50);

  g_assert_false (
      assay_view_needs_cut (hold (assay_view_with_cut_of (in_range (view, 20, 50), cut))));
  g_assert_true (
      assay_view_needs_cut (hold (assay_view_with_cut_of (in_range (view, 20, 51), cut))));
}

static void
messages_are_summed_for_each_pair (void)
{
  AssayView *view = load_otf ("run", TRACE);

  assert_text (pairs_of (view), "A → B 150 2 0\nA → C 7 1 0\nB → A 1 1 1\n");
  assert_text (pairs_of (cut_to (view, 20, 60)), "A → B 50 1 0\n");
  assert_text (pairs_of (only_threads (view, "2")), "A → C 7 1 0\n");
}

static void
a_profile_has_no_messages (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_list_messages (load_even_run (2), &error));
  assert_contains (error->message, "takes a trace or a recording");
}

static void
a_rank_that_keeps_the_others_waiting_stays_a_rank (void)
{
  AssayView *view = load_otf (
      "run",
      "thread A\n 0 +main 90 +MPI_Barrier 100 - -\n thread B\n 0 +main +MPI_Barrier 100 - -");
  AssayEfficiencies efficiencies =
      assay_workload_get_efficiencies (workload_of (cut_to (view, 20, 50)), FALSE);

  assert_close (efficiencies.load_balance, 0.5);
  assert_close (efficiencies.communication, 1);
}

static void
sums_of_groups_name_their_range (void)
{
  assert_contains (
      assay_table_get_caption (rank (cut_to (load_otf ("run", TRACE), 20, 50), .sums_groups = TRUE))
          ->subtitle,
      " s to 0.000050000 s");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_cut_view_ranks_its_range_alone);
  ADD_TEST (a_cut_of_another_time_is_not_taken_over);
  ADD_TEST (messages_are_summed_for_each_pair);
  ADD_TEST (a_profile_has_no_messages);
  ADD_TEST (a_rank_that_keeps_the_others_waiting_stays_a_rank);
  ADD_TEST (sums_of_groups_name_their_range);
  return g_test_run ();
}
