#include "assay-whole-stacks.h"

#include "assay-memory.h"
#include "assay-path-sites.h"

/* A function's call paths may miss its value by this fraction through rounding alone. */
#define ROUNDING 1e-12

/* Of one column on one thread. */
typedef struct _AssayFunctionSum
{
  double flat, of_paths;
} FunctionSum;

static void
list_threads (AssayWholeStacks *self)
{
  const AssayProfile *profile = self->profile;

  for (guint i = 0; i < profile->threads->len; i++)
    if (assay_profile_thread (profile, i)->role != ASSAY_THREAD_HELPER)
      g_ptr_array_add (self->threads, (gpointer) assay_profile_thread (profile, i));
  if (profile->n_summarised_threads > 0)
    g_ptr_array_add (self->threads, (gpointer) &profile->stored[ASSAY_STORED_TOTAL]);
}

gboolean
assay_whole_stacks_init (AssayWholeStacks *self, AssayTrial *trial, AssayEventKind kind,
                         GError **error)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  const AssayTimeline *samples = assay_trial_get_samples (trial);

  *self = (AssayWholeStacks){ trial,
                              profile,
                              .threads = g_ptr_array_new (),
                              g_array_new (FALSE, FALSE, sizeof (guint32)),
                              kind,
                              profile->metrics->len + 1 };
  list_threads (self);
  if (assay_trial_is_sampled (trial) && samples->sites != NULL)
    {
      self->sites = g_array_ref (samples->sites);
      self->lines = g_array_ref (samples->lines);
    }
  else
    {
      assay_whole_stacks_find_sites (self);
      self->sums = g_new0 (FunctionSum, profile->functions->len);
    }
  self->is_filled = g_new0 (guint8, self->sites->len);
  if (!assay_try_resize (&self->values, self->sites->len, self->n_columns * sizeof (double), error))
    return FALSE;
  memset (self->values, 0, (gsize) self->sites->len * self->n_columns * sizeof (double));
  return TRUE;
}

void
assay_whole_stacks_clear (AssayWholeStacks *self)
{
  g_clear_pointer (&self->sites, g_array_unref);
  g_clear_pointer (&self->lines, g_array_unref);
  g_clear_pointer (&self->threads, g_ptr_array_unref);
  g_clear_pointer (&self->filled, g_array_unref);
  g_free (self->values);
  g_free (self->is_filled);
  g_free (self->site_of_stack);
  g_free (self->site_of_rest);
  g_free (self->sums);
}

static void
add_value (AssayWholeStacks *self, guint32 site, guint column, double value)
{
  if (value == 0 || !isfinite (value))
    return;
  if (!self->is_filled[site])
    g_array_append_val (self->filled, site);
  self->is_filled[site] = TRUE;
  self->values[(gsize) site * self->n_columns + column] += value;
}

static void
add_samples (AssayWholeStacks *self, const AssayThread *thread)
{
  const AssayTimeline *samples = assay_trial_get_samples (self->trial);
  const AssayTrack *track =
      assay_timeline_track (samples, thread - assay_profile_thread (self->profile, 0));

  for (gsize i = 0; i < track->n_samples; i++)
    {
      add_value (self, track->sample_sites[i], track->sample_metrics[i], track->sample_weights[i]);
      add_value (self, track->sample_sites[i], self->n_columns - 1,
                 track->sample_metrics[i] == 0 && !samples->lacks_times);
    }
}

/* NULL for a cell that is left out. */
static const AssayEvent *
get_event (const AssayWholeStacks *self, gsize cell)
{
  const AssayEvent *event = assay_profile_event (self->profile, self->profile->cell_event[cell]);

  return event->function->kind == self->kind && !assay_event_is_idle_device (event) ? event : NULL;
}

/* The flat values are the authority. Paths can fall short of them, and where a profile has both
 * call paths and phases, they tell of the same calls twice. */
static void
add_column (AssayWholeStacks *self, AssayRange cells, guint column, const double *values)
{
  const gsize end = cells.first + cells.count;
  const AssayEvent *event;

  for (gsize cell = cells.first; cell < end; cell++)
    if ((event = get_event (self, cell)) != NULL && isfinite (values[cell]))
      {
        FunctionSum *sum = &self->sums[event->function->index];

        *(assay_event_is_path (event) ? &sum->of_paths : &sum->flat) += values[cell];
      }
  for (gsize cell = cells.first; cell < end; cell++)
    if ((event = get_event (self, cell)) != NULL)
      {
        const FunctionSum *sum = &self->sums[event->function->index];
        gboolean overshoots =
            !self->profile->has_all_paths && sum->flat >= 0 && sum->of_paths > sum->flat;
        double rest = sum->flat - sum->of_paths;

        if (assay_event_is_path (event))
          add_value (self, self->site_of_stack[event->stack], column,
                     overshoots ? values[cell] * sum->flat / sum->of_paths : values[cell]);
        else if (!overshoots && fabs (rest) > ROUNDING * fabs (sum->flat))
          add_value (self, self->site_of_rest[event->function->index], column, rest);
      }
  for (gsize cell = cells.first; cell < end; cell++)
    if ((event = get_event (self, cell)) != NULL)
      self->sums[event->function->index] = (FunctionSum){ 0 };
}

void
assay_whole_stacks_add_thread (AssayWholeStacks *self, const AssayThread *thread)
{
  const AssayProfile *profile = self->profile;

  if (self->sums == NULL)
    add_samples (self, thread);
  for (guint i = 0; self->sums != NULL && i < self->n_columns; i++)
    add_column (self, thread->cells, i,
                i < profile->metrics->len ? assay_profile_metric (profile, i)->exclusive
                                          : profile->calls);
}

void
assay_whole_stacks_empty (AssayWholeStacks *self)
{
  for (guint i = 0; i < self->filled->len; i++)
    {
      gsize site = g_array_index (self->filled, guint32, i);

      self->is_filled[site] = FALSE;
      memset (self->values + site * self->n_columns, 0, self->n_columns * sizeof (double));
    }
  g_array_set_size (self->filled, 0);
}

gint64
assay_round_with_carry (double value, double *carry)
{
  double whole = floor (CLAMP (value, -0x1p62, 0x1p62));
  double more = value != whole && fabs (value) < 0x1p52 ? floor (value - whole + *carry + 0.5) : 0;

  if (fabs (value) < 0x1p52)
    *carry += value - whole - more;
  return (gint64) (whole + more);
}
