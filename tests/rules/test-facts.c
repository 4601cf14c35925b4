#include "diagnoses.h"

#define TWO_RANKS                                                                                  \
  "main 1 1000000/10000000; f 2 7000000; MPI_Init() 1 1000000; MPI_Wait() 1 1000000 |"             \
  "main 1 1000000/10000000; f 4 3000000; MPI_Init() 1 1000000; MPI_Wait() 1 5000000"
#define RANKS TWO_RANKS "| helper 1 4000000"

static const char *
rows (const char *type, AssayView *view, AssayView *other, const char *column_ids)
{
  return rows_of (facts_of (type, "", view, other), column_ids);
}

static void
a_run_has_the_figures_of_its_ranks (void)
{
  AssayView *view = load_profile ("run", "TIME", TWO_RANKS);

  assert_text (rows ("Run", view, NULL, "name threads ranks time hasClock"), "run 2 2 10 1\n");
  assert_text (rows ("Run", view, NULL, "computation maxComputation mpi startup"), "6 8 4 1\n");
  assert_text (rows ("Run", view, NULL, "loadBalance communicationEfficiency parallelEfficiency"),
               "0.75 0.8 0.6\n");
  assert_text (rows ("Thread", view, NULL, "name index rank time computation mpi"),
               "0.0.0 0 1 10 8 2\n1.0.0 1 2 10 4 6\n");
}

static void
an_event_has_means_over_all_threads_and_a_spread_over_its_callers (void)
{
  AssayView *view = load_profile ("run", "TIME", RANKS);

  assert_text (rows ("Event", view, NULL, "name rank threads isMain isMpi"),
               "f 1 2 0 0\nMPI_Wait() 2 2 0 1\nhelper 3 1 0 0\nMPI_Init() 4 2 0 1\nmain 5 2 1 0\n");
  assert_contains (rows ("Event", view, NULL,
                         "name time share inclusiveTime calls meanTime minTime maxTime deviation"),
                   "f 3.33333 0.416667 3.33333 2 5 3 7 2.82843\n");
}

static void
samples_and_throttled_events_are_marked (void)
{
  AssayView *view = load_run ("run", "'main' 1 0 9 12 0\n'a [THROTTLED]' 1 0 2 2 0\n"
                                     "'b' 1 0 1 1 0 GROUP='TAU_DISABLE'\n'[SAMPLE] s' 1 0 6 6 0\n"
                                     "'[CONTEXT] main' 1 0 6 6 0\n'main => b' 1 0 1 1 0\n");

  assert_text (rows ("Event", view, NULL, "name rank isSample isThrottled"),
               "main 1 0 0\na [THROTTLED] 2 0 1\nb 3 0 1\n[SAMPLE] s 1 1 0\n");
  assert_text (rows ("EventMetric", view, NULL, "name share"), "[SAMPLE] s 0.5\n");
}

static void
facts_are_of_the_selected_threads (void)
{
  AssayView *view = load_profile ("run", "TIME", RANKS);

  assert_text (rows ("Event", only_threads (view, "1"), NULL, "name time"),
               "MPI_Wait() 5\nf 3\nMPI_Init() 1\nmain 1\n");
  assert_text (rows ("Thread", only_threads (view, "1"), NULL, "index rank"), "1 1\n");
  assert_text (rows ("Event", only_threads (view, "2"), NULL, "name isMain"), "helper 1\n");
  assert_text (rows ("Run", only_threads (view, "2"), NULL, "threads ranks time"), "1 0 4\n");
}

static void
a_metric_may_be_a_users_formula_and_has_no_fact_without_a_value (void)
{
  AssayView *view =
      with_formula (load_profile ("run", "TIME,A,B", "main 1 1/9 1/20 1/10; f 1 4 9 3; g 1 2 5 0"),
                    "Mine", "A / B");

  assert_contains (
      rows_of (facts_of ("EventMetric", "rule 'A' when EventMetric(metric == 'Mine') then end",
                         view, NULL),
               "name metric value overall"),
      "f Mine 3 2\nmain Mine 1 2\nf TIME 4 9\n");
}

