#include <glib/gi18n-lib.h>

#include "assay-limits.h"
#include "assay-memory.h"
#include "assay-profile-builder-private.h"

static guint
hash_thread_id (gconstpointer key)
{
  const AssayThreadId *id = key;

  return ((guint) id->node * 31 + (guint) id->context) * 1000003 + (guint) id->thread;
}

static gboolean
equal_thread_ids (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (a, b) == 0;
}

AssayProfileBuilder *
assay_profile_builder_new (void)
{
  AssayProfileBuilder *builder = g_new0 (AssayProfileBuilder, 1);
  AssayProfile *profile = g_new0 (AssayProfile, 1);

  profile->events = g_array_new (FALSE, FALSE, sizeof (AssayEvent));
  profile->threads = g_array_new (FALSE, FALSE, sizeof (AssayThread));
  profile->metrics = g_array_new (FALSE, FALSE, sizeof (AssayMetricColumn));
  profile->groups = g_ptr_array_new ();
  profile->user_events = g_ptr_array_new ();
  profile->pool = g_string_chunk_new (1 << 16);

  builder->profile = profile;
  builder->metrics = g_hash_table_new (g_str_hash, g_str_equal);
  builder->events = g_hash_table_new (g_str_hash, g_str_equal);
  builder->user_events = g_hash_table_new (g_str_hash, g_str_equal);
  builder->groups = g_hash_table_new (g_str_hash, g_str_equal);
  builder->threads = g_hash_table_new_full (hash_thread_id, equal_thread_ids, g_free, NULL);
  builder->cell_of_event = g_array_new (FALSE, TRUE, sizeof (gsize));
  builder->cell_of_user_event = g_array_new (FALSE, TRUE, sizeof (gsize));
  return builder;
}

void
assay_profile_builder_free (AssayProfileBuilder *builder)
{
  g_clear_pointer (&builder->profile, assay_profile_free);
  g_hash_table_unref (builder->metrics);
  g_hash_table_unref (builder->events);
  g_hash_table_unref (builder->user_events);
  g_hash_table_unref (builder->groups);
  g_hash_table_unref (builder->threads);
  g_array_unref (builder->cell_of_event);
  g_array_unref (builder->cell_of_user_event);
  g_free (builder);
}

AssayProfile *
assay_profile_builder_peek (AssayProfileBuilder *builder)
{
  return builder->profile;
}

static int
look_up (GHashTable *indexes, gconstpointer key)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (indexes, key)) - 1;
}

static char *
remember_name (AssayProfileBuilder *builder, GHashTable *indexes, const char *name, guint index)
{
  char *kept = g_string_chunk_insert (builder->profile->pool, name);

  g_hash_table_insert (indexes, kept, GUINT_TO_POINTER (index + 1));
  return kept;
}

int
assay_profile_builder_add_metric (AssayProfileBuilder *builder, const char *name, GError **error)
{
  GArray *metrics = builder->profile->metrics;
  AssayMetricColumn metric = { 0 };
  int index = look_up (builder->metrics, name);

  if (index >= 0)
    return index;
  if (!assay_check_count (metrics->len + 1, ASSAY_MAX_METRICS, _ ("metrics"), error)
      || !assay_check_name (name, error)
      || !assay_try_resize (&metric.exclusive, builder->cell_capacity, sizeof (double), error)
      || !assay_try_resize (&metric.inclusive, builder->cell_capacity, sizeof (double), error))
    {
      g_free (metric.exclusive);
      return -1;
    }
  for (gsize cell = 0; cell < builder->n_cells; cell++)
    metric.exclusive[cell] = metric.inclusive[cell] = 0;
  metric.name = remember_name (builder, builder->metrics, name, metrics->len);
  g_array_append_val (metrics, metric);
  return (int) metrics->len - 1;
}

static void
name_event (AssayEvent *event, const char *name)
{
  event->name = name;
  event->kind = assay_event_name_get_kind (name);
  event->is_path = assay_event_name_is_path (name);
}

