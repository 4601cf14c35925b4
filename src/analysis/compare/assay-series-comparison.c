#include "assay-series-comparison.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-differences.h"
#include "assay-error.h"
#include "assay-meter.h"
#include "assay-runs.h"
#include "assay-series-list.h"
#include "assay-series-tables.h"

/* From each counter to its first series. */
static GHashTable *
index_series (AssayView *view)
{
  g_autoptr (GPtrArray) list = assay_series_list (view);
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) assay_series_unref);

  for (guint i = list->len; i-- > 0;)
    g_hash_table_replace (index, (gpointer) assay_series_get_info (list->pdata[i])->counter,
                          assay_series_ref (list->pdata[i]));
  return index;
}

/* A repeat's series is the one that counts the same, per second if the first run's is. */
static double
measure_repeat (AssayView *run, GHashTable *index, const AssaySeriesInfo *wanted,
                AssayStatistic statistic)
{
  AssaySeries *series = g_hash_table_lookup (index, wanted->counter);
  g_autoptr (AssaySeries) rate = NULL;

  if (series != NULL && assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT
      && wanted->kind == ASSAY_SERIES_RATIO)
    rate = assay_series_new_per_second (series);
  return assay_view_measure_series (run, rate != NULL ? rate : series, statistic);
}

/* NaN where the trace does not tell. */
static double
measure_time (AssayView *view, AssayQuantity quantity)
{
  g_autoptr (AssayMeter) meter = assay_meter_new (view, NULL);

  return assay_trace_has_length (assay_view_get_trial (view)) || quantity != ASSAY_QUANTITY_DURATION
             ? assay_meter_read (meter, quantity, assay_stretch_of_view (view))
             : NAN;
}

/* Rates alone hide that one run was longer. */
static void
add_times (AssayTable *table, const AssayRuns *runs, double *values)
{
  static const struct
  {
    const char *id, *title;
    AssayQuantity quantity;
  } times[] = { { "run_time", N_ ("Run time"), ASSAY_QUANTITY_DURATION },
                { "cpu_time", N_ ("CPU time"), ASSAY_QUANTITY_PROCESSOR_TIME } };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++)
    {
      AssayDifference difference;

      for (guint run = 0; run < runs->views->len; run++)
        values[run] = measure_time (runs->views->pdata[run], times[i].quantity);
      difference = assay_difference_from_runs (values, runs->n_a, runs->n_b);
      if (isnan (difference.a + difference.b))
        continue;
      assay_series_table_add_row (
          table, G_MAXUINT - i,
          &(AssaySeriesInfo){ times[i].id, _ (times[i].title), .unit = ASSAY_UNIT_MICROSECONDS });
      assay_differences_put (table, &difference, TRUE, TRUE);
    }
}

AssayTable *
assay_compare_series (AssayView *a, AssayView *b, AssayStatistic statistic, GError **error)
{
  g_autoptr (GArray) pairs = statistic == ASSAY_STATISTIC_TOTAL
                                 ? assay_series_list_pairs (a, b)
                                 : assay_series_list_shown_pairs (a, b);
  g_autoptr (AssayRuns) runs =
      assay_view_check_series (a, error) && assay_view_check_series (b, error)
          ? assay_runs_new (a, b, error)
          : NULL;
  g_autoptr (GPtrArray) indexes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  g_autofree double *values = NULL;
  AssayTable *table;

  if (runs == NULL)
    return NULL;
  if (statistic == ASSAY_STATISTIC_STDDEV)
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE,
                  _ ("Counter traces compare by mean, total, min or max"));
      return NULL;
    }

  table = assay_series_table_new ();
  assay_differences_add_columns (table, ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_ROW_UNIT | ASSAY_COLUMN_EXACT, FALSE,
                                 assay_runs_are_repeated (runs));
  values = g_new (double, runs->views->len);
  if (assay_view_get_profile (a, NULL) == NULL)
    add_times (table, runs, values);
  for (guint run = 0; run < runs->views->len; run++)
    g_ptr_array_add (indexes, index_series (runs->views->pdata[run]));
  for (guint i = 0; i < pairs->len && !assay_is_cancelled (); i++)
    {
      const AssaySeriesPair *pair = &g_array_index (pairs, AssaySeriesPair, i);
      AssayDifference difference;

      for (guint run = 0; run < runs->views->len; run++)
        {
          AssayView *view = runs->views->pdata[run];
          AssaySeries *of_first = pair->sides[run >= runs->n_a];

          values[run] = run == 0 || run == runs->n_a || of_first == NULL
                            ? assay_view_measure_series (view, of_first, statistic)
                            : measure_repeat (view, indexes->pdata[run],
                                              assay_series_pair_get_info (pair), statistic);
        }
      difference = assay_difference_from_runs (values, runs->n_a, runs->n_b);
      assay_series_table_add_row (table, i, assay_series_pair_get_info (pair));
      assay_differences_put (table, &difference, pair->sides[0] != NULL, pair->sides[1] != NULL);
    }
  return table;
}

