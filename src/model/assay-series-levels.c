/* The figures of a range of a series, from levels of sums, minima and maxima. */

#include <math.h>

#include "assay-parallel.h"
#include "assay-series-private.h"

/* A node of the lowest level covers one block of samples; one of each level above, this many
 * nodes. The levels add 0.6 bytes to a sample. */
#define FAN_OUT 8
/* The lowest level is built on every core, in parts of this many nodes. */
#define NODES_PER_TASK 4096

typedef struct
{
  double amount, weight, min, max;
} Node;

static const Node empty_node = { 0, 0, INFINITY, -INFINITY };

static void
add_samples (Node *total, const AssaySeries *series, gsize first, gsize end)
{
  double amounts[ASSAY_SERIES_BLOCK], weights[ASSAY_SERIES_BLOCK];
  Node node = *total;

  for (; first < end; first += ASSAY_SERIES_BLOCK)
    {
      gsize count = MIN (end - first, ASSAY_SERIES_BLOCK);

      series->read (series->source, first, count, amounts, weights);
      for (gsize i = 0; i < count; i++)
        {
          node.amount += amounts[i];
          node.weight += weights[i];
          if (weights[i] != 0)
            {
              double value = amounts[i] / weights[i];

              node.min = MIN (value, node.min);
              node.max = MAX (value, node.max);
            }
        }
    }
  *total = node;
}

static void
add_nodes (Node *total, const Node *nodes, gsize first, gsize end)
{
  for (gsize i = first; i < end; i++)
    {
      total->amount += nodes[i].amount;
      total->weight += nodes[i].weight;
      total->min = MIN (nodes[i].min, total->min);
      total->max = MAX (nodes[i].max, total->max);
    }
}

static Node
total_uint32_block (const guint32 *values)
{
  guint32 min = G_MAXUINT32, max = 0;
  gint64 sum = 0;

  for (gsize i = 0; i < ASSAY_SERIES_BLOCK; i++)
    {
      sum += values[i];
      min = MIN (min, values[i]);
      max = MAX (max, values[i]);
    }
  return (Node){ (double) sum, ASSAY_SERIES_BLOCK, min, max };
}

typedef struct
{
  const AssaySeries *series;
  Node *nodes;
  gsize n_nodes;
} LowestLevel;

static gboolean
total_blocks (gsize task, gpointer data)
{
  const LowestLevel *level = data;
  const AssaySeries *series = level->series;

  for (gsize i = task * NODES_PER_TASK; i < MIN ((task + 1) * NODES_PER_TASK, level->n_nodes); i++)
    {
      gsize first = i * ASSAY_SERIES_BLOCK;

      level->nodes[i] = empty_node;
      if (series->read == assay_series_read_uint32)
        level->nodes[i] = total_uint32_block ((const guint32 *) series->source + first);
      else
        add_samples (&level->nodes[i], series, first, first + ASSAY_SERIES_BLOCK);
    }
  return TRUE;
}

static GPtrArray *
build_levels (const AssaySeries *series)
{
  GPtrArray *levels = g_ptr_array_new_with_free_func (g_free);
  const Node *below = NULL;

  for (gsize count = series->axis->n_samples / ASSAY_SERIES_BLOCK; count >= FAN_OUT;
       count /= FAN_OUT)
    {
      Node *nodes = g_try_new (Node, count);

      /* With fewer levels the figures are the same, only slower to get. */
      if (nodes == NULL)
        break;
      if (below == NULL)
        assay_run_in_parallel ((count + NODES_PER_TASK - 1) / NODES_PER_TASK, 0, total_blocks,
                               &(LowestLevel){ series, nodes, count });
      for (gsize i = 0; below != NULL && i < count; i++)
        {
          nodes[i] = empty_node;
          add_nodes (&nodes[i], below, i * FAN_OUT, (i + 1) * FAN_OUT);
        }
      g_ptr_array_add (levels, nodes);
      below = nodes;
    }
  return levels;
}

static const GPtrArray *
get_levels (AssaySeries *series)
{
  if (g_once_init_enter (&series->levels))
    g_once_init_leave (&series->levels, build_levels (series));
  return series->levels;
}

/* Climbs the levels, taking at each the two ends that the level above cannot cover. */
static Node
total_range (AssaySeries *series, gsize first, gsize end)
{
  Node total = empty_node;
  gsize low = (first + ASSAY_SERIES_BLOCK - 1) / ASSAY_SERIES_BLOCK;
  gsize high = end / ASSAY_SERIES_BLOCK;

  if (low >= high || get_levels (series)->len == 0)
    {
      add_samples (&total, series, first, end);
      return total;
    }

  add_samples (&total, series, first, low * ASSAY_SERIES_BLOCK);
  add_samples (&total, series, high * ASSAY_SERIES_BLOCK, end);
  for (guint level = 0;; level++)
    {
      const Node *nodes = g_ptr_array_index (series->levels, level);
      gsize low_above = (low + FAN_OUT - 1) / FAN_OUT, high_above = high / FAN_OUT;

      if (level + 1 == series->levels->len || low_above >= high_above)
        {
          add_nodes (&total, nodes, low, high);
          return total;
        }
      add_nodes (&total, nodes, low, low_above * FAN_OUT);
      add_nodes (&total, nodes, high_above * FAN_OUT, high);
      low = low_above;
      high = high_above;
    }
}

