/* Filling a builder from a finished profile. */

#include "assay-profile-builder-private.h"

AssayThread *
assay_profile_builder_copy_thread (AssayProfileBuilder *builder, const AssayThread *model,
                                   GError **error)
{
  AssayThread *thread = assay_profile_builder_add_thread (builder, model->id, error);

  if (thread == NULL)
    return NULL;
  thread->role = model->role;
  thread->device = model->device;
  thread->is_of_openmp = model->is_of_openmp;
  thread->n_stand_ins = model->n_stand_ins;
  thread->between_calls = model->between_calls;
  for (guint i = 0; model->metadata != NULL && i < model->metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (model->metadata, AssayAttribute, i);

      assay_profile_builder_add_thread_metadata (builder, thread, attribute->key, attribute->value);
    }
  return thread;
}

/* These return the index here of each of the model's. */

static guint32 *
copy_stacks (AssayProfileBuilder *builder, const AssayProfile *model, GError **error)
{
  g_autofree guint32 *locations = g_new (guint32, model->locations->len + 1);
  g_autofree guint32 *stacks = g_new0 (guint32, model->stacks->len);

  for (guint i = 0; i < model->locations->len; i++)
    {
      AssayLocation location = g_array_index (model->locations, AssayLocation, i);

      location.function = assay_profile_builder_add_function (builder, location.function, error);
      if (location.function == NULL)
        return NULL;
      locations[i] = assay_profile_builder_add_location (builder, location);
    }
  for (guint32 i = 1; i < model->stacks->len; i++)
    {
      const AssayStack *stack = assay_profile_stack (model, i);

      stacks[i] = assay_profile_builder_add_stack (builder, stacks[stack->parent],
                                                   locations[stack->location], error);
      if (stacks[i] == ASSAY_NO_INDEX)
        return NULL;
    }
  return g_steal_pointer (&stacks);
}

static guint32 *
copy_events (AssayProfileBuilder *builder, const AssayProfile *model, GError **error)
{
  g_autofree guint32 *stacks = copy_stacks (builder, model, error);
  g_autofree guint32 *events = g_new (guint32, model->events->len + 1);

  if (stacks == NULL)
    return NULL;
  for (guint i = 0; i < model->groups->len; i++)
    assay_profile_builder_add_group (builder, model->groups->pdata[i]);
  for (guint i = 0; i < model->events->len; i++)
    {
      const AssayEvent *original = assay_profile_event (model, i);
      const AssayFunction *function =
          assay_profile_builder_add_function (builder, original->function, error);

      if (function == NULL)
        return NULL;
      events[i] = assay_event_is_path (original)
                      ? assay_profile_builder_add_path_event (builder, stacks[original->stack])
                      : assay_profile_builder_add_flat_event (builder, function);
      for (const GSList *link = original->groups; link != NULL; link = link->next)
        assay_profile_builder_add_to_group (builder, events[i],
                                            model->groups->pdata[GPOINTER_TO_UINT (link->data)]);
    }
  return g_steal_pointer (&events);
}

gboolean
assay_profile_builder_copy_metrics (AssayProfileBuilder *builder, const AssayProfile *model,
                                    GError **error)
{
  for (guint i = 0; i < model->metrics->len; i++)
    {
      if (assay_profile_builder_add_metric (builder, assay_profile_metric (model, i)->name, error)
          < 0)
        return FALSE;
      if (assay_profile_metric (model, i)->has_unit)
        assay_profile_builder_state_unit (builder, i, assay_profile_metric (model, i)->unit);
    }
  return TRUE;
}

AssayProfileBuilder *
assay_profile_builder_new_like (const AssayProfile *model, GError **error)
{
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new_borrowing (model);

  if (!assay_profile_builder_copy_metrics (builder, model, error))
    return NULL;
  for (guint i = 0; i < model->threads->len; i++)
    if (assay_profile_builder_copy_thread (builder, assay_profile_thread (model, i), error) == NULL)
      return NULL;
  return g_steal_pointer (&builder);
}

static gboolean
append_user_cells (AssayProfileBuilder *builder, const AssayProfile *part, AssayRange cells,
                   const int *user_events, GError **error)
{
  for (gsize i = cells.first; i < cells.first + cells.count; i++)
    {
      guint32 event = user_events[part->user_cells[i].event];
      AssayUserCell *cell = assay_profile_builder_user_cell (builder, event, error);

      if (cell == NULL)
        return FALSE;
      *cell = part->user_cells[i];
      cell->event = event;
    }
  return TRUE;
}

gboolean
assay_profile_builder_add_threads_of (AssayProfileBuilder *builder, const AssayProfile *part,
                                      GError **error)
{
  g_autofree guint32 *events = copy_events (builder, part, error);
  g_autofree int *user_events = g_new (int, part->user_events->len + 1);

  if (events == NULL)
    return FALSE;
  for (guint i = 0; i < part->user_events->len; i++)
    {
      user_events[i] =
          assay_profile_builder_add_user_event (builder, part->user_events->pdata[i], error);
      if (user_events[i] < 0)
        return FALSE;
    }
  for (guint i = 0; i < part->threads->len; i++)
    {
      const AssayThread *model = assay_profile_thread (part, i);
      AssayThread *thread = assay_profile_builder_copy_thread (builder, model, error);

      assay_profile_builder_begin_cells (builder);
      if (thread == NULL
          || !assay_profile_builder_append_cells (builder, part, model->cells, events, error)
          || !append_user_cells (builder, part, model->user_cells, user_events, error))
        return FALSE;
      assay_profile_builder_end_cells (builder, thread);
    }
  return TRUE;
}
