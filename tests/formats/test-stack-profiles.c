/* Folded stacks, pprof and speedscope. All files are synthetic. */

#include "assay-load.h"
#include "command.h"
#include "copies.h"
#include "diagnoses.h"
#include "stack-files.h"
#include "support.h"

#define FRAMES "'shared':{'frames':[{'name':'main'},{'name':'f','file':'a.py','line':2}]}"

static AssayView *
load_bytes (const GString *bytes, const char *format)
{
  AssayView *view = load_view (scratch_write_bytes ("file", bytes));

  assert_text (format_of (view), format);
  return view;
}

#define load_folded(text) load_bytes (hold_bytes (text, -1), "folded")
#define load_pprof(words) load_bytes (encode_protobuf (words), "pprof")
#define load_speedscope(text) load_bytes (hold_bytes (requote (text), -1), "speedscope")
#define top_of(view, ...) rows_of (rank (view, __VA_ARGS__), "event exclusive inclusive")

static const char *
lines_of (AssayView *view)
{
  return line_rows_of (view, "file line exclusive");
}

static void
equal_stacks_add_up_and_a_recursion_counts_once (void)
{
  AssayView *view = load_folded ("main;f;f 3\nmain;g, h [x] 1.5\r\n 12\n\nmain;f;f 4\nmain 1");

  assert_text (top_of (view, 0), "f 7 7\ng, h [x] 1.5 1.5\nmain 1 9.5\n");
  assert_text (rows_of (rank (view, .limit = 1), "event calls"), "f -\n");
  g_assert_null (timeline_of (view));
  assert_text (top_of (load_folded ("\xEF\xBB\xBF# a note\na;b 1\n"), 0), "b 1 1\na 0 1\n");
}

static void
marks_become_groups (void)
{
  assert_text (
      hold_text (g_strndup (groups_of (load_folded ("read_[k] 1\nf_[i] 1\nf_[j];g_[0] 1\n")), 45)),
      "read: [kernel]\nf: [inlined]\ng: [interpreted]\n");
}

static void
lines_merge_and_files_part_functions (void)
{
  AssayView *view = load_folded ("run (a.py:1);f (a.py:5) 4\nrun (a.py:1);f (a.py:6) 2\n"
                                 "run (a.py:2);f (my (old)/b.py:5) 1\n");

  assert_text (top_of (view, 0), "f [{a.py}] 6 6\nf [{my (old)/b.py}] 1 1\nrun 0 7\n");
  assert_contains (lines_of (view), "a.py 5 4\na.py 6 2\nmy (old)/b.py 5 1\n");
}

static void
two_counts_on_every_line_are_before_and_after (void)
{
  AssayView *view = load_folded ("a;b 1 5\na;c 2 0\n");

  assert_text (top_of (view, 0), "b 5 5\na 0 5\n");
  assert_text (top_of (view, .metric = "before"), "c 2 2\nb 1 1\na 0 3\n");
  assert_text (top_of (load_folded ("a;worker 1 5\na;c 2\n"), 0), "worker 1 5 5\nc 2 2\na 0 7\n");
}

static void
folded_stacks_keep_what_is_whole (void)
{
  GString *text = hold_bytes ("", 0);
  AssayView *view = load_view_with_warnings (scratch_write ("cut", "a;b 2\na;c"));

  assert_text (top_of (view, 0), "b 2 2\na 0 2\n");
  assert_contains (loss_of (view), "cut off");
  for (guint i = 0; i < 2000; i++)
    g_string_append (text, "a;b 1\n");
  view =
      load_view_with_warnings (scratch_write_bytes ("late", g_string_append (text, "oops\nb 1\n")));
  assert_contains (loss_of (view), "left out: line 2001");
  assert_contains (load_error (scratch_write ("other", "a 1\nb 2\n"))->message, "not a format");
}

static void
a_first_stack_may_be_longer_than_the_head (void)
{
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < 5000; i++)
    g_string_append (text, "f;");
  assert_text (top_of (load_folded (g_string_append (text, "g 2\n")->str), 0), "g 2 2\nf 0 2\n");
}

static void
pprof_has_its_messages_in_any_order (void)
{
  AssayView *view = load_pprof ("2{ 1[ 2 2 1 ] 2[ 3 3000 ] } 2{ 1=300 1=1 2=1 2=1000 } 99='new' "
                                "2{ 2[ 9 9000 ] } " PPROF_DEFINITIONS "9=1000000000 13=10");

  assert_text (metrics_of (view), "cpu\nsamples\n");
  assert_text (top_of (view, 0), "solve 3 3\nsort 1 1\nmain 0 4\n");
  assert_contains (groups_of (view), "solve: app\n");
  assert_text (lines_of (view), "a.c 8 3\na.c 21 1\na.c 3 0\n");
  assert_contains (metadata_of (view), "Started=1970-01-01T00:00:01Z\n");
  assert_contains (metadata_of (view), "Comment 1=thread\n");
}

