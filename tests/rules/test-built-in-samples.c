/* The built-in rules about recordings, each with a near miss. */

#include "diagnoses.h"
#include "samples.h"

static const char *
found (const char *script, const char *column_ids)
{
  return built_in_findings (load_samples ("run", script), NULL, column_ids);
}

/* A run of 1000 samples, of which @n are in @stack. */
static const char *
found_with (const char *stack, guint n)
{
  return found (hold_printf ("1x%u 1 main>f; %ux%u 1 %s", 1000 - n, 1001 - n, n, stack),
                "rule stake");
}

static void
the_hot_functions_come_with_their_lines (void)
{
  const char *script = "define f app /src/a.c:10; 1x450 1 main>f:12; 451x150 1 main>f:14; 601x310 "
                       "1 main>g; 911x90 1 main>h";

  assert_text (found (script, "title stake"), "f is the hot spot 300\ng takes much time 155\n");
  assert_contains (found (script, "message"), "f takes 600 µs, which is 60.0 % of the CPU time. "
                                              "Its hottest line is a.c:12, with 75.0 % of that.");
}

static void
a_librarys_function_leads_to_its_caller_in_the_program (void)
{
  const char *script =
      "define memmove /lib/libc.so.6; define merge /lib/libc.so.6; define sort app a.c:1;"
      "1x700 1 main>sort:7>merge>memmove; 701x100 1 main>sort:9>memmove; 801x200 1 main>memmove";

  assert_text (found (script, "title event"), "sort spends much time in memmove sort\n");
  assert_contains (found (script, "message"), "80.0 % of that comes from sort (a.c:7).");
}

static void
gos_library_leads_to_its_caller_in_the_program (void)
{
  const char *script = "define runtime.memmove app /go/src/runtime/memmove.s:1;"
                       "define sort.Sort app /go/src/sort/sort.go:1; define f app /my/f.go:1;"
                       "1x700 1 f:7>sort.Sort>runtime.memmove; 701x300 1 f:9>sort.Sort";

  assert_text (found (script, "title event"),
               "f spends much time in runtime.memmove f\nf spends much time in sort.Sort f\n");
}

static void
gos_collector_and_waits_are_no_functions_to_tune (void)
{
  const char *overlapping =
      "thread 1 1; 1x1000 1 f; thread 1 2; 1x1000 1 runtime.gcBgMarkWorker>runtime.scanobject";

  assert_text (found_with ("runtime.bgsweep>sweep", 300),
               "Hot Function 350\nGarbage Collection 150\n");
  assert_text (found_with ("runtime.bgsweep>sweep", 90), "Hot Function 455\n");
  assert_text (found_with ("runtime.bgsweep>runtime.gopark", 300),
               "Hot Function 350\nSpinning 300\n");
  assert_text (found_with ("runtime.futexsleep>runtime.futex", 300),
               "Hot Function 350\nSpinning 300\n");
  assert_text (found_with ("runtime.usleep", 300), "Hot Function 350\nPolling 300\n");
  assert_text (found_with ("runtime.usleep", 190), "Hot Function 405\n");
  assert_contains (
      found (overlapping, "rule stake message"),
      "Garbage Collection 250 The garbage collector’s functions take 1.00 ms, which is "
      "50.0 % of the CPU time.");
}

static void
a_function_on_threads_that_overlap_is_worth_less_of_the_run (void)
{
  assert_text (found ("thread 1 1; 1x1000 1 main>f; thread 1 2; 1x1000 1 main>f", "rule stake"),
               "Hot Function 500\n");
}

static void
unlike_processes_are_no_imbalance (void)
{
  assert_text (
      found ("thread 1 1; 1x10 1 sh; thread 2 2; 11x990 1 main>f; thread 3 3; 1x20 1 main>g",
             "rule"),
      "Hot Function\n");
}

static const char *
found_in_pause (const char *state, guint length)
{
  return found (hold_printf ("0 running; 1x%u 1 main>f; %u %s; 1000 ended", 1000 - length,
                             1000 - length, state),
                "rule stake");
}

static void
pauses (void)
{
  assert_contains (found_in_pause ("blocked", 110), "Blocked 110\n");
  assert_text (found_in_pause ("blocked", 90), "Hot Function 455\n");
  assert_contains (found_in_pause ("ready", 110), "No Free Processor 110\n");
  assert_lacks (found_in_pause ("ready", 110), "Blocked");
  assert_text (found_in_pause ("ready", 90), "Hot Function 455\n");
}

