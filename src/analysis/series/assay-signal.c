#include "assay-signal.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-sorting.h"

/* Each rate is first raised by this share of its mean, and by a few events in a sample, so that
 * the change from next to nothing to twice that is none. */
#define FLOOR_SHARE 0.05
#define FLOOR_EVENTS 4
/* A channel that strays less than this has little say in where a step is. */
#define QUIET 0.05
/* Three quarters of a normal distribution lie within this many standard deviations. */
#define THREE_QUARTERS 1.15

static double
choose_floor (AssaySeries *count)
{
  const AssayTimeAxis *axis = assay_series_get_axis (count);
  double length = assay_time_axis_edge (axis, axis->n_samples) - assay_time_axis_edge (axis, 0);
  double floor = FLOOR_SHARE * fmax (assay_series_measure_rate (count, 0, axis->n_samples), 0);

  if (assay_series_get_info (count)->unit == ASSAY_UNIT_COUNT)
    floor += FLOOR_EVENTS * (double) axis->n_samples / length;
  return floor;
}

static void
fill_channel (AssaySignal *signal, guint channel, AssaySeries *count)
{
  double *sums = signal->sums + (gsize) channel * (signal->n_windows + 1);
  double floor = choose_floor (count), level = NAN;

  for (guint i = 0; i < signal->n_windows && !assay_is_cancelled (); i++)
    {
      gsize first = signal->first + i * signal->width;
      double ratio =
          assay_series_measure_rate (count, first, MIN (first + signal->width, signal->end))
          / floor;

      /* A window without a length or a count carries on the one before, or else the first that has
       * them. */
      for (guint j = 0; isfinite (ratio) && isnan (level) && j <= i; j++)
        sums[j] = j * log1p (fmax (ratio, 0));
      if (isfinite (ratio))
        level = log1p (fmax (ratio, 0));
      sums[i + 1] = isnan (level) ? 0 : sums[i] + level;
    }
}

AssaySignal *
assay_signal_new (const GPtrArray *counts, gsize first, gsize end, gsize width)
{
  AssaySignal *signal = g_new (AssaySignal, 1);

  *signal = (AssaySignal){ first, end, width, (end - first + width - 1) / width, counts->len };
  signal->sums = g_new0 (double, (signal->n_windows + 1) * (gsize) counts->len);
  for (guint channel = 0; channel < counts->len && !assay_is_cancelled (); channel++)
    fill_channel (signal, channel, counts->pdata[channel]);
  return signal;
}

void
assay_signal_free (AssaySignal *signal)
{
  g_free (signal->sums);
  g_free (signal);
}

static double
measure_scatter (const AssaySignal *signal, guint channel, guint first, guint end)
{
  double mean = assay_signal_get_mean (signal, channel, first, end), scatter = 0;

  for (guint i = first; i < end; i++)
    {
      double distance = assay_signal_get_mean (signal, channel, i, i + 1) - mean;

      scatter += distance * distance + QUIET * QUIET;
    }
  return scatter;
}

/* Each channel counts by the share of its scatter that the step explains, so that a noisy one does
 * not drown a clear one. */
guint
assay_signal_find_step (const AssaySignal *signal, guint first, guint end, guint low, guint high)
{
  g_autofree double *scatters = g_new (double, signal->n_channels);
  double most = -1;
  guint best = low;

  for (guint channel = 0; channel < signal->n_channels; channel++)
    scatters[channel] = measure_scatter (signal, channel, first, end);
  for (guint at = MAX (low, first + 1); at <= high && at < end; at++)
    {
      double gain = 0;

      for (guint channel = 0; channel < signal->n_channels; channel++)
        {
          double step = assay_signal_get_mean (signal, channel, at, end)
                        - assay_signal_get_mean (signal, channel, first, at);

          gain += step * step * (at - first) * (end - at) / scatters[channel];
        }
      if (gain > most)
        {
          most = gain;
          best = at;
        }
    }
  return best;
}

AssayLevel
assay_signal_measure (const AssaySignal *signal, guint channel, guint first, guint size,
                      guint stride, guint n_blocks)
{
  double values[ASSAY_SIGNAL_MAX_BLOCKS], median;

  g_assert (n_blocks > 0 && n_blocks <= ASSAY_SIGNAL_MAX_BLOCKS);
  for (guint i = 0; i < n_blocks; i++)
    values[i] =
        assay_signal_get_mean (signal, channel, first + i * stride, first + i * stride + size);
  assay_sort_numbers (values, n_blocks);
  median = (values[(n_blocks - 1) / 2] + values[n_blocks / 2]) / 2;

  for (guint i = 0; i < n_blocks; i++)
    values[i] = fabs (values[i] - median);
  assay_sort_numbers (values, n_blocks);
  return (AssayLevel){ median, values[(3 * n_blocks - 1) / 4] / THREE_QUARTERS };
}
