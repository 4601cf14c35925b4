/* Each built-in rule fires for one input, and not for one that just misses its threshold. */

#include "diagnoses.h"

/* A run of 100 s. The arguments give the work of each rank, which then waits for the others. */
#define ranks(...)                                                                                 \
  load_ranks ((const double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const double[]){ __VA_ARGS__ })))

static AssayView *
load_ranks (const double *seconds, guint n_ranks)
{
  GString *threads = hold_bytes ("", 0);

  /* The work is in the main event, so that only the run is uneven. */
  for (guint i = 0; i < n_ranks; i++)
    g_string_append_printf (threads, "%smain 1 %.0f/100000000; pad 1 45000000; MPI_Wait() 1 %.0f",
                            threads->len > 0 ? "|" : "", (seconds[i] - 45) * 1e6,
                            (100 - seconds[i]) * 1e6);
  return load_profile ("run", "TIME", threads->str);
}

static const char *
found (AssayView *view)
{
  return built_in_faults (view, NULL, "rule event stake");
}

static const char *
found_in_times (const char *threads)
{
  return found (load_profile ("run", "TIME", threads));
}

static void
start_up_dominates (void)
{
  assert_text (found_in_times ("main 1 0/100; f 1 88; MPI_Init() 1 6; MPI_Finalize() 1 6"),
               "Start-up Dominates MPI_Finalize() 12\n");
  assert_text (found_in_times ("main 1 0/100; f 1 91; MPI_Init() 1 5; MPI_Finalize() 1 4"), "");
}

static void
waiting_for_the_last_rank_is_no_start_up (void)
{
  assert_lacks (
      found_in_times (
          "main 1 0/100; f 1 99; MPI_Finalize() 1 1 | main 1 0/100; f 1 59; MPI_Finalize() 1 41"),
      "Start-up");
  assert_contains (
      found_in_times (
          "main 1 0/100; f 1 85; MPI_Finalize() 1 15 | main 1 0/100; f 1 45; MPI_Finalize() 1 55"),
      "Start-up Dominates MPI_Finalize() 15\n");
}

static void
communication_dominates (void)
{
  assert_text (built_in_faults (ranks (79, 79), NULL, "rule event stake page message"),
               "Communication Dominates MPI_Wait() 2.1e+07 events A rank spends 21.0 s in MPI, not "
               "counting start-up and files. With the work balanced, 21.0 s would remain, which is "
               "21.0 % of "
               "the run. Assay reports this above 20.0 %.\nMost is in MPI_Wait() (21.0 s).\n");
  assert_text (found (ranks (81, 81)), "");
  assert_text (found_in_times ("main 1 0/100; f 1 72; MPI_Init() 1 9; MPI_Wait() 1 19"), "");
}

static void
straggling_rank (void)
{
  assert_text (built_in_faults (ranks (84, 84, 90, 84), NULL, "rule title threads stake page"),
               "Straggling Rank Rank 2 keeps the others waiting 2 4.5e+06 threads\n");
  assert_text (found (ranks (86, 86, 90, 86)), "");
  assert_text (built_in_faults (ranks (60, 70, 80, 90), NULL, "rule"), "Run Imbalance\n");
}

static void
run_imbalance (void)
{
  assert_text (built_in_faults (ranks (70, 90), NULL, "rule threads stake page"),
               "Run Imbalance 1 1e+07 threads\n");
  assert_text (found (ranks (74, 90)), "");
}

static void
uneven_groups (void)
{
  assert_text (built_in_faults (ranks (70, 70, 70, 70, 90, 90, 90, 90), NULL, "rule threads stake"),
               "Uneven Groups 4 5 6 7 1e+07\n");
  assert_text (found (ranks (74, 74, 74, 74, 90, 90, 90, 90)), "");
}

/* Two ranks that spend @first and @second in f and then wait, which leaves the run nearly even. */
static const char *
found_with_f (guint first, guint second)
{
  return found_in_times (hold_printf ("main 1 0/100; f 1 %u; g 1 %u; MPI_Wait() 1 0 |"
                                      "main 1 0/100; f 1 %u; g 1 %u; MPI_Wait() 1 %u",
                                      first, 100 - first, second, 100 - first, first - second));
}