static void
each_line_of_a_location_is_a_frame (void)
{
  AssayView *view = load_pprof (PPROF_DEFINITIONS "4{ 1=5 2=1 4{ 1=300 } 4{ 1=2 } } 4{ 1=6 2=1 } "
                                                  "2{ 1[ 6 5 1 ] 2[ 1 2000 ] }");

  assert_contains (cells_of (view), "main => solve => sort => [app]: 0 0 2 2 1 1\n");
}

static void
the_default_type_comes_first (void)
{
  static const char *const cases[][2] = {
    { "", "cpu\nsamples\nlock_time\n" },
    { "14=1", "samples\ncpu\nlock_time\n" },
  };
  AssayView *heap = load_pprof ("1{ 1=1 2=2 } 1{ 1=3 2=4 } 2{ 1=1 2[ 2 64 ] } 4{ 1=1 } "
                                "6='' 6='cpu' 6='count' 6='inuse_space' 6='bytes'");

  assert_text (top_of (heap, 0), "[unknown] 64 64\n");
  assert_contains (output_of ("compare file file --format csv"), "[unknown],,,64,64,");
  g_assert_cmpint (assay_profile_metric (profile_of (heap), 0)->unit, ==, ASSAY_UNIT_BYTES);
  g_assert_cmpint (assay_profile_metric (profile_of (heap), 1)->unit, ==, ASSAY_UNIT_COUNT);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (
        metrics_of (load_pprof (hold_printf (
            PPROF_DEFINITIONS "6='lock_time' 1{ 1=11 2=4 } 2{ 1=1 2[ 1 1 1 ] } %s", cases[i][0]))),
        cases[i][1]);
}

static void
a_difference_has_negative_values (void)
{
  assert_contains (
      top_of (load_pprof (PPROF_DEFINITIONS "2{ 1[ 2 1 ] 2[ -2 -2000 ] } 2{ 1=1 2[ 5 5000 ] }"), 0),
      "solve -2 -2\n");
}

static void
labels_make_threads_which_are_added_up (void)
{
  AssayView *view =
      load_pprof (PPROF_DEFINITIONS "6='thread_id' "
                                    "2{ 1=1 2[ 1 1000 ] 3{ 1=11 3=70 } 3{ 1=10 2=7 } } "
                                    "2{ 1=1 2[ 1 2000 ] 3{ 1=11 3=71 } 3{ 1=10 2=7 } } "
                                    "2{ 1=1 2[ 1 4000 ] 3{ 1=10 2=8 } } 2{ 1=1 2[ 1 8000 ] } "
                                    "2{ 1=1 2[ 1 16000 ] 3{ 1=11 3=70 } }");

  assert_text (cells_of (view), "0.0.0 main: 0 0 17 17 2 2\n0.0.1 main: 0 0 2 2 1 1\n"
                                "0.0.2 main: 0 0 4 4 1 1\n0.0.3 main: 0 0 8 8 1 1\n");
  assert_contains (metadata_of (view), "0.0.1 Name=solve\n0.0.1 tid=71\n0.0.2 Name=sort\n");
  assert_text (top_of (view, 0), "main 31 31\n");
}

static void
stacks_end_where_the_file_says (void)
{
  static const char stack[] = PPROF_DEFINITIONS "2{ 1[ 300 2 1 ] 2[ 1 1000 ] } 6='so.*|main' ";

  assert_text (top_of (load_pprof (hold_printf ("%s 7=7", stack)), 0), "main 1 1\n");
  assert_text (top_of (load_pprof (hold_printf ("%s 7=11 8=7", stack)), 0),
               "solve 1 1\nmain 0 1\n");
}

static void
the_frames_of_pprof_rs_are_taken_off (void)
{
  AssayView *view = load_pprof (
      PPROF_DEFINITIONS
      "6='backtrace::backtrace::libunwind::trace' 6='perf_signal_handler' "
      "5{ 1=7 2=11 } 5{ 1=8 2=12 } 4{ 1=7 4{ 1=7 } 4{ 1=8 } } 2{ 1[ 7 2 1 ] 2[ 1 1000 ] }");

  assert_text (top_of (view, 0), "solve 1 1\nmain 0 1\n");
}

