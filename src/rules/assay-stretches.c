/* Binary segmentation: the range is cut where that most lowers the squared distance of the
 * counters' rates from their means, and so is each part, while the gain stands out of the noise. */

#include "assay-stretches.h"

#include <math.h>

#include "assay-counter.h"
#include "assay-series-list.h"

#define MAX_WINDOWS 1000
#define MIN_SAMPLES_A_WINDOW 5
#define MIN_WINDOWS_A_STRETCH 10
/* A cut has to gain this many times the variance that is left in a window. */
#define MIN_GAIN 40
/* Neighbours whose rates are all closer than this share are one stretch. */
#define MIN_CHANGE 0.15
#define BUSIEST_PARTS 100

typedef struct
{
  guint n_windows, n_counters;
  /* For each counter, the sums up to each window of its rate over its mean rate, and of the squares
   * of those. */
  double *sums, *squares;
  /* The windows (guint) that the stretches end at. */
  GArray *ends;
} Windows;

static double
sum_between (const Windows *windows, const double *sums, guint counter, guint first, guint end)
{
  sums += (gsize) counter * (windows->n_windows + 1);
  return sums[end] - sums[first];
}

static double
measure_scatter (const Windows *windows, guint first, guint end)
{
  double scatter = 0;

  for (guint counter = 0; counter < windows->n_counters; counter++)
    scatter += sum_between (windows, windows->squares, counter, first, end)
               - pow (sum_between (windows, windows->sums, counter, first, end), 2) / (end - first);
  return scatter;
}

/* The window that the stretch starts at which lies @nth from the end of those so far. */
static guint
find_start (const Windows *windows, guint nth)
{
  const GArray *ends = windows->ends;

  return ends->len > nth ? g_array_index (ends, guint, ends->len - nth - 1) : 0;
}

/* Whether the windows up to @end carry on the stretch that lies @nth from the end. */
static gboolean
carries_on (const Windows *windows, guint nth, guint end)
{
  guint earlier = find_start (windows, nth), earlier_end = find_start (windows, nth - 1);
  guint first = find_start (windows, 0);

  for (guint counter = 0; earlier < earlier_end && counter < windows->n_counters; counter++)
    {
      double before = sum_between (windows, windows->sums, counter, earlier, earlier_end)
                      / (earlier_end - earlier);
      double now = sum_between (windows, windows->sums, counter, first, end) / (end - first);

      if (fabs (before - now) > MIN_CHANGE * fmax (before, now))
        return FALSE;
    }
  return earlier < earlier_end;
}

/* A brief interruption does not end a stretch. */
static void
add_end (Windows *windows, guint end)
{
  if (carries_on (windows, 1, end))
    g_array_set_size (windows->ends, windows->ends->len - 1);
  else if (find_start (windows, 0) - find_start (windows, 1) < 2 * MIN_WINDOWS_A_STRETCH
           && carries_on (windows, 2, end))
    g_array_set_size (windows->ends, windows->ends->len - 2);
  g_array_append_val (windows->ends, end);
}

static void
cut (Windows *windows, guint first, guint end)
{
  double whole = measure_scatter (windows, first, end), least = whole;
  guint best = 0;

  for (guint at = first + MIN_WINDOWS_A_STRETCH; at + MIN_WINDOWS_A_STRETCH <= end; at++)
    {
      double scatter = measure_scatter (windows, first, at) + measure_scatter (windows, at, end);

      if (scatter < least)
        {
          least = scatter;
          best = at;
        }
    }
  if (best > 0 && whole - least > MIN_GAIN * least / (end - first))
    {
      cut (windows, first, best);
      cut (windows, best, end);
    }
  else
    {
      add_end (windows, end);
    }
}

/* The time at which the nth of @n_parts starts, which is where a sample does. */
static double
find_border (const AssayTimeAxis *axis, AssayStretch range, guint nth, guint n_parts)
{
  gsize first = assay_time_axis_count_before (axis, range.from);
  gsize n_samples = assay_time_axis_count_before (axis, range.to) - first;

  return assay_time_axis_edge (axis, first + n_samples * nth / n_parts);
}

