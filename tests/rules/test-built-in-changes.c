/* The built-in rules about traces and about pairs, each with a near miss. */

#include "assay-verdict.h"
#include "diagnoses.h"

/* Of a trace that is otherwise busy at 0.5 instructions a cycle and 10 misses in 1000. */
static const char *
found_in_stretch (Pace pace)
{
  return built_in_faults (
      load_paces ("a.pec", { 3000, 1, 0.5, 10 }, pace, { 7000 - pace.milliseconds, 1, 0.5, 10 }),
      NULL, "rule from to page");
}

static void
slow_stretch_with_misses (void)
{
  AssayView *view = load_paces ("a.pec", { 6000, 1, 0.5, 10 }, { 4000, 1, 0.25, 50 });

  assert_text (found_in_stretch ((Pace){ 2000, 1, 0.34, 21 }),
               "Slow Stretch with Misses 3e+06 5e+06 counters\n");
  assert_text (found_in_stretch ((Pace){ 2000, 1, 0.36, 21 }), "");
  assert_text (found_in_stretch ((Pace){ 2000, 1, 0.34, 19 }), "");
  assert_text (found_in_stretch ((Pace){ 400, 1, 0.2, 60 }), "");
  assert_text (found_in_stretch ((Pace){ 2000, 0.4, 0.2, 60 }), "");

  assert_text (built_in_faults (view, NULL, "title stake"),
               "Cache misses slow the program from 6.00 s to 10.0 s 2e+06\n");
  assert_lacks (built_in_faults (view, NULL, "message"), "MIPS");
  /* Not as Java writes it, which has a point in every locale. */
  assert_contains (built_in_faults (view, NULL, "message"), "and 1.50 times");
  assert_contains (built_in_faults (at_megahertz (view, 64), NULL, "message"),
                   "It runs at 16 MIPS, against 32 elsewhere. It completes 0.250 instructions");
}

static void
stretch_with_misses (void)
{
  assert_text (built_in_faults (load_paces ("a.pec", { 1000, 1, 0.5, 41 }), NULL, "rule from to"),
               "Stretch with Misses 0 1e+06\n");
  assert_text (built_in_faults (load_paces ("a.pec", { 1000, 1, 0.5, 39 }), NULL, "rule"), "");
}

static void
slow_stretch (void)
{
  assert_text (found_in_stretch ((Pace){ 2000, 1, 0.24, 10 }),
               "Slow Stretch 3e+06 5e+06 counters\n");
  assert_text (found_in_stretch ((Pace){ 2000, 1, 0.26, 10 }), "");
}

static void
busier_trace (void)
{
  AssayView *a = at_megahertz (load_paces ("a.pec", { 1000, 0.5, 0.5, 10 }), 64);
  AssayView *b = at_megahertz (load_paces ("b.pec", { 1000, 0.53, 0.4, 10 }), 64);

  assert_text (built_in_faults (a, b, "rule stake page"), "Busier Trace 30000 compare\n");
  assert_contains (built_in_faults (a, b, "message"), "per cycle go from 0.500 to 0.400.");
  assert_text (built_in_faults (b, a, "rule"), "");
  assert_text (built_in_faults (a, load_paces ("c.pec", { 520, 1, 0.5, 10 }), "rule"), "");
}

static void
slower_phase (void)
{
  TraceRecipe exact = { 0 };
  AssayView *slow = make_trace ("slow", exact, { 300, 400, 1, 400 }, { 900, 200, 1, 400 });
  AssayView *quick = make_trace ("quick", exact, { 300, 400, 1, 400 }, { 300, 600, 1, 400 });
  AssayView *waiting =
      make_trace ("waiting", exact, { 300, 400, 1, 400 }, { 300, 600, 1, 400 }, { 600, 1, 0, 4 });

  assert_contains (built_in_faults (quick, slow, "rule stake"), "Slower Phase 600000\n");
  assert_contains (
      built_in_faults (quick, slow, "message"),
      "the phase from 300 ms went from 300 ms to 900 ms, with wall MIPS down from 600");
  assert_contains (built_in_faults (quick, waiting, "title"), "The phase from 600 ms is new");
  assert_lacks (built_in_faults (slow, quick, "rule"), "Slower Phase");
  assert_lacks (built_in_faults (slow, waiting, "rule"), "Slower Phase");
}

static AssayView *
before (void)
{
  return load_profile ("before", "TIME", "main 1 0/1000; f 1 100; g 1 400/700; h 1 300; i 1 200");
}

static const char *
found_after (const char *threads)
{
  return built_in_faults (before (), load_profile ("after", "TIME", threads),
                          "rule event stake page");
}

static void
slower_event (void)
{
  assert_text (found_after ("main 1 0/912; f 1 112; g 1 300/600; h 1 300; i 1 200"),
               "Slower Event f 12 compare\n");
  assert_text (found_after ("main 1 0/909; f 1 109; g 1 300/600; h 1 300; i 1 200"), "");
}

static void
an_event_that_took_over_an_inlined_one_is_no_slower (void)
{
  assert_text (found_after ("main 1 0/1000; f 1 100; g 1 700; i 1 200"), "");
}

