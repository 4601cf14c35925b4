#include "assay-track-index.h"

#include <math.h>

#include "assay-cancelling.h"
#include "assay-memory.h"

#define BLOCK_SIZE 32

typedef struct
{
  /* The time in each class before the block's first step. */
  double before[ASSAY_N_CLASSES];
  guint32 least_depth;
} Block;

struct _AssayTrackIndex
{
  AssayTrack track;
  const AssayStack *stacks;
  const guint8 *class_of;
  gboolean is_sampled;
  Block *blocks;
  /* The time of each block's first step: a search among these stays in the cache. */
  double *starts;
  /* Likewise their least depths, up to 255. */
  guint8 *least_depths;

  guint depth;
};

static guint
depth_at (const AssayTrackIndex *index, gsize step)
{
  return index->stacks[index->track.stacks[step]].depth;
}

static guint
class_at (const AssayTrackIndex *index, gsize step)
{
  return index->class_of[index->track.stacks[step]];
}

static gsize
count_blocks (const AssayTrackIndex *index)
{
  return (index->track.n_steps + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

AssayTrackIndex *
assay_track_index_new (const AssayTimeline *timeline, guint thread, const guint8 *class_of,
                       GError **error)
{
  AssayTrackIndex index = { g_array_index (timeline->tracks, AssayTrack, thread),
                            (const AssayStack *) timeline->profile->stacks->data, class_of,
                            timeline->is_sampled };
  const double *times = index.track.times;
  Block sums = { 0 };

  if (!assay_try_resize (&index.blocks, count_blocks (&index) + 1, sizeof (Block), error)
      || !assay_try_resize (&index.starts, count_blocks (&index) + 1, sizeof (double), error)
      || !assay_try_resize (&index.least_depths, count_blocks (&index) + 1, 1, error))
    {
      g_free (index.starts);
      g_free (index.blocks);
      return NULL;
    }
  for (gsize first = 0; first < index.track.n_steps && !assay_is_cancelled (); first += BLOCK_SIZE)
    {
      Block *block = &index.blocks[first / BLOCK_SIZE];

      index.starts[first / BLOCK_SIZE] = times[first];
      *block = sums;
      block->least_depth = G_MAXUINT32;
      for (gsize step = first; step < MIN (first + BLOCK_SIZE, index.track.n_steps); step++)
        {
          if (step + 1 < index.track.n_steps)
            sums.before[class_at (&index, step)] += times[step + 1] - times[step];
          block->least_depth = MIN (block->least_depth, depth_at (&index, step));
          index.depth = MAX (index.depth, depth_at (&index, step));
        }
      index.least_depths[first / BLOCK_SIZE] = MIN (block->least_depth, G_MAXUINT8);
    }
  return g_memdup2 (&index, sizeof index);
}

void
assay_track_index_free (AssayTrackIndex *index)
{
  g_free (index->blocks);
  g_free (index->starts);
  g_free (index->least_depths);
  g_free (index);
}

guint
assay_track_index_get_depth (const AssayTrackIndex *index)
{
  return index->depth;
}

/* How many of the first @end times lie at or before one, given that the first @low do. It gallops,
 * as the answer is mostly near. */
static gsize
count_times (const double *times, gsize low, gsize end, double time)
{
  gsize high = low;

  for (gsize stride = 1; high < end && times[high] <= time; stride *= 4)
    {
      low = high + 1;
      high = MIN (high + stride, end);
    }
  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (times[middle] <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gsize
count_steps (const AssayTrackIndex *index, double time, gsize low)
{
  gsize n_blocks;

  if (low == index->track.n_steps || index->track.times[low] > time)
    return low;
  n_blocks = count_times (index->starts, low / BLOCK_SIZE + 1, count_blocks (index), time);
  return count_times (index->track.times, MAX (low, (n_blocks - 1) * BLOCK_SIZE),
                      MIN (n_blocks * BLOCK_SIZE, index->track.n_steps), time);
}

/* Adds the time in each class from @from, within @step, up to the step @end. */
static void
add_steps (const AssayTrackIndex *index, gsize step, gsize end, double from, double *sums)
{
  while (step < end)
    {
      const Block *block = &index->blocks[step / BLOCK_SIZE];

      if (step % BLOCK_SIZE == 0 && end - step >= BLOCK_SIZE && from == index->track.times[step])
        {
          step = end - end % BLOCK_SIZE;
          for (guint i = 0; i < ASSAY_N_CLASSES; i++)
            sums[i] += index->blocks[step / BLOCK_SIZE].before[i] - block->before[i];
        }
      else
        {
          sums[class_at (index, step)] += index->track.times[step + 1] - from;
          step++;
        }
      from = index->track.times[step];
    }
}

static guint8
find_least_depth (const AssayTrackIndex *index, gsize step, gsize end)
{
  guint least = G_MAXUINT8;

  while (step < end)
    {
      guint of_block = index->least_depths[step / BLOCK_SIZE];
      gsize next = MIN (step - step % BLOCK_SIZE + BLOCK_SIZE, end);

      if (next - step == BLOCK_SIZE)
        least = MIN (least, of_block);
      for (; step < next && least > of_block; step++)
        least = MIN (least, depth_at (index, step));
      step = next;
    }
  return least;
}

void
assay_track_index_measure (const AssayTrackIndex *index, double from, double to, guint n_columns,
                           AssayTrackColumn *columns)
{
  const AssayTrack *track = &index->track;
  double width = (to - from) / n_columns;
  gsize first = count_steps (index, from, 0);

  for (guint i = 0; i < n_columns; i++)
    {
      double start = from + i * width, end = from + (i + 1) * width, sums[ASSAY_N_CLASSES] = { 0 };
      gsize middle = count_steps (index, (start + end) / 2, first),
            last = count_steps (index, end, middle);

      if (last > first)
        add_steps (index, MAX (first, 1) - 1, last - 1, fmax (start, track->times[0]), sums);
      if (last > 0 && last < track->n_steps)
        sums[class_at (index, last - 1)] += end - MAX (start, track->times[last - 1]);
      for (guint j = 0; j < ASSAY_N_CLASSES; j++)
        columns[i].shares[j] = (float) (sums[j] / width);
      columns[i].n_steps = (guint32) MIN (last - first, G_MAXUINT32);
      columns[i].stack = middle > 0 ? track->stacks[middle - 1] : 0;
      columns[i].least_depth = find_least_depth (index, first, last);
      first = last;
    }
}

static guint32
frame_at (const AssayTrackIndex *index, gsize step, guint depth)
{
  guint32 stack = index->track.stacks[step];

  while (index->stacks[stack].depth > depth)
    stack = index->stacks[stack].parent;
  return stack;
}

/* From one sample to the next, a thread goes to any other stack without returning first. */
static void
find_sampled_call (const AssayTrackIndex *index, gsize step, guint depth, double *start,
                   double *end)
{
  guint32 frame = frame_at (index, step, depth);
  gsize first = step, last = step;

  while (first > 0 && frame_at (index, first - 1, depth) == frame)
    first--;
  while (last + 1 < index->track.n_steps && frame_at (index, last, depth) == frame)
    last++;
  *start = index->track.times[first];
  *end = index->track.times[last];
}

void
assay_track_index_find_call (const AssayTrackIndex *index, double time, guint depth, double *start,
                             double *end)
{
  gsize first = count_steps (index, time, 0), last = first;

  if (index->is_sampled)
    {
      find_sampled_call (index, MAX (first, 1) - 1, depth, start, end);
      return;
    }
  while (first > 0 && depth_at (index, first - 1) >= depth)
    first -= first % BLOCK_SIZE == 0 && index->blocks[first / BLOCK_SIZE - 1].least_depth >= depth
                 ? BLOCK_SIZE
                 : 1;
  /* The last step has the empty stack, so this ends. */
  while (depth_at (index, last) >= depth)
    last += last % BLOCK_SIZE == 0 && index->blocks[last / BLOCK_SIZE].least_depth >= depth
                ? BLOCK_SIZE
                : 1;
  *start = index->track.times[first];
  *end = index->track.times[last];
}

gboolean
assay_track_index_find_next (const AssayTrackIndex *index, guint class, double after, double *start,
                             double *end)
{
  gsize step = count_steps (index, after, 0), n_steps = index->track.n_steps;

  while (step < n_steps
         && (class_at (index, step) != class || (step > 0 && class_at (index, step - 1) == class)))
    step++;
  if (step == n_steps)
    return FALSE;
  *start = index->track.times[step];
  while (step + 1 < n_steps && class_at (index, step) == class)
    step++;
  *end = index->track.times[step];
  return TRUE;
}
