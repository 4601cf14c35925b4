/* What a formula means on a profile. */

#include "profiles.h"
#include "support.h"

typedef struct
{
  const char *text;
  double value;
} Case;

#define assert_values(view, ...) check_values (view, (const Case[]){ __VA_ARGS__, { NULL } })

static void
check_values (AssayView *view, const Case *cases)
{
  for (; cases->text != NULL; cases++)
    check_close (cases->text, value_of_f (view, cases->text), cases->value);
}

static AssayView *
load_abc (void)
{
  return load_profile ("run", "A,B,C,ZERO", "f 5/7 24/48 6/8 2 0");
}

static void
products_bind_tighter_and_both_go_from_the_left (void)
{
  assert_values (load_abc (), { "A + B * C", 36 }, { "(A + B) * C", 60 }, { "A - B / C", 21 },
                 { "A - B - C", 16 }, { "A / B / C", 2 }, { "A / B * C", 8 }, { "A-B+C", 20 },
                 { " \tA\n/ (B / C) ", 8 });
}

static void
signs_bind_tightest (void)
{
  assert_values (load_abc (), { "-A + B", -18 }, { "A * -C", -48 }, { "A--B", 30 }, { "--A", 24 },
                 { "-(A + B)", -30 }, { "+A", 24 }, { "A / -B / C", -2 });
}

static void
has_five_functions (void)
{
  assert_values (load_abc (), { "min(A, B)", 6 }, { "min(A, C, B)", 2 }, { "max(B, A, C)", 24 },
                 { "MAX (-A, -B)", -6 }, { "abs(B - A)", 18 }, { "abs(A)", 24 },
                 { "sqrt(A * B)", 12 }, { "log(C)", G_LN2 }, { "-max(min(A, B), C) * C", -12 });
}

static void
reads_numbers_as_java_writes_them (void)
{
  assert_values (load_abc (), { "(C*1000.0)", 2000 }, { "(C*1.0E-6)", 2e-6 }, { "(1.0E7/C)", 5e6 },
                 { "(C*0.001)", 0.002 }, { "(C*2.0862000000000003)", 4.1724 }, { "(C*-2.0)", -4 },
                 { "C*.5", 1 }, { "C*3.", 6 }, { "1e+2-C", 98 });
}

static void
reads_symbols_pasted_from_a_paper (void)
{
  assert_values (load_abc (), { "“A” × C ÷ B − 1", 7 });
}

static void
calls_and_subroutines_are_the_same_inclusive_and_exclusive (void)
{
  assert_text (rows_of (rank (load_abc (), .metric = "A / CALLS"), "exclusive inclusive"),
               "4.8 9.6\n");
  assert_text (rows_of (rank (load_abc (), .metric = "SUBROUTINES"), "exclusive inclusive"),
               "7 7\n");
}

static void
quotes_hold_any_name (void)
{
  assert_values (load_profile ("run", "A,B,A-B,say \"hi\",7", "f 1 10 4 100 3 50"),
                 { "\"A-B\" * 2", 200 }, { "\"A\"-\"B\"", 6 }, { "A-B + 1", 7 },
                 { "\"say \"\"hi\"\"\" + 1", 4 }, { "\"7\" + 7", 57 });
  assert_text (hold_text (assay_quote_name ("say \"hi\"")), "\"say \"\"hi\"\"\"");
  assert_text (hold_text (assay_quote_name ("PAPI_L1_DCM")), "PAPI_L1_DCM");
}

static void
odd_names_need_no_quotes_as_perfexplorer_writes_them (void)
{
  assert_values (load_profile ("run", "perf::TASK-CLOCK,TIME,Bytes read,Bytes read twice,2nd level",
                               "f 1 30 10 8 40 5"),
                 { "(perf::TASK-CLOCK/TIME)", 3 }, { "((perf::TASK-CLOCK-TIME)*1000.0)", 20000 },
                 { "(Bytes read twice/Bytes read)", 5 }, { "(TIME/2nd level)", 2 });
}

static void
a_stored_metric_wins_over_the_formula_that_its_name_spells (void)
{
  assert_values (load_profile ("run", "A,B,(A/B),IPC", "f 1 10 2 99 7"), { "(A/B)", 99 },
                 { "A/B", 5 }, { "IPC * 2", 14 });
}