static void
cycles_stand_in_for_seconds_until_there_is_a_speed (void)
{
  static const char rule[] = "rule 'A' when e : Event(rank == 1) then println(duration(e.time)); "
                             "report('', '', e.time); end";
  AssayView *view =
      load_profile ("run", "PAPI_TOT_CYC", "main 1 1000000000/4000000000; f 1 3000000000");

  assert_text (findings_of (diagnose (rule, view), "message severity stake"),
               "3.00 G cycles 0.75 -\n");
  assert_text (findings_of (diagnose (rule, at_megahertz (view, 1000)), "message severity stake"),
               "3.00 s 0.75 3e+06\n");
}

static void
a_summary_has_events_and_no_threads (void)
{
  AssayView *view = load_view_with_warnings (scratch_write (
      "summary.xml",
      "<profile_xml><definitions thread='*'><metric id='0'><name>TIME</name></metric>"
      "<event id='0'><name>main</name></event><event id='1'><name>MPI_Wait()</name></event>"
      "<event id='2'><name>MPI_Init()</name></event></definitions>"
      "<derivedprofile derivedentity='total'><derivedinterval_data metrics='0'>"
      "0 4 0 8e6 40e6  1 4 0 20e6 20e6  2 4 0 12e6 12e6</derivedinterval_data></derivedprofile>"
      "<derivedprofile derivedentity='mean_all'><derivedinterval_data metrics='0'>"
      "0 1 0 2e6 10e6  1 1 0 5e6 5e6  2 1 0 3e6 3e6</derivedinterval_data></derivedprofile>"
      "</profile_xml>"));
  const AssayDiagnosis *diagnosis = diagnose_built_in (view, NULL);

  assert_text (rows ("Run", view, NULL, "threads time mpi startup loadBalance"), "4 10 8 3 -\n");
  assert_contains (rows ("Event", view, NULL, "name time maxTime"), "MPI_Wait() 5 -\n");
  assert_text (findings_of (diagnosis, "rule stake"),
               "Communication Dominates 5e+06\nStart-up Dominates 3e+06\nHot Spot 1e+06\n");
  assert_contains (skipped_of (diagnosis, "rule reason"), "Run Imbalance summary.xml is a summary");
}

static void
a_trace_is_cut_where_its_rates_change (void)
{
  AssayView *view = load_paces ("a.pec", { 1000, 0.1, 0.5, 10 }, { 3000, 1, 0.5, 10 },
                                { 4000, 1, 0.25, 50 }, { 2000, 0.5, 1, 5 });
  AssayView *part = in_range (view, 3e6, 5e6);

  assert_text (rows ("Trace", view, NULL, "name start time busy"), "a.pec 0 10 0.81\n");
  assert_text (rows ("Trace", at_megahertz (view, 128), NULL, "busy"), "0.405\n");
  assert_text (rows ("Stretch", view, NULL, "index start time share busy"),
               "0 0 1 0.1 0.1\n1 1 3 0.3 1\n2 4 4 0.4 1\n3 8 2 0.2 0.5\n");
  assert_text (rows ("Stretch", part, NULL, "start time share"), "3 1 0.5\n4 1 0.5\n");
  assert_contains (
      rows_of (facts_of ("StretchMetric", "rule 'A' when StretchMetric(metric == 'IPC') then end",
                         view, NULL),
               "index metric value overall elsewhere"),
      "2 IPC 0.25 0.438272 0.621951\n");
}

static void
a_slight_or_brief_change_ends_no_stretch (void)
{
  assert_text (rows ("Stretch",
                     load_paces ("a.pec", { 3000, 1, 0.5, 10 }, { 3000, 1, 0.53, 10 },
                                 { 150, 1, 0.1, 90 }, { 3850, 1, 0.5, 10 }),
                     NULL, "start time"),
               "0 10\n");
}

