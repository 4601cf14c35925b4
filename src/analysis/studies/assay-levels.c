#include "assay-levels.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-sorting.h"

/* Distances are in units of the noise, and costs are negative log-likelihoods. The constants were
 * set on generated series like those of tests/analysis/test-trend.c. */

/* Of Student's t, whose tails are so heavy that one wild value moves no level. */
#define FREEDOM 4.0
#define SPIKE 5.0
/* Where a drift meets a level, a smaller gap is only an error of the fit. */
#define LEAST_JUMP 4.0
/* Of the price of a step. Being cheaper, a drift wins where both fit alike. */
#define PRICE_OF_SLOPE 0.8
/* What a drift between two levels costs more than a step. */
#define PRICE_OF_ENDS 2.5
#define SHORTEST_DRIFT 3
#define NEARBY 10
#define GRID 12
#define LEVELS_PER_UNIT 4
#define N_REFITS 8
/* Values that agree this closely differ by rounding. */
#define LEAST_NOISE 1e-9
/* Times that repeat exactly come from a coarse clock, whose ticks hide this share of noise. */
#define HIDDEN_NOISE 0.005
/* The share of shuffled series that may be as orderly as one with a change. */
#define MOST_CHANCE 0.015
#define MOST_HEIGHTS 24
/* From this many values on, the latest is an outlier already at this height above its level. */
#define FEWEST_FOR_LATEST 10
#define HEIGHT_OF_LATEST 4.0

typedef struct
{
  /* The second are medians of three, without the spikes. */
  double *values, *smooth;
  guint n;
  double price_of_step, most_for_one;
} Series;

/* The values from @first up to @end. They drift from @from to @to, and are level elsewhere. */
typedef struct
{
  guint first, end, from, to;
  double start, slope, cost;
} Piece;

static double
find_median (const double *values, guint n)
{
  g_autofree double *sorted = g_memdup2 (values, n * sizeof *values);

  assay_sort_numbers (sorted, n);
  return (sorted[(n - 1) / 2] + sorted[n / 2]) / 2;
}

/* From the differences between neighbours, of which a step spoils only one. */
static double
measure_noise (const double *values, guint n, gboolean skips_zeros, double reach)
{
  g_autofree double *gaps = g_new0 (double, n);
  guint n_gaps = 0, n_kept = 0;
  double slope, sum = 0;

  for (guint i = 1; i < n; i++)
    if (!skips_zeros || values[i] != 0 || values[i - 1] != 0)
      gaps[n_gaps++] = values[i] - values[i - 1];
  if (n_gaps < 2)
    return 0;
  /* A drift is no noise. It shows in that nearly all gaps lead one way. */
  assay_sort_numbers (gaps, n_gaps);
  slope = gaps[n_gaps / 8] * gaps[n_gaps - 1 - n_gaps / 8] > 0 ? find_median (gaps, n_gaps) : 0;
  for (guint i = 0; i < n_gaps; i++)
    gaps[i] = fabs (gaps[i] - slope);
  assay_sort_numbers (gaps, n_gaps);
  while (n_kept < n_gaps && gaps[n_kept] <= 4 * gaps[(guint) (reach * (n_gaps - 1) + 0.4)])
    sum += gaps[n_kept++];
  return sum / n_kept * sqrt (G_PI) / 2;
}

static gboolean
has_repeats (const double *values, guint n)
{
  for (guint i = 1; i < n; i++)
    if (values[i] == values[i - 1])
      return TRUE;
  return FALSE;
}

/* The values that lie far from both neighbours, on one side of them. */
static guint
count_spikes (const double *values, guint n, double noise)
{
  guint count = 0;

  for (guint i = 1; i + 1 < n; i++)
    count += values[i] - fmax (values[i - 1], values[i + 1]) > SPIKE * noise
             || fmin (values[i - 1], values[i + 1]) - values[i] > SPIKE * noise;
  return count;
}