/* @from has the columns of a difference, with an interval or without. */
static void
copy_difference (AssayTable *table, AssayTable *from, gsize row)
{
  static const char *const ids[] = { "a", "b", "low", "high" };
  const char *only_in = assay_table_get_text (from, row, assay_table_find_column (from, "only_in"));
  double values[G_N_ELEMENTS (ids)];

  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    values[i] = assay_table_find_column (from, ids[i]) >= 0
                    ? assay_table_get_number (from, row, assay_table_find_column (from, ids[i]))
                    : NAN;
  assay_differences_put (table, &(AssayDifference){ values[0], values[1], values[2], values[3] },
                         g_strcmp0 (only_in, "b") != 0, g_strcmp0 (only_in, "a") != 0);
}

AssayTable *
assay_compare_recordings (const AssayComparison *comparison, AssayStatistic statistic)
{
  g_autoptr (AssayView) a = assay_view_of_counters (comparison->sides[0]);
  g_autoptr (AssayView) b = assay_view_of_counters (comparison->sides[1]);
  g_autoptr (AssayTable) events = assay_comparison_to_table (comparison);
  g_autoptr (AssayTable) series = assay_view_get_profile (a, NULL) == NULL
                                          && assay_view_get_profile (b, NULL) == NULL
                                          && !assay_view_has_thread_selection (comparison->sides[0])
                                      ? assay_compare_series (a, b, statistic, NULL)
                                      : NULL;
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_query_add_name_column (&comparison->a->query, table);
  assay_table_add_text_column (table, "series", _ ("Series"),
                               ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_REPEAT);
  assay_table_add_text_column (table, "title", _ ("Counter"),
                               ASSAY_COLUMN_DETAIL | ASSAY_COLUMN_REPEAT);
  assay_differences_add_columns (table, ASSAY_UNIT_COUNT, ASSAY_COLUMN_ROW_UNIT, FALSE,
                                 assay_table_find_column (events, "low") >= 0);
  for (gsize row = 0; series != NULL && row < assay_table_get_n_rows (series); row++)
    {
      /* Chosen as the functions' metric. As a counter it would say that a second lasts a second. */
      if (g_str_equal (assay_table_get_text (series, row, 0), ASSAY_COUNTER_TIME))
        continue;
      assay_table_add_row (table, row);
      assay_table_set_row_unit (table, assay_table_get_row_unit (series, row));
      assay_table_put_labelled (table, NULL, assay_table_get_text (series, row, 1));
      assay_table_put_text (table, assay_table_get_text (series, row, 0));
      assay_table_put_text (table, assay_table_get_text (series, row, 1));
      copy_difference (table, series, row);
    }
  for (gsize row = 0; row < assay_table_get_n_rows (events); row++)
    {
      g_autofree char *label = assay_table_format_cell (events, row, 0);

      assay_table_add_row (table, assay_table_get_n_rows (table));
      assay_table_set_row_unit (table, assay_table_get_column (events, 1)->unit);
      assay_table_put_labelled (table, assay_table_get_text (events, row, 0), label);
      assay_table_put_text (table, NULL);
      assay_table_put_text (table, NULL);
      copy_difference (table, events, row);
    }
  return table;
}
