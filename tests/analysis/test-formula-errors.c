#include "assay-derivation.h"
#include "profiles.h"
#include "support.h"

static AssayView *
load_counters (void)
{
  return load_profile ("run", "TIME,PAPI_TOT_INS,perf::FAULTS", "f 1 10 20 3");
}

static void
an_error_points_at_its_place (void)
{
  /* The formula, the part at fault, and the message. Columns count characters, not bytes. */
  static const char *const cases[][3] = {
    { "TIME +", "", "Column 7: The formula ends where it needs a metric" },
    { "(TIME", "", "Column 6: The formula ends where it needs an operator or “)”" },
    { "TIME)", ")", "Column 5: Expected an operator, not “)”" },
    { "TIME * / 2", "/", "Column 8: Expected a metric" },
    { "TIME 2", "2", "Column 6: Expected an operator" },
    { "TIME ^ 2", "^", "Column 6: Expected an operator" },
    { "2 × 3 × TIEM", "TIEM", "Column 9: run has no metric “TIEM”" },
    { "1 + \"TIME", "\"TIME", "Column 5: The quote is not closed" },
    { "TIME * 1,5", ",", "Column 9: Write numbers with a decimal point" },
    { "TIME * 1e999", "1e999", "Column 8: The number is too large" },
    { "1 + exp(TIME)", "exp(", "Column 5: There is no function “exp”" },
    { "min(TIME)", "min(", "Column 1: min takes two or more values" },
    { "abs(TIME, 2)", "abs(", "Column 1: abs takes one value" },
    { "2 * IPC", "IPC", "Column 5: IPC needs PAPI_TOT_CYC, which run lacks" },
    { "2 * broken", "broken", "Column 5: In broken: The formula ends" },
    { "", "", "The formula ends where" },
  };
  AssayView *view = with_formula (load_counters (), "broken", "TIME /");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      AssayFormulaFault fault;

      g_assert_null (assay_check_formula (view, "", cases[i][0], &fault, &error));
      assert_contains (error->message, cases[i][2]);
      assert_text (hold_text (g_strndup (cases[i][0] + fault.start, fault.end - fault.start)),
                   cases[i][1]);
    }
}

static void
suggests_the_nearest_name_or_lists_them (void)
{
  static const char *const cases[][2] = {
    { "PAPI_TOT_IN / TIME", "Did you mean PAPI_TOT_INS?" },
    { "tot_ins", "Did you mean PAPI_TOT_INS?" },
    { "faults", "Did you mean \"perf::FAULTS\"?" },
    { "MIPZ", "Did you mean MIPS?" },
    { "bandwidth", "It has TIME, PAPI_TOT_INS, perf::FAULTS, CALLS, SUBROUTINES" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_contains (refused_metric (load_counters (), cases[i][0])->message, cases[i][1]);
  assert_contains (refused_metric (load_counters (), hold_repeated ("x", 500))->message,
                   "It has TIME");
}

static void
refuses_a_formula_that_is_defined_by_itself (void)
{
  AssayView *view = with_formula (with_formula (load_counters (), "x", "y + 1"), "y", "2 * X");

  assert_contains (refused_metric (view, "x")->message, "x is defined by itself: x → y → x");
  assert_close (value_of_f (with_formula (view, "y", "TIME"), "x * x"), 121);
}

static void
limits_nesting (void)
{
  static const char *const brackets[][2] = {
    { "(", ")" }, { "--", "" }, { "abs(", ")" }, { "max(0, 0 + 1 * ", ")" }
  };
  AssayView *view = load_counters ();

  for (guint i = 0; i < G_N_ELEMENTS (brackets); i++)
    {
      const char *fine = hold_printf ("%sTIME%s", hold_repeated (brackets[i][0], 30),
                                      hold_repeated (brackets[i][1], 30));
      const GError *error =
          refused_metric (view, hold_printf ("%sTIME%s", hold_repeated (brackets[i][0], 100000),
                                             hold_repeated (brackets[i][1], 100000)));

      assert_close (value_of_f (view, fine), 10);
      g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
      assert_contains (error->message, "nested");
    }
}

static void
the_deepest_formula_fits_the_stack (void)
{
  assert_close (
      value_of_f (load_counters (), hold_printf ("%sTIME%s", hold_repeated ("max(0, 1 + 1 * ", 63),
                                                 hold_repeated (")", 63))),
      73);
}

/* Written out it has 2 to the 50th parts, so without the limit this test would never end. */
static void
refuses_formulas_that_double_each_other (void)
{
  AssayView *view = with_formula (load_counters (), "x0", "TIME");
  const GError *error;

  for (guint i = 1; i <= 50; i++)
    view = with_formula (view, hold_printf ("x%u", i), hold_printf ("x%u + x%u", i - 1, i - 1));
  assert_close (value_of_f (view, "x5"), 320);
  error = refused_metric (view, "x50");
  g_assert_error (error, ASSAY_ERROR, ASSAY_ERROR_TOO_LARGE);
}

static void
limits_the_number_of_metrics (void)
{
  GString *names = hold_bytes ("M0", -1), *sum = hold_bytes ("M0", -1);
  AssayView *view;

  for (guint i = 1; i < 32; i++)
    {
      g_string_append_printf (names, ",M%u", i);
      g_string_append_printf (sum, "+M%u", i);
    }
  view = load_profile ("run", names->str, hold_printf ("f 1%s", hold_repeated (" 2", 32)));
  assert_close (value_of_f (view, sum->str), 64);
  assert_contains (refused_metric (view, hold_printf ("%s+CALLS", sum->str))->message,
                   "limit of 32 metrics");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (an_error_points_at_its_place);
  ADD_TEST (suggests_the_nearest_name_or_lists_them);
  ADD_TEST (refuses_a_formula_that_is_defined_by_itself);
  ADD_TEST (limits_nesting);
  ADD_TEST (the_deepest_formula_fits_the_stack);
  ADD_TEST (refuses_formulas_that_double_each_other);
  ADD_TEST (limits_the_number_of_metrics);
  return g_test_run ();
}
