/* What helps someone to write a formula. */

#include "assay-derivation.h"
#include "profiles.h"
#include "support.h"

static AssayView *
load_counters (void)
{
  return load_profile ("run", "TIME,PAPI_TOT_INS,CPU_CYCLES,Bytes",
                       "brief 1 1 90 1 1; long 1 50/100 100/400 1 1; idle 1 0 0 0 0");
}

static AssayView *
load_trace (void)
{
  return load_pec ("a", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                   PEC_SAMPLES ({ 9, 9000, 1000 }, { 10, 1000, 250 }));
}

static void
describes_counters_from_the_papi_catalogue (void)
{
  assert_text (rows_of (hold (assay_list_formula_inputs (load_counters ())), "name description"),
               "TIME Time in microseconds\nPAPI_TOT_INS Instructions completed\n"
               "CPU_CYCLES Total cycles\nBytes -\nCALLS How often the event was called\n"
               "SUBROUTINES How many calls it made\n");
}

static void
lists_each_series_once_under_the_name_that_other_traces_share (void)
{
  const char *names = rows_of (hold (assay_list_formula_inputs (load_trace ())), "name");

  assert_contains (names, "PAPI_L1_DCM\nPAPI_TOT_INS\nPAPI_TOT_CYC\n");
  assert_contains (names, "\nTIME\n");
  assert_lacks (names, "counter0");
}

static void
lists_saved_formulas_first_with_their_problems (void)
{
  AssayView *view = with_formula (with_formula (load_counters (), "good", "Bytes / TIME"),
                                  "lacking", "X / Y + X");

  assert_contains (
      hold_printf ("^%s", rows_of (hold (assay_list_formulas (view)), "name origin problem")),
      "^good user -\nlacking user Needs X, Y\nIPC preset -\n");
}

static void
takes_names_that_cannot_be_mistaken (void)
{
  const char *const names[] = { "rate", "Miss rate 2", "größe_1", "MINE",
                                hold_text (g_strnfill (64, 'x')) };
  AssayView *view = with_formula (load_counters (), "mine", "1");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (assay_check_formula_name (view, names[i], NULL));
}

static void
refuses_other_names (void)
{
  const char *const cases[][2] = {
    { "", "Give the formula a name" },
    { "2x", "starts with a letter" },
    { "a-b", "starts with a letter" },
    { "a=b", "starts with a letter" },
    { "a ", "starts with a letter" },
    { "a\n", "starts with a letter" },
    { hold_text (g_strnfill (65, 'x')), "up to 64" },
    { "ipc", "is a preset" },
    { "bytes", "already means" },
    { "cycles", "already means" },
    { "Calls", "already means" },
    { "sqrt", "already means" },
    { "MODEL_L1", "already means" },
  };
  AssayView *view = load_counters ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (assay_check_formula_name (view, cases[i][0], &error));
      assert_contains (error->message, cases[i][1]);
    }
}

static void
finds_a_cycle_before_it_is_saved (void)
{
  AssayView *view = with_formula (with_formula (load_counters (), "x", "TIME"), "y", "x * 2");
  g_autoptr (AssayProgram) as_new = assay_check_formula (view, "z", "y + 1", NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (as_new);
  g_assert_null (assay_check_formula (view, "x", "y + 1", NULL, &error));
  assert_contains (error->message, "defined by itself");
}

static void
previews_the_events_that_take_the_most_time (void)
{
  assert_text (rows_of (hold (assay_preview_formula (load_counters (), "MIPS", NULL)),
                        "event exclusive inclusive"),
               "long 2 4\nbrief 90 90\nidle - -\n");
}

static void
previews_a_trace_by_its_figures (void)
{
  g_autoptr (GError) error = NULL;

  assert_text (
      rows_of (hold (assay_preview_formula (load_trace (), "L1_MPKI", NULL)), "over mean min max"),
      "The whole trace 1.9 1 10\n");
  g_assert_null (assay_preview_formula (load_trace (), "mips * 2", &error));
  assert_contains (error->message, "needs the processor speed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (describes_counters_from_the_papi_catalogue);
  ADD_TEST (lists_each_series_once_under_the_name_that_other_traces_share);
  ADD_TEST (lists_saved_formulas_first_with_their_problems);
  ADD_TEST (takes_names_that_cannot_be_mistaken);
  ADD_TEST (refuses_other_names);
  ADD_TEST (finds_a_cycle_before_it_is_saved);
  ADD_TEST (previews_the_events_that_take_the_most_time);
  ADD_TEST (previews_a_trace_by_its_figures);
  return g_test_run ();
}