static void
time_without_a_function_to_tune (void)
{
  assert_text (found_with ("[kernel]", 210), "Hot Function 395\nKernel Time 210\n");
  assert_text (found_with ("[kernel]", 190), "Hot Function 405\n");
  assert_text (found_with ("main>GOMP_barrier>spin", 210), "Hot Function 395\nSpinning 210\n");
  assert_text (found_with ("main>GOMP_barrier>spin", 190), "Hot Function 405\n");
  assert_text (found_with ("[lost~samples]", 110), "Hot Function 445\nMissed Samples -\n");
  assert_text (found_with ("[lost~samples]", 90), "Hot Function 455\n");
}

static void
few_samples (void)
{
  assert_contains (found ("1x99 1 main>f", "rule"), "Few Samples");
  assert_lacks (found ("1x100 1 main>f", "rule"), "Few Samples");
}

static void
ranks_get_the_findings_of_a_parallel_run (void)
{
  assert_contains (found ("rank 0; thread 1 1; 1x1000 1 main>f; rank 1; thread 1 1; 1x400 1 "
                          "main>f; 401x600 1 main>MPI_Barrier>poll_shm",
                          "title stake"),
                   "f takes longer on some ranks 300\n");
}

/* The second rank waits three times as long as the first. */
static const char *
found_in_ranks (const char *state, guint mean)
{
  const char *script = "";

  for (guint rank = 0, length = mean / 2; rank < 2; rank++, length *= 3)
    script = hold_printf ("%s rank %u; thread 1 1; 0 running; 1x%u 1 main>f; %u %s; 1000 ended;",
                          script, rank, 1000 - length, 1000 - length, state);
  return found (script, "rule stake");
}

static void
ranks_that_wait_for_a_processor (void)
{
  assert_contains (found_in_ranks ("ready", 110), "Ranks Without a Processor 110\n");
  assert_lacks (found_in_ranks ("ready", 90), "Processor");
  assert_lacks (found_in_ranks ("blocked", 110), "Processor");
}

static void
the_idle_task_uses_no_cpu_time (void)
{
  assert_contains (
      found ("thread 0 0 swapper; 1x1000 1 [kernel]; thread 1 2; 1x600 1 main>f; 601x400 1 main>g",
             "title stake message"),
      "f is the hot spot 300 f takes 600 µs, which is 60.0 % of the CPU time.");
}

static void
a_function_is_slower_only_beyond_the_sampling_error (void)
{
  AssayView *a = load_samples ("a", "1x900 1 main>f; 901x100 1 main>g");

  assert_lacks (
      built_in_findings (a, load_samples ("b", "1x900 1 main>f; 901x120 1 main>g"), "rule"),
      "Slower");
  assert_contains (
      built_in_findings (a, load_samples ("c", "1x900 1 main>f; 901x140 1 main>g"), "rule message"),
      "Slower Event g takes 100 µs of CPU time in a and 140 µs in c.");
}

static AssayView *
load_four_threads (const char *name, const char *samples)
{
  return load_samples (
      name, hold_printf ("thread 1 1; %s; thread 1 2; %s; thread 1 3; %s; thread 1 4; %s", samples,
                         samples, samples, samples));
}

static void
what_grows_on_threads_that_overlap_costs_the_run_once (void)
{
  AssayView *a = load_four_threads ("a", "1x400 1 main>f");

  assert_contains (built_in_findings (a, load_four_threads ("b", "1x1000 1 main>f"), "rule stake"),
                   "Slower Event 600\n");
  assert_contains (built_in_findings (a,
                                      load_four_threads ("c", "1x400 1 main>f; 401x600 1 main>g"),
                                      "rule stake message"),
                   "New Event 600 It takes 2.40 ms on all threads together.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_hot_functions_come_with_their_lines);
  ADD_TEST (a_librarys_function_leads_to_its_caller_in_the_program);
  ADD_TEST (gos_library_leads_to_its_caller_in_the_program);
  ADD_TEST (gos_collector_and_waits_are_no_functions_to_tune);
  ADD_TEST (a_function_on_threads_that_overlap_is_worth_less_of_the_run);
  ADD_TEST (unlike_processes_are_no_imbalance);
  ADD_TEST (pauses);
  ADD_TEST (time_without_a_function_to_tune);
  ADD_TEST (few_samples);
  ADD_TEST (ranks_get_the_findings_of_a_parallel_run);
  ADD_TEST (ranks_that_wait_for_a_processor);
  ADD_TEST (the_idle_task_uses_no_cpu_time);
  ADD_TEST (a_function_is_slower_only_beyond_the_sampling_error);
  ADD_TEST (what_grows_on_threads_that_overlap_costs_the_run_once);
  return g_test_run ();
}
