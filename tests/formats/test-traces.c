/* What OTF and OTF2 traces have in common. Each test runs on a synthetic trace of each format. */

#include "assay-call-tree.h"
#include "assay-load.h"
#include "assay-ppk.h"
#include "assay-ranking.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"
#include "assay-workload.h"
#include "copies.h"
#include "support.h"

static const char *(*write_trace) (const char *name, const char *description);

#define load_trace(description) load_view (write_trace ("run", description))
#define load_repaired(description) load_view_with_warnings (write_trace ("run", description))
#define trial_of assay_view_get_trial

static void
makes_flat_events_and_call_paths (void)
{
  AssayView *view =
      load_trace ("thread A\n 100 +main 110 +solve 130 - 140 +solve 145 +dot 150 - - 200 -");

  assert_text (cells_of (view), "0.0.0 main: 1 2 70 100\n"
                                "0.0.0 solve: 2 1 25 30\n"
                                "0.0.0 main => solve: 2 1 25 30\n"
                                "0.0.0 dot: 1 0 5 5\n"
                                "0.0.0 main => solve => dot: 1 0 5 5\n");
  assert_text (
      steps_of (view),
      "0:main 10:main/solve 30:main 40:main/solve 45:main/solve/dot 50:main/solve 50:main 100:\n");
  assert_text (assay_metadata_lookup (assay_trial_get_metadata (trial_of (view)), "Creator"),
               "synthetic");
}

static void
counts_only_the_outermost_of_a_recursion (void)
{
  assert_text (cells_of (load_trace ("thread A\n 0 +f 1 +g 3 +f 7 - 8 - 10 -")),
               "0.0.0 f: 2 1 7 10\n0.0.0 g: 1 1 3 7\n0.0.0 f => g: 1 1 3 7\n"
               "0.0.0 f => g => f: 1 0 4 4\n");
}

static void
starts_time_at_the_earliest_event_and_keeps_large_ticks_exact (void)
{
  AssayView *view = load_trace ("clock 1000000000\n"
                                "thread A\n 9604711018472395 +f 9604711018472398 -\n"
                                "thread B\n 9604711018471395 . 9604711018474395 .");
  double from, to;

  assert_text (steps_of (view), "1:f 1.003:\n\n");
  assert_close (assay_profile_metric (profile_of (view), 0)->exclusive[0], 0.003);
  assay_trial_get_time_extent (trial_of (view), &from, &to);
  assert_close (from, 0);
  assert_close (to, 3);
}

static void
numbers_threads_by_process (void)
{
  AssayView *view = load_trace ("thread A\n 0 +f 1 -\n thread B\n 0 +f 2 -\n"
                                "thread worker 0\n 0 +f 3 -\n thread idle 1\n 0 .");
  const AssayProfile *profile = profile_of (view);

  assert_text (cells_of (view), "0.0.0 f: 1 0 1 1\n0.0.1 f: 1 0 3 3\n1.0.0 f: 1 0 2 2\n");
  assert_text (steps_of (view), "0:f 1:\n0:f 3:\n0:f 2:\n\n");
  g_assert_cmpuint (profile->threads->len, ==, 4);
  assert_text (assay_metadata_lookup (assay_profile_thread (profile, 1)->metadata, "Name"),
               "A / worker");
}

static void
repairs_badly_nested_calls (void)
{
  AssayView *view = load_repaired ("function never\n"
                                   "thread Alpha\n 0 -f 1 +f 2 +g 3 -never 4 +h 6 -f 7 +g 9 .");

  assert_text (steps_of (view), "1:f 2:f/g 4:f/g/h 6:f/g 6:f 6: 7:g 9:\n");
  assert_contains (warnings_of (view), "Alpha");
  assert_contains (warnings_of (view),
                   "2 returns from functions that were not running are ignored; 2 calls that never "
                   "return end with their callers; 1 call still open is closed at the last event");
}

static void
keeps_the_definitions_of_functions (void)
{
  AssayView *view = load_trace ("function f MATH f.c\n function unused\n function f IO\n"
                                "function g MATH\n thread A\n 0 +f 1 +g 2 - -");
  const GArray *functions = assay_trial_get_functions (trial_of (view));
  const AssayFunctionDefinition *all = &g_array_index (functions, AssayFunctionDefinition, 0);

  g_assert_cmpuint (functions->len, ==, 4);
  assert_text (all[0].file, "f.c");
  g_assert_cmpuint (assay_profile_event (profile_of (view), 0)->function->first_line, ==, 1);
  g_assert_cmpuint (assay_profile_event (profile_of (view), 1)->function->first_line, ==, 0);
  assert_text (all[1].name, "unused");
  g_assert_true (all[1].group == NULL && all[1].file == NULL && all[1].group_id == 0);
  assert_text (all[2].group, "IO");
  g_assert_true (all[0].group_id == all[3].group_id && all[0].group_id != all[2].group_id);
  assert_text (groups_of (view), "f: MATH IO\ng: MATH\nf => g: MATH\n");
}

