#include "assay-ppk-samples.h"

#include <math.h>

#include "assay-meaning.h"
#include "assay-stack-profile.h"

/* What rounding leaves of a function's value once those of its call paths are taken off. */
#define ROUNDING 1e-9

typedef struct
{
  const AssayProfile *timers;
  AssayStackProfile *samples;
  /* By the timers' stacks. Frames have the numbers of their functions. */
  guint32 *stacks;
  /* By function: the sum of its call paths on one thread. */
  double *in_paths;
} Restorer;

gboolean
assay_ppk_holds_samples (AssayTrial *trial)
{
  const GArray *metadata = assay_trial_get_metadata (trial);

  return assay_metadata_lookup (metadata, ASSAY_SAMPLED_THREADS_KEY) != NULL
         && assay_metadata_lookup (metadata, ASSAY_LENGTH_KEY) == NULL
         && g_strcmp0 (assay_metadata_lookup (metadata, ASSAY_STACKS_KEY), ASSAY_STACKS_WHOLE) == 0;
}

/* The writer can have added the group MPI, which the callers now tell again. */
static const char *
find_group (const AssayProfile *timers, const AssayFunction *function)
{
  const GSList *link = function->event != ASSAY_NO_INDEX
                           ? assay_profile_event (timers, function->event)->groups
                           : NULL;
  const char *group = NULL;

  for (; link != NULL && (group == NULL || g_str_equal (group, "MPI")); link = link->next)
    group = timers->groups->pdata[GPOINTER_TO_UINT (link->data)];
  return group;
}

static gboolean
add_stacks (Restorer *self, GError **error)
{
  const AssayProfile *timers = self->timers;

  for (guint i = 0; i < timers->functions->len; i++)
    {
      const AssayFunction *function = timers->functions->pdata[i];
      AssayFrame frame = { function->name, .stated = function->stated,
                           .group = find_group (timers, function) };

      if (assay_stack_profile_add_frame (self->samples, &frame, error) == ASSAY_NO_INDEX)
        return FALSE;
    }
  for (guint32 i = 1; i < timers->stacks->len; i++)
    {
      self->stacks[i] = assay_stack_profile_add_stack (
          self->samples, self->stacks[assay_profile_stack (timers, i)->parent],
          assay_profile_frame (timers, i)->function->index, error);
      if (self->stacks[i] == ASSAY_NO_INDEX)
        return FALSE;
    }
  return TRUE;
}

/* A stack of one frame is no call path. It has what the paths leave of its function's value. */
static gboolean
add_values (Restorer *self, guint32 thread, AssayRange cells, guint metric, GError **error)
{
  const AssayProfile *timers = self->timers;
  const double *values = assay_profile_metric (timers, metric)->exclusive;

  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (timers, timers->cell_event[cell]);

      if (!assay_event_is_path (event))
        continue;
      self->in_paths[event->function->index] += values[cell];
      if (!assay_stack_profile_add_value (self->samples, thread, self->stacks[event->stack], metric,
                                          values[cell], error))
        return FALSE;
    }
  for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
    {
      const AssayEvent *event = assay_profile_event (timers, timers->cell_event[cell]);
      double rest = values[cell] - self->in_paths[event->function->index];
      guint32 root;

      if (assay_event_is_path (event))
        continue;
      self->in_paths[event->function->index] = 0;
      if (fabs (rest) <= ROUNDING * fabs (values[cell]))
        continue;
      root = assay_stack_profile_add_stack (self->samples, 0, event->function->index, error);
      if (root == ASSAY_NO_INDEX
          || !assay_stack_profile_add_value (self->samples, thread, root, metric, rest, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_thread (Restorer *self, const AssayThread *thread, GError **error)
{
  guint32 index = assay_stack_profile_add_thread (self->samples, thread->id, NULL, error);

  if (index == ASSAY_NO_INDEX)
    return FALSE;
  for (guint i = 0; thread->metadata != NULL && i < thread->metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (thread->metadata, AssayAttribute, i);

      assay_stack_profile_describe_thread (self->samples, index, attribute->key, attribute->value);
    }
  for (guint metric = 0; metric < self->timers->metrics->len; metric++)
    if (!add_values (self, index, thread->cells, metric, error))
      return FALSE;
  return TRUE;
}

gboolean
assay_ppk_restore_samples (AssayLoad *load, const AssayProfile *timers, GError **error)
{
  const GArray *metadata = assay_trial_get_metadata (load->trial);
  g_autoptr (AssayStackProfile) samples = assay_stack_profile_new (load);
  g_autofree guint32 *stacks = g_new0 (guint32, timers->stacks->len);
  g_autofree double *in_paths = g_new0 (double, timers->functions->len);
  Restorer self = { timers, samples, stacks, in_paths };

  if (g_str_equal (assay_metadata_lookup (metadata, ASSAY_SAMPLED_THREADS_KEY),
                   ASSAY_SAMPLED_THREADS_RANKS))
    assay_stack_profile_state_ranks (samples);
  for (guint i = 0; i < timers->metrics->len; i++)
    {
      const char *name = assay_profile_metric (timers, i)->name;

      if (assay_stack_profile_add_metric (samples, name, assay_find_noted_unit (metadata, name),
                                          error)
          < 0)
        return FALSE;
    }
  if (!add_stacks (&self, error))
    return FALSE;
  for (guint i = 0; i < timers->threads->len; i++)
    if (!add_thread (&self, assay_profile_thread (timers, i), error))
      return FALSE;
  return assay_stack_profile_finish (samples, error);
}
