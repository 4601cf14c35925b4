#include "assay-series-tables.h"
#include "profiles.h"
#include "support.h"

/* Misses per 1000 instructions are 1, 10 and then undefined, since the core has stopped. */
static AssayView *
load_trace (void)
{
  return load_pec ("a", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS,
                   PEC_SAMPLES ({ 9, 9000, 1000 }, { 10, 1000, 250 }, { 2, 0, 0 }));
}

static AssayView *
deriving (AssayView *view, const char *text)
{
  return hold (assay_view_with_derived_series (view, (const char *const[]){ text, NULL }));
}

static AssayTable *
summarise (AssayView *view, const char *text)
{
  return hold (assay_summarise_series (deriving (view, text), NULL));
}

static const char *
samples (AssayView *view, const char *text)
{
  return rows_of (hold (assay_list_samples (deriving (view, text), NULL)), text);
}

static void
applies_to_each_sample_and_leaves_gaps (void)
{
  assert_text (samples (load_trace (), "1000*counter0/counter1"), "1\n10\n-\n");
  assert_text (samples (load_trace (), "L1_MPKI"), "1\n10\n-\n");
  assert_text (samples (load_trace (), "IPC"), "0.140625\n0.0625\n-\n");
}

static void
the_mean_is_of_means_and_the_extremes_are_of_samples (void)
{
  AssayTable *table = summarise (load_trace (), "L1_MPKI");

  assert_close (table_number (table, "L1_MPKI", "mean"), 1000.0 * 21 / 10000);
  assert_close (table_number (table, "L1_MPKI", "min"), 1);
  assert_close (table_number (table, "L1_MPKI", "max"), 10);
  assert_close (table_number (table, "L1_MPKI", "sum"), NAN);
}

static void
a_range_has_figures_of_its_own (void)
{
  AssayView *view = load_trace ();
  AssayTable *late = summarise (in_range (view, 1000, 3000), "L1_MPKI");
  AssayTable *gap = summarise (in_range (view, 2000, 3000), "L1_MPKI");

  assert_close (table_number (late, "L1_MPKI", "mean"), 12);
  assert_close (table_number (late, "L1_MPKI", "min"), 10);
  assert_close (table_number (gap, "L1_MPKI", "mean"), NAN);
  assert_close (table_number (gap, "L1_MPKI", "max"), NAN);
}

static void
a_long_trace_gives_exact_figures (void)
{
  PecSample *trace = hold_with (g_new (PecSample, 5000), g_free);
  AssayTable *table;

  for (guint i = 0; i < 5000; i++)
    trace[i] = (PecSample){ i == 3333 ? 5002 : 2, i == 77 ? 4000 : 1000, 1 };
  table = summarise (load_pec ("long", PEC_124, PEC_CACHE_MISSES, PEC_INSTRUCTIONS, trace, 5000),
                     "L1_MPKI");
  assert_close (table_number (table, "L1_MPKI", "mean"), 1000.0 * 15000 / 5003000);
  assert_close (table_number (table, "L1_MPKI", "min"), 0.5);
  assert_close (table_number (table, "L1_MPKI", "max"), 5002);
}

static void
a_sum_of_counts_has_a_sum (void)
{
  assert_close (
      table_number (summarise (load_trace (), "counter0+counter1"), "counter0+counter1", "sum"),
      10021);
}

static void
time_is_the_length_of_a_sample (void)
{
  assert_text (samples (load_trace (), "PAPI_TOT_INS/TIME"), "9\n1\n0\n");
}

/* Derived series are kept with the trial, so a stale one could be handed out. */
static void
a_changed_definition_or_speed_gives_new_values (void)
{
  AssayView *view = with_formula (load_trace (), "outer", "inner + 1");

  assert_text (samples (with_formula (view, "inner", "counter0 * 2"), "outer"), "19\n21\n5\n");
  assert_text (samples (with_formula (view, "inner", "counter0 * 3"), "outer"), "28\n31\n7\n");
  assert_text (samples (with_formula (view, "inner", "counter1 * 3"), "outer"), "27001\n3001\n1\n");
  assert_text (samples (at_megahertz (view, 64), "mips*2"), "18\n8\n-\n");
  assert_text (samples (at_megahertz (view, 128), "mips*2"), "36\n16\n-\n");
}

static void
many_formulas_in_turn_each_get_their_own_values (void)
{
  AssayView *view = load_trace ();

  for (guint i = 0; i < 120; i++)
    {
      const char *text = hold_printf ("counter0+%u", i % 60);

      assert_close (table_number (summarise (view, text), text, "max"), 10 + i % 60);
    }
}

static void
what_the_trace_cannot_supply_is_left_out (void)
{
  static const char *const texts[] = { "BRANCH_MPKI", "CALLS", "MIPS", "counter0" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_text (rows_of (summarise (load_trace (), texts[i]), "series"),
                 "counter0\ncounter1\ncycles\nmips_wall\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (applies_to_each_sample_and_leaves_gaps);
  ADD_TEST (the_mean_is_of_means_and_the_extremes_are_of_samples);
  ADD_TEST (a_range_has_figures_of_its_own);
  ADD_TEST (a_long_trace_gives_exact_figures);
  ADD_TEST (a_sum_of_counts_has_a_sum);
  ADD_TEST (time_is_the_length_of_a_sample);
  ADD_TEST (a_changed_definition_or_speed_gives_new_values);
  ADD_TEST (many_formulas_in_turn_each_get_their_own_values);
  ADD_TEST (what_the_trace_cannot_supply_is_left_out);
  return g_test_run ();
}