static void
slower_run (void)
{
  assert_text (found_after ("main 1 0/1060; f 1 106; g 1 424/742; h 1 318; i 1 212"),
               "Slower Run - 60 compare\n");
  assert_text (found_after ("main 1 0/1040; f 1 104; g 1 416/728; h 1 312; i 1 208"), "");
  assert_text (found_after ("main 1 0/1200; f 1 300; g 1 400/700; h 1 300; i 1 200"),
               "Slower Event f 200 compare\n");
}

static void
a_difference_within_noise_is_no_regression (void)
{
  AssayView *a = load_profile ("a1", "TIME", "Main 1 0/100; f 2 100");
  AssayView *b = load_profile ("b1", "TIME", "Main 1 0/130; f 2 130");

  assert_text (built_in_faults (a, b, "rule"), "Slower Event\n");
  assert_text (built_in_faults (
                   with_repeat (a, load_profile ("a2", "TIME", "Main 1 0/140; f 2 140")),
                   with_repeat (b, load_profile ("b2", "TIME", "Main 1 0/170; f 2 170")), "rule"),
               "");
}

static void
scaling_loss (void)
{
  AssayView *one = load_profile ("one", "TIME", "Main 1 0/100; f 2 100");
  AssayView *poor = load_profile ("poor", "TIME", "Main 1 0/64; f 2 64 | Main 1 0/64; f 2 64");
  AssayView *fair = load_profile ("fair", "TIME", "Main 1 0/62; f 2 62 | Main 1 0/62; f 2 62");
  AssayView *weak = load_profile ("weak", "TIME", "Main 1 0/104; f 2 104 | Main 1 0/104; f 2 104");

  assert_text (built_in_faults (one, poor, "rule stake severity"), "Scaling Loss 14 0.21875\n");
  assert_text (built_in_faults (poor, one, "title message stake severity"),
               built_in_faults (one, poor, "title message stake severity"));
  assert_contains (built_in_faults (one, poor, "message"), "above the ideal: f (14.0 µs).");
  assert_text (built_in_faults (one, fair, "rule"), "");
  assert_contains (built_in_faults (one, weak, "message"),
                   "If the problem grew with the run, the efficiency is 96.2 %.");
}

static void
the_samples_have_what_they_were_made_with (void)
{
  assert_text (built_in_faults (load_view (sample_path ("synthetic-phone.pec")), NULL, "title"),
               "Cache misses slow the program from 11.0 s to 19.0 s\n");
  assert_text (built_in_faults (load_view (sample_path ("synthetic-solver-O2.ppk")),
                                load_view (sample_path ("synthetic-solver-O3.ppk")), "rule event"),
               "Slower Event precondition\n");
}

static void
new_event (void)
{
  assert_text (found_after ("main 1 0/1100; f 1 100; g 1 400/700; h 1 300; i 1 200; j 1 100"),
               "New Event j 100 compare\n");
  assert_text (found_after ("main 1 0/1040; f 1 100; g 1 400/700; h 1 300; i 1 200; j 1 40"), "");
  assert_text (found_after ("main 1 0/1000; renamed 1 100; g 1 400/700; h 1 300; i 1 200"), "");
}

static void
two_programs_have_no_scaling (void)
{
  assert_text (built_in_faults (
                   load_profile ("one", "TIME", "Main 1 0/100; f 2 100"),
                   load_profile ("two", "TIME", "Main 1 0/900; g 2 900 | Main 1 0/900; g 2 900"),
                   "rule"),
               "");
}

static void
weak_scaling_is_judged_as_such (void)
{
  AssayView *one = load_profile ("one", "TIME", "Main 1 0/100; f 2 100");
  AssayView *two = load_profile ("two", "TIME", "Main 1 0/104; f 2 104 | Main 1 0/104; f 2 104");

  assert_text (built_in_faults (one, two, "rule"), "Scaling Loss\n");
  assert_text (built_in_faults (hold (assay_view_with_weak_scaling (one, TRUE)), two, "rule"), "");
}

static void
a_loss_to_uneven_work_is_not_blamed_on_mpi (void)
{
  AssayView *one = load_profile ("one", "TIME", "Main 1 0/100; f 2 99; MPI_Recv() 1 1");
  AssayView *two = load_profile (
      "two", "TIME", "Main 1 0/80; f 2 79; MPI_Recv() 1 1 | Main 1 0/80; f 2 20; MPI_Recv() 1 60");

  assert_contains (built_in_faults (one, two, "title"), "Uneven work limits the scaling from 1");
  assert_contains (built_in_faults (one, two, "message"), "above the mean in f (29.5 µs)");
  assert_lacks (built_in_faults (one, two, "message"), "MPI_Recv");
}

/* Two ranks with 200 µs of work, of which the first has @more than its half. */
static AssayView *
load_tilted (const char *name, guint more)
{
  return load_profile (name, "TIME",
                       hold_printf ("Main 1 0/%u; f 2 %u; MPI_Recv() 1 0 |"
                                    "Main 1 0/%u; f 2 %u; MPI_Recv() 1 %u",
                                    100 + more, 100 + more, 100 + more, 100 - more, 2 * more));
}

