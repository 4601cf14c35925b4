#include "assay-series-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-error.h"
#include "assay-series-alignment.h"
#include "assay-series-list.h"

AssayTable *
assay_series_table_new (void)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_SERIES);

  assay_table_add_text_column (table, "series", _ ("Series"), ASSAY_COLUMN_DETAIL);
  assay_table_add_text_column (table, "title", _ ("Counter"), ASSAY_COLUMN_HEADING);
  return table;
}

void
assay_series_table_add_row (AssayTable *table, gsize key, const AssaySeriesInfo *info)
{
  assay_table_add_row (table, key);
  assay_table_set_row_unit (table, info->unit);
  assay_table_put_text (table, info->id);
  assay_table_put_text (table, info->title);
}

/* More columns would leave people no room for the names. */
#define MAX_SHOWN_RATIOS 4
/* As many as a recording can have events. Each is a cell in the row of every series. */
#define MAX_RATIOS 1024
/* Series that are sampled at different times leave most cells of each other's rows blank. */
#define MAX_CELLS_FOR_A_SAMPLE 2048

static gboolean
is_divisor (const AssaySeries *series)
{
  return assay_series_get_info (series)->kind == ASSAY_SERIES_COUNT
         && !assay_series_get_info (series)->is_formula;
}

typedef struct
{
  /* Of every row. */
  GArray *sums;
  GPtrArray *list;
  double from, to;
  guint row;
} Divisor;

static void
divisor_free (gpointer divisor)
{
  g_array_unref (((Divisor *) divisor)->sums);
  g_ptr_array_unref (((Divisor *) divisor)->list);
  g_free (divisor);
}

/* Of the samples in which the other row was counted too. */
static double
sum_row (const Divisor *divisor, gsize row, gsize other)
{
  AssaySeries **list = (AssaySeries **) divisor->list->pdata;
  g_autoptr (AssaySeries) rest = assay_series_new_where_counted (list[row], &list[other], 1);
  double sum = g_array_index (divisor->sums, double, row);

  return rest == list[row] || isnan (sum)
             ? sum
             : assay_series_summarise_time (rest, divisor->from, divisor->to).sum;
}

static double
compute_ratio (gpointer source, gsize row)
{
  const Divisor *divisor = source;
  double per = sum_row (divisor, divisor->row, row);

  return row != divisor->row && per != 0 && isfinite (per)
             ? sum_row (divisor, row, divisor->row) / per
             : NAN;
}

static void
add_ratio_column (AssayTable *table, const AssaySeriesInfo *info, Divisor divisor,
                  AssayColumnFlags flags)
{
  AssayCounterKind kind = assay_counter_get_kind (info->counter);
  g_autofree char *id = g_strconcat (ASSAY_RATIO_PREFIX, info->id, NULL);
  g_autofree char *title = g_strdup_printf (
      "÷ %s", kind == ASSAY_COUNTS_INSTRUCTIONS ? _ ("Instructions") : info->title);

  g_array_ref (divisor.sums);
  g_ptr_array_ref (divisor.list);
  assay_table_add_lazy_column (
      table, &(AssayColumn){ id, title, ASSAY_COLUMN_NUMBER, ASSAY_UNIT_PLAIN, flags },
      compute_ratio, g_memdup2 (&divisor, sizeof divisor), divisor_free);
}

/* A ratio to a plain time, such as the elapsed one, says little, so people are not shown it. */
static gboolean
is_plain_time (const AssaySeries *series)
{
  AssayCounterKind kind = assay_counter_get_kind (assay_series_get_info (series)->counter);

  return kind == ASSAY_COUNTS_TIME || kind == ASSAY_COUNTS_PROCESSOR_TIME;
}

static guint
count_divisors (const GPtrArray *list)
{
  guint count = 0;

  for (guint i = 0; i < list->len; i++)
    count += is_divisor (list->pdata[i]) && !is_plain_time (list->pdata[i]);
  return count;
}

static void
add_ratio_columns (AssayTable *table, AssayView *view, GPtrArray *list, GArray *sums)
{
  AssayColumnFlags flags = count_divisors (list) > MAX_SHOWN_RATIOS ? ASSAY_COLUMN_DETAIL : 0;
  double from, to;

  assay_view_get_time_range (view, &from, &to);
  for (guint i = 0, n_added = 0; i < list->len && n_added < MAX_RATIOS; i++)
    if (is_divisor (list->pdata[i]))
      {
        add_ratio_column (table, assay_series_get_info (list->pdata[i]),
                          (Divisor){ sums, list, from, to, i },
                          is_plain_time (list->pdata[i]) ? ASSAY_COLUMN_DETAIL : flags);
        n_added++;
      }
}