static double
price (const Series *series, double distance)
{
  return fmin ((FREEDOM + 1) / 2 * log1p (distance * distance / FREEDOM), series->most_for_one);
}

static double
count_drifted (const Piece *piece, guint position)
{
  return CLAMP (position, piece->from, piece->to) - piece->from;
}

static double
evaluate (const Piece *piece, guint position)
{
  return piece->start + piece->slope * count_drifted (piece, position);
}

/* By least squares, in which far values weigh less each time. */
static Piece
refine (const Series *series, Piece piece)
{
  for (guint round = 0; round < N_REFITS; round++)
    {
      double sum = 0, x = 0, y = 0, xx = 0, xy = 0, tilt;

      for (guint i = piece.first; i < piece.end; i++)
        {
          double at = count_drifted (&piece, i), rest = series->values[i] - evaluate (&piece, i);
          double weight = 1 / (FREEDOM + rest * rest);

          sum += weight;
          x += weight * at;
          y += weight * rest;
          xx += weight * at * at;
          xy += weight * at * rest;
        }
      tilt = sum * xx > x * x ? (sum * xy - x * y) / (sum * xx - x * x) : 0;
      piece.slope += tilt;
      piece.start += (y - tilt * x) / sum;
    }
  for (guint i = piece.first; i < piece.end; i++)
    piece.cost += price (series, series->values[i] - evaluate (&piece, i));
  return piece;
}

/* Takes the drift between these two in place of @best, if it fits the smoothed values better. */
static void
try_drift (const Series *series, Piece *best, int from, int to)
{
  Piece piece = { best->first, best->end, from, to };
  double n = piece.end - piece.first, x = 0, y = 0, xx = 0, xy = 0;

  if (from < (int) piece.first || to >= (int) piece.end || to - from < SHORTEST_DRIFT)
    return;
  for (guint i = piece.first; i < piece.end; i++)
    {
      double at = count_drifted (&piece, i),
             value = series->smooth[i] - series->smooth[piece.first];

      x += at;
      y += value;
      xx += at * at;
      xy += at * value;
    }
  piece.slope = (n * xy - x * y) / (n * xx - x * x);
  piece.start = (y - piece.slope * x) / n + series->smooth[piece.first];
  piece.cost = -piece.slope * (n * xy - x * y);
  if (piece.cost <= best->cost)
    *best = piece;
}

/* Looks for its ends on a coarse grid, and then ever closer around the best. */
static Piece
fit_short_drift (const Series *series, int first, int end)
{
  Piece best = { first, end };
  int stride = (end - first + GRID - 1) / GRID;

  for (int from = first; from < end; from += stride)
    for (int to = end - 1; to > from; to -= stride)
      try_drift (series, &best, from, to);
  while (stride > 1)
    {
      Piece around = best;

      stride = (stride + 1) / 2;
      for (int i = 0; i < 25; i++)
        try_drift (series, &best, (int) around.from + (i / 5 - 2) * stride,
                   (int) around.to + (i % 5 - 2) * stride);
    }
  best.cost = series->price_of_step + PRICE_OF_ENDS;
  return refine (series, best);
}

static Piece
fit_level (const Series *series, guint first, guint end)
{
  return refine (series,
                 (Piece){ first, end, .start = find_median (series->values + first, end - first) });
}

/* A level, or a drift if that is worth its price. */
static Piece
fit (const Series *series, guint first, guint end)
{
  Piece best = fit_level (series, first, end), line = { first, end }, part;

  if (end - first <= SHORTEST_DRIFT)
    return best;
  try_drift (series, &line, (int) first, (int) end - 1);
  line.cost = PRICE_OF_SLOPE * series->price_of_step;
  line = refine (series, line);
  part = fit_short_drift (series, (int) first, (int) end);
  best = line.cost < best.cost ? line : best;
  return part.cost < best.cost ? part : best;
}

