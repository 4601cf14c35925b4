/* The built-in rules about GPUs, each with a near miss. */

#include "diagnoses.h"

static const char *
found (const char *threads)
{
  return built_in_faults (load_profile ("run", "TIME", threads), NULL, "rule event stake");
}

static void
a_host_that_waits_is_sent_to_the_kernel (void)
{
  assert_text (found ("main 1 0/100; f 9 78; cudaDeviceSynchronize 9 22 |&0 blur 9 70"),
               "Host Waits for Device blur 22\n");
  assert_text (found ("main 1 0/100; f 9 82; cudaDeviceSynchronize 9 18 |&0 blur 9 70"), "");
}

static void
a_host_may_wait_for_kernels_that_were_not_recorded (void)
{
  assert_text (found ("main 1 0/100; f 9 78; clFinish 9 22"),
               "Host Waits for Unrecorded Device - 22\n");
  assert_text (found ("main 1 0/100; f 9 82; clFinish 9 18"), "");
}

static void
devices_take_turns (void)
{
  assert_text (found ("main 1 0/100; f 9 10; hipEventSynchronize 2 90 "
                      "|&0 heavy 1 60 |&1 light 1 30"),
               "Host Waits for Device heavy 90\nDevices Take Turns - 30\n");
  assert_text (found ("main 1 0/100; f 9 10; hipEventSynchronize 2 90 "
                      "|&0 heavy 1 90 |&1 light 1 60"),
               "Host Waits for Device heavy 90\n");
}

static void
devices_idle (void)
{
  assert_text (found ("main 1 0/100; prepare 9 100 |&0 blur 9 48"), "Devices Idle prepare 52\n");
  assert_text (found ("main 1 0/100; prepare 9 100 |&0 blur 9 52"), "");
}

static void
setting_up_a_device_is_neither_a_hot_spot_nor_an_idle_device (void)
{
  AssayView *view =
      load_profile ("run", "TIME", "main 1 0/100; clCreateContext 1 80; f 9 20 |&0 blur 9 15");

  assert_text (built_in_findings (view, NULL, "rule event stake"),
               "Device Start-up clCreateContext 80\nHot Spot f 10\n");
  assert_text (found ("main 1 0/100; clCreateContext 1 9; f 9 91 |&0 blur 9 80"), "");
}

static void
device_copies (void)
{
  assert_text (found ("main 1 0/100; f 9 78; cudaMemcpy 9 22 |&0 blur 9 70"),
               "Device Copies cudaMemcpy 22\n");
  assert_text (found ("main 1 0/100; f 9 82; cudaMemcpy 9 18 |&0 blur 9 70"), "");
}

static void
a_slower_kernel_is_blamed_and_not_the_wait_for_it (void)
{
  AssayView *a =
      load_profile ("a", "TIME", "main 1 0/100; f 9 90; cudaDeviceSynchronize 9 10 |&0 blur 9 70");
  AssayView *b =
      load_profile ("b", "TIME", "main 1 0/130; f 9 90; cudaDeviceSynchronize 9 40 |&0 blur 9 100");

  assert_text (built_in_faults (a, b, "rule event stake"), "Slower Event blur 30\n");
}

static void
facts_sum_the_streams_of_a_process (void)
{
  AssayView *view = load_profile ("run", "TIME",
                                  "main 1 1000000/10000000; blur 2 9000000 "
                                  "|&0 blur 1 3000000 |&0 blur 1 1000000 |&1 blur 1 2000000");

  assert_text (rows_of (facts_of ("Run", "", view, NULL),
                        "threads devices streams deviceBusy deviceTime longestStream"),
               "1 2 3 0.3 6 3\n");
  assert_text (rows_of (facts_of ("Event", "", view, NULL), "name on role time calls share"),
               "blur cpu main 9 2 0.9\nblur device device 6 3 0.6\nmain cpu main 1 1 0.1\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_host_that_waits_is_sent_to_the_kernel);
  ADD_TEST (a_host_may_wait_for_kernels_that_were_not_recorded);
  ADD_TEST (devices_take_turns);
  ADD_TEST (devices_idle);
  ADD_TEST (setting_up_a_device_is_neither_a_hot_spot_nor_an_idle_device);
  ADD_TEST (device_copies);
  ADD_TEST (a_slower_kernel_is_blamed_and_not_the_wait_for_it);
  ADD_TEST (facts_sum_the_streams_of_a_process);
  return g_test_run ();
}
