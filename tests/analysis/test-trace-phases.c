#include <math.h>

#include "assay-phase-tables.h"
#include "assay-series-comparison.h"
#include "assay-series-tables.h"
#include "assay-verdict.h"
#include "support.h"

/* Instructions, misses and cycles in a microsecond. */
#define QUICK 200, 2, 400
#define SLOW 100, 5, 400
#define OTHER 300, 1, 400
#define IDLE 2, 0.02, 8

static const TraceRecipe exact = { 0 };

static AssayTable *
list_phases (AssayView *a, AssayView *b)
{
  g_autoptr (AssayPhasePairs) phases = assay_phase_pairs_new (a, b);

  return hold (assay_phase_pairs_to_table (phases, a));
}

/* Each step has to be a phase that starts within @tolerance samples of it. */
static void
check_steps (TraceRecipe recipe, double tolerance, const TraceStep *steps)
{
  for (recipe.seed = 1; recipe.seed <= 3; recipe.seed++)
    {
      AssayTrial *trial = assay_view_get_trial (make_trace_from ("trace", &recipe, steps));
      const AssayTimeAxis *axis = assay_series_get_axis (assay_trial_get_series (trial)->pdata[0]);
      const GArray *phases = assay_trace_get_phases (trial);
      guint n_steps = 0;

      for (gsize start = 0; steps[n_steps].n_samples > 0; start += steps[n_steps++].n_samples)
        {
          g_assert_cmpuint (n_steps, <, phases->len);
          g_assert_cmpfloat_with_epsilon (
              (double) assay_time_axis_count_before (
                  axis, g_array_index (phases, AssayPhase, n_steps).stretch.from),
              (double) start, tolerance + 0.5);
        }
      g_assert_cmpuint (phases->len, ==, n_steps);
    }
}
#define assert_phases(recipe, tolerance, ...)                                                      \
  check_steps (recipe, tolerance, (const TraceStep[]){ __VA_ARGS__, { 0 } })

