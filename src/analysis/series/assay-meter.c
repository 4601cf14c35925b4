#include "assay-meter.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-counter.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"

#define BUSIEST_PARTS 100
#define MAX_IDLE_SHARE 0.2

AssayStretch
assay_stretch_of_view (AssayView *view)
{
  AssayStretch range;

  assay_view_get_time_range (view, &range.from, &range.to);
  if (!assay_trace_has_length (assay_view_get_trial (view)))
    range.to = NAN;
  return range;
}

double
assay_stretch_measure_rate (AssayStretch stretch, AssaySeries *count)
{
  const AssayTimeAxis *axis = assay_series_get_axis (count);

  return assay_series_measure_rate (count, assay_time_axis_count_before (axis, stretch.from),
                                    assay_time_axis_count_before (axis, stretch.to));
}

double
assay_stretch_measure_sum (AssayStretch stretch, AssaySeries *count)
{
  const AssayTimeAxis *axis = assay_series_get_axis (count);
  gsize first = assay_time_axis_count_before (axis, stretch.from),
        end = assay_time_axis_find_end (axis, stretch.to);

  if (!assay_series_has_gaps (count) || end <= first)
    return assay_series_summarise (count, first, end).sum;
  return assay_series_measure_rate (count, first, end)
         * (assay_time_axis_edge (axis, end) - assay_time_axis_edge (axis, first));
}

/* NULL where the trace cannot supply it. */
static AssaySeries *
derive (AssayView *view, const char *name)
{
  return assay_view_check_series (view, NULL) ? assay_series_derive (view, name, NULL, NULL) : NULL;
}

static AssaySeries *
ref_input (AssayView *view, const char *id)
{
  g_autoptr (GPtrArray) inputs = assay_series_list_inputs (view);

  for (guint i = 0; i < inputs->len; i++)
    if (g_str_equal (assay_series_get_info (inputs->pdata[i])->id, id))
      return assay_series_ref (inputs->pdata[i]);
  return NULL;
}

static void
choose_cache (AssayMeter *meter, AssayView *view, AssayView *other)
{
  static const char *const presets[] = { "L1_MPKI", "L2_MPKI", "L3_MPKI" };

  for (guint i = 0; i < G_N_ELEMENTS (presets) && meter->cache_level == 0; i++)
    {
      g_autoptr (AssaySeries) own = derive (view, presets[i]);
      g_autoptr (AssaySeries) theirs = derive (other != NULL ? other : view, presets[i]);

      if (own != NULL && theirs != NULL)
        {
          meter->series[ASSAY_QUANTITY_MPKI] = g_steal_pointer (&own);
          meter->cache_level = i + 1;
        }
    }
}

static double
find_highest_rate (AssaySeries *count)
{
  const AssayTimeAxis *axis = assay_series_get_axis (count);
  double highest = 0;

  for (gsize i = 0; i < BUSIEST_PARTS; i++)
    {
      AssayStretch part = {
        assay_time_axis_edge (axis, axis->n_samples * i / BUSIEST_PARTS),
        assay_time_axis_edge (axis, axis->n_samples * (i + 1) / BUSIEST_PARTS),
      };

      highest = fmax (highest, assay_stretch_measure_rate (part, count));
    }
  return highest;
}

