#include "assay-tally.h"

#include "assay-memory.h"
#include "assay-time-axis.h"

static gsize
get_row_size (const AssayTally *tally)
{
  return (1 + tally->n_metrics) * sizeof (double);
}

void
assay_tally_clear (AssayTally *tally)
{
  g_clear_pointer (&tally->rows, g_free);
  tally->n_rows = 0;
}

gboolean
assay_tally_grow (AssayTally *tally, gsize n_rows, GError **error)
{
  gsize had = tally->n_rows;

  if (n_rows <= had)
    return TRUE;
  if (!assay_try_resize (&tally->rows, n_rows, get_row_size (tally), error))
    return FALSE;
  tally->n_rows = n_rows;
  memset (assay_tally_row (tally, had), 0, (n_rows - had) * get_row_size (tally));
  return TRUE;
}

gboolean
assay_tally_row_is_empty (const AssayTally *tally, guint32 stack)
{
  const double *row = assay_tally_row (tally, stack);

  for (guint i = 0; i <= tally->n_metrics; i++)
    if (row[i] != 0)
      return FALSE;
  return TRUE;
}

/* For a step at or before the start of the range. The calls in progress are counted at the step
 * that lasts past the start, so one that begins and ends right there has to be counted apart. */
static void
count_calls_at_start (AssayTally *tally, AssayTallyWalk *walk, const GArray *stacks, guint32 stack,
                      double start, double stop)
{
  if (start == walk->from && stack > walk->stack)
    {
      walk->n_entered_at_start++;
    }
  else if (start == walk->from && walk->n_entered_at_start > 0)
    {
      walk->n_entered_at_start--;
      assay_tally_row (tally, walk->stack)[0]++;
    }
  for (; stop > walk->from && stack != 0; stack = g_array_index (stacks, AssayStack, stack).parent)
    assay_tally_row (tally, stack)[0]++;
}

void
assay_tally_add_steps (AssayTally *tally, AssayTallyWalk *walk, const GArray *stacks,
                       const AssayTrack *track, gsize first, gsize end)
{
  const double from = walk->from, to = walk->to;

  for (gsize i = first; from < to && i < end && track->times[i] < to; i++)
    {
      gsize next = MIN (i + 1, track->n_steps - 1);
      double start = track->times[i], stop = track->times[next];
      double length = MIN (stop, to) - MAX (start, from);
      guint32 stack = track->stacks[i];
      double *row = assay_tally_row (tally, stack);

      /* A parent comes before its children, so a rise is an enter. */
      if (start > from)
        row[0] += stack > walk->stack;
      else
        count_calls_at_start (tally, walk, stacks, stack, start, stop);
      walk->stack = stack;
      if (start < from && stop <= from)
        continue;

      row[1] += length;
      for (guint j = 0; j < track->n_counters; j++)
        if (track->counts[j] != NULL)
          row[2 + j] += (track->counts[j][next] - track->counts[j][i])
                        * (stop > start ? length / (stop - start) : 1);
    }
}

void
assay_tally_add_samples (AssayTally *tally, const AssayTrack *track, double from, double to,
                         gboolean counts_them)
{
  const AssayTimeAxis times = { .n_samples = track->n_samples, .edges = track->sample_times };

  for (gsize i = assay_time_axis_count_before (&times, from);
       i < track->n_samples && track->sample_times[i] < to; i++)
    {
      double *row = assay_tally_row (tally, track->sample_stacks[i]);
      guint metric = track->sample_metrics != NULL ? track->sample_metrics[i] : 0;

      row[0] += counts_them && metric == 0;
      row[1 + metric] += track->sample_weights[i];
    }
}

/* One walk over the tree that counts the open frames of each function. Looking upwards from each
 * stack would take the square of a deep recursion's length. */
