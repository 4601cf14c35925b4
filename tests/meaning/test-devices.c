/* What a GPU runs is kept apart from what its host does. */

#include "copies.h"
#include "profiles.h"
#include "support.h"

#define COLUMNS "event on exclusive calls percent"

/* Two of three ranks have a GPU, and the first has two streams on it. "solve" is a kernel, and the
 * stub that starts it. */
static AssayView *
load_gpu_run (void)
{
  return load_profile (
      "run", "TIME",
      "main 1 94/100; solve 2 6 |&0 solve 1 30; COMPUTE~IDLE 1 70 |&0 solve 1 20; copy 1 8"
      "| main 1 97/100; solve 1 3 |&0 solve 1 40"
      "| main 1 100");
}
#define ROWS_OF_GPU_RUN                                                                            \
  "main cpu 97 1 97\nsolve device 45 1.5 45\ncopy device 4 0.5 4\nsolve cpu 3 1 3\n"

static void
a_kernel_is_summed_over_streams_and_apart_from_its_stub (void)
{
  assert_text (rows_of (rank (load_gpu_run (), 0), COLUMNS), ROWS_OF_GPU_RUN);
}

static void
the_statistic_is_over_the_processes_that_have_devices (void)
{
  AssayView *view = load_gpu_run ();

  assert_text (
      rows_of (rank (view, .statistic = ASSAY_STATISTIC_MAX, .match = "solve"), "on exclusive"),
      "device 50\ncpu 6\n");
  assert_text (
      rows_of (rank (view, .statistic = ASSAY_STATISTIC_MIN, .match = "solve"), "on exclusive"),
      "device 40\ncpu 0\n");
}

static void
a_selection_has_the_events_of_its_own_kind (void)
{
  AssayView *view = load_gpu_run ();

  assert_text (rows_of (rank (only_threads (view, "2"), 0), COLUMNS),
               "solve device 20 1 20\ncopy device 8 1 8\n");
  assert_text (rows_of (rank (only_threads (view, "0"), 0), COLUMNS),
               "main cpu 94 1 94\nsolve cpu 6 2 6\n");
}

static void
a_comparison_pairs_kernel_with_kernel (void)
{
  AssayComparison *comparison = compare (load_profile ("a", "TIME", "solve 1 5 |&0 solve 1 30"),
                                         load_profile ("b", "TIME", "solve 1 4 |&0 solve 1 50"), 0);

  assert_text (rows_of (hold (assay_comparison_to_table (comparison)), "event a b"),
               "solve 30 50\nsolve 5 4\n");
}

static void
a_stored_or_converted_profile_has_the_same_rows (void)
{
  AssayView *view = load_gpu_run ();

  assert_text (rows_of (rank (copy_as_trial_file (view), 0), COLUMNS), ROWS_OF_GPU_RUN);
  assert_text (rows_of (rank (copy_as_ppk (view), 0), COLUMNS), ROWS_OF_GPU_RUN);
}

static void
a_range_of_a_trace_keeps_them_apart (void)
{
  static const char whole[] = "main cpu 90 1 90\nsolve device 70 2 70\nsolve cpu 10 1 10\n";

  for (const TraceFormat *format = trace_formats; format->id != NULL; format++)
    {
      AssayView *view =
          load_view (format->write (format->id, "thread A\n 0 +main 10 +solve 20 - 100 -\n"
                                                "thread 'CUDA[0:1]' 0\n 20 +solve 60 -\n"
                                                "thread 'CUDA[0:2]' 0\n 40 +solve 70 -"));
      AssayView *half = cut_to (view, 0, 50);

      assert_text (rows_of (rank (view, 0), COLUMNS), whole);
      assert_text (rows_of (rank (half, .match = "solve"), COLUMNS),
                   "solve device 40 2 80\nsolve cpu 10 1 20\n");
      assert_text (steps_of (view),
                   "0:main 10:main/solve 20:main 100:\n20:solve 60:\n40:solve 70:\n");
      assert_text (rows_of (rank (copy_as_trial_file (view), 0), COLUMNS), whole);
    }
}

static void
a_tree_has_a_kernel_apart_from_its_stub (void)
{
  AssayView *view = load_profile (
      "run", "TIME",
      "main 1 40/50; blur 1 10; main>blur 1 10 |&0 graph 1 0/30; blur 1 30; graph>blur 1 30");
  g_autoptr (AssayCallTree) tree =
      assay_call_tree_new (view, NULL, &(AssayCallTreeOptions){ 0 }, NULL);

  assert_text (rows_of_tree (tree, "event inclusive percent"),
               "main 50 100\nblur 10 20\ngraph 30 60\nblur 30 60\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_kernel_is_summed_over_streams_and_apart_from_its_stub);
  ADD_TEST (the_statistic_is_over_the_processes_that_have_devices);
  ADD_TEST (a_selection_has_the_events_of_its_own_kind);
  ADD_TEST (a_comparison_pairs_kernel_with_kernel);
  ADD_TEST (a_stored_or_converted_profile_has_the_same_rows);
  ADD_TEST (a_range_of_a_trace_keeps_them_apart);
  ADD_TEST (a_tree_has_a_kernel_apart_from_its_stub);
  return g_test_run ();
}