static GArray *
list_heights (const double *values, guint n)
{
  g_autofree double *sorted = g_memdup2 (values, n * sizeof (double));
  GArray *heights = g_array_new (FALSE, FALSE, sizeof (double));

  assay_sort_numbers (sorted, n);
  for (guint i = 0; i < n; i++)
    if (i == 0
        || sorted[i] - g_array_index (heights, double, heights->len - 1) > 1.0 / LEVELS_PER_UNIT)
      g_array_append_val (heights, sorted[i]);
  return heights;
}

/* The cheapest staircase whose stairs have two values or more, by Viterbi's method. */
static GArray *
find_stairs (const Series *series)
{
  g_autoptr (GArray) heights = list_heights (series->values, series->n);
  /* Of the best way to cover the values so far: that ends at each height, and that ends anywhere.
   */
  g_autofree Piece *at_height = g_new0 (Piece, heights->len);
  g_autofree Piece *best = g_new0 (Piece, series->n + 1);
  g_autofree double *of_last = g_new0 (double, heights->len);
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  for (guint i = 0; i < series->n && !assay_is_cancelled (); i++)
    {
      best[i + 1].cost = INFINITY;
      for (guint j = 0; j < heights->len; j++)
        {
          double own = price (series, series->values[i] - g_array_index (heights, double, j));
          double anew = i > 2 ? best[i - 1].cost + series->price_of_step + of_last[j] : INFINITY;

          if (anew < at_height[j].cost)
            at_height[j] = (Piece){ .first = i - 1, .cost = anew };
          at_height[j].cost += of_last[j] = own;
          if (at_height[j].cost < best[i + 1].cost)
            best[i + 1] = at_height[j];
        }
    }
  for (guint end = series->n; end > 0; end = best[end].first)
    g_array_prepend_vals (pieces, (Piece[]){ fit (series, best[end].first, end) }, 1);
  return pieces;
}

/* A drift comes out as stairs. This joins neighbours for as long as one line is cheaper. */
static void
join_stairs (const Series *series, GArray *pieces)
{
  /* Each piece with the next one, where that has been worked out. */
  g_autoptr (GArray) pairs = g_array_new (FALSE, TRUE, sizeof (Piece));

  g_array_set_size (pairs, pieces->len);
  while (!assay_is_cancelled ())
    {
      Piece *each = (Piece *) pieces->data, *pair = (Piece *) pairs->data;
      double most = 0;
      guint chosen = 0;

      for (guint i = 0; i + 1 < pieces->len; i++)
        {
          double gain;

          if (pair[i].first != each[i].first || pair[i].end != each[i + 1].end)
            pair[i] = fit (series, each[i].first, each[i + 1].end);
          gain = each[i].cost + each[i + 1].cost + series->price_of_step - pair[i].cost;
          if (gain > most)
            {
              most = gain;
              chosen = i;
            }
        }
      if (most == 0)
        return;
      each[chosen] = pair[chosen];
      g_array_remove_index (pieces, chosen + 1);
      g_array_remove_index (pairs, chosen);
    }
}

typedef double Prices[MOST_HEIGHTS];

/* Of the cheapest staircase, given what each value costs at each height. */
static double
price_stairs (const double *const *prices, guint n, guint n_heights, double price_of_step)
{
  Prices at_height = { 0 };
  double best = 0, before = 0;

  for (guint i = 0; i < n; i++)
    {
      double anew = i > 2 ? before + price_of_step : INFINITY;

      before = best;
      best = INFINITY;
      for (guint j = 0; j < n_heights; j++)
        {
          at_height[j] =
              prices[i][j] + (i > 2 ? MIN (at_height[j], anew + prices[i - 1][j]) : at_height[j]);
          best = MIN (best, at_height[j]);
        }
    }
  return best;
}

/* A permutation test: whether stairs seldom fit the values as well in a shuffled order. It holds
 * for noise of any shape, since every order of that is equally likely. One value costs at
 * most @most_for_one steps. */