int
assay_profile_builder_add_event (AssayProfileBuilder *builder, const char *name, GError **error)
{
  GArray *events = builder->profile->events;
  AssayEvent event = { 0 };
  int index = look_up (builder->events, name);

  if (index >= 0)
    return index;
  if (!assay_check_count (events->len + 1, ASSAY_MAX_EVENTS, _ ("events"), error)
      || !assay_check_name (name, error))
    return -1;
  event.stored_name = remember_name (builder, builder->events, name, events->len);
  name_event (&event, event.stored_name);
  g_array_append_val (events, event);
  g_array_set_size (builder->cell_of_event, events->len);
  return (int) events->len - 1;
}

int
assay_profile_builder_add_user_event (AssayProfileBuilder *builder, const char *name,
                                      GError **error)
{
  GPtrArray *names = builder->profile->user_events;
  int index = look_up (builder->user_events, name);

  if (index >= 0)
    return index;
  if (!assay_check_count (names->len + 1, ASSAY_MAX_EVENTS, _ ("user events"), error)
      || !assay_check_name (name, error))
    return -1;
  g_ptr_array_add (names, remember_name (builder, builder->user_events, name, names->len));
  g_array_set_size (builder->cell_of_user_event, names->len);
  return (int) names->len - 1;
}

AssayThread *
assay_profile_builder_add_thread (AssayProfileBuilder *builder, AssayThreadId id, GError **error)
{
  GArray *threads = builder->profile->threads;
  int index = look_up (builder->threads, &id);

  if (index < 0)
    {
      AssayThread thread = { .id = id };

      if (!assay_check_count (threads->len + 1, ASSAY_MAX_THREADS, _ ("threads"), error))
        return NULL;
      index = (int) threads->len;
      g_array_append_val (threads, thread);
      g_hash_table_insert (builder->threads, g_memdup2 (&id, sizeof id),
                           GINT_TO_POINTER (index + 1));
    }
  return &g_array_index (threads, AssayThread, index);
}

void
assay_profile_builder_add_thread_metadata (AssayProfileBuilder *builder, AssayThread *thread,
                                           const char *key, const char *value)
{
  assay_metadata_append (&thread->metadata, builder->profile->pool, key, value);
}

int
assay_profile_builder_add_group (AssayProfileBuilder *builder, const char *group)
{
  GPtrArray *names = builder->profile->groups;
  int index = look_up (builder->groups, group);

  if (index < 0)
    {
      index = (int) names->len;
      g_ptr_array_add (names, remember_name (builder, builder->groups, group, names->len));
    }
  return index;
}

void
assay_profile_builder_add_to_group (AssayProfileBuilder *builder, guint event, const char *group)
{
  GSList **groups = &g_array_index (builder->profile->events, AssayEvent, event).groups;
  int index = assay_profile_builder_add_group (builder, group);

  if (g_slist_find (*groups, GINT_TO_POINTER (index)) == NULL
      && g_slist_length (*groups) < ASSAY_MAX_GROUPS_OF_AN_EVENT)
    *groups = g_slist_append (*groups, GINT_TO_POINTER (index));
}

void
assay_profile_builder_rename_event (AssayProfileBuilder *builder, guint event, const char *name)
{
  name_event (&g_array_index (builder->profile->events, AssayEvent, event),
              g_string_chunk_insert (builder->profile->pool, name));
}

void
assay_profile_builder_drop_threads_without_data (AssayProfileBuilder *builder)
{
  GArray *threads = builder->profile->threads;
  guint kept = 0;

  for (guint i = 0; i < threads->len; i++)
    {
      AssayThread thread = g_array_index (threads, AssayThread, i);

      if (thread.has_data)
        {
          g_array_index (threads, AssayThread, kept++) = thread;
          g_hash_table_insert (builder->threads, g_memdup2 (&thread.id, sizeof thread.id),
                               GUINT_TO_POINTER (kept));
        }
      else
        {
          g_hash_table_remove (builder->threads, &thread.id);
          g_clear_pointer (&thread.metadata, g_array_unref);
        }
    }
  g_array_set_size (threads, kept);
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (&((const AssayThread *) a)->id, &((const AssayThread *) b)->id);
}

AssayProfile *
assay_profile_builder_finish (AssayProfileBuilder *builder)
{
  GArray *threads = builder->profile->threads;

  assay_profile_builder_compact_cells (builder);
  g_array_sort (threads, compare_threads);
  for (guint i = 0; i < threads->len; i++)
    assay_metadata_settle (g_array_index (threads, AssayThread, i).metadata);
  return g_steal_pointer (&builder->profile);
}
