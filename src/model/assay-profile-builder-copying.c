/* Filling a builder from a finished profile. */

#include "assay-profile-builder-private.h"

static AssayThread *
copy_thread (AssayProfileBuilder *builder, const AssayThread *model, GError **error)
{
  AssayThread *thread = assay_profile_builder_add_thread (builder, model->id, error);

  for (guint i = 0; thread != NULL && model->metadata != NULL && i < model->metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (model->metadata, AssayAttribute, i);

      assay_profile_builder_add_thread_metadata (builder, thread, attribute->key, attribute->value);
    }
  return thread;
}

/* With their groups. Returns the index here of each of the model's events. */
static guint32 *
copy_events (AssayProfileBuilder *builder, const AssayProfile *model, GError **error)
{
  g_autofree guint32 *indexes = g_new (guint32, model->events->len + 1);

  for (guint i = 0; i < model->groups->len; i++)
    assay_profile_builder_add_group (builder, model->groups->pdata[i]);
  for (guint i = 0; i < model->events->len; i++)
    {
      const AssayEvent *original = assay_profile_event (model, i);
      int event = assay_profile_builder_add_event (builder, original->name, error);

      if (event < 0)
        return NULL;
      indexes[i] = event;
      for (const GSList *link = original->groups; link != NULL; link = link->next)
        assay_profile_builder_add_to_group (builder, event,
                                            model->groups->pdata[GPOINTER_TO_UINT (link->data)]);
    }
  return g_steal_pointer (&indexes);
}

AssayProfileBuilder *
assay_profile_builder_new_like (const AssayProfile *model, GError **error)
{
  g_autoptr (AssayProfileBuilder) builder = assay_profile_builder_new ();
  g_autofree guint32 *events = copy_events (builder, model, error);

  if (events == NULL)
    return NULL;
  builder->profile->is_from_stacks = model->is_from_stacks;
  builder->profile->has_all_paths = model->has_all_paths;
  for (guint i = 0; i < model->metrics->len; i++)
    if (assay_profile_builder_add_metric (builder, assay_profile_metric (model, i)->name, error)
        < 0)
      return NULL;
  for (guint i = 0; i < model->threads->len; i++)
    if (copy_thread (builder, assay_profile_thread (model, i), error) == NULL)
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
      AssayThread *thread = copy_thread (builder, model, error);

      assay_profile_builder_begin_cells (builder);
      if (thread == NULL
          || !assay_profile_builder_append_cells (builder, part, model->cells, events, error)
          || !append_user_cells (builder, part, model->user_cells, user_events, error))
        return FALSE;
      assay_profile_builder_end_cells (builder, thread);
    }
  return TRUE;
}