static gboolean
beats_chance (const Series *series, guint first, guint end, double most_for_one)
{
  guint n = end - first, n_shuffles = CLAMP (40000 / n, 100, 2000), n_as_good = 0;
  g_autoptr (GArray) heights = list_heights (series->values + first, n);
  guint n_heights = MIN (heights->len, MOST_HEIGHTS);
  g_autofree Prices *prices = g_new0 (Prices, n);
  g_autofree const double **order = g_new0 (const double *, n);
  /* The same runs always get the same answer. */
  g_autoptr (GRand) random = g_rand_new_with_seed (n);
  /* Cheap steps can follow a slight drift. */
  double price_of_step = series->price_of_step / 2, own;

  for (guint i = 0; i < n; i++)
    {
      order[i] = prices[i];
      for (guint j = 0; j < n_heights; j++)
        prices[i][j] = fmin (
            price (series, series->values[first + i]
                               - g_array_index (heights, double,
                                                j *(heights->len - 1) / MAX (n_heights - 1, 1))),
            most_for_one * price_of_step);
    }
  own = price_stairs (order, n, n_heights, price_of_step);
  for (guint round = 0; round < n_shuffles && !assay_is_cancelled (); round++)
    {
      for (guint i = n - 1; i > 0; i--)
        {
          int other = g_rand_int_range (random, 0, (int) i + 1);
          const double *moved = order[other];

          order[other] = order[i];
          order[i] = moved;
        }
      n_as_good += price_stairs (order, n, n_heights, price_of_step) <= own + 1e-6;
      if (n_as_good >= MOST_CHANCE * n_shuffles)
        return FALSE;
    }
  return TRUE;
}

/* Whether the levels only rise or only fall, and no value is at a neighbour's level. A few runs
 * have too few orders to beat chance, and none could be plainer than this one. */
static gboolean
is_plain (const Series *series, const Piece *pieces, guint n_pieces)
{
  const Piece *last = &pieces[n_pieces - 1];
  double course = evaluate (last, last->end) - pieces->start;

  if (n_pieces == 1)
    {
      for (guint i = last->first + 1; i < last->end; i++)
        if ((series->values[i] - series->values[i - 1]) * course <= 0)
          return FALSE;
      return TRUE;
    }
  for (const Piece *left = pieces; left < last; left++)
    {
      double sides[] = { evaluate (left, left->end), left[1].start }, jump = sides[1] - sides[0];
      double n_strays[2] = { 0 };
      /* After two long levels, the latest value may start a third. */
      guint end = left[1].end
                  - (left[1].end == series->n && left->end - left->first >= 4
                     && left[1].end - left[1].first > 4);

      for (guint i = left->first; i < end; i++)
        n_strays[i >= left->end] +=
            fabs (series->values[i] - sides[i < left->end]) < fabs (jump) / 2;
      if (jump * course <= 0 || left->slope != 0 || left[1].slope != 0 || n_strays[1] > 0)
        return FALSE;
      /* An earlier spike of that size does not explain a long streak. */
      if (n_strays[0] > 0
          && (jump < 0
              || pow ((n_strays[0] + 1) / (left->end - left->first + 1),
                      left[1].end - left[1].first)
                     > MOST_CHANCE))
        return FALSE;
    }
  return TRUE;
}

/* The piece after the border whose two sides differ most surely. */
static guint
find_surest_border (const Series *series, const Piece *pieces, guint n_pieces)
{
  guint first = pieces->first, end = pieces[n_pieces - 1].end, chosen = 1;
  double mean = 0, sum = 0, most = 0;

  for (guint i = first; i < end; i++)
    mean += series->smooth[i] / (end - first);
  for (guint j = 1; j < n_pieces; j++)
    {
      double sureness;

      for (guint i = pieces[j - 1].first; i < pieces[j].first; i++)
        sum += series->smooth[i] - mean;
      sureness = sum * sum / (pieces[j].first - first) / (end - pieces[j].first);
      if (sureness > most)
        {
          most = sureness;
          chosen = j;
        }
    }
  return chosen;
}