static void
steady_noise_is_one_phase (void)
{
  static const TraceRecipe recipes[] = {
    { .noise = 0 },
    { .noise = 0.3 },
    { .noise = 0.1, .jitter = 0.8, .interval = 1e4 },
    { .noise = 0.05, .memory = 20 },
    { .noise = 0.1, .spikes = 0.003 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (recipes); i++)
    for (gsize n_samples = 1; n_samples < 10000; n_samples *= 8)
      assert_phases (recipes[i], 0, { n_samples, QUICK });
}

static void
borders_are_found_at_every_length (void)
{
  TraceRecipe slow = { .noise = 0.05, .interval = 1e6 },
              uneven = { .noise = 0.1, .jitter = 0.8, .interval = 1e4 };

  assert_phases (slow, 0, { 10, QUICK }, { 12, SLOW }, { 8, QUICK });
  assert_phases (uneven, 0, { 100, QUICK }, { 30, IDLE }, { 120, SLOW }, { 80, QUICK });
  assert_phases ((TraceRecipe){ .noise = 0.3 }, 3, { 2000, QUICK }, { 3000, SLOW }, { 700, IDLE });
}

static void
a_border_is_on_its_sample_where_samples_share_windows (void)
{
  AssayView *view = make_trace ("long", exact, { 140001, QUICK }, { 130000, SLOW });

  assert_close (assay_table_get_number (list_phases (view, NULL), 1, 1), 140001e3);
}

static void
one_counter_is_enough_and_stairs_are_phases (void)
{
  TraceRecipe noisy = { .noise = 0.1 };

  assert_phases (noisy, 5, { 1500, QUICK }, { 1500, 200, 2.8, 400 });
  assert_phases (noisy, 5, { 900, 100, 2, 400 }, { 900, 135, 2, 400 }, { 900, 180, 2, 400 },
                 { 900, 240, 2, 400 });
  assert_phases (noisy, 0, { 4000, QUICK, .ramp = 3 });
}

static void
frames_are_one_phase_and_a_lone_burst_is_its_own (void)
{
  TraceRecipe noisy = { .noise = 0.08 };

  assert_phases (noisy, 20, { 300, IDLE }, { 600, QUICK, .period = 17, .n_awake = 9 },
                 { 500, SLOW }, { 700, QUICK, .period = 33, .n_awake = 20 }, { 300, IDLE },
                 { 400, QUICK });
  assert_phases (noisy, 1, { 3000, QUICK }, { 40, IDLE }, { 3000, QUICK });
}

static void
many_phases_are_all_found (void)
{
  TraceStep steps[31] = { 0 };

  for (guint i = 0; i < 30; i++)
    steps[i] = i % 2 == 0 ? (TraceStep){ 25 + i, QUICK } : (TraceStep){ 70 - i, SLOW };
  check_steps ((TraceRecipe){ .noise = 0.1, .interval = 1e4 }, 1, steps);
}

static void
the_samples_have_their_borders (void)
{
  static const double starts[] = { 0, 2e6, 5e6, 11e6, 19e6, 21e6, 28e6 };
  AssayTable *table = list_phases (load_view (sample_path ("synthetic-phone.pec")), NULL);

  g_assert_cmpuint (assay_table_get_n_rows (table), ==, G_N_ELEMENTS (starts));
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    g_assert_cmpfloat_with_epsilon (assay_table_get_number (table, i, 1), starts[i], 0.05e6);
}

static void
a_phase_has_its_figures_and_is_cut_to_the_range (void)
{
  AssayView *view =
      at_megahertz (make_trace ("a", exact, { 300, QUICK }, { 500, SLOW }, { 400, IDLE }), 400);

  assert_text (
      rows_of (list_phases (view, NULL), "phase start duration mips mips_wall ipc mpki busy"),
      "1 0 300000 200 200 0.5 10 100\n"
      "2 300000 500000 100 100 0.25 50 100\n"
      "3 800000 400000 100 2 0.25 10 2\n");
  assert_text (rows_of (list_phases (in_range (view, 4e5, 9e5), NULL), "phase start duration"),
               "2 400000 400000\n3 800000 100000\n");
}

static void
software_counters_have_phases (void)
{
  TraceRecipe recipe = { SOFTWARE_COUNTERS, .interval = 1e4 };

  assert_text (
      rows_of (
          list_phases (make_trace ("a", recipe, { 50, 1, 0.1 }, { 80, 1, 0 }, { 60, 2, 0 }), NULL),
          "start mips cpu_use rate_PAGE_FAULTS"),
      "0 - 100 100000\n500000 - 100 0\n1.3e+06 - 200 0\n");
}

#define parts_of(a, b)                                                                             \
  rows_of (hold (assay_explanation_to_table (explain (a, b, FALSE), 0)), "event cause delta")
#define verdict_of(a, b) hold_text (assay_explanation_describe (explain (a, b, FALSE)))

static AssayView *
make_slow_run (void)
{
  return at_megahertz (make_trace ("a", exact, { 300, QUICK }, { 900, SLOW }, { 400, QUICK }), 400);
}

static void
a_faster_phase_is_the_reason (void)
{
  AssayView *b =
      at_megahertz (make_trace ("b", exact, { 300, QUICK }, { 300, OTHER }, { 400, QUICK }), 400);

  assert_text (parts_of (make_slow_run (), b), "phase 2 cycles_per_instruction -600000\n");
  assert_text (verdict_of (make_slow_run (), b),
               "B is 600 ms faster because the phase from 300 ms went from 900 ms to 300 ms, with "
               "MIPS up from 100 to 300 and misses per 1000 instructions down from 50.0 to 3.33. "
               "Both runs did the same work, about 230 M instructions.");
}

static void
a_border_that_is_lost_is_found_by_work (void)
{
  AssayView *b = make_trace ("b", exact, { 1150, QUICK });

  assert_text (rows_of (list_phases (make_slow_run (), b), "pair start_b delta"),
               "1:1a 0 0\n2:1b 300000 -450000\n3:1c 750000 0\n");
  assert_text (parts_of (b, make_slow_run ()), "phase 1b cycles_per_instruction 450000\n");
}

/* B does 3 % less in its first step, so that work alone would put the border 13 ms late. */
static void
a_weak_step_places_a_lost_border (void)
{
  AssayView *a = make_trace ("a", exact, { 1000, QUICK }, { 1800, SLOW });
  AssayView *b = make_trace ("b", exact, { 970, QUICK }, { 1000, 180, 2, 400 });

  assert_text (rows_of (list_phases (a, b), "pair start_b"), "1:1a 0\n2:1b 970000\n");
}

static void
a_new_wait_takes_nothing_from_the_work_around_it (void)
{
  AssayView *a = make_trace ("a", exact, { 600, QUICK });
  AssayView *b = make_trace ("b", exact, { 300, QUICK }, { 200, IDLE }, { 300, QUICK });

  assert_text (parts_of (a, b), "phase 2 of B appeared 200000\n");
  assert_text (parts_of (make_trace ("c", exact, { 200, IDLE }, { 600, QUICK }), a),
               "phase 1 vanished -200000\n");
}

static void
a_phase_on_one_side_stands_alone (void)
{
  AssayView *b =
      make_trace ("b", exact, { 300, QUICK }, { 500, OTHER }, { 900, SLOW }, { 400, QUICK });

  assert_text (parts_of (make_slow_run (), b), "phase 2 of B appeared 500000\n");
  assert_text (parts_of (b, make_slow_run ()), "phase 2 vanished -500000\n");
  assert_contains (
      verdict_of (make_slow_run (), b),
      "which takes 500 ms, is only in B. The runs did different amounts of work: 230 M "
      "instructions in A, 380 M in B.");
}

static void
changes_that_cancel_are_both_named (void)
{
  AssayView *a = make_trace ("a", exact, { 800, SLOW }, { 200, IDLE }, { 400, QUICK });
  AssayView *b = make_trace ("b", exact, { 200, OTHER }, { 800, IDLE }, { 400, QUICK });

  assert_text (rows_of (list_phases (a, b), "phase_a phase_b delta"),
               "1 1 -600000\n2 2 600000\n3 3 0\n");
  assert_contains (verdict_of (a, b), "B takes the same time as A, but the phase from 0 s went");
  assert_contains (verdict_of (a, b),
                   "Against that, the idle phase from 800 ms went from 200 ms to 800 ms.");
  assert_contains (parts_of (a, b), "phase 2 idle 600000\n");
}

static void
without_instructions_the_task_clock_explains (void)
{
  TraceRecipe recipe = { SOFTWARE_COUNTERS, .interval = 1e4 };
  AssayView *a = make_trace ("a", recipe, { 50, 1, 0.1 }, { 200, 1, 0 });
  AssayView *b = make_trace ("b", recipe, { 50, 1, 0.1 }, { 50, 4, 0 });

  assert_text (parts_of (a, b), "phase 2 cpu_use -1.5e+06\n");
  assert_contains (verdict_of (a, b), "CPU use up from 100.0 % to 400.0 %. Without instructions");
}

static void
a_wait_pairs_with_a_wait (void)
{
  TraceRecipe recipe = { SOFTWARE_COUNTERS, .interval = 1e4 };
  AssayView *a = make_trace ("a", recipe, { 50, 1, 0.01 }, { 50, 0, 0 }, { 50, 2, 0 });
  AssayView *b = make_trace ("b", recipe, { 50, 1, 0.01 }, { 40, 0.15, 0.004 }, { 50, 2, 0 });

  assert_text (parts_of (a, b), "phase 2 idle -100000\n");
}

static AssayView *
make_random_trace (GRand *random)
{
  TraceRecipe recipe = { g_rand_int (random), .noise = 0.1, .interval = 1e4, .jitter = 0.5 };
  TraceStep steps[9] = { 0 };

  for (int i = 0, n_steps = g_rand_int_range (random, 1, 9); i < n_steps; i++)
    steps[i] = (TraceStep){ g_rand_int_range (random, 1, 80), g_rand_int_range (random, 0, 4) * 100,
                            2, 400 };
  return make_trace_from ("random", &recipe, steps);
}

static void
the_parts_add_up_for_any_two_traces (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (guint i = 0; i < 40; i++)
    {
      AssayView *a = make_random_trace (random), *b = make_random_trace (random);
      AssayTable *parts = hold (assay_explanation_to_table (explain (a, b, FALSE), i % 3));
      double sum = 0;

      for (gsize row = 0; row < assay_table_get_n_rows (parts); row++)
        sum += assay_table_get_number (parts, row, assay_table_find_column (parts, "delta"));
      g_assert_cmpfloat_with_epsilon (
          sum, assay_stretch_of_view (b).to - assay_stretch_of_view (a).to, 1e-3);
      assert_text (parts_of (a, a), "");
    }
}

static void
work_and_time_lead_to_each_other (void)
{
  AssayView *view = make_trace ("a", exact, { 5000, QUICK }, { 100, 0, 0, 0 }, { 4003, SLOW });
  AssaySeries *work = assay_trial_get_series (assay_view_get_trial (view))->pdata[0];

  for (int step = 0; step < 50; step++)
    {
      double time = 99999.5 * step;

      assert_close (assay_series_sum_until (work, time), 200 * time);
      assert_close (assay_series_find_time (work, 200 * time), time);
    }
  assert_close (assay_series_find_time (work, 1e9), 5.1e6);
  assert_close (assay_series_find_time (work, 1.4002e9), 9.102e6);
  assert_close (assay_series_find_time (work, 2e9), 9.103e6);
  assert_close (assay_series_sum_until (work, 1e7), 1.4003e9);
}

static void
uneven_counts_are_compared_per_second (void)
{
  TraceRecipe often = { .jitter = 0.8 }, seldom = { .jitter = 0.8, .interval = 1e5 };
  AssayView *a = make_trace ("a", often, { 100, QUICK }),
            *b = make_trace ("b", seldom, { 20, SLOW });
  AssayTable *summary = hold (assay_summarise_series (a, NULL));
  AssayTable *samples = hold (assay_list_samples (a, NULL));

  assert_close (table_number (summary, "PAPI_TOT_INS", "rate"), 2e8);
  assert_close (table_number (summary, "PAPI_TOT_INS", "min_rate"), 2e8);
  assert_close (table_number (summary, "PAPI_TOT_INS", "max_rate"), 2e8);
  assert_close (table_number (summary, "PAPI_TOT_INS", "mean"),
                table_number (summary, "PAPI_TOT_INS", "sum") / 100);
  assert_close (
      assay_table_get_number (samples, 99, 1),
      200 * assay_table_get_number (samples, 99, assay_table_find_column (samples, "interval")));
  assert_close (table_number (hold (assay_compare_series (a, b, ASSAY_STATISTIC_MEAN, NULL)),
                              "PAPI_TOT_INS", "ratio"),
                0.5);
}

static void
counts_that_overflow_say_nothing_of_the_work (void)
{
  AssayView *view = make_trace ("a", exact, { 100, 1e305, 1, 1 });

  assert_text (verdict_of (view, view), "B takes the same time as A. The instructions are too many "
                                        "to add up, so the work cannot be compared.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (steady_noise_is_one_phase);
  ADD_TEST (borders_are_found_at_every_length);
  ADD_TEST (a_border_is_on_its_sample_where_samples_share_windows);
  ADD_TEST (one_counter_is_enough_and_stairs_are_phases);
  ADD_TEST (frames_are_one_phase_and_a_lone_burst_is_its_own);
  ADD_TEST (many_phases_are_all_found);
  ADD_TEST (the_samples_have_their_borders);
  ADD_TEST (a_phase_has_its_figures_and_is_cut_to_the_range);
  ADD_TEST (software_counters_have_phases);
  ADD_TEST (a_faster_phase_is_the_reason);
  ADD_TEST (a_border_that_is_lost_is_found_by_work);
  ADD_TEST (a_weak_step_places_a_lost_border);
  ADD_TEST (a_new_wait_takes_nothing_from_the_work_around_it);
  ADD_TEST (a_phase_on_one_side_stands_alone);
  ADD_TEST (changes_that_cancel_are_both_named);
  ADD_TEST (without_instructions_the_task_clock_explains);
  ADD_TEST (a_wait_pairs_with_a_wait);
  ADD_TEST (the_parts_add_up_for_any_two_traces);
  ADD_TEST (work_and_time_lead_to_each_other);
  ADD_TEST (uneven_counts_are_compared_per_second);
  ADD_TEST (counts_that_overflow_say_nothing_of_the_work);
  return g_test_run ();
}