static void
event_imbalance (void)
{
  assert_text (found_with_f (45, 35), "Event Imbalance f 5\n");
  assert_text (found_with_f (44, 36), "");
  assert_text (found_with_f (6, 1), "");
}

static void
an_uneven_event_that_nobody_waits_for_costs_nothing (void)
{
  assert_text (found_in_times ("main 1 10/100; f 1 45; g 1 45 | main 1 20/100; f 1 35; g 1 45"),
               "");
}

static void
an_uneven_event_that_is_all_of_the_runs_imbalance_is_reported_once (void)
{
  assert_text (found_in_times (
                   "main 1 1/101; f 2 100; MPI_Wait() 1 0 | main 1 1/101; f 2 60; MPI_Wait() 1 40"),
               "Event Imbalance f 20\n");
}

static const char *
found_with_path (const char *path)
{
  return found (load_run (
      "run",
      hold_printf ("'main' 1 0 10 100 0\n'f' 1 0 45 90 0\n'g' 1 0 45 45 0\n'%s' 1 0 1 1 0\n", path),
      "'main' 1 0 10 100 0\n'f' 1 0 35 70 0\n'g' 1 0 35 35 0\n'MPI_Wait()' 1 0 20 20 0\n"));
}

static void
uneven_caller_and_callee (void)
{
  assert_text (found_with_path ("main => f => g"), "Uneven Caller and Callee g 10\n");
  assert_text (found_with_path ("main => g"), "Event Imbalance f 5\nEvent Imbalance g 5\n");
}

static void
tiny_functions (void)
{
  assert_text (found_in_times ("main 1 0/1000000; f 1 800000; a 11000 100000; b 11000 100000"),
               "Tiny Functions a 11000\n");
  assert_text (found_in_times ("main 1 0/1000000; f 1 900000; a 19000 100000"), "");
  assert_text (found_in_times ("main 1 0/1000000; f 1 700000; a 29000 300000"), "");
  assert_text (found (load_profile ("run", "PAPI_FP_INS", "main 1 0/9; a 90000 0.5; f 1 8")), "");
}

static void
throttled_events (void)
{
  AssayView *view =
      load_profile ("run", "TIME", "main 1 0/9; f 1 6; a[THROTTLED] 1 1; b[THROTTLED] 1 2");

  assert_text (found (view), "Throttled Events b[THROTTLED] -\n");
  assert_contains (built_in_faults (view, NULL, "message"), ": b[THROTTLED], a[THROTTLED].");
  assert_text (found_in_times ("main 1 0/9; f 1 6; throttle 1 3"), "");
}

static void
unmeasured_time (void)
{
  assert_text (found_in_times ("main 1 51/100; f 1 49"), "Unmeasured Time main 51\n");
  assert_text (found_in_times ("tool 1 1/100; main 1 90/99; f 1 9"), "Unmeasured Time main 90\n");
  assert_text (found_in_times ("main 1 49/100; f 1 51"), "");
  /* Inlined functions add to the calls of the one that they are in. */
  assert_text (found_in_times (".TAU~application 1 0/100; main 500 90/100; f 1 10"),
               "Unmeasured Time main 90\n");
  assert_text (found_in_times ("main 1 0/100; !$omp~for~@a.c 1 100"), "");
  assert_text (found_in_times ("main 1 99/100; f 1 1; [SAMPLE]s 1 90"), "");
}

static void
the_advice_on_unmeasured_time_fits_the_format (void)
{
  AssayView *tau = load_profile ("run", "TIME", "main 1 75/100; f 1 25");
  AssayView *papi = load_view (scratch_write (
      "papi_hl_output/rank_000000.json",
      requote (
          "{ 'papi_version': '7.0.0.0', 'threads': { '0': { 'regions': { '0': { 'name': 'all', "
          "'parent_region_id': '-1', 'cycles': '900', 'real_time_nsec': '5000' } } } } }")));

  assert_contains (built_in_faults (tau, NULL, "advice"), "tau_exec");
  assert_text (built_in_faults (papi, NULL, "advice"),
               "Mark more regions with PAPI_hl_region_begin and PAPI_hl_region_end.\n");
}

/* The event f has these values and 20 of 100 µs, unless it is given @time; the whole has 1000 of
 * each counter. */
