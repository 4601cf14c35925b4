#include "assay-inventory.h"
#include "assay-series-list.h"
#include "support.h"

static AssayView *
load_metrics (const char *first, const char *second)
{
  return load_ppk ("run.ppk", hold_printf (PPK_HEADER "2 '%s' '%s' | 0 | 1 'f' 0 | 0 | 1 | "
                                                      "0 0 0; 1; 0 1. 0. 600. 600. 2000. 2000.; 0",
                                           first, second));
}

static const char *
described (AssayView *view, const char *column_id)
{
  return rows_of (hold (assay_describe_trial (view, "")), column_id);
}

static void
the_time_metric_is_the_first_wall_clock_in_name_order (void)
{
  static const char *const cases[][3] = {
    { "TIME", "CPU_TIME", "TIME\n" },
    { "TIME", "LINUX_TIMERS", "LINUX_TIMERS\n" },
    { "TAUGPU_TIME", "P_VIRTUAL_TIME", "P_VIRTUAL_TIME\n" },
    { "PAPI_TOT_CYC", "CPU_TIME", "CPU_TIME\n" },
    { "PAPI_TOT_CYC", "LINUX_TIMERS", "LINUX_TIMERS\n" },
    { "(TIME*2)", "Time", "Time\n" },
    { "TIMESTEPS", "cuda:::stall_time", "-\n" },
    { "PAPI_FP_OPS", "PAPI_TOT_CYC", "PAPI_TOT_CYC\n" },
    { "PAPI_FP_OPS", "CPU_CYCLES", "CPU_CYCLES\n" },
    { "PAPI_FP_OPS", "PAPI_L1_DCM", "-\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (described (load_metrics (cases[i][0], cases[i][1]), "time_metric"), cases[i][2]);
}

static void
ranks_by_time_or_else_by_the_first_metric (void)
{
  assert_text (rows_of (rank (load_metrics ("Z", "TIME"), .metric = NULL), "exclusive"), "2000\n");
  assert_text (rows_of (rank (load_metrics ("Z", "A"), .metric = NULL), "exclusive"), "600\n");
}

static void
letter_case_matters_only_between_twins (void)
{
  assert_text (rows_of (rank (load_metrics ("OPS", "TIME"), .metric = "ops"), "exclusive"),
               "600\n");
  assert_text (rows_of (rank (load_metrics ("OPS", "ops"), .metric = "ops"), "exclusive"),
               "2000\n");
  assert_text (refused_metric (load_metrics ("OPS", "ops"), "Ops")->message,
               "run.ppk has several metrics like “Ops” that differ only in letter case");
}

static void
units_go_by_name (void)
{
  assert_text (rows_of (hold (assay_list_metrics (load_metrics ("TIME", "PAPI_TOT_INS"))),
                        "metric unit origin"),
               "TIME microseconds measured\nPAPI_TOT_INS count measured\nMIPS mips derived\n"
               "TIME_PER_CALL microseconds derived\n");
  assert_text (rows_of (hold (assay_list_metrics (load_metrics ("OPS / TIME", "energy"))), "unit"),
               "ratio\njoules\n");
}

static void
cycles_give_time_and_mips_once_the_speed_is_known (void)
{
  AssayView *view = load_metrics ("PAPI_TOT_INS", "PAPI_TOT_CYC");

  g_assert_true (assay_trial_takes_speed (assay_view_get_trial (view)));
  assert_contains (refused_metric (view, "MIPS")->message, "needs the processor speed");
  assert_text (rows_of (rank (at_megahertz (view, 500), .metric = NULL), "exclusive"), "4\n");
  assert_text (rows_of (rank (at_megahertz (view, 500), .metric = "MIPS"), "exclusive"), "150\n");
}

static void
a_profile_with_a_clock_ignores_the_speed (void)
{
  AssayView *view = load_metrics ("PAPI_TOT_CYC", "TIME");

  g_assert_false (assay_trial_takes_speed (assay_view_get_trial (view)));
  assert_text (rows_of (rank (at_megahertz (view, 500), .metric = NULL), "exclusive"), "2000\n");
}

static void
the_main_event_is_the_largest_flat_one_on_any_thread (void)
{
  AssayView *view = load_run ("run", "'steady' 1 0 1 80 0\n'a => b' 1 0 1 999 0\n",
                              "'steady' 1 0 1 80 0\n'peak' 1 0 1 90 0\n");

  assert_text (described (view, "main_event"), "peak\n");
}

static void
the_main_event_goes_by_time_and_then_by_name (void)
{
  AssayView *view =
      load_ppk ("run.ppk", PPK_HEADER "2 'OPS' 'TIME' | 0 | 3 'main' 0 'MPI' 0 'busy' 0 | 0 | 1 | "
                                      "0 0 0; 3; 0 1. 0. 1. 1. 9. 9.; 1 1. 0. 1. 1. 9. 9.; "
                                      "2 1. 0. 99. 99. 1. 1.; 0");

  assert_text (described (view, "main_event"), "MPI\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_time_metric_is_the_first_wall_clock_in_name_order);
  ADD_TEST (ranks_by_time_or_else_by_the_first_metric);
  ADD_TEST (letter_case_matters_only_between_twins);
  ADD_TEST (units_go_by_name);
  ADD_TEST (cycles_give_time_and_mips_once_the_speed_is_known);
  ADD_TEST (a_profile_with_a_clock_ignores_the_speed);
  ADD_TEST (the_main_event_is_the_largest_flat_one_on_any_thread);
  ADD_TEST (the_main_event_goes_by_time_and_then_by_name);
  return g_test_run ();
}