static void
a_trace_may_be_short_or_out_of_range (void)
{
  AssayView *view = load_paces ("a.pec", { 1, 1, 0.5, 10 });
  AssayView *nothing = in_range (view, 5e6, 6e6);

  assert_text (rows ("Stretch", view, NULL, "time"), "0.001\n");
  assert_text (rows ("Stretch", nothing, NULL, "time"), "");
  assert_text (built_in_findings (nothing, view, "rule"), "");
}

static void
a_change_is_against_ideal_scaling_in_either_order (void)
{
  AssayView *one = load_profile ("one", "TIME", "main 1 2000000/10000000; f 1 8000000");
  AssayView *two = load_profile ("two", "TIME",
                                 "main 1 1000000/8000000; f 1 6000000; g 1 1000000 |"
                                 "main 1 1000000/8000000; f 1 6000000; g 1 1000000");

  assert_text (
      rows ("Comparison", one, two, "nameA nameB timeA timeB threadsA threadsB efficiency"),
      "one two 10 8 1 2 0.625\n");
  assert_text (rows ("EventChange", one, two, "name timeA timeB loss cause isInBoth"),
               "f 8 6 2 time per call 1\ng 0 1 1 only in B 0\n");
  assert_text (rows ("EventChange", two, one, "name timeA timeB loss inclusiveTimeA"),
               "f 6 8 2 6\ng 1 0 1 1\n");
}

static void
two_traces_compare_by_their_counters (void)
{
  AssayView *a = load_paces ("a.pec", { 100, 1, 0.5, 10 }),
            *b = load_paces ("b.pec", { 300, 1, 1, 5 });

  assert_text (rows ("Comparison", a, b, "timeA timeB threadsA busyB efficiency"),
               "0.1 0.3 0 1 -\n");
  assert_text (rows ("DifferenceOperation", a, b, "performanceRatio"), "3\n");
  assert_contains (rows_of (facts_of ("SeriesChange",
                                      "rule 'A' when SeriesChange(metric == 'IPC') then end", a, b),
                            "metric valueA valueB"),
                   "IPC 0.5 1\nPAPI_L1_DCM 32000 96000\n");
}

static void
a_profile_and_a_trace_do_not_compare (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_diagnose (parse_rules (""), small_run (),
                                 load_paces ("a.pec", { 1, 1, 1, 1 }), &error));
  assert_contains (error->message, "Compare two of one kind");
}

static void
a_thread_without_a_value_ranks_last (void)
{
  AssayView *view = load_view_with_warnings (
      write_profile ("run", "TIME", "main 1 1000000 | main 1 1/NaN | main 1 3000000"));

  assert_text (rows ("Thread", view, NULL, "index rank"), "2 1\n0 2\n1 3\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (a_run_has_the_figures_of_its_ranks);
  ADD_TEST (an_event_has_means_over_all_threads_and_a_spread_over_its_callers);
  ADD_TEST (samples_and_throttled_events_are_marked);
  ADD_TEST (facts_are_of_the_selected_threads);
  ADD_TEST (a_metric_may_be_a_users_formula_and_has_no_fact_without_a_value);
  ADD_TEST (cycles_stand_in_for_seconds_until_there_is_a_speed);
  ADD_TEST (a_summary_has_events_and_no_threads);
  ADD_TEST (a_trace_is_cut_where_its_rates_change);
  ADD_TEST (a_slight_or_brief_change_ends_no_stretch);
  ADD_TEST (a_trace_may_be_short_or_out_of_range);
  ADD_TEST (a_change_is_against_ideal_scaling_in_either_order);
  ADD_TEST (two_traces_compare_by_their_counters);
  ADD_TEST (a_profile_and_a_trace_do_not_compare);
  ADD_TEST (a_thread_without_a_value_ranks_last);
  return g_test_run ();
}
