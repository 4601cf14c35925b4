#include "assay-overview.h"
#include "parallel.h"
#include "profiles.h"
#include "samples.h"
#include "support.h"

static const char *
describe (GArray *figures)
{
  GString *text = hold_bytes ("", 0);

  for (guint i = 0; i < figures->len; i++)
    g_string_append_printf (text, "%s %s; ", g_array_index (figures, AssayFigure, i).value,
                            g_array_index (figures, AssayFigure, i).caption);
  g_array_unref (figures);
  return text->str;
}

static AssayScene *
scene_of (AssayView *view)
{
  return lay_out (hold (assay_overview_make_chart (view, NULL)), 900, 400);
}

static void
a_parallel_run_has_its_size_and_efficiencies (void)
{
  AssayView *view = load_two_jobs ();

  assert_text (describe (assay_overview_list_sizes (view)), "100 µs run time; 8 ranks; 5 events; ");
  assert_text (describe (assay_overview_list_efficiencies (view)),
               "0.75 load balance; 0.80 comm. efficiency; 0.60 parallel efficiency; ");
  assert_shows (scene_of (view), "solve");
}

static void
selected_threads_have_their_own (void)
{
  AssayView *view = only_threads (load_two_jobs (), "1,3");

  assert_text (describe (assay_overview_list_sizes (view)),
               "100 µs run time; 2 of 8 threads; 5 events; ");
  assert_contains (describe (assay_overview_list_efficiencies (view)), "1.00 load balance; ");
}

static void
paths_and_samples_do_not_add_to_the_run_time (void)
{
  AssayView *view = load_profile ("run", "TIME", "main 1 4/10; f 1 6; main>f 1 6; [SAMPLE]~g 3 9");

  assert_text (describe (assay_overview_list_sizes (view)),
               "10.0 µs run time; 1 thread; 3 events; ");
  assert_text (describe (assay_overview_list_efficiencies (view)), "");
}

static void
the_idle_task_uses_no_cpu_time (void)
{
  AssayView *view =
      load_samples ("run", "thread 0 0 swapper; 1x100 1 [kernel]; thread 1 1; 1x40 1 f");

  assert_text (describe (assay_overview_list_sizes (view)),
               "100 µs run time; 40.0 µs CPU time; 140 samples; ");
}

static void
cycles_are_a_run_time_once_there_is_a_speed (void)
{
  AssayView *view = load_profile ("run", "PAPI_TOT_CYC", "main 1 2000");

  assert_contains (describe (assay_overview_list_sizes (view)), " PAPI_TOT_CYC; ");
  assert_contains (describe (assay_overview_list_sizes (at_megahertz (view, 100))),
                   "20.0 µs run time; ");
}

static void
a_trace_is_told_by_its_mips (void)
{
  AssayView *view = at_megahertz (load_view (sample_path ("synthetic-phone.pec")), 434);

  assert_contains (describe (assay_overview_list_sizes (view)),
                   "172.65 running MIPS; 115.76 wall MIPS; ");
  assert_shows (scene_of (view), "Running MIPS");
  assert_lacks (texts_of (scene_of (view)), "Cycles");
}

static void
a_trace_without_instructions_is_told_by_its_counters (void)
{
  AssayView *view =
      load_pec ("a.pec", PEC_124, PEC_BRANCHES, PEC_CACHE_MISSES, PEC_SAMPLES ({ 1, 2, 3 }));

  assert_text (describe (assay_overview_list_sizes (view)), "1.00 ms run time; 1 sample; ");
  assert_contains (texts_of (scene_of (view)), "Cycles");
}

static void
a_tall_chart_lists_more_events_but_none_without_a_value (void)
{
  GString *events = hold_bytes ("idle 1 0", 8);
  AssayChart *chart;

  for (guint i = 1; i <= 14; i++)
    g_string_append_printf (events, "; f%u 1 %u", i, i);
  chart = hold (assay_overview_make_chart (load_profile ("run", "TIME", events->str), NULL));
  assert_text (lay_out (chart, 900, assay_chart_get_shape (chart)->height)->title,
               "Top 10 of 15 events in run");
  assert_text (lay_out (chart, 900, 900)->title, "Top 14 of 15 events in run");
  g_assert_cmpuint (lay_out (chart, 900, 900)->hotspots->len, ==, 14);
}

static void
the_events_that_a_metric_lacks_are_counted (void)
{
  AssayView *view = load_view (scratch_write ("run.folded", "main;f 5\nmain;g 0\nmain;h 0\n"));

  assert_contains (texts_of (scene_of (view)), " · 2 more events have no count\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_parallel_run_has_its_size_and_efficiencies);
  ADD_TEST (selected_threads_have_their_own);
  ADD_TEST (paths_and_samples_do_not_add_to_the_run_time);
  ADD_TEST (the_idle_task_uses_no_cpu_time);
  ADD_TEST (cycles_are_a_run_time_once_there_is_a_speed);
  ADD_TEST (a_trace_is_told_by_its_mips);
  ADD_TEST (a_trace_without_instructions_is_told_by_its_counters);
  ADD_TEST (a_tall_chart_lists_more_events_but_none_without_a_value);
  ADD_TEST (the_events_that_a_metric_lacks_are_counted);
  return g_test_run ();
}
