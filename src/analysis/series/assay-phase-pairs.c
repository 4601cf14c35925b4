/* The two lists of phases are aligned as two texts are: in order, at the least cost. Phases belong
 * together if they did the same work, as an optimised step does, or if they kept the same rates, as
 * a longer wait does. */

#include "assay-phase-pairs.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-change-points.h"
#include "assay-counter.h"
#include "assay-sample-search.h"
#include "assay-text.h"
#include "assay-trace-counters.h"

/* Noise or a burst can cut a phase in one trace and not in the other. */
#define MAX_PIECES 8
#define MAX_CHANNELS 4

/* Costs go with the phases' shares of their traces. A pair costs from 0 to the sum of the first
 * two, by the smaller and the larger of its differences in work and in rates. */
#define NEARER_COST 0.6
#define FARTHER_COST 0.2
#define ALONE_COST 0.5
#define PIECE_COST 0.3
/* Of a count's mean rate. Differences far below this are none. */
#define FLOOR_SHARE 0.05
#define MAX_SAME_WORK_CHANGE 0.05
#define MAX_WAITING_RATE 0.2

/* Some phases in a row, which may together match one phase of the other trace. */
typedef struct
{
  double length, share;
  /* The share of all but the longest. */
  double pieces;
  double sums[MAX_CHANNELS], rates[MAX_CHANNELS];
  gboolean is_idle;
} Block;

typedef struct
{
  AssayView *const *views;
  GArray *phases[2];
  AssayStretch ranges[2];
  /* For each phase, the blocks that end with it, shortest first. */
  Block *blocks[2];

  /* The counts that both have. The first few of them measure work. */
  AssaySeries *channels[MAX_CHANNELS][2];
  double floors[MAX_CHANNELS];
  guint n_channels, n_of_work;
  /* If so, instructions are the first channel, and alone measure work. */
  gboolean has_instructions;
} Aligner;

typedef struct
{
  double cost;
  guint8 counts[2];
} Move;

static void
add_channel (Aligner *aligner, AssayView *const *views, const char *usual_name)
{
  AssaySeries **sides = aligner->channels[aligner->n_channels];
  double rate = 0;

  for (guint side = 0; side < 2; side++)
    {
      sides[side] = assay_trace_find_count (assay_view_get_trial (views[side]), usual_name);
      if (sides[side] == NULL)
        return;
      rate = fmax (rate, assay_stretch_measure_rate (aligner->ranges[side], sides[side]));
    }
  for (guint i = 0; i < aligner->n_channels; i++)
    if (aligner->channels[i][0] == sides[0])
      return;
  if (rate > 0 && isfinite (rate))
    aligner->floors[aligner->n_channels++] = FLOOR_SHARE * rate;
}

static void
choose_channels (Aligner *aligner, AssayView *const *views)
{
  g_autoptr (GPtrArray) counts = assay_trace_list_phase_counts (assay_view_get_trial (views[0]));

  add_channel (aligner, views, ASSAY_COUNTER_INSTRUCTIONS);
  aligner->has_instructions = aligner->n_channels > 0;
  for (guint i = 0; i < counts->len && aligner->n_channels < MAX_CHANNELS; i++)
    add_channel (aligner, views,
                 assay_counter_get_usual_name (assay_series_get_info (counts->pdata[i])->counter));
  aligner->n_of_work = aligner->has_instructions ? 1 : aligner->n_channels;
}

static const AssayPhase *
phase_at (const GArray *phases, guint index)
{
  return &g_array_index (phases, AssayPhase, index);
}

static void
measure_blocks (Aligner *aligner, guint side, const AssayMeter *meter)
{
  const GArray *phases = aligner->phases[side];
  double whole = assay_stretch_get_length (aligner->ranges[side]);

  aligner->blocks[side] = g_new0 (Block, (gsize) phases->len * MAX_PIECES);
  for (guint last = 0; last < phases->len && !assay_is_cancelled (); last++)
    {
      Block *blocks = aligner->blocks[side] + (gsize) last * MAX_PIECES;
      double longest = 0;

      for (guint n = 0; n < MAX_PIECES && n <= last; n++)
        {
          AssayStretch first = phase_at (phases, last - n)->stretch;
          Block *block = &blocks[n];

          longest = fmax (longest, assay_stretch_get_length (first));
          block->length = phase_at (phases, last)->stretch.to - first.from;
          block->share = block->length / whole;
          block->is_idle = n == 0 && assay_meter_is_idle (meter, first);
          block->pieces = (block->length - longest) / whole;
          for (guint i = 0; i < aligner->n_channels; i++)
            {
              block->sums[i] = assay_stretch_measure_sum (
                  (AssayStretch){ first.from, first.from + block->length },
                  aligner->channels[i][side]);
              block->rates[i] = block->sums[i] / block->length;
            }
        }
    }
}

