/* Time by line of the source. */

#include "assay-line-ranking.h"
#include "command.h"
#include "copies.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

#define FUNCTIONS "define main app /src/a.c:1; define f app /src/a.c:10; define g app /src/b.c:20\n"
#define RUN                                                                                        \
  FUNCTIONS "10x6 10 main:3>f:12; 70x2 10 main:3>f:13>g:21; 90 10 main:4; 100 10 main:5>read"

#define TAU_SAMPLES                                                                                \
  "'void f(int) C [{a.c} {9,1}-{20,1}]' 1 0 99 99 0\n'[SAMPLE] f [{/s/a.c} {12}]' 6 0 60 60 0\n"   \
  "'[SAMPLE] f [{/s/a.c} {13}]' 2 0 20 20 0\n'[SAMPLE] g [{/s/a.c} {30}]' 1 0 10 10 0\n"           \
  "'[SAMPLE] malloc [{malloc.c} {0}]' 1 0 10 10 0\n"

static AssayLineRanking *
rank_lines (AssayView *a, AssayView *b, const char *metric, const char *event)
{
  g_autoptr (GError) error = NULL;
  AssayLineRanking *ranking = assay_line_ranking_new (a, b, metric, event, &error);

  g_assert_no_error (error);
  return hold_with (ranking, (GDestroyNotify) assay_line_ranking_unref);
}

static AssayTable *
list_lines (AssayView *a, AssayView *b, const char *metric, const char *event)
{
  return hold (assay_line_ranking_to_table (rank_lines (a, b, metric, event), 0));
}

static const char *
lines_of (AssayView *view)
{
  return rows_of (list_lines (view, NULL, NULL, NULL), "line exclusive inclusive");
}

static void
lines_are_ranked_by_their_own_time (void)
{
  AssayTable *table = list_lines (load_samples ("run", RUN), NULL, NULL, NULL);

  assert_text (rows_of (table, "file line event exclusive inclusive percent"),
               "/src/a.c 12 f 60 60 60\n/src/b.c 21 g 20 20 20\n/src/a.c 4 main 10 10 10\n"
               "/src/a.c 3 main 0 80 0\n/src/a.c 13 f 0 20 0\n/src/a.c 5 main 0 10 0\n");
  assert_contains (assay_table_get_caption (table)->subtitle, "10.0 % of the time has no line");
}

static void
an_event_keeps_its_lines_and_their_shares_of_the_run (void)
{
  assert_text (rows_of (list_lines (load_samples ("run", RUN), NULL, NULL, "f"), "line percent"),
               "12 60\n13 0\n");
}

static void
recursion_counts_once (void)
{
  assert_text (lines_of (load_samples ("run", FUNCTIONS "1 8 f:11>f:11>f:11>f:12\n"
                                                        "2 4 f:11>g:21>f:11; 3 2 g:21>f:11>g:21")),
               "12 8 8\n11 4 14\n21 2 6\n");
}

static void
threads_add_up_and_ranks_are_averaged (void)
{
  AssayView *threads =
      load_samples ("threads", FUNCTIONS "thread 1 1; 1 30 f:11; thread 1 2; 1 10 f:11");

  assert_text (lines_of (threads), "11 40 40\n");
  assert_text (lines_of (only_threads (threads, "1")), "11 10 10\n");
  assert_text (lines_of (load_samples ("ranks", FUNCTIONS "rank 0; 1 30 f:11; rank 1; 1 10 f:11")),
               "11 20 20\n");
}

static void
a_range_has_the_samples_that_its_profile_has (void)
{
  AssayView *view = load_samples ("run", RUN);

  assert_text (lines_of (in_range (view, 60, 80)), "12 10 10\n21 10 10\n3 0 20\n13 0 10\n");
  assert_text (lines_of (in_range (view, 95, 100)), "5 0 10\n");
}

static void
a_ratio_is_worked_out_by_line_and_ranked_by_time (void)
{
  AssayView *view = load_samples ("run", FUNCTIONS "1 30 f:11; 2 10 f:12\n"
                                                   "metric cycles; 3 100 f:11; 4 100 f:12\n"
                                                   "metric instructions; 5 50 f:11; 6 300 f:12");

  assert_text (rows_of (list_lines (view, NULL, "IPC", NULL), "line exclusive time_percent"),
               "11 0.5 75\n12 3 25\n");
  assert_text (rows_of (list_lines (view, NULL, "instructions", NULL), "line exclusive"),
               "12 300\n11 50\n");
  assert_text (rows_of (list_lines (view, NULL, "SAMPLES", NULL), "line exclusive"),
               "11 1\n12 1\n");
}