static double
combine_means (const AssayCombination *combination, gsize first, gsize end)
{
  double means[ASSAY_SERIES_MAX_INPUTS];

  for (guint input = 0; input < combination->inputs->len; input++)
    means[input] = assay_series_summarise (combination->inputs->pdata[input], first, end).mean;
  return combination->combine (combination->data, means);
}

gboolean
assay_series_is_prepared (AssaySeries *series)
{
  AssaySeries *origin = series->base != NULL ? series->base : series;

  return origin->axis->n_samples < ASSAY_SERIES_BLOCK
         || g_atomic_pointer_get (&origin->levels) != NULL;
}

AssaySeriesSummary
assay_series_summarise (AssaySeries *series, gsize first, gsize end)
{
  AssaySeriesSummary summary = { 0, NAN, NAN, NAN, NAN };
  Node total;

  end = MIN (end, series->axis->n_samples);
  first = MIN (first, end);
  total = total_range (series->base != NULL ? series->base : series, first, end);

  summary.n_samples = end - first;
  if (series->info.kind == ASSAY_SERIES_COUNT)
    summary.sum = total.amount * series->factor;
  if (total.weight != 0)
    {
      summary.mean = total.amount / total.weight * series->factor;
      summary.min = total.min * series->factor;
      summary.max = total.max * series->factor;
    }
  if (series->read == assay_series_read_combined && end > first)
    summary.mean = combine_means (series->source, first, end);
  return summary;
}

AssaySeriesSummary
assay_series_summarise_time (AssaySeries *series, double from, double to)
{
  return assay_series_summarise (series, assay_time_axis_count_before (series->axis, from),
                                 assay_time_axis_find_end (series->axis, to));
}

double
assay_series_get_mean (AssaySeries *series, double from, double to)
{
  gsize first = assay_time_axis_count_before (series->axis, from),
        end = assay_time_axis_find_end (series->axis, to);

  return series->read == assay_series_read_combined && end > first
             ? combine_means (series->source, first, end)
             : assay_series_summarise (series, first, end).mean;
}

double
assay_series_measure_rate (AssaySeries *count, gsize first, gsize end)
{
  g_autoptr (AssaySeries) rate =
      count->has_gaps ? assay_series_new_rate (&count->info, count, 1) : NULL;

  if (rate != NULL)
    return assay_series_summarise (rate, first, end).mean;
  return assay_series_summarise (count, first, end).sum
         / (assay_time_axis_edge (count->axis, end) - assay_time_axis_edge (count->axis, first));
}

double
assay_series_sum_until (AssaySeries *count, double time)
{
  gsize end = assay_time_axis_count_before (count->axis, time);
  double sum = assay_series_summarise (count, 0, end).sum;
  double after = assay_time_axis_edge (count->axis, end);

  if (end == 0 || time >= after)
    return sum;
  return sum
         - assay_series_summarise (count, end - 1, end).sum * (after - time)
               / (after - assay_time_axis_edge (count->axis, end - 1));
}

/* Goes down the levels, and takes at each the nodes that @amount still covers. */
static gsize
skip_nodes (AssaySeries *series, double *amount)
{
  const GPtrArray *levels = get_levels (series);
  gsize at = 0, size = ASSAY_SERIES_BLOCK;

  for (guint level = 1; level < levels->len; level++)
    size *= FAN_OUT;
  for (guint level = levels->len; level > 0; level--, size /= FAN_OUT)
    for (const Node *nodes = g_ptr_array_index (levels, level - 1);
         at + size <= series->axis->n_samples && nodes[at / size].amount <= *amount; at += size)
      *amount -= nodes[at / size].amount;
  return at;
}

double
assay_series_find_time (AssaySeries *count, double sum)
{
  AssaySeries *origin = count->base != NULL ? count->base : count;
  const AssayTimeAxis *axis = count->axis;
  double amounts[ASSAY_SERIES_BLOCK], weights[ASSAY_SERIES_BLOCK];
  double left = fmax (sum, 0) / count->factor;

  for (gsize at = skip_nodes (origin, &left); at < axis->n_samples;)
    {
      gsize n_read = MIN (axis->n_samples - at, ASSAY_SERIES_BLOCK);

      origin->read (origin->source, at, n_read, amounts, weights);
      for (gsize i = 0; i < n_read; left -= amounts[i++], at++)
        if (amounts[i] > left)
          return assay_time_axis_edge (axis, at)
                 + (assay_time_axis_edge (axis, at + 1) - assay_time_axis_edge (axis, at)) * left
                       / amounts[i];
    }
  return assay_time_axis_edge (axis, axis->n_samples);
}