static const char *
found_in_counters (const char *metrics, const char *name, guint time, const char *values)
{
  GString *whole = hold_bytes ("", 0), *rest = hold_bytes ("", 0);

  for (const char *at = metrics; at != NULL; at = strchr (at + 1, ','))
    {
      g_string_append (whole, " 0/1000");
      g_string_append (rest, " 0");
    }
  return built_in_faults (
      load_profile ("run", hold_printf ("TIME,%s", metrics),
                    hold_printf ("main 1 0/100%s; rest 1 %u%s; %s 1 %u %s", whole->str, 100 - time,
                                 rest->str, name, time, values)),
      NULL, "rule event");
}

static void
each_counter_rule_has_its_threshold (void)
{
  static const struct
  {
    const char *rule, *metrics, *firing, *near_miss;
  } cases[] = {
    { "Remote Memory", "node-load-misses,node-loads", "31 100", "29 100" },
    { "Remote Memory", "DATA_EAR_CACHE_LAT128,L3_MISSES", "31 100", "29 100" },
    { "Remote Memory", "node-load-misses,node-loads,PAPI_MEM_SCY,PAPI_TOT_CYC", "50 100 21 100",
      "50 100 19 100" },
    { "Memory Cycles", "PAPI_MEM_SCY,PAPI_TOT_CYC", "51 100", "49 100" },
    { "Memory Cycles", "PAPI_L1_DCM,PAPI_L2_TCM,PAPI_L3_TCM,PAPI_TOT_CYC", "1 1 1 390",
      "1 1 1 410" },
    { "Memory Cycles",
      "PAPI_L1_DCH,L2_DATA_REFERENCES_L2_ALL,L2_MISSES,L3_MISSES,DATA_EAR_CACHE_LAT128,"
      "L2DTLB_MISSES,CPU_CYCLES",
      "5 20 10 1 0 1 540", "5 20 10 1 0 1 550" },
    { "Stalls for Data", "PAPI_MEM_SCY,PAPI_FP_STAL,PAPI_RES_STL,PAPI_TOT_CYC", "30 7 41 100",
      "30 9 39 100" },
    { "Stalls for Data",
      "BE_L1D_FPU_BUBBLE_L1D,BE_L1D_FPU_BUBBLE_FPU,BE_EXE_BUBBLE_FRALL,BE_EXE_BUBBLE_GRALL,"
      "BE_EXE_BUBBLE_GRGR,BACK_END_BUBBLE_ALL,CPU_CYCLES",
      "20 10 10 10 4 50 100", "20 10 10 10 4 50 130" },
    { "Last-level Cache Misses", "PAPI_L3_TCM,PAPI_TOT_INS", "5.1 1000", "4.9 1000" },
    { "Level 2 Cache Misses", "PAPI_L2_DCM,PAPI_TOT_INS", "21 1000", "19 1000" },
    { "Level 1 Cache Misses", "PAPI_L1_DCM,PAPI_TOT_INS", "41 1000", "39 1000" },
    { "Branch Mispredictions", "PAPI_BR_MSP,PAPI_TOT_INS", "11 1000", "9 1000" },
    { "Floating-point Stalls", "PAPI_RES_STL,PAPI_TOT_CYC,PAPI_FP_OPS,PAPI_TOT_INS",
      "41 100 21 100", "39 100 21 100" },
    { "Floating-point Stalls",
      "BACK_END_BUBBLE_ALL,CPU_CYCLES,FP_OPS_RETIRED,IA64_INST_RETIRED_THIS", "41 100 21 100",
      "39 100 21 100" },
    { "Instruction Stalls", "PAPI_RES_STL,PAPI_TOT_CYC,PAPI_TOT_INS", "41 100 260", "39 100 260" },
    { "Stalled Cycles", "PAPI_RES_STL,PAPI_TOT_CYC", "41 100", "39 100" },
    { "Stalled Cycles", "PAPI_RES_STL,PAPI_TOT_CYC,PAPI_FP_OPS,PAPI_TOT_INS", "41 100 45 240",
      "39 100 45 240" },
    { "Stalled Cycles", "PAPI_MEM_SCY,PAPI_FP_STAL,PAPI_RES_STL,PAPI_TOT_CYC", "30 6 41 100",
      "30 6 39 100" },
    { "Stall Rate", "BACK_END_BUBBLE_ALL", "310", "290" },
    { "Low IPC", "PAPI_TOT_INS,PAPI_TOT_CYC", "69 100", "71 100" },
    /* Slow in every way, and reported once. */
    { "Last-level Cache Misses", "PAPI_L3_TCM,PAPI_BR_MSP,PAPI_RES_STL,PAPI_TOT_INS,PAPI_TOT_CYC",
      "9 9 900 500 1000", "0 0 0 900 1000" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_text (found_in_counters (cases[i].metrics, "f", 20, cases[i].firing),
                   hold_printf ("%s f\n", cases[i].rule));
      assert_text (found_in_counters (cases[i].metrics, "f", 20, cases[i].near_miss), "");
      assert_text (found_in_counters (cases[i].metrics, "f", 4, cases[i].firing), "");
      assert_text (found_in_counters (cases[i].metrics, "MPI_Wait()", 19, cases[i].firing), "");
    }
}

/* Four ranks of one job, and four of another that take @base and then @step more each. */
static const char *
found_in_two_jobs (guint base, guint step)
{
  GString *threads = hold_bytes ("", 0);

  for (guint i = 0; i < 4; i++)
    g_string_append_printf (
        threads, "%smain 1 0/100; f 9 50; MPI_Wait() 1 50 | main 1 0/100; g 9 %u; MPI_Wait() 1 %u",
        i > 0 ? "|" : "", base + i * step, 100 - base - i * step);
  return found_in_times (threads->str);
}

static void
uneven_within_a_group (void)
{
  assert_text (found_in_two_jobs (84, 4), "Uneven Groups - 20\nUneven Within a Group - 6\n");
  assert_text (found_in_two_jobs (87, 2), "Uneven Groups - 20\n");
}

static void
some_ranks_are_not_taken_for_the_run (void)
{
  assert_lacks (found (only_threads (ranks (60, 60, 70, 60, 90, 90), "0-3")), "Straggling");
  assert_lacks (found (only_threads (ranks (60, 90), "0")), "Communication");
}

static void
without_mpi_a_share_is_of_the_longest_thread (void)
{
  assert_text (built_in_faults (load_profile ("run", "TIME",
                                              "main 1 0/100; f 9 50; g 9 50 | main 1 0/20; f 9 "
                                              "10; g 9 10 | main 1 0/30; f 9 15; g 9 15"),
                                NULL, "rule severity"),
               "Run Imbalance 0.5\nEvent Imbalance 0.25\nEvent Imbalance 0.25\n");
}

static void
a_run_without_any_time_gets_no_clean_bill (void)
{
  assert_text (found_in_times ("main 1 0; f 1 0"), "Nothing Measured - -\n");
}

static void
tool_overhead (void)
{
  assert_text (found_in_times ("main 1 0/100; f 9 94; TRACE~BUFFER~FLUSH 1 6"),
               "Tool Overhead TRACE BUFFER FLUSH 6\n");
  assert_text (found_in_times ("main 1 0/100; f 9 96; TRACE~BUFFER~FLUSH 1 4"), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (start_up_dominates);
  ADD_TEST (waiting_for_the_last_rank_is_no_start_up);
  ADD_TEST (communication_dominates);
  ADD_TEST (straggling_rank);
  ADD_TEST (run_imbalance);
  ADD_TEST (uneven_groups);
  ADD_TEST (event_imbalance);
  ADD_TEST (an_uneven_event_that_nobody_waits_for_costs_nothing);
  ADD_TEST (an_uneven_event_that_is_all_of_the_runs_imbalance_is_reported_once);
  ADD_TEST (uneven_caller_and_callee);
  ADD_TEST (tiny_functions);
  ADD_TEST (throttled_events);
  ADD_TEST (unmeasured_time);
  ADD_TEST (the_advice_on_unmeasured_time_fits_the_format);
  ADD_TEST (each_counter_rule_has_its_threshold);
  ADD_TEST (uneven_within_a_group);
  ADD_TEST (some_ranks_are_not_taken_for_the_run);
  ADD_TEST (without_mpi_a_share_is_of_the_longest_thread);
  ADD_TEST (a_run_without_any_time_gets_no_clean_bill);
  ADD_TEST (tool_overhead);
  return g_test_run ();
}
