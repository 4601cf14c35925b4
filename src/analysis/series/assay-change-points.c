/* Three steps. Small pieces are joined, the most alike first, until every border that is left
 * stands out of the noise on both its sides. Each phase is then searched for bursts that are too
 * short for that. Last, each border is moved to its sample.
 *
 * Noise is always measured on blocks whose length goes with that of the phase in question. So
 * frames, and noise that drifts, count as the noise that they are at that scale. */

#include "assay-change-points.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-signal.h"

#define MAX_WINDOWS (1 << 18)
#define MAX_PHASES 1000
/* What comes and goes faster than this many microseconds, again and again, is frames. */
#define LONGEST_FRAME 2e5
/* Fewer samples are a spike. A short trace cannot ask for as many. */
#define MIN_SAMPLES 10
#define MIN_SAMPLES_IF_SHORT 3
#define PIECES_A_PHASE 4

/* Levels are logarithms: these are changes by 15 % and by 50 %. */
#define MIN_CHANGE 0.14
#define MIN_BURST 0.4
/* In standard deviations of the blocks. A burst is the best of many more tries. */
#define BORDER_CONTRAST 4
#define BURST_CONTRAST 6.5
#define BLOCKS_A_PHASE 8
#define MAX_BLOCKS_A_SIDE 128
/* More bursts of one height are the pattern of their phase. */
#define MAX_BURSTS 8

#define MAX_ROUNDS 8
#define WINDOWS_AROUND_A_BORDER 8

typedef struct
{
  const AssaySignal *signal;
  /* The fewest windows of a burst, and of any other phase. */
  guint shortest_burst, shortest;
  /* The windows (guint) at which the phases start, then the end. */
  GArray *borders;
  /* How much each channel counts in the order of joining. */
  double *weights;
} Search;

static guint
border_at (const Search *search, guint index)
{
  return g_array_index (search->borders, guint, index);
}

/* Whether the phases on the two sides of @at differ. */
static gboolean
stands_out (const Search *search, guint first, guint at, guint end)
{
  const AssaySignal *signal = search->signal;
  gboolean is_burst = MIN (at - first, end - at) < search->shortest;
  guint size = MAX (MIN (at - first, end - at) / BLOCKS_A_PHASE, 1);
  guint n_before = MIN ((at - first) / size, MAX_BLOCKS_A_SIDE);
  guint n_after = MIN ((end - at) / size, MAX_BLOCKS_A_SIDE);

  for (guint channel = 0; channel < signal->n_channels; channel++)
    {
      AssayLevel before =
          assay_signal_measure (signal, channel, at - n_before * size, size, size, n_before);
      AssayLevel after = assay_signal_measure (signal, channel, at, size, size, n_after);

      /* Frames next to steady work are noisy on one side only. The few blocks of a burst say too
       * little of its noise for that. */
      double noise = is_burst ? fmax (before.noise, after.noise) : (before.noise + after.noise) / 2;

      if (fabs (after.level - before.level) > fmax (MIN_CHANGE, BORDER_CONTRAST * noise))
        return TRUE;
    }
  return FALSE;
}

/* How much scatter it adds to join the two sides of a border; infinite if they are to stay. */
static double
price_joining (const Search *search, guint index)
{
  guint first = border_at (search, index - 1), at = border_at (search, index),
        end = border_at (search, index + 1);
  double distance = 0;

  if (MIN (at - first, end - at) >= search->shortest && stands_out (search, first, at, end))
    return INFINITY;
  for (guint channel = 0; channel < search->signal->n_channels; channel++)
    distance += search->weights[channel]
                * pow (assay_signal_get_mean (search->signal, channel, at, end)
                           - assay_signal_get_mean (search->signal, channel, first, at),
                       2);
  return distance * (at - first) * (end - at) / (end - first);
}

/* Returns whether any were joined. */
static gboolean
join_alike (Search *search)
{
  GArray *borders = search->borders;
  guint n_before = borders->len;
  g_autofree double *prices = g_new0 (double, borders->len);

  prices[0] = INFINITY;
  for (guint i = 1; i + 1 < borders->len && !assay_is_cancelled (); i++)
    prices[i] = price_joining (search, i);
  while (!assay_is_cancelled ())
    {
      guint cheapest = 0;

      for (guint i = 1; i + 1 < borders->len; i++)
        if (prices[i] < prices[cheapest])
          cheapest = i;
      if (cheapest == 0)
        break;
      g_array_remove_index (borders, cheapest);
      memmove (prices + cheapest, prices + cheapest + 1,
               (borders->len - cheapest) * sizeof *prices);
      for (guint i = MAX (cheapest - 1, 1); i <= cheapest && i + 1 < borders->len; i++)
        prices[i] = price_joining (search, i);
    }
  return borders->len < n_before;
}