/* Adds the pieces to @kept, with one level in place of each stretch that chance would explain. */
static void
sift (const Series *series, const Piece *pieces, guint n_pieces, GArray *kept)
{
  guint first = pieces->first, end = pieces[n_pieces - 1].end, border;

  if ((n_pieces == 1 && pieces->slope == 0) || is_plain (series, pieces, n_pieces))
    g_array_append_vals (kept, pieces, n_pieces);
  /* The first sees a level that comes and goes, and the second a step with a stray value. */
  else if (!beats_chance (series, first, end, INFINITY) && !beats_chance (series, first, end, 0.75))
    g_array_append_vals (kept, (Piece[]){ fit_level (series, first, end) }, 1);
  else if (n_pieces == 1)
    g_array_append_vals (kept, pieces, 1);
  else
    {
      border = find_surest_border (series, pieces, n_pieces);
      sift (series, pieces, border, kept);
      sift (series, pieces + border, n_pieces - border, kept);
    }
}

/* Beside a drift, a border is a step only if it is more than that drift would bring. */
static gboolean
is_step (const Piece *left, const Piece *right)
{
  double jump = evaluate (right, right->first) - evaluate (left, right->first);
  double pace = fmax (fabs (left->slope), fabs (right->slope));
  gboolean is_beside = (left->slope != 0 && left->to + NEARBY >= left->end)
                       || (right->slope != 0 && right->from < right->first + NEARBY);

  return fabs (jump) > (is_beside ? LEAST_JUMP + 2 * pace : pace > 0 ? LEAST_JUMP / 2 : 0);
}

/* A drift that changes its pace comes out in parts, and where it is slow as small steps. */
static gboolean
are_one_drift (const AssayShift *first, const AssayShift *second)
{
  double sizes[] = { first->after - first->before, second->after - second->before };

  return (first->is_drift || second->is_drift) && sizes[0] * sizes[1] > 0
         && (first->is_drift || fabs (sizes[0]) < LEAST_JUMP)
         && (second->is_drift || fabs (sizes[1]) < LEAST_JUMP)
         && second->from
                <= first->to + MAX (first->to - first->from, second->to - second->from) / 2;
}

static void
add_shift (GArray *shifts, AssayShift shift)
{
  while (shifts->len > 0
         && are_one_drift (&g_array_index (shifts, AssayShift, shifts->len - 1), &shift))
    {
      const AssayShift *last = &g_array_index (shifts, AssayShift, shifts->len - 1);

      shift = (AssayShift){ TRUE, last->from, shift.to, last->before, shift.after };
      g_array_set_size (shifts, shifts->len - 1);
    }
  g_array_append_val (shifts, shift);
}

static void
list_shifts (AssayLevels *levels, const Piece *pieces, guint n_pieces)
{
  for (guint i = 0; i < n_pieces; i++)
    {
      const Piece *piece = &pieces[i];
      gboolean bends_in = i > 0 && !is_step (piece - 1, piece);
      gboolean bends_out = i + 1 < n_pieces && piece[1].slope == 0 && !is_step (piece, piece + 1);

      if (i > 0 && !bends_in)
        add_shift (levels->shifts,
                   (AssayShift){ FALSE, piece->first - 1, piece->first,
                                 evaluate (piece - 1, piece->first), piece->start });
      if (piece->slope != 0)
        add_shift (levels->shifts,
                   (AssayShift){ TRUE, piece->from - (bends_in && piece->from == piece->first),
                                 piece->to + (bends_out && piece->to + 1 == piece->end),
                                 piece->start, evaluate (piece, piece->to) });
    }
  /* So far they were in units of the noise. */
  for (guint i = 0; i < levels->shifts->len; i++)
    {
      AssayShift *shift = &g_array_index (levels->shifts, AssayShift, i);

      /* A value that is far from a drift is not where it starts or ends. */
      while (shift->is_drift && shift->to - shift->from > 1 && levels->is_outlier[shift->from])
        shift->from++;
      while (shift->is_drift && shift->to - shift->from > 1 && levels->is_outlier[shift->to])
        shift->to--;
      shift->before = levels->fitted[shift->from];
      shift->after = levels->fitted[shift->to];
    }
}