AssayMeter *
assay_meter_new (AssayView *view, AssayView *other)
{
  AssayTrial *trial = assay_view_get_trial (view);
  AssayMeter *meter = g_new0 (AssayMeter, 1);
  AssaySeries **series = meter->series;

  series[ASSAY_QUANTITY_INSTRUCTIONS] =
      assay_series_ref_if_any (assay_trace_find_count (trial, ASSAY_COUNTER_INSTRUCTIONS));
  series[ASSAY_QUANTITY_CYCLES] =
      assay_series_ref_if_any (assay_trace_find_count (trial, ASSAY_COUNTER_CYCLES));
  series[ASSAY_QUANTITY_PROCESSOR_TIME] =
      assay_series_ref_if_any (assay_trace_find_processor_time (trial));
  series[ASSAY_QUANTITY_CPU_USE] = ref_input (view, ASSAY_SERIES_CPU_USE);
  series[ASSAY_QUANTITY_RUNNING_MIPS] = ref_input (view, ASSAY_SERIES_RUNNING_MIPS);
  series[ASSAY_QUANTITY_WALL_MIPS] = ref_input (view, ASSAY_SERIES_WALL_MIPS);
  series[ASSAY_QUANTITY_IPC] = derive (view, "IPC");
  choose_cache (meter, view, other);
  /* Totals have no busiest part to go by. */
  meter->has_busy_share = assay_trace_has_length (trial)
                          && (!assay_trace_is_total (trial) || assay_view_get_speed (view) > 0);

  meter->full_rate = assay_view_get_speed (view) / 1e6;
  if (meter->full_rate == 0 && series[ASSAY_QUANTITY_CYCLES] != NULL)
    meter->full_rate = find_highest_rate (series[ASSAY_QUANTITY_CYCLES]);
  return meter;
}

void
assay_meter_free (AssayMeter *meter)
{
  for (AssayQuantity quantity = 0; quantity < ASSAY_N_QUANTITIES; quantity++)
    g_clear_pointer (&meter->series[quantity], assay_series_unref);
  g_free (meter);
}

gboolean
assay_meter_has (const AssayMeter *meter, AssayQuantity quantity)
{
  if (quantity == ASSAY_QUANTITY_BUSY)
    return meter->series[ASSAY_QUANTITY_CPU_USE] != NULL
           || (meter->series[ASSAY_QUANTITY_CYCLES] != NULL && meter->has_busy_share);
  return quantity <= ASSAY_QUANTITY_DURATION || meter->series[quantity] != NULL;
}

static double
read_busy_share (const AssayMeter *meter, AssayStretch stretch)
{
  double running = assay_meter_read (meter, ASSAY_QUANTITY_RUNNING_MIPS, stretch), share;

  if (assay_meter_has (meter, ASSAY_QUANTITY_CPU_USE))
    share = assay_meter_read (meter, ASSAY_QUANTITY_CPU_USE, stretch) / 100;
  else if (assay_meter_has (meter, ASSAY_QUANTITY_RUNNING_MIPS))
    share = assay_meter_read (meter, ASSAY_QUANTITY_WALL_MIPS, stretch) / running;
  else
    share = assay_stretch_measure_rate (stretch, meter->series[ASSAY_QUANTITY_CYCLES])
            / meter->full_rate;
  if (!isnan (share))
    return fmin (share, 1);
  /* Where nothing was counted, nothing shows that the processor rested. */
  for (AssayQuantity quantity = ASSAY_QUANTITY_INSTRUCTIONS;
       quantity <= ASSAY_QUANTITY_PROCESSOR_TIME; quantity++)
    if (meter->series[quantity] != NULL && assay_series_has_gaps (meter->series[quantity]))
      return NAN;
  return 0;
}

double
assay_meter_read (const AssayMeter *meter, AssayQuantity quantity, AssayStretch stretch)
{
  AssaySeries *series = meter->series[quantity];

  /* The first reading of a series takes a pass over its samples. */
  if (!assay_meter_has (meter, quantity) || assay_is_cancelled ())
    return NAN;
  if (quantity <= ASSAY_QUANTITY_DURATION)
    return quantity == ASSAY_QUANTITY_START ? stretch.from : assay_stretch_get_length (stretch);
  if (quantity == ASSAY_QUANTITY_BUSY)
    return read_busy_share (meter, stretch);
  if (quantity <= ASSAY_QUANTITY_PROCESSOR_TIME)
    return assay_stretch_measure_sum (stretch, series);
  return assay_series_get_mean (series, stretch.from, stretch.to);
}

gboolean
assay_meter_is_idle (const AssayMeter *meter, AssayStretch stretch)
{
  return assay_meter_read (meter, ASSAY_QUANTITY_BUSY, stretch) < MAX_IDLE_SHARE;
}