/* From 0 to 1, and halfway where a side was not counted. */
static double
measure_distance (double a, double b, double floor)
{
  return isnan (a - b) ? 0.5 : fabs (a - b) / (fmax (fabs (a), fabs (b)) + floor);
}

static double
price_pair (const Aligner *aligner, const Block *a, const Block *b)
{
  double work = 0, rates = 0;

  /* Totals are the whole of each run, however much they differ. */
  if (assay_trace_is_total (assay_view_get_trial (aligner->views[0]))
      && assay_trace_is_total (assay_view_get_trial (aligner->views[1])))
    return 0;
  for (guint i = 0; i < aligner->n_of_work; i++)
    work +=
        measure_distance (a->sums[i], b->sums[i], aligner->floors[i] * fmin (a->length, b->length))
        / aligner->n_of_work;
  for (guint i = 0; i < aligner->n_channels; i++)
    rates += measure_distance (a->rates[i], b->rates[i], aligner->floors[i]) / aligner->n_channels;
  /* With no count in common there are only the lengths to go by. */
  if (aligner->n_channels == 0)
    rates = measure_distance (a->share, b->share, 0);
  /* Two waits are alike, whatever little runs during them. */
  if (a->is_idle && b->is_idle)
    rates = fmin (rates, MAX_WAITING_RATE);
  return (NEARER_COST * fmin (work, rates) + FARTHER_COST * fmax (work, rates))
             * (a->share + b->share)
         + PIECE_COST * (a->pieces + b->pieces);
}

static const Block *
block_before (const Aligner *aligner, guint side, guint end, guint count)
{
  return count > 0 ? &aligner->blocks[side][(gsize) (end - 1) * MAX_PIECES + count - 1] : NULL;
}

/* @moves has the best last move for each two numbers of phases. */
static void
try_move (const Aligner *aligner, Move *moves, guint end_a, guint end_b, guint n_a, guint n_b)
{
  gsize width = aligner->phases[1]->len + 1;
  Move *best = &moves[end_a * width + end_b];
  const Block *a, *b;
  double cost;

  if (n_a > end_a || n_b > end_b)
    return;
  cost = moves[(end_a - n_a) * width + end_b - n_b].cost;
  if (cost >= best->cost)
    return;
  a = block_before (aligner, 0, end_a, n_a);
  b = block_before (aligner, 1, end_b, n_b);
  if (a != NULL && b != NULL)
    cost += price_pair (aligner, a, b);
  else
    cost += ALONE_COST * (a != NULL ? a : b)->share;
  if (cost < best->cost)
    *best = (Move){ cost, { n_a, n_b } };
}

static Move *
find_moves (const Aligner *aligner)
{
  gsize width = aligner->phases[1]->len + 1;
  Move *moves = g_new0 (Move, (aligner->phases[0]->len + 1) * width);

  for (guint a = 0; a <= aligner->phases[0]->len && !assay_is_cancelled (); a++)
    for (guint b = a == 0; b < width; b++)
      {
        /* Something is chosen even where counts that overflow make the prices no numbers. */
        moves[a * width + b] = (Move){ INFINITY, { a > 0, a == 0 } };
        try_move (aligner, moves, a, b, 1, 1);
        try_move (aligner, moves, a, b, 0, 1);
        try_move (aligner, moves, a, b, 1, 0);
        for (guint n = 2; n <= MAX_PIECES; n++)
          {
            try_move (aligner, moves, a, b, 1, n);
            try_move (aligner, moves, a, b, n, 1);
          }
      }
  return moves;
}

static double
measure_work (AssaySeries *instructions, AssayStretch stretch)
{
  return assay_series_summarise_time (instructions, stretch.from, stretch.to).sum;
}

/* The time in @within at which a side had done @work instructions, give or take @doubt. In that
 * span, it is where the rates change most. */