static double
measure_rate (AssaySeries *series, AssayStretch range, guint nth, guint n_parts)
{
  double from = find_border (assay_series_get_axis (series), range, nth, n_parts);
  double to = find_border (assay_series_get_axis (series), range, nth + 1, n_parts);

  return assay_series_summarise_time (series, from, to).sum / (to - from);
}

static void
add_counter (Windows *windows, AssaySeries *series, AssayStretch range)
{
  gsize start = (gsize) windows->n_counters++ * (windows->n_windows + 1);
  double *sums = windows->sums + start, *squares = windows->squares + start;
  double mean = measure_rate (series, range, 0, 1);

  for (guint i = 0; mean > 0 && i < windows->n_windows; i++)
    {
      double rate = fmax (measure_rate (series, range, i, windows->n_windows) / mean, 0);

      sums[i + 1] = sums[i] + rate;
      squares[i + 1] = squares[i] + rate * rate;
    }
}

AssayStretch
assay_stretch_of_view (AssayView *view)
{
  AssayStretch range;

  assay_view_get_time_range (view, &range.from, &range.to);
  return range;
}

GArray *
assay_find_stretches (AssayView *view)
{
  const GPtrArray *series = assay_trial_get_series (assay_view_get_trial (view));
  const AssayTimeAxis *axis = assay_series_get_axis (series->pdata[0]);
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (AssayStretch));
  g_autofree double *sums = g_new0 (double, (gsize) series->len *(MAX_WINDOWS + 1));
  g_autofree double *squares = g_new0 (double, (gsize) series->len *(MAX_WINDOWS + 1));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));
  Windows windows = { .sums = sums, .squares = squares, .ends = ends };
  AssayStretch range = assay_stretch_of_view (view);
  gsize n_samples = assay_series_summarise_time (series->pdata[0], range.from, range.to).n_samples;

  if (n_samples == 0)
    return stretches;
  windows.n_windows = CLAMP (n_samples / MIN_SAMPLES_A_WINDOW, 1, MAX_WINDOWS);
  for (guint i = 0; i < series->len; i++)
    if (assay_series_get_info (series->pdata[i])->kind == ASSAY_SERIES_COUNT)
      add_counter (&windows, series->pdata[i], range);
  cut (&windows, 0, windows.n_windows);

  for (guint i = 0; i < ends->len; i++)
    {
      guint first = i > 0 ? g_array_index (ends, guint, i - 1) : 0;
      AssayStretch stretch = {
        find_border (axis, range, first, windows.n_windows),
        find_border (axis, range, g_array_index (ends, guint, i), windows.n_windows),
      };

      g_array_append_val (stretches, stretch);
    }
  return stretches;
}

static AssaySeries *
find_counter (const GPtrArray *series, const char *counter)
{
  for (guint i = 0; i < series->len; i++)
    if (g_str_equal (
            assay_counter_get_usual_name (assay_series_get_info (series->pdata[i])->counter),
            counter))
      return series->pdata[i];
  return NULL;
}

double
assay_measure_busy_share (AssayView *view, AssayStretch stretch)
{
  g_autoptr (GPtrArray) series = assay_series_list_inputs (view);
  AssaySeries *cycles = find_counter (series, ASSAY_COUNTER_CYCLES);
  AssaySeries *running = find_counter (series, ASSAY_SERIES_RUNNING_MIPS);
  AssaySeries *wall = find_counter (series, ASSAY_SERIES_WALL_MIPS);
  double full_rate = assay_view_get_speed (view) / 1e6;
  AssayStretch trace;

  if (running != NULL && wall != NULL)
    {
      double running_mips = assay_series_summarise_time (running, stretch.from, stretch.to).mean;

      return running_mips > 0 ? fmin (
                 assay_series_summarise_time (wall, stretch.from, stretch.to).mean / running_mips,
                 1)
                              : 0;
    }
  if (cycles == NULL)
    return NAN;

  assay_trial_get_time_extent (assay_view_get_trial (view), &trace.from, &trace.to);
  for (guint i = 0; assay_view_get_speed (view) == 0 && i < BUSIEST_PARTS; i++)
    full_rate = fmax (full_rate, measure_rate (cycles, trace, i, BUSIEST_PARTS));
  return full_rate > 0 ? fmin (measure_rate (cycles, stretch, 0, 1) / full_rate, 1) : 0;
}
