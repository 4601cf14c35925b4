#include "assay-function-sums.h"

#include "assay-memory.h"
#include "assay-name-patterns.h"
#include "assay-sorting.h"

typedef struct
{
  guint32 event;
  gboolean is_work;
} Frame;

/* Where an event was last seen, so that most frames of a sample cost no search. */
typedef struct
{
  /* Both count from 1. */
  guint64 sample;
  guint32 thread;
  guint32 row;
} Sighting;

typedef struct
{
  guint32 thread, event, index;
} Row;

struct _AssayFunctionSums
{
  AssaySampledStacks *stacks;
  const AssayProfile *profile;
  AssayNamePatterns *patterns;
  GArray *frames, *sightings, *rows;
  AssayIdMap row_of_pair;
  /* For each row the inclusive value of each metric, and then the exclusive ones. */
  double *values;
  gsize room;
  guint n_metrics;
  guint64 n_samples;
};

AssayFunctionSums *
assay_function_sums_new (AssaySampledStacks *stacks)
{
  const AssayProfile *profile = assay_profile_builder_peek (stacks->builder);
  AssayFunctionSums *self = g_new (AssayFunctionSums, 1);

  *self = (AssayFunctionSums){ stacks,
                               profile,
                               assay_name_patterns_load (NULL),
                               g_array_new (FALSE, FALSE, sizeof (Frame)),
                               g_array_new (FALSE, TRUE, sizeof (Sighting)),
                               g_array_new (FALSE, FALSE, sizeof (Row)),
                               .n_metrics = profile->metrics->len };
  return self;
}

void
assay_function_sums_free (AssayFunctionSums *self)
{
  assay_name_patterns_free (self->patterns);
  g_array_unref (self->frames);
  g_array_unref (self->sightings);
  g_array_unref (self->rows);
  assay_id_map_clear (&self->row_of_pair);
  g_free (self->values);
  g_free (self);
}

static void
learn_new_frames (AssayFunctionSums *self)
{
  for (guint32 i = self->frames->len; i < self->stacks->frames->len; i++)
    {
      const AssayFunction *function = assay_sampled_stacks_get_function (self->stacks, i);
      const GSList *group = assay_profile_event (self->profile, function->event)->groups;
      const char *groups[] = {
        group != NULL ? self->profile->groups->pdata[GPOINTER_TO_UINT (group->data)] : NULL, NULL
      };
      AssayPurpose purpose = assay_name_patterns_match (self->patterns, function, groups);
      Frame frame = { function->event,
                      assay_purpose_get_activity (purpose) == ASSAY_ACTIVITY_WORK };

      g_array_append_val (self->frames, frame);
    }
  if (self->sightings->len < self->profile->events->len)
    g_array_set_size (self->sightings, self->profile->events->len);
}

static G_GNUC_NO_INLINE guint32
find_row (AssayFunctionSums *self, guint32 thread, guint32 event, GError **error)
{
  guint32 row = assay_id_map_find (&self->row_of_pair, assay_id_pair (thread, event));
  gsize width = 2 * (gsize) self->n_metrics;

  if (row != ASSAY_NO_INDEX)
    return row;
  row = self->rows->len;
  if (!assay_id_map_add (&self->row_of_pair, assay_id_pair (thread, event), row, error)
      || !assay_try_reserve (&self->values, &self->room, row + 1, width * sizeof (double), error))
    return ASSAY_NO_INDEX;
  memset (self->values + row * width, 0, width * sizeof (double));
  g_array_append_vals (self->rows, &(Row){ thread, event, row }, 1);
  return row;
}

static inline void
add_values (const AssayFunctionSums *self, guint32 row, gboolean is_exclusive, const double *values)
{
  double *sums = self->values + (2 * (gsize) row + is_exclusive) * self->n_metrics;

  for (guint i = 0; i < self->n_metrics; i++)
    sums[i] += values[i];
}

static gboolean
add_path (AssayFunctionSums *self, guint32 thread, guint32 wait, guint32 leaf, const double *values,
          GError **error)
{
  guint32 stack = assay_sampled_stacks_add (self->stacks, 0, wait, error), row;

  if (stack == ASSAY_NO_INDEX
      || (stack = assay_sampled_stacks_add (self->stacks, stack, leaf, error)) == ASSAY_NO_INDEX
      || (row = find_row (self, thread, assay_profile_stack (self->profile, stack)->event, error))
             == ASSAY_NO_INDEX)
    return FALSE;
  add_values (self, row, TRUE, values);
  return TRUE;
}

gboolean
assay_function_sums_add (AssayFunctionSums *self, guint32 thread, const guint32 *frames,
                         gsize n_frames, const double *values, GError **error)
{
  guint64 sample = ++self->n_samples;
  gsize wait = n_frames;
  Sighting *sightings, *seen = NULL;
  const Frame *known;

  learn_new_frames (self);
  known = (const Frame *) self->frames->data;
  sightings = (Sighting *) self->sightings->data;
  for (gsize i = 0; i < n_frames; i++)
    {
      const Frame *frame = &known[frames[i]];

      seen = &sightings[frame->event];
      if (!frame->is_work)
        wait = MIN (wait, i);
      if (seen->sample == sample)
        continue;
      if (seen->thread != thread + 1
          && (seen->row = find_row (self, thread, frame->event, error)) == ASSAY_NO_INDEX)
        return FALSE;
      seen->sample = sample;
      seen->thread = thread + 1;
      add_values (self, seen->row, FALSE, values);
    }
  g_assert (seen != NULL);
  add_values (self, seen->row, TRUE, values);
  return wait == n_frames || n_frames == 1
         || add_path (self, thread, frames[wait], frames[n_frames - 1], values, error);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *left = a, *right = b;

  return ASSAY_COMPARE (left->thread, right->thread);
}

gboolean
assay_function_sums_store (AssayFunctionSums *self, GError **error)
{
  AssayProfileBuilder *builder = self->stacks->builder;

  g_array_sort (self->rows, compare_rows);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      const double *values = self->values + 2 * (gsize) row->index * self->n_metrics;
      gsize cell;

      if (i == 0 || row[-1].thread != row->thread)
        assay_profile_builder_begin_cells (builder);
      if ((cell = assay_profile_builder_cell (builder, row->event, error)) == ASSAY_NO_CELL)
        return FALSE;
      for (guint j = 0; j < self->n_metrics; j++)
        {
          assay_profile_metric (self->profile, j)->inclusive[cell] = values[j];
          assay_profile_metric (self->profile, j)->exclusive[cell] = values[self->n_metrics + j];
        }
      if (i + 1 == self->rows->len || row[1].thread != row->thread)
        assay_profile_builder_end_cells (
            builder, &g_array_index (self->profile->threads, AssayThread, row->thread));
    }
  return TRUE;
}