static void
lines_pair_up_though_their_function_has_moved (void)
{
  AssayView *a = load_samples ("a", "define f app /old/a.c:10; 1 50 f:12; 2 30 f:13");
  AssayView *b = load_samples ("b", "define f app /new/a.c:15; define g app /new/a.c:3\n"
                                    "1 5 f:17; 2 40 g:4");

  assert_text (rows_of (list_lines (a, b, NULL, NULL), "line_a line_b event a b delta"),
               "12 17 f 50 5 -45\n- 4 g 0 40 40\n13 - f 30 0 -30\n");
  assert_text (rows_of (list_lines (a, b, NULL, "g"), "line_b"), "4\n");
}

static void
the_samples_of_tau_have_their_lines_in_their_names (void)
{
  AssayView *view = load_run ("run", TAU_SAMPLES, "'main' 1 0 5 5 0\n");

  assert_text (rows_of (list_lines (view, NULL, NULL, NULL), "line exclusive inclusive percent"),
               "12 30 - 60\n13 10 - 20\n30 5 - 10\n");
  assert_text (rows_of (list_lines (view, NULL, NULL, "f"), "line"), "12\n13\n");
  assert_text (rows_of (list_lines (view, NULL, NULL, "void f(int)"), "line"), "12\n13\n");
}

static void
a_timer_stands_at_its_first_line (void)
{
  AssayView *view = load_run ("run", "'main [{a.c} {3,1}-{8,1}]' 1 1 10 50 0\n"
                                     "'f [{a.c} {9,1}-{20,1}]' 1 0 40 40 0\n");

  assert_text (lines_of (view), "9 40 40\n3 10 50\n");
  assert_contains (assay_table_get_caption (list_lines (view, NULL, NULL, NULL))->subtitle,
                   "its first line");
}

static void
the_hottest_line_is_that_of_the_function (void)
{
  const AssayLineRanking *ranking = rank_lines (load_samples ("run", RUN), NULL, NULL, NULL);
  const AssayLines *lines = ranking->sides[0];
  const AssayProfile *profile = profile_of (lines->view);
  const AssayFunction *of_main = profile->functions->pdata[0],
                      *of_read = profile->functions->pdata[3];
  const AssayMetric *time = ranking->metrics[0];
  int own = assay_lines_find_hottest (lines, of_main, time, ASSAY_LINE_EXCLUSIVE);
  int with_calls = assay_lines_find_hottest (lines, of_main, time, ASSAY_LINE_INCLUSIVE);

  g_assert_cmpuint (assay_lines_get (lines, own)->number, ==, 4);
  g_assert_cmpuint (assay_lines_get (lines, with_calls)->number, ==, 3);
  g_assert_cmpint (assay_lines_find_hottest (lines, of_read, time, ASSAY_LINE_EXCLUSIVE), ==, -1);
}

static void
functions_on_one_line_share_its_margin (void)
{
  AssayView *view = load_samples ("run", FUNCTIONS "define lambda app /src/a.c:11\n"
                                                   "1 2 f:11; 2 8 f:11>lambda:11; 3 4 f:11>g:21\n"
                                                   "4 1 f:12; metric faults; 5 7 f:12");
  AssayTable *margin =
      hold (assay_line_ranking_annotate (rank_lines (view, NULL, NULL, NULL), 0, "/src/a.c", 3));

  assert_text (rows_of (margin, "exclusive inclusive faults"), "10 14 -\n1 - 7\n");
  g_assert_cmpuint (assay_table_get_key (margin, 1), ==, 12);
}

static void
the_command_lists_lines_or_says_how_to_get_them (void)
{
  scratch_write_bytes ("run.trial", encode_trial (load_samples ("run", RUN)));
  scratch_write_bytes ("bare.trial", encode_trial (load_samples ("bare", "1 1 f")));
  assert_text (output_of ("lines run.trial -n 1 --to 0.000035 --format csv"),
               "file,line,event,exclusive,inclusive,percent\n/src/a.c,12,f,30,30,100\n");
  assert_contains (run ("lines run.trial --event read").err, "compiled with -g");
  assert_contains (run ("lines bare.trial").err, "Compile the program with -g");
  g_assert_cmpint (run ("lines bare.trial").status, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (lines_are_ranked_by_their_own_time);
  ADD_TEST (an_event_keeps_its_lines_and_their_shares_of_the_run);
  ADD_TEST (recursion_counts_once);
  ADD_TEST (threads_add_up_and_ranks_are_averaged);
  ADD_TEST (a_range_has_the_samples_that_its_profile_has);
  ADD_TEST (a_ratio_is_worked_out_by_line_and_ranked_by_time);
  ADD_TEST (lines_pair_up_though_their_function_has_moved);
  ADD_TEST (the_samples_of_tau_have_their_lines_in_their_names);
  ADD_TEST (a_timer_stands_at_its_first_line);
  ADD_TEST (the_hottest_line_is_that_of_the_function);
  ADD_TEST (functions_on_one_line_share_its_margin);
  ADD_TEST (the_command_lists_lines_or_says_how_to_get_them);
  return g_test_run ();
}