gboolean
assay_view_has_uneven_counts (AssayView *view)
{
  AssayTrial *trial = assay_view_get_trial (view);
  const GPtrArray *series = assay_trial_get_series (trial);

  for (guint i = 0; i < series->len; i++)
    if (assay_series_is_shown_per_second (series->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
put_spread (AssayTable *table, AssaySeriesSummary summary)
{
  assay_table_put_number (table, summary.mean);
  assay_table_put_number (table, summary.min);
  assay_table_put_number (table, summary.max);
}

static void
put_rates (AssayTable *table, AssayView *view, AssaySeries *series)
{
  g_autoptr (AssaySeries) rate =
      assay_series_is_shown_per_second (series) ? assay_series_new_per_second (series) : NULL;
  AssaySeries *shown = rate != NULL ? rate : series;

  assay_table_set_row_rate_unit (table, assay_series_get_info (shown)->unit);
  put_spread (table, assay_view_summarise_series (view, shown));
}

static gboolean
is_measured_power (const AssaySeries *series)
{
  return assay_series_get_info (series)->unit == ASSAY_UNIT_WATTS
         && assay_series_get_info (series)->kind == ASSAY_SERIES_GAUGE;
}

/* Each reading holds for its part of the view's time. */
static double
measure_energy (AssayView *view, const AssaySeries *power)
{
  const AssayTimeAxis *axis = assay_series_get_axis (power);
  double from, to, joules = 0;

  assay_view_get_time_range (view, &from, &to);
  for (gsize i = MAX (assay_time_axis_count_before (axis, from), 1) - 1;
       i < axis->n_samples && assay_time_axis_edge (axis, i) < to; i++)
    {
      double length = fmin (assay_time_axis_edge (axis, i + 1), to)
                      - fmax (assay_time_axis_edge (axis, i), from);
      double watts;

      assay_series_read (power, i, 1, &watts);
      joules += isnan (watts) ? 0 : watts * fmax (length, 0) / G_USEC_PER_SEC;
    }
  return joules;
}

AssayTable *
assay_summarise_series (AssayView *view, GError **error)
{
  const AssayColumnFlags in_row_unit = ASSAY_COLUMN_ROW_UNIT | ASSAY_COLUMN_EXACT;
  gboolean has_rates = assay_view_has_uneven_counts (view);
  AssayColumnFlags per_sample = in_row_unit | (has_rates ? ASSAY_COLUMN_DETAIL : 0);
  /* Totals are one sample, whose sum, minimum and maximum are its mean. */
  AssayColumnFlags spread =
      assay_trace_is_total (assay_view_get_trial (view)) ? ASSAY_COLUMN_DETAIL : 0;
  g_autoptr (GPtrArray) list = assay_series_list (view);
  g_autoptr (GArray) sums = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (AssayTable) table = NULL;
  gboolean has_power = FALSE;

  if (!assay_view_check_series (view, error))
    return NULL;
  for (guint i = 0; i < list->len; i++)
    has_power |= is_measured_power (list->pdata[i]);

  table = assay_series_table_new ();
  assay_table_add_number_column (table, "samples", _ ("Samples"), ASSAY_UNIT_COUNT,
                                 ASSAY_COLUMN_EXACT | ASSAY_COLUMN_DETAIL);
  assay_table_add_number_column (table, "sum", _ ("Sum"), ASSAY_UNIT_COUNT, in_row_unit | spread);
  assay_table_add_number_column (table, "mean", spread != 0 ? _ ("Value") : _ ("Mean"),
                                 ASSAY_UNIT_COUNT, per_sample);
  assay_table_add_number_column (table, "min", _ ("Min"), ASSAY_UNIT_COUNT, per_sample | spread);
  assay_table_add_number_column (table, "max", _ ("Max"), ASSAY_UNIT_COUNT, per_sample | spread);
  if (has_rates)
    {
      assay_table_add_number_column (table, "rate", _ ("Mean Rate"), ASSAY_UNIT_COUNT,
                                     ASSAY_COLUMN_RATE_UNIT);
      assay_table_add_number_column (table, "min_rate", _ ("Min Rate"), ASSAY_UNIT_COUNT,
                                     ASSAY_COLUMN_RATE_UNIT);
      assay_table_add_number_column (table, "max_rate", _ ("Max Rate"), ASSAY_UNIT_COUNT,
                                     ASSAY_COLUMN_RATE_UNIT);
    }
  if (has_power)
    assay_table_add_number_column (table, "energy", _ ("Energy"), ASSAY_UNIT_JOULES, 0);

  for (guint i = 0; i < list->len; i++)
    {
      AssaySeriesSummary summary = assay_view_summarise_series (view, list->pdata[i]);

      if (!assay_check_cancelled (error))
        return NULL;
      assay_series_table_add_row (table, i, assay_series_get_info (list->pdata[i]));
      assay_table_put_number (table, (double) summary.n_samples);
      assay_table_put_number (table, summary.sum);
      put_spread (table, summary);
      if (has_rates)
        put_rates (table, view, list->pdata[i]);
      if (has_power)
        assay_table_put_number (table, is_measured_power (list->pdata[i])
                                           ? measure_energy (view, list->pdata[i])
                                           : NAN);
      g_array_append_val (sums, summary.sum);
    }
  add_ratio_columns (table, view, list, sums);
  return g_steal_pointer (&table);
}

static double
compute_time (gpointer axis, gsize sample)
{
  return assay_time_axis_edge (axis, sample);
}

static double
compute_interval (gpointer axis, gsize sample)
{
  return assay_time_axis_edge (axis, sample + 1) - assay_time_axis_edge (axis, sample);
}

static double
compute_value (gpointer series, gsize sample)
{
  double value;

  assay_series_read (series, sample, 1, &value);
  return value;
}

static gboolean
check_cells (const GPtrArray *list, gsize n_rows, GError **error)
{
  guint64 n_samples = 0;

  for (guint i = 0; i < list->len; i++)
    n_samples += assay_series_get_axis (list->pdata[i])->n_samples;
  return (guint64) n_rows * list->len <= n_samples * MAX_CELLS_FOR_A_SAMPLE
         || assay_fail (error, ASSAY_ERROR_TOO_LARGE,
                        _ ("The series were sampled at so many different times that their table is "
                           "past the limit of %'d cells for each sample. Choose a shorter range"),
                        MAX_CELLS_FOR_A_SAMPLE);
}

AssayTable *
assay_list_samples (AssayView *view, GError **error)
{
  const AssayColumn time = { "time", _ ("Time (µs)"), ASSAY_COLUMN_NUMBER, ASSAY_UNIT_COUNT,
                             ASSAY_COLUMN_EXACT };
  const AssayColumn interval = { "interval", _ ("Interval"), ASSAY_COLUMN_NUMBER,
                                 ASSAY_UNIT_MICROSECONDS };
  g_autoptr (GPtrArray) list = assay_series_list (view);
  g_autoptr (AssayTimeAxis) axis = NULL;
  AssayTable *table;
  double from, to;
  gsize first, n_rows;

  if (!assay_view_check_series (view, error))
    return NULL;
  axis = assay_series_merge_axes (list, error);
  if (axis == NULL)
    return NULL;
  assay_view_get_time_range (view, &from, &to);
  first = assay_time_axis_count_before (axis, from);
  n_rows = MAX (assay_time_axis_find_end (axis, to), first) - first;
  if (!check_cells (list, n_rows, error))
    return NULL;
  table = assay_table_new_lazy (ASSAY_KEY_SAMPLE, first, n_rows);

  assay_table_add_lazy_column (table, &time, compute_time, assay_time_axis_ref (axis),
                               (GDestroyNotify) assay_time_axis_unref);
  for (guint i = 0; i < list->len && !assay_is_cancelled (); i++)
    {
      const AssaySeriesInfo *info = assay_series_get_info (list->pdata[i]);
      const AssayColumn column = { info->id, info->title, ASSAY_COLUMN_NUMBER, info->unit,
                                   ASSAY_COLUMN_EXACT };

      assay_table_add_lazy_column (table, &column, compute_value,
                                   assay_series_new_aligned (list->pdata[i], axis),
                                   (GDestroyNotify) assay_series_unref);
    }
  if ((assay_view_has_uneven_counts (view)
       && !assay_trial_is_event_trace (assay_view_get_trial (view)))
      || (assay_trace_is_total (assay_view_get_trial (view)) && axis->step > 0))
    assay_table_add_lazy_column (table, &interval, compute_interval, assay_time_axis_ref (axis),
                                 (GDestroyNotify) assay_time_axis_unref);
  return table;
}
