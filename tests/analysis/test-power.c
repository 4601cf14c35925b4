#include "assay-power.h"
#include "profiles.h"
#include "support.h"

#define MODEL_METRICS "TIME,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_L1_TCA,PAPI_L2_TCA,PAPI_L3_TCA"
#define ALL_METRICS MODEL_METRICS ",PAPI_FP_OPS,PAPI_TOT_IIS"
/* Two seconds at 122 * (0.0459 * 2 + 0.0017 * 0.8 + 0.0171 * 0.2 + 0.935 * 0.04) + 97.66 W. */
#define BUSY "f 1 2000000 1000 2000 800 200 40 600 3000"
#define BUSY_WATTS 114.00556
#define IDLE_WATTS 97.66

static AssayTable *
power_of (AssayView *view)
{
  return hold (assay_power_of_events (view, ASSAY_POWER_JOULES, 0, NULL));
}

static void
gives_each_figure_by_the_model (void)
{
  AssayTable *table = power_of (load_profile ("run", ALL_METRICS, BUSY));

  assert_close (table_number (table, "f", "watts"), BUSY_WATTS);
  assert_close (table_number (table, "f", "joules"), 2 * BUSY_WATTS);
  assert_close (table_number (table, "f", "flop_per_joule"), 300 / BUSY_WATTS);
  assert_text (rows_of (table, "ipc issued_per_cycle time"), "2 3 2e+06\n");
  assert_contains (assay_table_get_caption (table)->subtitle, "not a measurement");
}

static void
an_event_without_cycles_idles_and_one_without_time_uses_nothing (void)
{
  assert_text (rows_of (power_of (load_profile ("run", ALL_METRICS,
                                                "f 1 1000000 0 5 5 5 5 0 5; g 1 0 0 0 0 0 0 9 0")),
                        "event watts joules flop_per_joule ipc issued_per_cycle"),
               "f 97.66 97.66 0 0 0\ng 97.66 0 0 0 0\n");
}

static void
counts_only_the_threads_that_call_an_event (void)
{
  AssayView *view =
      load_profile ("run", ALL_METRICS, BUSY " | g 1 1 1 1 1 1 1 1 1 | f 0 9 9 9 9 9 9 9 9");

  assert_close (table_number (power_of (view), "f", "joules"), 2 * BUSY_WATTS);
  assert_close (value_of_f (view, "JOULES"), 2 * BUSY_WATTS);
  assert_close (table_number (rank (view, .metric = "WATTS", .statistic = ASSAY_STATISTIC_MIN), "f",
                              "exclusive"),
                BUSY_WATTS);
}

static void
follows_a_changed_model (void)
{
  g_autoptr (AssayDefinitions) definitions = assay_definitions_new (NULL);
  AssayView *view;

  definitions->power_model = (AssayPowerModel){ { 5, 10, 1, 2, 3, 4 } };
  view = hold (assay_view_with_definitions (load_profile ("run", ALL_METRICS, BUSY), definitions));
  /* 10 * (2 + 1.6 + 0.6 + 0.16) + 5 */
  assert_text (rows_of (power_of (view), "watts joules"), "48.6 97.2\n");
}

static void
ranks_and_limits_the_flat_events (void)
{
  AssayView *view = load_profile (
      "run", MODEL_METRICS, "hot 1 9 1 0 0 0 1; long 1 10 1 0 0 0 0; long=>hot 1 99 1 0 0 0 1");

  assert_text (rows_of (power_of (view), "event flop_per_joule issued_per_cycle"),
               "hot - -\nlong - -\n");
  assert_text (rows_of (hold (assay_power_of_events (view, ASSAY_POWER_TIME, 1, NULL)), "event"),
               "long\n");
}

static void
the_whole_run_is_the_main_event_with_all_that_it_calls (void)
{
  AssayTable *run = hold (assay_power_of_run (
      load_profile ("run", ALL_METRICS,
                    BUSY "; main 1 1000000/3000000 0/1000 0/2000 0/800 0/200 0/40 0/600 0/3000"),
      NULL));

  assert_close (table_number (run, "main", "joules"), 3 * BUSY_WATTS);
  assert_text (hold_text (assay_power_describe_run (run)),
               "342 J · 114 W · 1.75 FLOP per J · IPC 2.00 · 3.00 issued per cycle");
}

