#include "support.h"

#define PATH "'a => b' 1 0 1 1 0\n"
#define LINE_1 "'[SAMPLE] f [{x.c} {1}]' 1 1 10 10 0 GROUP='FIRST'\n"
#define LINE_2 "'[SAMPLE] f [{x.c} {2}]' 2 0 20 21 0 GROUP='OTHER'\n"
#define LINE_3 "'[SAMPLE] f [{x.c} {3}]' 4 0 40 40 0 GROUP='OTHER'\n"

static void
sums_three_lines_of_a_function_on_each_thread (void)
{
  AssayView *view = load_run ("run", PATH LINE_3 LINE_1 LINE_2, LINE_2, PATH);

  assert_contains (cells_of (view), "0.0.0 [SUMMARY] f [{x.c}]: 7 1 70 71\n");
  assert_contains (cells_of (view), "1.0.0 [SUMMARY] f [{x.c}]: 2 0 20 21\n");
  assert_contains (cells_of (view), "1.0.0 [SAMPLE] f [{x.c} {2}]: 2 0 20 21\n");
  assert_lacks (cells_of (view), "2.0.0 [SUMMARY]");
  assert_contains (groups_of (view), "[SUMMARY] f [{x.c}]: FIRST TAU_DERIVED\n");
}

static void
adds_none_for_two_lines (void)
{
  assert_lacks (groups_of (load_run ("run", PATH LINE_1 LINE_2)), "[SUMMARY]");
}

static void
adds_none_without_a_call_path (void)
{
  assert_lacks (groups_of (load_run ("run", LINE_1 LINE_2 LINE_3)), "[SUMMARY]");
}

static void
adds_none_if_any_is_in_the_file (void)
{
  AssayView *view =
      load_run ("run", PATH LINE_1 LINE_2 LINE_3 "'[SAMPLE] g [{x.c} {9}]' 1 0 1 1 0\n"
                                                 "'[SUMMARY] g [{x.c}]' 1 0 1 1 0\n");

  assert_lacks (groups_of (view), "[SUMMARY] f");
}

static void
unresolved_samples_go_by_their_library (void)
{
  AssayView *view = load_run ("run", PATH "'[SAMPLE] UNRESOLVED libc.so ADDR 0x1' 1 0 1 1 0\n"
                                          "'[SAMPLE] UNRESOLVED libc.so ADDR 0x2' 1 0 2 2 0\n"
                                          "'[SAMPLE] UNRESOLVED libc.so ADDR 0x3' 1 0 4 4 0\n");

  assert_contains (cells_of (view), "0.0.0 [SUMMARY] UNRESOLVED libc.so: 3 0 7 7\n");
}

static void
call_paths_move_below_their_summary (void)
{
  AssayView *view = load_run ("run", "'m => [SAMPLE] f [{x} {1}]' 1 0 1 1 0 GROUP='G'\n"
                                     "'m => [SAMPLE] f [{x} {2}]' 1 0 2 2 0\n"
                                     "'m => [SAMPLE] f [{x} {3}]' 1 0 4 4 0\n");

  assert_text (groups_of (view), "m => [SUMMARY] f [{x}] => [SAMPLE] f [{x} {1}]: G\n"
                                 "m => [SUMMARY] f [{x}] => [SAMPLE] f [{x} {2}]:\n"
                                 "m => [SUMMARY] f [{x}] => [SAMPLE] f [{x} {3}]:\n"
                                 "m => [SUMMARY] f [{x}]: G TAU_DERIVED TAU_CALLPATH_DERIVED\n");
}

static void
a_sample_without_a_position_goes_by_the_frame_above (void)
{
  AssayView *view = load_run ("run", "'[UNWIND] f [{x} {1}] => [SAMPLE] g' 1 0 1 1 0\n"
                                     "'[UNWIND] f [{x} {2}] => [SAMPLE] g' 1 0 2 2 0\n"
                                     "'[UNWIND] f [{x} {3}] => [SAMPLE] g' 1 0 4 4 0\n");

  assert_text (cells_of (view), "0.0.0 [SUMMARY] f [{x}] => [SAMPLE] g: 1 0 1 1\n"
                                "0.0.0 [SUMMARY] f [{x}] => [SAMPLE] g: 1 0 2 2\n"
                                "0.0.0 [SUMMARY] f [{x}] => [SAMPLE] g: 1 0 4 4\n"
                                "0.0.0 [SUMMARY] f [{x}]: 3 0 7 7\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (sums_three_lines_of_a_function_on_each_thread);
  ADD_TEST (adds_none_for_two_lines);
  ADD_TEST (adds_none_without_a_call_path);
  ADD_TEST (adds_none_if_any_is_in_the_file);
  ADD_TEST (unresolved_samples_go_by_their_library);
  ADD_TEST (call_paths_move_below_their_summary);
  ADD_TEST (a_sample_without_a_position_goes_by_the_frame_above);
  return g_test_run ();
}