static void
move_borders (Search *search)
{
  for (guint i = 1; i + 1 < search->borders->len; i++)
    {
      guint first = border_at (search, i - 1), at = border_at (search, i),
            end = border_at (search, i + 1);

      g_array_index (search->borders, guint, i) = assay_signal_find_step (
          search->signal, first, end, at - (at - first) / 2, at + (end - at) / 2);
    }
}

static void
cut_into_pieces (Search *search)
{
  const AssaySignal *signal = search->signal;
  guint n_pieces = signal->n_windows / ((search->shortest - 1) / PIECES_A_PHASE + 1);

  for (gsize i = 0; i <= n_pieces; i++)
    g_array_append_vals (search->borders, &(guint){ i * signal->n_windows / n_pieces }, 1);
  for (guint channel = 0; channel < signal->n_channels; channel++)
    {
      double scatter = MIN_CHANGE * MIN_CHANGE / 4 * n_pieces;

      for (guint i = 1; i < n_pieces; i++)
        scatter += pow (assay_signal_get_mean (signal, channel, border_at (search, i),
                                               border_at (search, i + 1))
                            - assay_signal_get_mean (signal, channel, border_at (search, i - 1),
                                                     border_at (search, i)),
                        2);
      search->weights[channel] = 1 / scatter;
    }
}

/* One channel of one phase, in blocks of one size. */
typedef struct
{
  const AssaySignal *signal;
  guint channel, first, end, size;
  double level;
} Scan;

static double
measure_height (const Scan *scan, guint first, guint end)
{
  return assay_signal_get_mean (scan->signal, scan->channel, first, end) - scan->level;
}

/* Narrows a range to the part that is nearer to @height than to the phase's level. */
static void
narrow_to_burst (const Scan *scan, double height, guint *first, guint *end)
{
  double sum = 0, most = 0;

  for (guint i = *first, start = i, last = *end; i < last; i++)
    {
      sum += measure_height (scan, i, i + 1) / height - 0.5;
      if (sum <= 0)
        {
          sum = 0;
          start = i + 1;
        }
      else if (sum > most)
        {
          most = sum;
          *first = start;
          *end = i + 1;
        }
    }
}

/* Adds the borders of the burst in those blocks to @found, if it is one. */
static void
add_burst (const Search *search, const Scan *scan, guint first, guint end, GArray *found)
{
  guint earliest = found->len > 0 ? g_array_index (found, guint, found->len - 1) : scan->first;
  double height = measure_height (scan, first, end);

  first = MAX (first, earliest + scan->size) - scan->size;
  end = MIN (end + 2 * scan->size, scan->end);
  if (first >= end)
    return;
  narrow_to_burst (scan, height, &first, &end);
  /* Blocks that it fills in part made it look lower. */
  narrow_to_burst (scan, measure_height (scan, first, end), &first, &end);
  if (end - first < search->shortest_burst)
    return;
  if (first - earliest >= search->shortest_burst && stands_out (search, earliest, first, end))
    g_array_append_val (found, first);
  if (scan->end - end >= search->shortest_burst && stands_out (search, first, end, scan->end))
    g_array_append_val (found, end);
}

static void
find_bursts (const Search *search, Scan *scan, GArray *found)
{
  guint size = scan->size, n_blocks = (scan->end - scan->first) / size, n_runs = 0;
  guint n_measured = MIN (n_blocks, ASSAY_SIGNAL_MAX_BLOCKS);
  AssayLevel usual = assay_signal_measure (scan->signal, scan->channel, scan->first, size,
                                           (scan->end - scan->first) / n_measured, n_measured);
  double threshold = fmax (MIN_BURST, BURST_CONTRAST * usual.noise), peak = 0;
  struct
  {
    guint first, end;
    gboolean is_high;
  } runs[MAX_BURSTS];

  scan->level = usual.level;
  for (guint at = scan->first; at + size <= scan->end; at += size)
    if (fabs (measure_height (scan, at, at + size)) > fabs (peak))
      peak = measure_height (scan, at, at + size);
  if (fabs (peak) <= threshold)
    return;

  for (guint at = scan->first; at + size <= scan->end; at += size)
    {
      double height = measure_height (scan, at, at + size);

      if (height / peak < 0.5)
        continue;
      if (n_runs == 0 || runs[n_runs - 1].end < at)
        {
          if (n_runs == MAX_BURSTS)
            return;
          runs[n_runs].first = at;
          runs[n_runs++].is_high = FALSE;
        }
      runs[n_runs - 1].end = at + size;
      runs[n_runs - 1].is_high |= fabs (height) > threshold;
    }
  for (guint i = 0; i < n_runs; i++)
    if (runs[i].is_high)
      add_burst (search, scan, runs[i].first, runs[i].end, found);
}

