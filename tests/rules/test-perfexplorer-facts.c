#include "diagnoses.h"

#define NAMING(metric) "rule 'A' when MeanEventFact(metric == " metric ") then end "
#define ALL_FIELDS "factType eventName metric mainValue eventValue severity betterWorse"

static void
means_are_over_the_threads_that_call_an_event (void)
{
  AssayView *view =
      load_profile ("run", "TIME", "main 1 10/100; f 1 20/90; g 1 70 | main 1 50/100; f 1 50/50");

  assert_text (rows_of (facts_of ("MeanEventFact", "", view, NULL), ALL_FIELDS),
               "Compared to Main f TIME 100 35 0.35 4\n"
               "Compared to Main g TIME 100 70 0.7 4\n"
               "Inclusive compared to Main f TIME 100 70 0.7 4\n"
               "Inclusive compared to Main g TIME 100 70 0.7 4\n"
               "Load Imbalance f TIME 0.606092 35 0.35 0\n"
               "Load Imbalance g TIME 0 70 0.7 0\n");
}

static void
an_imbalance_above_the_main_events_is_higher (void)
{
  assert_contains (rows_of (facts_of ("MeanEventFact", "",
                                      load_profile ("run", "TIME",
                                                    "main 1 10/50; f 1 40 | main 1 10/30; f 1 20"),
                                      NULL),
                            "factType betterWorse"),
                   "Load Imbalance 3\n");
}

static void
a_named_metric_is_derived_from_the_means_and_nothing_over_zero_is_zero (void)
{
  AssayView *view = load_profile ("run", "TIME,A,B",
                                  "main 1 1/9 1/20 1/10; f 1 4 9 1; g 1 2 5 0; h 1 2 2 1 |"
                                  "main 1 1/9 1/20 1/10; f 1 4 3 3");

  assert_contains (rows_of (facts_of ("MeanEventFact", NAMING ("'(A/B)'"), view, NULL), ALL_FIELDS),
                   "Compared to Main f (A/B) 2 3 0.444444 3\n"
                   "Compared to Main g (A/B) 2 0 0.222222 4\n"
                   "Compared to Main h (A/B) 2 2 0.222222 4\n");
}

static void
perfexplorers_own_metrics_have_facts_only_where_they_stand_out (void)
{
  AssayView *view = load_profile ("run", "P_WALL_CLOCK_TIME,PAPI_L1_TCA,PAPI_L1_TCM,PAPI_FP_INS",
                                  "main 1 0/10 0/100 0/10 0/50; f 1 5 20 8 40; g 1 5 80 2 10");
  const char *rows = rows_of (
      facts_of ("MeanEventFact",
                NAMING ("DerivedMetrics.L1_HIT_RATE") NAMING ("DerivedMetrics.MFLOP_RATE")
                    NAMING ("DerivedMetrics.MEM_ACCESSES") NAMING ("DerivedMetrics.L1_CACHE_HITS"),
                view, NULL),
      "eventName meaningfulMetricName mainValue eventValue betterWorse");

  g_assert_true (g_str_has_prefix (rows, "f L1 cache hit rate 0.9 0.6 2\n"
                                         "f MFLOP/s 5 8 1\n"
                                         "f L1 cache access rate 10 4 2\n"
                                         "f P_WALL_CLOCK_TIME 10 5 4\n"));
}

static void
a_longer_path_also_gives_its_last_call_once (void)
{
  AssayView *view = load_ppk (
      "run", PPK_HEADER
      "1 'TIME' | 0 | 7 'a' 0 'b  x' 0 'c' 0 'a   => b  x' 0 "
      "'a => c => b  x' 0 'a => a => c => b  x' 0 'a => c' 0 | 0 | 1 | 0 0 0; 1; 0 1. 0. 1. 1.; 0");

  assert_text (rows_of (facts_of ("FactWrapper", "", view, NULL), "factType"),
               "a   => b  x\na => c => b  x\na => a => c => b  x\na => c\n"
               "a => b  x\nc => b  x\n");
}

static void
the_difference_is_of_the_main_event (void)
{
  AssayView *fast = load_profile ("fast", "TIME", "main 1 8 | main 1 12 | other 1 1");
  AssayView *slow = load_profile ("slow", "LINUX_TIMERS", "start 1 1/99; main 1 15");
  AssayView *renamed = load_profile ("renamed", "TIME", "start 1 5");
  AssayView *const pairs[][2] = { { fast, slow }, { fast, renamed }, { fast, fast } };
  GString *rows = hold_bytes ("", 0);

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    g_string_append (rows, rows_of (facts_of ("DifferenceOperation", "", pairs[i][0], pairs[i][1]),
                                    "performanceRatio differenceType"));
  assert_text (rows->str, "1.5 slower\n0.5 faster\n1 same\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (means_are_over_the_threads_that_call_an_event);
  ADD_TEST (an_imbalance_above_the_main_events_is_higher);
  ADD_TEST (a_named_metric_is_derived_from_the_means_and_nothing_over_zero_is_zero);
  ADD_TEST (perfexplorers_own_metrics_have_facts_only_where_they_stand_out);
  ADD_TEST (a_longer_path_also_gives_its_last_call_once);
  ADD_TEST (the_difference_is_of_the_main_event);
  return g_test_run ();
}