/* Medians of three. Each end follows the course of its neighbours, by Tukey's rule. */
static double *
smooth_out (const double *values, guint n)
{
  double *smooth = g_new0 (double, n);

  for (guint i = 1; i + 1 < n; i++)
    smooth[i] = find_median (values + i - 1, 3);
  smooth[0] = find_median ((double[]){ values[0], smooth[1], 3 * smooth[1] - 2 * smooth[2] }, 3);
  smooth[n - 1] = find_median (
      (double[]){ values[n - 1], smooth[n - 2], 3 * smooth[n - 2] - 2 * smooth[n - 3] }, 3);
  return smooth;
}

/* Returns the pieces, in units of @noise, and marks and counts the outliers. */
static GArray *
divide (const double *values, guint n, double noise, guint8 *is_outlier, guint *n_outliers)
{
  g_autofree double *scaled = g_new0 (double, n);
  g_autofree double *smooth = NULL;
  guint n_spikes = count_spikes (values, n, noise);
  /* The fewer the values, the less sure is the noise. */
  double price_of_step = 5 + 0.9 * log (n) + 26 / (n - 2.0), far = SPIKE + 30 / (n - 2.0);
  /* Where spikes are common, two or three in a row are still chance. */
  double most_for_one = n_spikes > 1 ? 1.5 + log ((double) n / n_spikes) : INFINITY;
  Series series;
  g_autoptr (GArray) found = NULL;
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  for (guint i = 0; i < n; i++)
    scaled[i] = values[i] / noise;
  series = (Series){ scaled, smooth = smooth_out (scaled, n), n, price_of_step, most_for_one };
  found = find_stairs (&series);
  join_stairs (&series, found);
  sift (&series, (const Piece *) found->data, found->len, pieces);
  *n_outliers = 0;
  for (const Piece *piece = (Piece *) pieces->data; piece < (Piece *) pieces->data + pieces->len;
       piece++)
    for (guint i = piece->first; i < piece->end; i++)
      *n_outliers += is_outlier[i] = fabs (scaled[i] - evaluate (piece, i)) > far;
  return pieces;
}

/* A drift was fitted as a steady rate of growth. This makes it a steady amount, if that fits
 * better. */
static void
straighten (const double *values, Piece piece, double noise, double *fitted)
{
  double start = fitted[piece.first], gain = 0;
  g_autofree double *scaled = g_new0 (double, piece.end - piece.first);
  Series series = { scaled, .most_for_one = INFINITY };
  Piece line = { 0,
                 piece.end - piece.first,
                 piece.from - piece.first,
                 piece.to - piece.first,
                 1 / noise,
                 (fitted[piece.to] / start - 1) / noise / (piece.to - piece.from) };

  values += piece.first;
  fitted += piece.first;
  for (guint i = 0; i < line.end; i++)
    scaled[i] = values[i] / start / noise;
  line = refine (&series, line);
  for (guint i = 0; i < line.end; i++)
    gain += evaluate (&line, i) > 0
                ? price (&series, log (values[i] / fitted[i]) / noise)
                      - price (&series, log (scaled[i] / evaluate (&line, i)) / noise)
                : -INFINITY;
  for (guint i = 0; gain > 0 && i < line.end; i++)
    fitted[i] = evaluate (&line, i) * noise * start;
}

/* Being one value and not any of many, the latest needs less height to be no chance. It has to be
 * three times as high as every other, which noise with a long tail seldom brings about. */