static double
place_border (const Aligner *aligner, guint side, AssayStretch within, double work, double doubt)
{
  g_autoptr (GPtrArray) counts =
      assay_trace_list_phase_counts (assay_view_get_trial (aligner->views[side]));
  AssaySeries *instructions = aligner->channels[0][side];
  const AssayTimeAxis *axis = assay_series_get_axis (counts->pdata[0]);
  double low = assay_time_axis_snap (axis, assay_series_find_time (instructions, work - doubt));
  double high = assay_time_axis_snap (axis, assay_series_find_time (instructions, work + doubt));
  gsize sample = assay_place_change_point (counts, assay_time_axis_count_before (axis, within.from),
                                           assay_time_axis_count_before (axis, within.to),
                                           assay_time_axis_count_before (axis, fmin (low, high)),
                                           assay_time_axis_count_before (axis, high));

  return CLAMP (assay_time_axis_edge (axis, sample), within.from, within.to);
}

/* Whether a piece of one side is a wait that the @whole of the other side does not have. */
static gboolean
is_extra_wait (const Aligner *aligner, guint side, AssayStretch piece, AssayStretch whole)
{
  AssaySeries *const *instructions = aligner->channels[0];

  return measure_work (instructions[side], piece)
             < MAX_SAME_WORK_CHANGE * measure_work (instructions[1 - side], whole)
         && assay_stretch_measure_rate (piece, instructions[side])
                < MAX_WAITING_RATE * assay_stretch_measure_rate (whole, instructions[1 - side]);
}

/* A change can make a phase so like its neighbour that the border between them is lost. Where the
 * work is the same, the other trace tells where it was. @starts index the pair's first phases.
 * Returns whether it has added the pieces. */
static gboolean
cut_by_work (const Aligner *aligner, AssayPhasePair pair, const guint *starts, GArray *pairs)
{
  guint many = pair.count[1] > 1, one = 1 - many, n_working = 0;
  AssaySeries *const *instructions = aligner->channels[0];
  AssayStretch whole = pair.sides[one];
  double work, own, theirs = 0;

  if (pair.count[many] < 2 || !aligner->has_instructions)
    return FALSE;
  for (guint i = 0; i < pair.count[many]; i++)
    {
      AssayStretch piece = phase_at (aligner->phases[many], starts[many] + i)->stretch;

      if (is_extra_wait (aligner, many, piece, whole))
        continue;
      theirs += measure_work (instructions[many], piece);
      n_working++;
    }
  work = assay_series_sum_until (instructions[one], whole.to);
  own = measure_work (instructions[one], whole);
  if (!(fabs (own / theirs - 1) <= MAX_SAME_WORK_CHANGE))
    return FALSE;

  for (guint i = pair.count[many], left = n_working; i > 0; i--)
    {
      const AssayPhase *piece = phase_at (aligner->phases[many], starts[many] + i - 1);
      AssayStretch rest = { whole.from, pair.sides[one].to };

      pair.sides[many] = piece->stretch;
      pair.first[many] = piece->number;
      pair.count[many] = 1;
      pair.sides[one].from = rest.to;
      if (!is_extra_wait (aligner, many, piece->stretch, whole))
        {
          work -= own / theirs * measure_work (instructions[many], piece->stretch);
          pair.piece[one] = n_working > 1 ? left : 0;
          pair.sides[one].from =
              --left > 0 ? place_border (aligner, one, rest, work, fabs (own - theirs)) : rest.from;
        }
      pair.count[one] = assay_stretch_get_length (pair.sides[one]) > 0;
      g_array_prepend_val (pairs, pair);
      pair.sides[one].to = pair.sides[one].from;
    }
  return TRUE;
}

static void
collect_pairs (const Aligner *aligner, const Move *moves, GArray *pairs)
{
  guint ends[2] = { aligner->phases[0]->len, aligner->phases[1]->len };
  double times[2] = { aligner->ranges[0].to, aligner->ranges[1].to };

  while (ends[0] + ends[1] > 0 && !assay_is_cancelled ())
    {
      const Move *move = &moves[ends[0] * (gsize) (aligner->phases[1]->len + 1) + ends[1]];
      AssayPhasePair pair = { 0 };

      for (guint side = 0; side < 2; side++)
        {
          pair.sides[side].to = times[side];
          pair.count[side] = move->counts[side];
          ends[side] -= move->counts[side];
          if (pair.count[side] > 0)
            {
              pair.first[side] = phase_at (aligner->phases[side], ends[side])->number;
              times[side] = phase_at (aligner->phases[side], ends[side])->stretch.from;
            }
          pair.sides[side].from = times[side];
        }
      if (!cut_by_work (aligner, pair, ends, pairs))
        g_array_prepend_val (pairs, pair);
    }
}