static gboolean
find_outermost (AssayTallyWriter *writer, const AssayProfile *profile, GError **error)
{
  g_autofree guint *n_open = g_new0 (guint, profile->functions->len);
  g_autofree struct
  {
    guint32 child, sibling;
  } *links = NULL;
  guint32 at = 0;

  if (!assay_try_resize (&links, profile->stacks->len, sizeof *links, error)
      || !assay_try_resize (&writer->is_outermost, profile->stacks->len, 1, error))
    return FALSE;
  links[0].child = 0;
  for (guint32 i = 1; i < profile->stacks->len; i++)
    {
      guint32 parent = assay_profile_stack (profile, i)->parent;

      links[i].child = 0;
      links[i].sibling = links[parent].child;
      links[parent].child = i;
    }

  while (at != 0 || links[at].child != 0)
    {
      guint32 child = links[at].child;

      if (child == 0)
        {
          n_open[assay_profile_frame (profile, at)->function->index]--;
          at = assay_profile_stack (profile, at)->parent;
          continue;
        }
      links[at].child = links[child].sibling;
      writer->is_outermost[child] =
          n_open[assay_profile_frame (profile, child)->function->index]++ == 0;
      at = child;
    }
  return TRUE;
}

gboolean
assay_tally_writer_init (AssayTallyWriter *writer, AssayProfileBuilder *builder, GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (builder);
  AssayTally empty = { profile->metrics->len };

  *writer = (AssayTallyWriter){ builder, empty, empty };
  return find_outermost (writer, profile, error)
         && assay_tally_grow (&writer->tally, profile->stacks->len, error)
         && assay_tally_grow (&writer->of_callees, profile->stacks->len, error);
}

void
assay_tally_writer_clear (AssayTallyWriter *writer)
{
  assay_tally_clear (&writer->tally);
  assay_tally_clear (&writer->of_callees);
  g_clear_pointer (&writer->is_outermost, g_free);
}

static gboolean
add_to_cell (AssayTallyWriter *writer, guint32 stack, guint32 event, gboolean with_inclusive,
             GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (writer->builder);
  const double *own = assay_tally_row (&writer->tally, stack);
  const double *below = assay_tally_row (&writer->of_callees, stack);
  gsize cell = assay_profile_builder_cell (writer->builder, event, error);

  if (cell == ASSAY_NO_CELL)
    return FALSE;
  profile->calls[cell] += own[0];
  profile->subcalls[cell] += below[0];
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      assay_profile_metric (profile, i)->exclusive[cell] += own[1 + i];
      if (with_inclusive)
        assay_profile_metric (profile, i)->inclusive[cell] += own[1 + i] + below[1 + i];
    }
  return TRUE;
}

/* Its callees have been stored already. */
static gboolean
store_stack (AssayTallyWriter *writer, guint32 index, GError **error)
{
  const AssayProfile *profile = assay_profile_builder_peek (writer->builder);
  const AssayStack *stack = assay_profile_stack (profile, index);
  double *own = assay_tally_row (&writer->tally, index);
  double *below = assay_tally_row (&writer->of_callees, index);
  double *above = assay_tally_row (&writer->of_callees, stack->parent);

  if (assay_tally_row_is_empty (&writer->tally, index)
      && assay_tally_row_is_empty (&writer->of_callees, index))
    return TRUE;
  if (!add_to_cell (writer, index, assay_profile_frame (profile, index)->function->event,
                    writer->is_outermost[index], error)
      || (stack->depth > 1 && !add_to_cell (writer, index, stack->event, TRUE, error)))
    return FALSE;

  above[0] += own[0];
  for (guint i = 1; i <= writer->tally.n_metrics; i++)
    above[i] += own[i] + below[i];
  memset (own, 0, get_row_size (&writer->tally));
  memset (below, 0, get_row_size (&writer->tally));
  return TRUE;
}

gboolean
assay_tally_writer_store (AssayTallyWriter *writer, guint thread, const guint32 *visited,
                          gsize n_visited, GError **error)
{
  GArray *threads = assay_profile_builder_peek (writer->builder)->threads;

  assay_profile_builder_begin_cells (writer->builder);
  for (gsize i = n_visited; i-- > 0;)
    if (!store_stack (writer, visited[i], error))
      return FALSE;
  assay_profile_builder_end_cells (writer->builder, &g_array_index (threads, AssayThread, thread));
  g_array_index (threads, AssayThread, thread).between_calls = writer->tally.rows[1];
  memset (writer->tally.rows, 0, get_row_size (&writer->tally));
  return TRUE;
}
