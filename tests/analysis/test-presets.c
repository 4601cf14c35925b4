#include "assay-derivation.h"
#include "profiles.h"
#include "support.h"

static const char *
listed (AssayView *view, const char *column_ids)
{
  return hold_printf ("\n%s", rows_of (hold (assay_list_formulas (view)), column_ids));
}

static void
every_preset_has_its_value_and_unit (void)
{
  /* 122 * (0.0459 * 2 + 0.0017 * 0.8 + 0.0171 * 0.2 + 0.935 * 0.04) + 97.66 */
  const double watts = 114.00556;
  const struct
  {
    const char *name, *unit;
    double value;
  } cases[] = {
    { "IPC", "ratio", 2 },
    { "CPI", "ratio", 0.5 },
    { "MIPS", "mips", 40 },
    { "MFLOPS", "mflops", 6 },
    { "ISSUED_PER_CYCLE", "ratio", 3 },
    { "L1_MISS_RATE", "percent", 20 },
    { "L2_MISS_RATE", "percent", 25 },
    { "L3_MISS_RATE", "percent", 10 },
    { "L1_MPKI", "ratio", 60 },
    { "L2_MPKI", "ratio", 25 },
    { "L3_MPKI", "ratio", 2 },
    { "BRANCH_MISS_RATE", "percent", 3.5 },
    { "BRANCH_MPKI", "ratio", 7 },
    { "STALL_SHARE", "percent", 33 },
    { "DATA_STALL_SHARE", "percent", 50 },
    { "MEMORY_CYCLE_SHARE", "percent", 11 },
    { "REMOTE_MEMORY_SHARE", "percent", 12.5 },
    { "TIME_PER_CALL", "microseconds", 12.5 },
    { "WATTS", "watts", watts },
    { "JOULES", "joules", watts * 50e-6 },
    { "FLOP_PER_JOULE", "ratio", 300 / (watts * 50e-6) },
  };
  AssayView *view = load_profile (
      "run",
      "TIME,PAPI_TOT_INS,PAPI_TOT_CYC,PAPI_FP_OPS,PAPI_TOT_IIS,PAPI_L1_DCM,PAPI_L1_DCA,PAPI_L1_TCA,"
      "PAPI_L2_TCM,PAPI_L2_TCA,PAPI_L3_TCM,PAPI_L3_TCA,PAPI_BR_MSP,PAPI_BR_INS,PAPI_RES_STL,"
      "PAPI_MEM_SCY,PAPI_FP_STAL,node-load-misses,node-loads",
      "f 4 50 2000 1000 300 3000 120 600 800 50 200 4 40 14 400 330 110 55 1 8");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const AssayProgram *program = accepted_metric (view, cases[i].name)->program;

      assert_text (assay_get_presets ()[i].name, cases[i].name);
      check_close (cases[i].name, value_of_f (view, cases[i].name), cases[i].value);
      assert_text (assay_unit_get_id (program->unit), cases[i].unit);
      assert_text (program->warning, NULL);
    }
  g_assert_null (assay_get_presets ()[G_N_ELEMENTS (cases)].name);
  assert_close (value_of_f (view, "mflop/s"), 6);
}

static void
falls_back_on_each_alternative (void)
{
  static const struct
  {
    const char *name, *metrics;
    double value;
  } cases[] = {
    { "MFLOPS", "PAPI_FP_INS,TIME", 0.25 },
    { "L1_MISS_RATE", "PAPI_L1_TCM,PAPI_L1_TCA", 25 },
    { "L1_MISS_RATE", "PAPI_L1_DCM,PAPI_LST_INS", 25 },
    { "L2_MISS_RATE", "PAPI_L2_DCM,PAPI_L2_DCA", 25 },
    { "L2_MISS_RATE", "PAPI_L2_TCM,PAPI_L1_TCM", 25 },
    { "L2_MISS_RATE", "PAPI_L2_DCM,PAPI_L1_DCM", 25 },
    { "L2_MISS_RATE", "L2_MISSES,L2_DATA_REFERENCES_L2_ALL", 25 },
    { "L3_MISS_RATE", "PAPI_L3_TCM,PAPI_L2_TCM", 25 },
    { "L1_MPKI", "PAPI_L1_TCM,PAPI_TOT_INS", 250 },
    { "L1_MPKI", "PAPI_L1_ICM,PAPI_TOT_INS", 250 },
    { "L2_MPKI", "PAPI_L2_DCM,PAPI_TOT_INS", 250 },
    { "L3_MPKI", "PAPI_L3_DCM,PAPI_TOT_INS", 250 },
    { "BRANCH_MISS_RATE", "PAPI_BR_MSP,PAPI_BR_CN", 25 },
    { "BRANCH_MISS_RATE", "branch-misses,branches", 25 },
    { "STALL_SHARE", "PAPI_STL_ICY,PAPI_TOT_CYC", 25 },
    { "REMOTE_MEMORY_SHARE", "DATA_EAR_CACHE_LAT128,L3_MISSES", 25 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    check_close (cases[i].metrics,
                 value_of_f (load_profile ("run", cases[i].metrics, "f 1 2 8"), cases[i].name),
                 cases[i].value);
}

static void
stays_listed_and_says_what_is_missing (void)
{
  const char *list = listed (load_profile ("run", "TIME,PAPI_TOT_INS", "f 1 2 8"), "name problem");

  for (const AssayPreset *preset = assay_get_presets (); preset->name != NULL; preset++)
    {
      gboolean works =
          g_str_equal (preset->name, "MIPS") || g_str_equal (preset->name, "TIME_PER_CALL");

      assert_contains (list, hold_printf ("\n%s %s", preset->name, works ? "-\n" : "Needs "));
    }
  assert_contains (list, "\nIPC Needs PAPI_TOT_CYC\n");
  assert_contains (list, "\nJOULES Needs PAPI_L1_TCA, PAPI_L2_TCA, PAPI_L3_TCA, PAPI_TOT_CYC\n");
}

static void
a_missing_speed_does_not_rule_an_alternative_out (void)
{
  AssayView *view = load_profile ("run", "PAPI_FP_INS,PAPI_TOT_CYC", "f 1 600 2000");

  assert_contains (listed (view, "name problem formula"),
                   "\nMFLOPS Needs the processor speed PAPI_FP_INS / TIME\n");
  assert_close (value_of_f (at_megahertz (view, 500), "MFLOPS"), 150);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (every_preset_has_its_value_and_unit);
  ADD_TEST (falls_back_on_each_alternative);
  ADD_TEST (stays_listed_and_says_what_is_missing);
  ADD_TEST (a_missing_speed_does_not_rule_an_alternative_out);
  return g_test_run ();
}
