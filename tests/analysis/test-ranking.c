#include "profiles.h"
#include "support.h"

static AssayView *
load_timers (void)
{
  return load_run ("run", "'main' 1 9 10 100 0 GROUP='DEFAULT'\n"
                          "'solve(Matrix)' 2 0 50 50 0 GROUP='USER'\n"
                          "'io' 3 0 20 20 0 GROUP='USER | IO'\n"
                          "'MPI_Wait()' 4 0 20 20 0 GROUP='MPI'\n"
                          "'main => solve(Matrix)' 2 0 50 50 0 GROUP='CALLPATH'\n");
}

/* The timers add up to 100, of which @in_main is in one event. */
static AssayView *
load_sampled (int in_main)
{
  return load_run ("run", hold_printf ("'main' 1 0 %d 100 0\n'a' 1 0 %d 0 0\n'b' 1 0 10 10 0\n"
                                       "'[CONTEXT] main' 4 0 0 40 0\n"
                                       "'[SAMPLE] x' 3 0 30 30 0\n'[SAMPLE] y' 1 0 10 10 0\n",
                                       in_main, 90 - in_main));
}

static void
ranks_flat_events_with_ties_in_name_order (void)
{
  assert_text (
      rows_of (rank (load_timers (), .limit = 0), "event exclusive inclusive calls percent"),
      "solve(Matrix) 50 50 2 50\nMPI_Wait() 20 20 4 20\nio 20 20 3 20\nmain 10 100 1 10\n");
}

static void
a_limit_changes_no_share (void)
{
  AssayTable *table = rank (load_timers (), .limit = 2);

  assert_text (rows_of (table, "event percent"), "solve(Matrix) 50\nMPI_Wait() 20\n");
  assert_text (assay_table_get_caption (table)->title, "Top 2 of 4 events in run");
}

static void
ranks_by_inclusive_values_or_calls (void)
{
  assert_text (
      rows_of (rank (load_timers (), .by = ASSAY_MEASURE_INCLUSIVE, .limit = 2), "event percent"),
      "main 100\nsolve(Matrix) 50\n");
  assert_text (
      rows_of (rank (load_timers (), .by = ASSAY_MEASURE_CALLS, .limit = 2), "event percent"),
      "MPI_Wait() 40\nio 30\n");
}

static void
call_paths_are_listed_on_request_and_never_added (void)
{
  assert_text (rows_of (rank (load_timers (), .call_paths = TRUE, .limit = 2), "event percent"),
               "main => solve(Matrix) 50\nsolve(Matrix) 50\n");
}

static void
filters_by_text_and_group (void)
{
  AssayView *view = load_timers ();

  assert_text (rows_of (rank (view, .match = "matrix"), "event percent"), "solve(Matrix) 50\n");
  assert_text (rows_of (rank (view, .match = "solve()"), "event"), "solve(Matrix)\n");
  assert_text (rows_of (rank (view, .group = "user"), "event"), "solve(Matrix)\nio\n");
  assert_text (rows_of (rank (view, .group = "USER", .match = "io"), "event"), "io\n");
  assert_text (rows_of (rank (view, .match = "nothing"), "event"), "");
}

static void
lists_the_groups_of_events_that_can_be_shown (void)
{
  g_autoptr (AssayRanking) ranking = assay_ranking_new (load_timers (), &(AssayQuery){ 0 }, NULL);
  g_autoptr (GPtrArray) groups = assay_ranking_list_groups (ranking);

  g_ptr_array_add (groups, NULL);
  assert_text (hold_text (g_strjoinv (" ", (GStrv) groups->pdata)), "DEFAULT IO MPI USER");
}

static void
shows_samples_where_one_timer_has_most_of_the_run (void)
{
  assert_text (rows_of (rank (load_sampled (50), .limit = 0), "event"), "main\na\nb\n");
  assert_text (rows_of (rank (load_sampled (51), .limit = 0), "event"), "[SAMPLE] x\n[SAMPLE] y\n");
}

static void
every_kind_is_a_share_of_the_timers (void)
{
  AssayView *view = load_sampled (80);

  assert_text (rows_of (rank (view, .kind = ASSAY_KIND_TIMERS), "event percent"),
               "main 80\na 10\nb 10\n");
  assert_text (rows_of (rank (view, .kind = ASSAY_KIND_SAMPLES), "percent"), "30\n10\n");
  assert_text (rows_of (rank (view, .kind = ASSAY_KIND_ALL), "event percent"),
               "main 80\n[SAMPLE] x 30\n[SAMPLE] y 10\na 10\nb 10\n[CONTEXT] main 0\n");
}

static void
a_search_finds_the_other_kind (void)
{
  assert_text (rows_of (rank (load_sampled (80), .match = "b"), "event"), "b\n");
}

static void
finds_an_event_by_name_label_or_unique_part (void)
{
  AssayView *view = load_timers ();
  g_autoptr (GError) missing = NULL;
  g_autoptr (GError) ambiguous = NULL;

  g_assert_cmpint (assay_view_find_event (view, "main => solve(Matrix)", NULL), ==, 4);
  g_assert_cmpint (assay_view_find_event (view, "solve()", NULL), ==, 1);
  g_assert_cmpint (assay_view_find_event (view, "wait", NULL), ==, 3);
  g_assert_cmpint (assay_view_find_event (view, "zz", &missing), ==, -1);
  g_assert_error (missing, ASSAY_ERROR, ASSAY_ERROR_MISSING);
  g_assert_cmpint (assay_view_find_event (view, "ai", &ambiguous), ==, -1);
  assert_contains (ambiguous->message, "2 events");
}

static void
values_of_both_signs_have_no_shares (void)
{
  AssayView *view =
      load_profile ("run", "TIME,BYTES,FREED", "main 1 9/10 40/20 -1/-4; f 1 1 -20 -3");

  assert_text (rows_of (rank (view, .metric = "BYTES"), "exclusive percent"), "40 -\n-20 -\n");
  assert_text (rows_of (rank (view, .metric = "FREED"), "exclusive percent"), "-1 25\n-3 75\n");
  assert_text (rows_of (rank (view, .metric = "BYTES", .by = ASSAY_MEASURE_CALLS), "percent"),
               "50\n50\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (ranks_flat_events_with_ties_in_name_order);
  ADD_TEST (a_limit_changes_no_share);
  ADD_TEST (ranks_by_inclusive_values_or_calls);
  ADD_TEST (call_paths_are_listed_on_request_and_never_added);
  ADD_TEST (filters_by_text_and_group);
  ADD_TEST (lists_the_groups_of_events_that_can_be_shown);
  ADD_TEST (shows_samples_where_one_timer_has_most_of_the_run);
  ADD_TEST (every_kind_is_a_share_of_the_timers);
  ADD_TEST (a_search_finds_the_other_kind);
  ADD_TEST (finds_an_event_by_name_label_or_unique_part);
  ADD_TEST (values_of_both_signs_have_no_shares);
  return g_test_run ();
}