static void
less_even (void)
{
  AssayView *even = load_tilted ("even", 0);

  assert_text (built_in_faults (even, load_tilted ("b", 4), "rule stake"), "Less Even 4\n");
  assert_text (built_in_faults (even, load_tilted ("c", 2), "rule stake"), "");
}

static AssayView *
load_serial (const char *name, guint serial)
{
  const char *worker =
      hold_printf (".TAU~application 1 %u/%u; !$omp~for~@a.c 9 96", serial, serial + 96);

  return load_profile (name, "TIME",
                       hold_printf (".TAU~application 1 0/%u; sort 9 %u; "
                                    "!$omp~for~@a.c 9 96 |& %s |& %s |& %s",
                                    serial + 96, serial, worker, worker, worker));
}

static void
a_slower_serial_function_is_blamed_and_not_the_idle_workers (void)
{
  AssayView *a = load_serial ("a", 4), *b = load_serial ("b", 44);

  assert_text (built_in_faults (a, b, "rule event stake"), "Slower Event sort 40\n");
  assert_contains (built_in_faults (a, b, "message"), "takes 4.00 µs in a and 44.0 µs in b");
  assert_text (
      rows_of (hold (assay_explanation_to_table (explain (a, b, FALSE), 0)), "event cause delta"),
      "sort time_per_call 40\n");
}

static void
a_main_thread_that_runs_beside_its_workers_counts_as_one_of_them (void)
{
  AssayView *a = load_profile ("a", "TIME", "main 1 0/100; log 9 60; pthread_join 1 40 |& f 9 100");
  AssayView *b = load_profile ("b", "TIME", "main 1 0/100; log 9 80; pthread_join 1 20 |& f 9 100");

  assert_text (
      rows_of (hold (assay_explanation_to_table (explain (a, b, FALSE), 0)), "event delta"),
      "log 10\npthread_join -10\n");
}

static AssayView *
load_with_worker (const char *name, guint serial, const char *meanwhile)
{
  return load_profile (
      name, "TIME",
      hold_printf ("main 1 0/%u; sort 9 %u; !$omp~for~@a.c 9 96 |& %s 9 %u; !$omp~for~@a.c 9 96",
                   serial + 96, serial, meanwhile, serial));
}

static void
workers_may_spend_a_serial_part_in_a_timer_of_their_runtime (void)
{
  static const char *const timers[] = { "OpenMP_Thread_Type_ompt_thread_worker",
                                        "OpenMP_Sync_Region_Barrier_Implicit" };

  for (guint i = 0; i < G_N_ELEMENTS (timers); i++)
    assert_text (
        rows_of (hold (assay_explanation_to_table (
                     explain (load_with_worker (hold_printf ("a%u", i), 4, timers[i]),
                              load_with_worker (hold_printf ("b%u", i), 44, timers[i]), FALSE),
                     0)),
                 "event delta"),
        "sort 40\n");
}

static AssayView *
load_writer (const char *name, guint writing)
{
  const char *other =
      hold_printf ("main 1 0/%u; f 9 100; MPI_Barrier() 9 %u", 100 + writing, writing);

  return load_profile (name, "TIME",
                       hold_printf ("main 1 0/%u; f 9 100; write 9 %u | %s | %s | %s",
                                    100 + writing, writing, other, other, other));
}

static void
what_one_rank_runs_alone_is_at_stake_in_full (void)
{
  AssayView *a = load_writer ("a", 4), *b = load_writer ("b", 44);

  assert_text (built_in_faults (a, b, "rule event stake"), "Slower Event write 40\n");
  assert_contains (hold_text (assay_explanation_describe (explain (a, b, FALSE))),
                   "It changes most in write.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (slow_stretch_with_misses);
  ADD_TEST (stretch_with_misses);
  ADD_TEST (slow_stretch);
  ADD_TEST (busier_trace);
  ADD_TEST (slower_phase);
  ADD_TEST (slower_event);
  ADD_TEST (an_event_that_took_over_an_inlined_one_is_no_slower);
  ADD_TEST (slower_run);
  ADD_TEST (a_difference_within_noise_is_no_regression);
  ADD_TEST (scaling_loss);
  ADD_TEST (the_samples_have_what_they_were_made_with);
  ADD_TEST (new_event);
  ADD_TEST (two_programs_have_no_scaling);
  ADD_TEST (weak_scaling_is_judged_as_such);
  ADD_TEST (a_loss_to_uneven_work_is_not_blamed_on_mpi);
  ADD_TEST (less_even);
  ADD_TEST (a_slower_serial_function_is_blamed_and_not_the_idle_workers);
  ADD_TEST (a_main_thread_that_runs_beside_its_workers_counts_as_one_of_them);
  ADD_TEST (workers_may_spend_a_serial_part_in_a_timer_of_their_runtime);
  ADD_TEST (what_one_rank_runs_alone_is_at_stake_in_full);
  return g_test_run ();
}