static void
a_cut_pprof_file_needs_its_names (void)
{
  GString *file = encode_protobuf (PPROF_DEFINITIONS "2{ 1=1 2[ 1 1000 ] } 2{ 1=2 2[ 1 1000 ] }");
  AssayView *view = load_view_with_warnings (
      scratch_write_bytes ("cut", g_string_truncate (file, file->len - 1)));

  assert_text (top_of (view, 0), "main 1 1\n");
  assert_contains (loss_of (view), "cut off");
  assert_contains (load_error (scratch_write_bytes ("cut", g_string_truncate (file, 60)))->message,
                   "before its names");
  file = encode_protobuf (PPROF_DEFINITIONS "2{ 1[ 77 1 ] 2[ 1 1000 ] }");
  view = load_view_with_warnings (scratch_write_bytes ("lacking", file));
  assert_text (top_of (view, 0), "[unknown] 1 1\nmain 0 1\n");
  file = encode_protobuf (PPROF_DEFINITIONS "2{ 1=1 2=1 }");
  assert_contains (load_error (scratch_write_bytes ("bad", file))->message, "one value for each");
}

static void
a_location_has_a_limit_of_lines (void)
{
  GString *words = hold_bytes (PPROF_DEFINITIONS "2{ 1=5 2[ 1 1 ] } 4{ 1=5 ", -1);

  for (guint i = 0; i <= 1024; i++)
    g_string_append (words, "4{ 1=1 } ");
  g_assert_error (load_error (scratch_write_bytes (
                      "file", encode_protobuf (g_string_append (words, "}")->str))),
                  ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
}

static void
a_ranking_is_the_same_without_call_paths (void)
{
  const char *path = scratch_write_bytes (
      "file", encode_protobuf (
                  PPROF_DEFINITIONS
                  "6='MPI_Recv' 5{ 1=7 2=11 } 4{ 1=7 4{ 1=7 } } "
                  "2{ 1[ 300 2 7 1 ] 2[ 1 8000 ] 3{ 1=10 2=6 } } 2{ 1[ 2 300 2 1 ] 2[ 1 2000 ] } "
                  "2{ 1[ 300 1 ] 2[ 1 1000 ] 3{ 1=10 2=6 } } 2{ 2[ 1 1 ] 3{ 1=10 2=7 } }"));
  AssayTrial *trial = hold (
      assay_load (path, &(AssayLoadOptions){ .omit_lines = TRUE, .omit_paths = TRUE }, NULL, NULL));
  AssayView *quick = hold (assay_view_new (trial)), *whole = load_view (path);
  static const char columns[] = "event exclusive inclusive percent activity";

  assert_contains (rows_of (rank (quick, 0), columns),
                   "sort 9 11 81.8182 mpi\nsolve 2 10 18.1818 work\n");
  g_assert_cmpuint (profile_of (quick)->events->len, <, profile_of (whole)->events->len);
  for (AssayStatistic statistic = 0; statistic < ASSAY_N_STATISTICS; statistic++)
    assert_text (rows_of (rank (quick, .statistic = statistic, .metric = "samples"), columns),
                 rows_of (rank (whole, .statistic = statistic, .metric = "samples"), columns));
}

static void
speedscope_merges_the_frames_of_lines (void)
{
  AssayView *view = load_speedscope (
      "{'profiles':[{'samples':[[0,1],[],[0,2,3],[0]],'weights':[1,9,2,0],'unit':'milliseconds'},"
      "{'name':'second','unit':'seconds','samples':[[1]],'weights':[0.004]}],'shared':{'frames':["
      "{'name':'main','file':null},{'name':'f','file':'a.py','line':2},"
      "{'name':'f','file':'a.py','line':3},{'name':'[self]'}]}}");

  assert_text (top_of (view, 0), "f 7000 7000\nmain 0 3000\n");
  assert_text (lines_of (view), "a.py 2 5000\na.py 3 2000\n");
  assert_contains (metadata_of (view), "0.0.1 Name=second\n");
}

static void
functions_that_share_a_name_are_not_one_hot_spot (void)
{
  AssayView *view = load_speedscope (
      "{'profiles':[{'samples':[[0],[1],[2]],'weights':[32,28,40],'unit':'microseconds'}],"
      "'shared':{'frames':[{'name':'run','file':'a.py','line':2},"
      "{'name':'run','file':'b.py','line':2},{'name':'g','file':'a.py','line':9}]}}");

  assert_text (built_in_findings (view, NULL, "stake"), "20\n16\n14\n");
}

static void
kinds_of_unit_are_metrics (void)
{
  AssayView *view = load_speedscope (
      "{" FRAMES ",'profiles':[{'unit':'none','samples':[[0]],'weights':[3]},"
      "{'unit':'bytes','events':[{'type':'O','frame':0,'at':0},{'type':'O','frame':1,'at':8},"
      "{'type':'C','frame':0,'at':40},{'type':'C','frame':1,'at':90}]},"
      "{'unit':'microseconds','samples':[[1]],'weights':[5]}]}");

  assert_text (metrics_of (view), "TIME\nbytes\ncount\n");
  assert_text (top_of (view, .metric = "bytes"), "f 32 32\nmain 8 40\n");
}

static void
events_make_a_timeline_and_are_repaired (void)
{
  AssayView *view = load_view_with_warnings (scratch_write (
      "file", requote ("{" FRAMES ",'profiles':[{'unit':'microseconds','events':["
                       "{'type':'O','frame':0,'at':-10},{'type':'C','frame':1,'at':30},"
                       "{'type':'O','frame':1,'at':5}]}]}")));

  assert_text (rows_of (rank (view, 0), "event exclusive inclusive calls"),
               "f 25 25 1\nmain 15 40 1\n");
  g_assert_nonnull (timeline_of (view));
}

static void
a_cut_speedscope_file_needs_its_frames (void)
{
  AssayView *view = load_view_with_warnings (scratch_write (
      "cut", requote ("{" FRAMES ",'profiles':[{'samples':[[0],[7],[1]],'weights':[1,2,3")));

  assert_text (top_of (view, 0), "[unknown] 2 2\nmain 1 1\n");
  assert_contains (
      load_error (scratch_write ("cut", requote ("{'$schema':'speedscope','profiles':[{")))
          ->message,
      "names of the frames");
}

static void
a_stored_copy_is_the_same (void)
{
  AssayView *view =
      load_pprof (PPROF_DEFINITIONS "2{ 1[ 2 1 ] 2[ 1 1000 ] 3{ 1=10 2=6 } } 2{ 1=2 2[ 2 2000 ] }");
  AssayView *copy = copy_as_trial_file (view);

  assert_text (cells_of (copy), cells_of (view));
  assert_text (lines_of (copy), lines_of (view));
  assert_text (top_of (copy, 0), "solve 3 3\nmain 0 1\n");
  g_assert_true (assay_trial_is_untimed (assay_view_get_trial (copy)));
  g_assert_cmpint (assay_profile_metric (profile_of (copy), 0)->unit, ==, ASSAY_UNIT_MICROSECONDS);
}

static void
a_comparison_knows_the_size_of_a_sample (void)
{
  scratch_write ("a", "main;f 1000\nmain;g 10000\n");
  scratch_write ("b", "main;f 1010\nmain;g 20000\n");
  assert_contains (output_of ("compare a b --format csv"), ",false,\nf,,,1000,1010,10,");
  assert_contains (output_of ("compare a b --format csv"), ",true,\nmain,");
  assert_contains (run ("top a --by calls").err, "does not count calls");
  assert_lacks (output_of ("diagnose a"), "0 samples");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (equal_stacks_add_up_and_a_recursion_counts_once);
  ADD_TEST (marks_become_groups);
  ADD_TEST (lines_merge_and_files_part_functions);
  ADD_TEST (two_counts_on_every_line_are_before_and_after);
  ADD_TEST (folded_stacks_keep_what_is_whole);
  ADD_TEST (a_first_stack_may_be_longer_than_the_head);
  ADD_TEST (pprof_has_its_messages_in_any_order);
  ADD_TEST (each_line_of_a_location_is_a_frame);
  ADD_TEST (the_default_type_comes_first);
  ADD_TEST (a_difference_has_negative_values);
  ADD_TEST (labels_make_threads_which_are_added_up);
  ADD_TEST (stacks_end_where_the_file_says);
  ADD_TEST (the_frames_of_pprof_rs_are_taken_off);
  ADD_TEST (a_cut_pprof_file_needs_its_names);
  ADD_TEST (a_location_has_a_limit_of_lines);
  ADD_TEST (a_ranking_is_the_same_without_call_paths);
  ADD_TEST (speedscope_merges_the_frames_of_lines);
  ADD_TEST (functions_that_share_a_name_are_not_one_hot_spot);
  ADD_TEST (kinds_of_unit_are_metrics);
  ADD_TEST (events_make_a_timeline_and_are_repaired);
  ADD_TEST (a_cut_speedscope_file_needs_its_frames);
  ADD_TEST (a_stored_copy_is_the_same);
  ADD_TEST (a_comparison_knows_the_size_of_a_sample);
  return g_test_run ();
}