static void
letter_case_is_free_unless_it_is_ambiguous (void)
{
  AssayView *view = load_profile ("run", "OPS,ops,Misses", "f 2 10 4 3");

  assert_values (view, { "OPS - ops", 6 }, { "MISSES * calls", 6 });
  assert_contains (refused_metric (view, "1 + Ops")->message, "differ only in letter case");
}

static void
counters_are_found_under_their_other_names (void)
{
  assert_values (
      load_profile ("run", "IA64_INST_RETIRED_THIS,CPU_CYCLES,LINUX_TIMERS", "f 1 30 20 5"),
      { "PAPI_TOT_INS / PAPI_TOT_CYC", 1.5 }, { "instructions - cycles", 10 }, { "IPC", 1.5 },
      { "TIME + 1", 6 });
  assert_values (load_profile ("run", "PAPI_TOT_CYC,cycles", "f 1 30 20"), { "cycles + 0", 20 },
                 { "PAPI_TOT_CYC + 0", 30 });
}

static void
what_is_undefined_has_no_value_and_stays_so (void)
{
  assert_values (load_abc (), { "A / ZERO", NAN }, { "ZERO / ZERO", NAN }, { "ZERO / A", 0 },
                 { "1 / (A / ZERO)", NAN }, { "min(A / ZERO, B)", NAN },
                 { "max(B, A / ZERO)", NAN }, { "sqrt(-A)", NAN }, { "log(ZERO)", NAN },
                 { "A * 1e308", NAN });
}

static void
events_without_a_value_come_last (void)
{
  assert_text (
      rows_of (rank (load_profile ("run", "A,B", "a 1 9 0; b 1 4 2; c 1 1 2"), .metric = "-A / B"),
               "event exclusive"),
      "c -0.5\nb -2\na -\n");
}

/* The threads' own ratios are 1, 5 and none; the fourth lacks the event. */
static double
over_threads (const char *text, AssayStatistic statistic)
{
  return table_number (rank (load_profile ("run", "A,B", "f 1 9 9 | f 1 5 1 | f 1 6 0 | g 1 1 1"),
                             .metric = (char *) text, .statistic = statistic),
                       "f", "exclusive");
}

static void
applies_after_means_and_totals (void)
{
  assert_close (over_threads ("A / B", ASSAY_STATISTIC_MEAN), 2);
  assert_close (over_threads ("A / B", ASSAY_STATISTIC_TOTAL), 2);
  assert_close (over_threads ("A * B", ASSAY_STATISTIC_MEAN), 5 * 2.5);
  assert_close (over_threads ("A * B", ASSAY_STATISTIC_TOTAL), 20 * 10);
}

static void
applies_to_each_thread_before_extremes_and_deviations (void)
{
  assert_close (over_threads ("A / B", ASSAY_STATISTIC_MIN), 1);
  assert_close (over_threads ("A / B", ASSAY_STATISTIC_MAX), 5);
  assert_close (over_threads ("A / B", ASSAY_STATISTIC_STDDEV), sqrt (8));
  assert_close (over_threads ("A + B", ASSAY_STATISTIC_MIN), 0);
}

static void
formulas_use_each_other_as_if_in_parentheses (void)
{
  AssayView *view =
      with_formula (with_formula (load_abc (), "twice", "my sum * 2"), "my sum", "A + B");

  assert_values (view, { "twice", 60 }, { "twice - my sum", 30 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (products_bind_tighter_and_both_go_from_the_left);
  ADD_TEST (signs_bind_tightest);
  ADD_TEST (has_five_functions);
  ADD_TEST (reads_numbers_as_java_writes_them);
  ADD_TEST (reads_symbols_pasted_from_a_paper);
  ADD_TEST (calls_and_subroutines_are_the_same_inclusive_and_exclusive);
  ADD_TEST (quotes_hold_any_name);
  ADD_TEST (odd_names_need_no_quotes_as_perfexplorer_writes_them);
  ADD_TEST (a_stored_metric_wins_over_the_formula_that_its_name_spells);
  ADD_TEST (letter_case_is_free_unless_it_is_ambiguous);
  ADD_TEST (counters_are_found_under_their_other_names);
  ADD_TEST (what_is_undefined_has_no_value_and_stays_so);
  ADD_TEST (events_without_a_value_come_last);
  ADD_TEST (applies_after_means_and_totals);
  ADD_TEST (applies_to_each_thread_before_extremes_and_deviations);
  ADD_TEST (formulas_use_each_other_as_if_in_parentheses);
  return g_test_run ();
}