static gboolean
latest_stands_out (const double *values, guint n, double noise, const GArray *pieces)
{
  double height = 0, highest_before = 0;

  for (guint j = 0; j < pieces->len; j++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, j);

      for (guint i = piece->first; i < piece->end; i++)
        {
          highest_before = fmax (highest_before, height);
          height = values[i] / noise - evaluate (piece, i);
        }
    }
  return n >= FEWEST_FOR_LATEST && height > fmax (HEIGHT_OF_LATEST, 3 * highest_before);
}

AssayLevels
assay_find_levels (const double *values, guint n, gboolean are_times)
{
  AssayLevels levels = { g_new0 (double, n), g_new0 (guint8, n),
                         g_array_new (FALSE, FALSE, sizeof (AssayShift)) };
  g_autofree double *scaled = g_new0 (double, n);
  g_autoptr (GArray) pieces = NULL;
  double largest = G_MINDOUBLE, noise;
  gboolean is_relative = TRUE;
  guint n_outliers;

  for (guint i = 0; i < n; i++)
    {
      is_relative &= values[i] > 0;
      largest = fmax (largest, fabs (values[i]));
      if (n < ASSAY_FEWEST_FOR_LEVELS)
        levels.fitted[i] = find_median (values, n);
    }
  if (n < ASSAY_FEWEST_FOR_LEVELS)
    return levels;

  /* The noise of a time grows with the time. */
  for (guint i = 0; i < n; i++)
    scaled[i] = is_relative ? log (values[i]) : values[i] / largest;
  noise = fmax (measure_noise (scaled, n, !is_relative, 0.5),
                are_times && has_repeats (values, n) ? HIDDEN_NOISE : LEAST_NOISE);
  /* So many are the noise itself, as where the runs take turns on two machines. */
  if (count_spikes (scaled, n, noise) > 2 + n / 12)
    noise = fmax (measure_noise (scaled, n, !is_relative, 0.9), noise);
  /* Outliers are the exception, or else the noise is larger than it seemed. */
  while ((pieces = divide (scaled, n, noise, levels.is_outlier, &n_outliers)) != NULL
         && n_outliers > (n + 1) / 3 && !assay_is_cancelled ())
    {
      g_array_unref (pieces);
      noise *= 4;
    }

  for (guint j = 0; j < pieces->len; j++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, j);
      double median = find_median (values + piece->first, piece->end - piece->first);

      for (guint i = piece->first; i < piece->end; i++)
        {
          double level = is_relative ? exp (evaluate (piece, i) * noise)
                                     : evaluate (piece, i) * noise * largest;
          /* The fit only nears an exact count; and 0, of which any change would be a huge fraction.
           */
          gboolean is_exact =
              piece->slope == 0 && (median == 0 || fabs (level / median - 1) < LEAST_NOISE);

          levels.fitted[i] = is_exact ? median : level;
        }
      if (is_relative && piece->slope != 0)
        straighten (values, *piece, noise, levels.fitted);
    }
  list_shifts (&levels, (const Piece *) pieces->data, pieces->len);
  levels.is_outlier[n - 1] |= latest_stands_out (scaled, n, noise, pieces);
  return levels;
}

void
assay_levels_clear (AssayLevels *levels)
{
  g_clear_pointer (&levels->fitted, g_free);
  g_clear_pointer (&levels->is_outlier, g_free);
  g_clear_pointer (&levels->shifts, g_array_unref);
}

gboolean
assay_levels_end_in_spike (const AssayLevels *levels, const double *values, guint n)
{
  guint end = n, n_as_high = 0;

  /* The slow values right before it may have the same cause, and so are no excuse. */
  while (end > 0 && levels->is_outlier[end - 1] && values[end - 1] > levels->fitted[end - 1])
    end--;
  for (guint i = 0; end < n && i < end; i++)
    n_as_high += levels->is_outlier[i]
                 && values[i] - levels->fitted[i] > (values[n - 1] - levels->fitted[n - 1]) / 2;
  return end < n && n_as_high <= end / 50;
}
