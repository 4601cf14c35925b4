#include "profiles.h"
#include "samples.h"
#include "support.h"

static AssayView *
load_counters (void)
{
  return load_profile ("run", "TIME,PAPI_TOT_INS,PAPI_FP_OPS,PAPI_L1_DCM,(A/B)",
                       "f 1 10 60 8 1 3; g 1 30 20 2 1 4");
}

static void
the_unit_follows_from_the_formula (void)
{
  static const char *const cases[][2] = {
    { "PAPI_TOT_INS / TIME", "mips" },
    { "1 / (TIME / PAPI_TOT_INS)", "mips" },
    { "PAPI_FP_OPS / TIME", "mflops" },
    { "PAPI_L1_DCM / TIME", "ratio" },
    { "(PAPI_TOT_INS + PAPI_L1_DCM) / TIME", "ratio" },
    { "PAPI_TOT_INS / (TIME / 1e6)", "ratio" },
    { "TIME / 1e6", "seconds" },
    { "(TIME*1.0E-6)", "seconds" },
    { "TIME / 1000", "ratio" },
    { "TIME / 2", "microseconds" },
    { "TIME / CALLS", "microseconds" },
    { "max(TIME, 5)", "microseconds" },
    { "sqrt(TIME * TIME)", "microseconds" },
    { "log(TIME)", "ratio" },
    { "PAPI_TOT_INS - PAPI_FP_OPS", "count" },
    { "PAPI_L1_DCM / PAPI_TOT_INS", "ratio" },
    { "TIME + PAPI_TOT_INS", "ratio" },
  };
  AssayView *view = load_counters ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (
        hold_printf ("%s: %s", cases[i][0],
                     assay_unit_get_id (accepted_metric (view, cases[i][0])->program->unit)),
        hold_printf ("%s: %s", cases[i][0], cases[i][1]));
}

static void
only_what_adds_up_has_a_share (void)
{
  static const char *const cases[][2] = {
    { "TIME / 1e6", "g 75\nf 25\n" },
    { "PAPI_TOT_INS + 2 * PAPI_FP_OPS", "f 76\ng 24\n" },
    { "PAPI_TOT_INS / TIME", "f -\ng -\n" },
    { "TIME / CALLS", "g -\nf -\n" },
    { "TIME + 1", "g -\nf -\n" },
    { "1 / TIME", "f -\ng -\n" },
    { "(A/B)", "g -\nf -\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_text (rows_of (rank (load_counters (), .metric = (char *) cases[i][0]), "event percent"),
                 cases[i][1]);
}

static void
a_ratio_comes_with_its_share_of_the_time (void)
{
  AssayView *sampled = load_samples ("sampled", "1 30 f; 2 10 g\n"
                                                "metric cycles; 3 100 f; 4 100 g\n"
                                                "metric instructions; 5 50 f; 6 300 g");

  assert_text (rows_of (rank (load_counters (), .metric = "MIPS"), "event time_percent"),
               "f 25\ng 75\n");
  assert_text (rows_of (rank (sampled, .metric = "IPC"), "event time_percent"), "g 25\nf 75\n");
  g_assert_cmpint (
      assay_table_find_column (rank (load_counters (), .metric = "PAPI_TOT_INS"), "time_percent"),
      ==, -1);
}

static void
warns_of_units_that_do_not_go_together (void)
{
  AssayView *view = load_counters ();

  assert_text (accepted_metric (view, "TIME + CALLS")->program->warning,
               "The units do not go together at column 6 of “TIME + CALLS”: a time and a count");
  assert_close (value_of_f (view, "TIME + CALLS"), 11);
  assert_contains (accepted_metric (view, "min(MIPS, CALLS)")->program->warning,
                   "a rate and a count");
  g_assert_null (accepted_metric (view, "TIME + 5")->program->warning);
  g_assert_null (accepted_metric (view, "CALLS + PAPI_FP_OPS * TIME / TIME")->program->warning);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (the_unit_follows_from_the_formula);
  ADD_TEST (only_what_adds_up_has_a_share);
  ADD_TEST (a_ratio_comes_with_its_share_of_the_time);
  ADD_TEST (warns_of_units_that_do_not_go_together);
  return g_test_run ();
}