static void
makes_any_name_a_flat_event (void)
{
  AssayView *view =
      load_trace ("thread A\n 0 '+a => b' 1 - +caf\xE9 2 - '+operator<=>' 3 - '+ ' 4 -");

  assert_text (cells_of (view), "0.0.0 a = > b: 1 0 1 1\n0.0.0 caf\uFFFD: 1 0 1 1\n"
                                "0.0.0 operator<=>: 1 0 1 1\n0.0.0 (unnamed): 1 0 1 1\n");
}

static void
no_name_leads_to_a_file (void)
{
  const char *outer = write_trace ("outer", "thread B\n 0 +outside 5 -");
  const char *names = list_folder (scratch_path (""));
  AssayView *view =
      load_view (write_trace ("inner/run", hold_printf ("function f ../outer ../outer\n thread %s\n"
                                                        " 0 +f 4 -\n thread ../outer\n 0 +f 2 -",
                                                        outer)));

  assert_text (cells_of (view), "0.0.0 f: 1 0 4 4\n1.0.0 f: 1 0 2 2\n");
  assert_text (list_folder (scratch_path ("")), hold_printf ("inner %s", names));
}

/* The names of all its paths would take 25 GB. */
static void
keeps_every_path_of_a_deep_recursion (void)
{
  const guint depth = 100000;
  GString *description = hold_bytes ("thread A\n", -1);
  g_autoptr (AssayRanking) ranking = NULL;
  g_autoptr (AssayCallTree) tree = NULL;
  AssayView *view;

  for (guint i = 0; i < depth; i++)
    g_string_append_printf (description, "%u +f\n", i);
  for (guint i = 0; i < depth; i++)
    g_string_append_printf (description, "%u -\n", depth);
  view = load_trace (description->str);
  g_assert_cmpuint (profile_of (view)->events->len, ==, depth);

  tree = assay_call_tree_new (view, view, &(AssayCallTreeOptions){ .with_calls = TRUE }, NULL);
  g_assert_cmpuint (tree->nodes->len, ==, depth);
  assert_close (assay_call_tree_get_node (tree, depth - 1)->sides[1].inclusive, 1);
  ranking = assay_ranking_new (view, &(AssayQuery){ .limit = 3, .call_paths = TRUE }, NULL);
  assert_text (rows_of (hold (assay_ranking_to_table (ranking)), "event exclusive"),
               "f 100000\nf => f 1\nf => f => f 1\n");
}

static void
a_packed_profile_leaves_out_a_path_that_it_cannot_name (void)
{
  const char *name = hold_text (g_strnfill (25000, 'x'));
  AssayView *view = load_trace (hold_printf ("thread A\n 0 +%s +%s +%s 1 - - -", name, name, name));
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  g_assert_cmpuint (profile_of (view)->events->len, ==, 3);
  g_assert_true (assay_ppk_save (trial_of (view), scratch_path ("run.ppk"), warnings, NULL, NULL));
  assert_contains (warnings->pdata[0], "Call paths longer than 65,535 bytes were left out");
  view = load_view (scratch_path ("run.ppk"));
  g_assert_cmpuint (profile_of (view)->events->len, ==, 2);
  g_assert_false (profile_of (view)->has_all_paths);
}

static void
pairs_messages_in_order_within_a_channel (void)
{
  AssayView *view = load_trace ("thread A\n 0 >2:10:1 1 >2:20:2 2 >2:30:1 3 >1:40 9 <1:50\n"
                                "thread B\n 1 .\n"
                                "thread C\n 4 <0:20:2 5 <0:10:1 6 <0:30:1");

  assert_text (messages_of (view),
               "0>2 0 5 10\n0>2 1 4 20\n0>2 2 6 30\n0>1 3 nan 40\n1>0 nan 9 50\n");
}

static void
ignores_a_message_to_nobody (void)
{
  AssayView *view = load_repaired ("thread A\n 0 +f >7:10 1 -");

  assert_text (messages_of (view), "");
  assert_contains (warnings_of (view), "1 message with an unknown partner");
}

/* OTF has a call's first sample after its enter, and OTF2 before it. */
#define ENTER(sample, name) (write_trace == write_otf ? "+" name " " sample : sample " +" name)