static void
name_phases (AssayPhasePairs *phases, guint side, AssayView *view)
{
  const AssayProfile *profile = assay_trial_get_profile (assay_view_get_sampled_trial (view));

  phases->top_functions[side] = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < phases->pairs->len; i++)
    {
      AssayStretch time = assay_phase_pairs_get (phases, i)->sides[side];
      const AssayFunction *top = assay_meter_is_idle (phases->meters[side], time)
                                     ? NULL
                                     : assay_view_find_top_function (view, time.from, time.to);

      g_ptr_array_add (
          phases->top_functions[side],
          top != NULL ? assay_text_printable (assay_profile_get_event_label (profile, top->event))
                      : NULL);
    }
}

AssayPhasePairs *
assay_phase_pairs_new (AssayView *a, AssayView *b)
{
  AssayView *const views[2] = { a, b };
  AssayPhasePairs *phases = g_atomic_rc_box_new0 (AssayPhasePairs);
  g_autoptr (GArray) of_a = assay_view_list_phases (a);
  g_autoptr (GArray) of_b = b != NULL ? assay_view_list_phases (b) : g_array_new (FALSE, FALSE, 1);
  Aligner aligner = { views, { of_a, of_b } };
  g_autofree Move *moves = NULL;

  phases->pairs = g_array_new (FALSE, FALSE, sizeof (AssayPhasePair));
  phases->n_sides = b != NULL ? 2 : 1;
  for (guint side = 0; side < phases->n_sides; side++)
    {
      phases->meters[side] = assay_meter_new (views[side], views[1 - side]);
      aligner.ranges[side] = assay_stretch_of_view (views[side]);
    }
  if (b != NULL)
    choose_channels (&aligner, views);
  for (guint side = 0; side < phases->n_sides; side++)
    measure_blocks (&aligner, side, phases->meters[side]);
  moves = find_moves (&aligner);
  collect_pairs (&aligner, moves, phases->pairs);
  for (guint side = 0; side < phases->n_sides; side++)
    if (assay_view_get_sampled_trial (views[side]) != NULL)
      name_phases (phases, side, views[side]);
  g_free (aligner.blocks[0]);
  g_free (aligner.blocks[1]);
  return phases;
}

AssayPhasePairs *
assay_phase_pairs_new_whole (AssayView *a, AssayView *b)
{
  g_autoptr (AssayView) all_of_a = assay_view_with_time_range (a, -INFINITY, INFINITY);
  g_autoptr (AssayView) all_of_b =
      b != NULL ? assay_view_with_time_range (b, -INFINITY, INFINITY) : NULL;

  return assay_phase_pairs_new (all_of_a, all_of_b);
}

static void
clear_pairs (AssayPhasePairs *phases)
{
  g_array_unref (phases->pairs);
  for (guint side = 0; side < phases->n_sides; side++)
    {
      assay_meter_free (phases->meters[side]);
      g_clear_pointer (&phases->top_functions[side], g_ptr_array_unref);
    }
}

ASSAY_DEFINE_SHARED (AssayPhasePairs, assay_phase_pairs, clear_pairs)

gboolean
assay_phase_pairs_have (const AssayPhasePairs *phases, AssayQuantity quantity)
{
  return assay_meter_has (phases->meters[0], quantity)
         && assay_meter_has (phases->meters[phases->n_sides - 1], quantity);
}

AssayQuantity
assay_phase_pairs_choose_mips (const AssayPhasePairs *phases)
{
  return assay_phase_pairs_have (phases, ASSAY_QUANTITY_RUNNING_MIPS) ? ASSAY_QUANTITY_RUNNING_MIPS
                                                                      : ASSAY_QUANTITY_WALL_MIPS;
}

gboolean
assay_phase_pairs_is_idle (const AssayPhasePairs *phases, const AssayPhasePair *pair)
{
  for (guint side = 0; side < phases->n_sides; side++)
    if (pair->count[side] > 0 && !assay_meter_is_idle (phases->meters[side], pair->sides[side]))
      return FALSE;
  return TRUE;
}

char *
assay_phase_pair_format_numbers (const AssayPhasePair *pair, guint side)
{
  guint first = pair->first[side], count = pair->count[side];

  if (count > 0 && pair->piece[side] > 0)
    return g_strdup_printf ("%u%c", first, (int) ('a' + pair->piece[side] - 1));
  if (count > 1)
    return g_strdup_printf ("%u-%u", first, first + count - 1);
  return count > 0 ? g_strdup_printf ("%u", first) : NULL;
}