static void
add_bursts (Search *search, guint channel, guint size)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = search->borders->len - 1; i > 0 && !assay_is_cancelled (); i--)
    {
      Scan scan = { search->signal, channel, border_at (search, i - 1), border_at (search, i),
                    size };

      g_array_set_size (found, 0);
      if (scan.end - scan.first >= MAX (BLOCKS_A_PHASE * size, search->shortest))
        find_bursts (search, &scan, found);
      if (search->borders->len + found->len <= MAX_PHASES + 1)
        g_array_insert_vals (search->borders, i, found->data, found->len);
    }
}

/* A burst at the edge of a phase can be just the start of the next one. */
static void
drop_weak_borders (Search *search)
{
  for (guint i = search->borders->len - 2; i > 0 && !assay_is_cancelled (); i--)
    if (!stands_out (search, border_at (search, i - 1), border_at (search, i),
                     border_at (search, i + 1)))
      g_array_remove_index (search->borders, i);
}

static gsize
find_sample (const Search *search, const GPtrArray *counts, guint index)
{
  gsize width = search->signal->width, at = border_at (search, index) * width, first, end;
  gsize reach = WINDOWS_AROUND_A_BORDER * width;
  g_autoptr (AssaySignal) near = NULL;

  if (width == 1)
    return at;
  first = at - MIN ((at - border_at (search, index - 1) * width) / 2, reach);
  end = at + MIN ((border_at (search, index + 1) * width - at) / 2, reach);
  near = assay_signal_new (counts, first, MIN (end, search->signal->end), 1);
  return first
         + assay_signal_find_step (near, 0, near->n_windows, at - width - first,
                                   at + width - first);
}

static void
choose_lengths (Search *search, const AssayTimeAxis *axis)
{
  double n_samples = (double) axis->n_samples, width = (double) search->signal->width;
  double length = assay_time_axis_edge (axis, axis->n_samples) - assay_time_axis_edge (axis, 0);
  double burst = CLAMP (floor (n_samples / 50), MIN_SAMPLES_IF_SHORT, MIN_SAMPLES);
  double frame = fmin (LONGEST_FRAME / length, 0.05) * n_samples;

  search->shortest_burst = (guint) fmax (ceil (burst / width), MIN_SAMPLES_IF_SHORT);
  search->shortest =
      (guint) fmax (search->shortest_burst, ceil (fmax (frame, n_samples / MAX_PHASES) / width));
}

GArray *
assay_find_change_points (const GPtrArray *counts)
{
  const AssayTimeAxis *axis = assay_series_get_axis (counts->pdata[0]);
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (gsize));
  g_autoptr (GArray) borders = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree double *weights = g_new (double, counts->len);
  g_autoptr (AssaySignal) signal = NULL;
  Search search;

  if (axis->n_samples / 2 < MIN_SAMPLES_IF_SHORT)
    return samples;
  signal = assay_signal_new (counts, 0, axis->n_samples, (axis->n_samples - 1) / MAX_WINDOWS + 1);
  search = (Search){ signal, .borders = borders, .weights = weights };
  choose_lengths (&search, axis);

  cut_into_pieces (&search);
  for (guint round = 0; round < MAX_ROUNDS && join_alike (&search) && !assay_is_cancelled ();
       round++)
    move_borders (&search);
  for (guint size = search.shortest / 2;
       search.shortest > search.shortest_burst && size > search.shortest_burst / 4; size /= 2)
    for (guint channel = 0; channel < counts->len; channel++)
      add_bursts (&search, channel, size);
  drop_weak_borders (&search);

  for (guint i = 1; i + 1 < borders->len && !assay_is_cancelled (); i++)
    g_array_append_vals (samples, &(gsize){ find_sample (&search, counts, i) }, 1);
  return samples;
}

gsize
assay_place_change_point (const GPtrArray *counts, gsize first, gsize end, gsize low, gsize high)
{
  g_autoptr (AssaySignal) signal = NULL;
  gsize width, at;

  if (low >= high || low <= first || high >= end)
    return low + (high - low) / 2;
  width = (end - first - 1) / MAX_WINDOWS + 1;
  signal = assay_signal_new (counts, first, end, width);
  at = assay_signal_find_step (signal, 0, signal->n_windows, (low - first) / width,
                               (high - first) / width);
  return CLAMP (first + at * width, low, high);
}