static void
gives_calls_their_counts (void)
{
  AssayView *view = load_trace (
      hold_printf ("thread A\n 0 %s 10 %s %s n=1135 - 30 n=1500 - n=1510 -",
                   ENTER ("n=1000", "main"), ENTER ("n=1100", "f"), ENTER ("n=1130", "g")));

  assert_text (cells_of (view), "0.0.0 main: 1 1 10 30 110 510\n0.0.0 f: 1 1 20 20 395 400\n"
                                "0.0.0 main => f: 1 1 20 20 395 400\n0.0.0 g: 1 0 0 0 5 5\n"
                                "0.0.0 main => f => g: 1 0 0 0 5 5\n");
}

static void
adds_up_increments_and_converts_times (void)
{
  AssayView *view = load_trace ("counter n increments\n counter CPU_TIME accumulated ms\n"
                                "thread A\n 0 n=9 CPU_TIME=1 +f 5 n=3 10 n=4 CPU_TIME=3 -");

  assert_text (cells_of (view), "0.0.0 f: 1 0 10 10 7 7 2000 2000\n");
  g_assert_cmpint (assay_profile_find_time_metric (profile_of (view)), ==, 0);
}

#define COUNTED                                                                                    \
  "counter heap absolute KB\n"                                                                     \
  "thread A\n 0 PAPI_TOT_INS=0 heap=5 +f 500 heap=7 1000 PAPI_TOT_INS=4000 -\n"                    \
  "thread B\n 500 PAPI_TOT_INS=70 +f 1000 PAPI_TOT_INS=3070 heap=1 -"

static void
sums_a_counter_over_threads_and_gives_mips (void)
{
  AssayView *view = load_trace (COUNTED);
  g_autoptr (AssayTable) whole = assay_summarise_series (view, NULL);
  g_autoptr (AssayTable) start = assay_summarise_series (in_range (view, 0, 500), NULL);

  assert_text (
      rows_of (whole, "series sum mean min max"),
      "PAPI_TOT_INS 7000 7 4 10\nmips_wall - 7 4 10\nheap@0.0.0 - 6 5 7\nheap@1.0.0 - 1 1 1\n");
  assert_contains (rows_of (whole, "title"), "heap (KB) · B");
  assert_close (table_number (start, "mips_wall", "mean"), 4);
}

static void
lists_gauges_beside_counts_and_keeps_formulas_to_one_axis (void)
{
  AssayView *view = load_trace (COUNTED);
  g_autoptr (AssayTable) samples = assay_list_samples (in_range (view, 499, 501), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AssaySeries) doubled = assay_series_derive (view, "\"heap@0.0.0\" * 2", NULL, NULL);

  assert_text (rows_of (samples, "time PAPI_TOT_INS heap@0.0.0"), "499 4 -\n500 10 7\n");
  assert_close (assay_series_summarise (doubled, 0, G_MAXSIZE).max, 14);
  g_assert_null (assay_series_derive (view, "\"heap@0.0.0\" / PAPI_TOT_INS", NULL, &error));
  assert_contains (error->message, "different times");
}

static void
shows_a_falling_counter_as_recorded (void)
{
  AssayView *view = load_repaired ("thread A\n 0 power=90 +f 1 power=120 2 power=60 -");
  g_autoptr (AssayTable) table = assay_summarise_series (view, NULL);

  assert_contains (warnings_of (view), "power is declared as accumulated, but it falls");
  assert_text (rows_of (table, "series sum min max"), "power:raw - 60 120\n");
}

static void
can_omit_the_timeline_and_the_series (void)
{
  const char *path = write_trace ("run", COUNTED);
  AssayTrial *trial = hold (assay_load (
      path, &(AssayLoadOptions){ .omit_timeline = TRUE, .omit_series = TRUE }, NULL, NULL));
  double from, to;

  g_assert_true (assay_trial_is_event_trace (trial));
  g_assert_null (assay_trial_get_timeline (trial));
  g_assert_cmpuint (assay_trial_get_series (trial)->len, ==, 0);
  assert_text (cells_of (hold (assay_view_new (trial))), cells_of (load_view (path)));
  assay_trial_get_time_extent (trial, &from, &to);
  assert_close (to, 1000);
}

static void
loads_the_profile_of_a_range (void)
{
  const char *path = write_trace ("run", "thread A\n 1020 n=0 +f 1120 n=200 - +late 1130 -\n"
                                         "thread B\n 1000 +early 1030 - +g 1040 - +g 1050 -");
  AssayTrial *trial = hold (assay_load (
      path, &(AssayLoadOptions){ .omit_timeline = TRUE, .has_range = TRUE, .from = 30, .to = 45 },
      NULL, NULL));

  assert_text (cells_of (hold (assay_view_new (trial))),
               "0.0.0 f: 1 0 15 15 30 30\n1.0.0 g: 2 0 15 15 0 0\n");
  g_assert_cmpuint (assay_trial_get_profile (trial)->events->len, ==, 2);
}

