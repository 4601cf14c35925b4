/* The built-in rules that say where the time goes, each with a near miss. */

#include "diagnoses.h"

static const char *
found (const char *threads, const char *column_ids)
{
  return built_in_findings (load_profile ("run", "TIME", threads), NULL, column_ids);
}

static const char *
faults (const char *threads)
{
  return built_in_faults (load_profile ("run", "TIME", threads), NULL, "rule event stake");
}

static void
a_run_without_a_fault_gets_its_hot_spot (void)
{
  assert_text (found ("main 1 0/100; f 9 76; g 9 24", "title stake message"),
               "f is the hot spot 38 f takes 76.0 µs, which is 76.0 % of the run.\n"
               "Halving it would save up to 38.0 µs.\n");
  assert_text (found ("main 1 0/100; a 9 24; b 9 22; c 9 20; d 9 18; e 9 16", "title stake"),
               "a is the largest part of the CPU’s work 12\n");
}

static void
a_hot_spot_is_not_called_the_largest_beside_larger_work (void)
{
  assert_contains (found ("main 1 0/100; a 9 24; b 9 20; c 9 19; d 9 18; cudaMemcpy 9 19", "title"),
                   "a is the largest part of the CPU’s work\n");
  assert_contains (found ("main 1 0/100; a 9 22; b 9 20; c 9 19; d 9 14; cudaMemcpy 9 25", "title"),
                   "a is a large part of the CPU’s work\n");
}

static void
the_gain_of_a_hot_spot_is_on_its_busiest_thread (void)
{
  assert_contains (found ("main 1 1/101; f 9 100; MPI_Wait() 1 0 |"
                          "main 1 1/101; f 9 60; MPI_Wait() 1 40",
                          "rule event stake"),
                   "Hot Spot f 50\n");
}

static void
waiting_and_unmeasured_time_are_no_hot_spot (void)
{
  assert_contains (found ("main 1 0/100; f 9 10; MPI_Wait() 1 90", "rule event"), "Hot Spot f\n");
  assert_text (found ("main 1 90/100; f 9 10", "rule"), "Unmeasured Time\n");
}

static const char *
found_with_writer (guint writing, guint others)
{
  return faults (hold_printf ("main 1 0/100; f 9 %u; fwrite 9 %u; MPI_Wait() 1 0 |"
                              "main 1 0/100; f 9 %u; fwrite 9 %u; MPI_Wait() 1 %u",
                              100 - writing, writing, 100 - writing, others, writing - others));
}

static void
io_on_one_rank (void)
{
  assert_contains (found_with_writer (8, 0), "I/O on One Rank fwrite 4\n");
  assert_lacks (found_with_writer (4, 0), "I/O");
  assert_lacks (found_with_writer (8, 4), "I/O");
}

static void
io_dominates (void)
{
  assert_text (faults ("main 1 0/100; f 9 78; fwrite 9 12; MPI_File_write() 9 10"),
               "I/O Dominates fwrite 22\n");
  assert_text (faults ("main 1 0/100; f 9 82; fwrite 9 12; MPI_File_write() 9 6"), "");
}

static void
files_that_mpi_opens_as_it_starts_are_start_up (void)
{
  assert_text (faults ("main 1 0/100; f 9 40; MPI_Init() 1 10/60; MPI_File_open() 1 50"),
               "Start-up Dominates MPI_Init() 60\n");
}

static void
sleeping (void)
{
  assert_text (faults ("main 1 0/100; f 9 78; usleep 9 22"), "Sleeping usleep 22\n");
  assert_text (faults ("main 1 0/100; f 9 82; usleep 9 18"), "");
}

static void
the_gain_is_no_more_than_other_ranks_or_a_gpu_leave (void)
{
  assert_text (
      found ("main 1 1/102; ocean 9 100; MPI_Wait() 1 1 | main 1 1/102; air 9 96; MPI_Wait() 1 5",
             "title stake"),
      "ocean is the largest part of the CPU’s work 5\n");
  assert_text (
      found ("main 1 0/100; f 9 90; cudaDeviceSynchronize 9 10 |&0 blur 9 98", "rule event stake"),
      "Device Sets the Pace blur 10\nHot Spot f 2\n");
}

static void
the_sampled_lines_of_one_function_go_together (void)
{
  assert_contains (found ("main 1 100; [SAMPLE]~f~[{a.c}~{1}] 9 25; [SAMPLE]~f~[{a.c}~{2}] 9 25; "
                          "[SAMPLE]~g~[{a.c}~{9}] 9 40",
                          "title stake"),
                   "[SAMPLE] f is the hot spot 25\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_run_without_a_fault_gets_its_hot_spot);
  ADD_TEST (a_hot_spot_is_not_called_the_largest_beside_larger_work);
  ADD_TEST (the_gain_of_a_hot_spot_is_on_its_busiest_thread);
  ADD_TEST (waiting_and_unmeasured_time_are_no_hot_spot);
  ADD_TEST (io_on_one_rank);
  ADD_TEST (io_dominates);
  ADD_TEST (files_that_mpi_opens_as_it_starts_are_start_up);
  ADD_TEST (sleeping);
  ADD_TEST (the_gain_is_no_more_than_other_ranks_or_a_gpu_leave);
  ADD_TEST (the_sampled_lines_of_one_function_go_together);
  return g_test_run ();
}