static void
names_the_counters_that_it_lacks (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (assay_power_of_run (
      load_profile ("run", "TIME,PAPI_TOT_CYC,PAPI_TOT_INS,PAPI_L2_TCA", "f 1 1 1 1 1"), &error));
  assert_text (error->message, "The power model needs PAPI_L1_TCA, PAPI_L3_TCA, which run lacks");
}

/* An event without cycles, which uses the idle power for that many seconds. */
#define IDLE(name, seconds, operations) #name " 1 " #seconds "000000 0 0 0 0 0 " #operations " 0"

static void
lists_what_got_worse_in_name_order (void)
{
  AssayView *a = load_profile ("a", ALL_METRICS,
                               IDLE (slower, 2, 9766) ";" IDLE (busier, 1, 9766) ";" IDLE (
                                   same, 1, 5) ";" IDLE (gone, 1, 9766) ";" IDLE (faster, 2, 5));
  AssayView *b = load_profile ("b", ALL_METRICS,
                               IDLE (slower, 4, 9766) ";" IDLE (busier, 2, 97660) ";" IDLE (
                                   same, 1, 5) ";" IDLE (added, 9, 5) ";" IDLE (faster, 1, 5));

  assert_text (rows_of (hold (assay_power_regressions (a, b, NULL)), "list event a b only_in"),
               "joules busier 97.66 195.32 -\njoules slower 195.32 390.64 -\n"
               "flop_per_joule gone 100 0 a\nflop_per_joule slower 50 25 -\n");
}

static void
compares_only_the_twenty_longest_events_of_a (void)
{
  GString *a = hold_bytes ("least 1 1 0 0 0 0 0", -1),
          *b = hold_bytes ("least 1 999 0 0 0 0 0", -1);
  AssayTable *table;

  for (guint i = 0; i < 20; i++)
    {
      g_string_append_printf (a, ";f%u 1 10 0 0 0 0 0", i);
      g_string_append_printf (b, ";f%u 1 11 0 0 0 0 0", i);
    }
  table = hold (assay_power_regressions (load_profile ("a", MODEL_METRICS, a->str),
                                         load_profile ("b", MODEL_METRICS, b->str), NULL));
  g_assert_cmpuint (assay_table_get_n_rows (table), ==, 20);
  assert_close (table_number (table, "f19", "delta"), IDLE_WATTS * 1e-6);
  assert_lacks (rows_of (table, "event"), "least");
}

/* The file has the values of TAU's power script, below a comment and the titles. */
static void
lists_what_the_script_lists_for_the_samples (void)
{
  g_auto (GStrv) lines = g_strsplit (
      g_strchomp (read_bytes (source_path ("tests/python/power-listings.csv"))->str), "\n", -1);
  AssayTable *table =
      hold (assay_power_regressions (load_view (sample_path ("synthetic-solver-O2.ppk")),
                                     load_view (sample_path ("synthetic-solver-O3.ppk")), NULL));

  g_assert_cmpuint (assay_table_get_n_rows (table), ==, g_strv_length (lines + 2));
  for (guint row = 0; lines[2 + row] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[2 + row], ",", -1);
      double a = g_ascii_strtod (cells[2], NULL), b = g_ascii_strtod (cells[3], NULL);

      assert_text (assay_table_get_text (table, row, assay_table_find_column (table, "list")),
                   cells[0]);
      assert_text (assay_table_get_text (table, row, assay_table_find_column (table, "event")),
                   cells[1]);
      assert_close (assay_table_get_number (table, row, assay_table_find_column (table, "a")), a);
      assert_close (assay_table_get_number (table, row, assay_table_find_column (table, "b")), b);
      assert_close (assay_table_get_number (table, row, assay_table_find_column (table, "delta")),
                    b - a);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (gives_each_figure_by_the_model);
  ADD_TEST (an_event_without_cycles_idles_and_one_without_time_uses_nothing);
  ADD_TEST (counts_only_the_threads_that_call_an_event);
  ADD_TEST (follows_a_changed_model);
  ADD_TEST (ranks_and_limits_the_flat_events);
  ADD_TEST (the_whole_run_is_the_main_event_with_all_that_it_calls);
  ADD_TEST (names_the_counters_that_it_lacks);
  ADD_TEST (lists_what_got_worse_in_name_order);
  ADD_TEST (compares_only_the_twenty_longest_events_of_a);
  ADD_TEST (lists_what_the_script_lists_for_the_samples);
  return g_test_run ();
}