static void
opens_the_folder_of_one_trace (void)
{
  const char *anchor = write_trace ("run/first", "thread A\n 0 +f 1 -");

  scratch_write ("run/font.otf", "OTTO");
  assert_text (assay_trial_get_path (trial_of (load_view (scratch_path ("run")))), anchor);
  write_trace ("run/second", "thread A\n 0 +f 1 -");
  assert_contains (load_error (scratch_path ("run"))->message, "holds 2 runs");
}

static void
says_that_a_renamed_anchor_needs_its_name (void)
{
  GString *anchor = read_bytes (write_trace ("run", "thread A\n 0 +f 1 -"));

  assert_contains (load_error (scratch_write_bytes ("run.txt", anchor))->message,
                   "has to be called NAME.otf");
}

static void
note_progress (double fraction, gpointer cancellable)
{
  g_assert_true (fraction > 0 && fraction <= 1);
  /* The first report is of the anchor file. */
  if (g_object_get_data (cancellable, "is-open") != NULL)
    g_cancellable_cancel (cancellable);
  g_object_set_data (cancellable, "is-open", cancellable);
}

static void
can_be_cancelled_between_streams (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (
      assay_load (write_trace ("run", "thread A\n 0 +f 1 -"),
                  &(AssayLoadOptions){ .progress = note_progress, .progress_data = cancellable },
                  cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

#define ROOTLESS                                                                                   \
  "thread A\n 0 +MPI_Init 50 - +work 70 +MPI_Send 80 - - +MPI_Finalize 90 -\n"                     \
  "thread B\n 0 +MPI_Init 50 - +work 60 - +MPI_Send 80 - +MPI_Finalize 90 -"

static void
check_rootless (AssayView *view)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (view, NULL, NULL);
  AssayBalance balance = assay_workload_get_balance (workload, workload->threads);

  assert_close (balance.inclusive, 90);
  assert_close (balance.mean, 15);
  assert_close (assay_workload_get_efficiencies (workload, TRUE).communication, 20. / 30);
  assert_text (tree_rows_of (view),
               "MPI_Init 50\nwork 20\nMPI_Send 5\nMPI_Finalize 10\nMPI_Send 10\n");
}

static void
analyses_a_run_without_a_root_call_even_when_converted (void)
{
  AssayView *view = load_trace (ROOTLESS);
  AssayView *copy = copy_as_ppk (view);

  check_rootless (view);
  assert_text (cells_of (copy), cells_of (view));
  check_rootless (copy);
}

static void
run_on_format (gconstpointer test)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    if (g_str_has_prefix (g_test_get_path (), hold_printf ("/%s/", format->id)))
      write_trace = format->write;
  ((GTestFunc) test) ();
}

static void
add_cases (const char *name, GTestFunc test)
{
  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      g_autofree char *path = g_strdup_printf ("/%s/%s", format->id, name);

      g_test_add_data_func (path, test, run_on_format);
    }
}

#define ADD_CASES(function) add_cases (#function, function)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_CASES (makes_flat_events_and_call_paths);
  ADD_CASES (counts_only_the_outermost_of_a_recursion);
  ADD_CASES (starts_time_at_the_earliest_event_and_keeps_large_ticks_exact);
  ADD_CASES (numbers_threads_by_process);
  ADD_CASES (repairs_badly_nested_calls);
  ADD_CASES (keeps_the_definitions_of_functions);
  ADD_CASES (makes_any_name_a_flat_event);
  ADD_CASES (no_name_leads_to_a_file);
  ADD_CASES (keeps_every_path_of_a_deep_recursion);
  ADD_CASES (a_packed_profile_leaves_out_a_path_that_it_cannot_name);
  ADD_CASES (pairs_messages_in_order_within_a_channel);
  ADD_CASES (ignores_a_message_to_nobody);
  ADD_CASES (gives_calls_their_counts);
  ADD_CASES (adds_up_increments_and_converts_times);
  ADD_CASES (sums_a_counter_over_threads_and_gives_mips);
  ADD_CASES (lists_gauges_beside_counts_and_keeps_formulas_to_one_axis);
  ADD_CASES (shows_a_falling_counter_as_recorded);
  ADD_CASES (can_omit_the_timeline_and_the_series);
  ADD_CASES (loads_the_profile_of_a_range);
  ADD_CASES (opens_the_folder_of_one_trace);
  ADD_CASES (says_that_a_renamed_anchor_needs_its_name);
  ADD_CASES (can_be_cancelled_between_streams);
  ADD_CASES (analyses_a_run_without_a_root_call_even_when_converted);
  return g_test_run ();
}
