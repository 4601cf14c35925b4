#include "assay-profile-builder.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-limits.h"
#include "assay-memory.h"

struct _AssayProfileBuilder
{
  AssayProfile *profile;
  /* From a name or an id to its index plus one. */
  GHashTable *metrics, *events, *user_events, *groups, *threads;

  gsize n_cells, cell_capacity;
  gsize n_user_cells, user_cell_capacity;

  /* Where the open set starts. While it is closed, where the next one will. */
  gsize first_cell, first_user_cell;
  /* For each event, its latest cell. An entry counts only if it lies in the open set. */
  GArray *cell_of_event, *cell_of_user_event;
};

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

static int
add_group (AssayProfileBuilder *builder, const char *group)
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
  int index = add_group (builder, group);

  if (g_slist_find (*groups, GINT_TO_POINTER (index)) == NULL
      && g_slist_length (*groups) < ASSAY_MAX_GROUPS_OF_AN_EVENT)
    *groups = g_slist_append (*groups, GINT_TO_POINTER (index));
}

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
    add_group (builder, model->groups->pdata[i]);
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

void
assay_profile_builder_rename_event (AssayProfileBuilder *builder, guint event, const char *name)
{
  name_event (&g_array_index (builder->profile->events, AssayEvent, event),
              g_string_chunk_insert (builder->profile->pool, name));
}

/* The columns of doubles as one list: calls, subcalls, then two for each metric. */
static guint
count_columns (const AssayProfile *profile)
{
  return 2 + 2 * profile->metrics->len;
}

static double **
column_address (AssayProfile *profile, guint index)
{
  AssayMetricColumn *metric;

  if (index < 2)
    return index == 0 ? &profile->calls : &profile->subcalls;
  metric = &g_array_index (profile->metrics, AssayMetricColumn, index / 2 - 1);
  return index % 2 == 0 ? &metric->exclusive : &metric->inclusive;
}

static gboolean
resize_columns (AssayProfileBuilder *builder, gsize capacity, GError **error)
{
  AssayProfile *profile = builder->profile;

  for (guint i = 0; i < count_columns (profile); i++)
    if (!assay_try_resize (column_address (profile, i), capacity, sizeof (double), error))
      return FALSE;
  if (!assay_try_resize (&profile->cell_event, capacity, sizeof (guint32), error))
    return FALSE;
  builder->cell_capacity = capacity;
  return TRUE;
}

static gsize
grown (gsize capacity)
{
  return capacity + capacity / 2 + 1024;
}

void
assay_profile_builder_expect (AssayProfileBuilder *builder, gsize n_done, gsize n_in_all)
{
  gsize each = builder->n_cells / MAX (n_done, 1) + 1;
  gsize expected = MIN (each * n_in_all, ASSAY_MAX_FORESIGHT * builder->n_cells);

  if (builder->n_cells > builder->cell_capacity / 2 && expected > grown (builder->cell_capacity)
      && !resize_columns (builder, expected, NULL))
    resize_columns (builder, builder->cell_capacity, NULL);
}

void
assay_profile_builder_begin_cells (AssayProfileBuilder *builder)
{
  builder->n_cells = builder->first_cell;
  builder->n_user_cells = builder->first_user_cell;
}

gsize
assay_profile_builder_cell (AssayProfileBuilder *builder, guint event, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize *latest = &g_array_index (builder->cell_of_event, gsize, event);
  gsize cell = *latest;

  if (cell >= builder->first_cell && cell < builder->n_cells && profile->cell_event[cell] == event)
    return cell;
  if (builder->n_cells == builder->cell_capacity
      && !resize_columns (builder, grown (builder->cell_capacity), error))
    return ASSAY_NO_CELL;

  cell = *latest = builder->n_cells++;
  profile->cell_event[cell] = event;
  profile->calls[cell] = profile->subcalls[cell] = 0;
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const AssayMetricColumn *metric = assay_profile_metric (profile, i);

      metric->exclusive[cell] = metric->inclusive[cell] = 0;
    }
  return cell;
}

AssayUserCell *
assay_profile_builder_user_cell (AssayProfileBuilder *builder, guint user_event, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize *latest = &g_array_index (builder->cell_of_user_event, gsize, user_event);

  if (*latest >= builder->first_user_cell && *latest < builder->n_user_cells
      && profile->user_cells[*latest].event == user_event)
    return &profile->user_cells[*latest];
  if (builder->n_user_cells == builder->user_cell_capacity)
    {
      gsize capacity = grown (builder->user_cell_capacity);

      if (!assay_try_resize (&profile->user_cells, capacity, sizeof (AssayUserCell), error))
        return NULL;
      builder->user_cell_capacity = capacity;
    }
  *latest = builder->n_user_cells++;
  profile->user_cells[*latest] = (AssayUserCell){ .event = user_event };
  return &profile->user_cells[*latest];
}

gboolean
assay_profile_builder_copy_cells (AssayProfileBuilder *builder, const AssayThread *thread,
                                  GError **error)
{
  AssayProfile *profile = builder->profile;

  for (gsize from = thread->cells.first; from < thread->cells.first + thread->cells.count; from++)
    {
      gsize to = assay_profile_builder_cell (builder, profile->cell_event[from], error);

      if (to == ASSAY_NO_CELL)
        return FALSE;
      for (guint i = 0; i < count_columns (profile); i++)
        {
          double *column = *column_address (profile, i);

          column[to] = column[from];
        }
    }
  for (gsize i = 0; i < thread->user_cells.count; i++)
    {
      AssayUserCell from = profile->user_cells[thread->user_cells.first + i];
      AssayUserCell *to = assay_profile_builder_user_cell (builder, from.event, error);

      if (to == NULL)
        return FALSE;
      *to = from;
    }
  return TRUE;
}

static void
sort_cells (AssayProfileBuilder *builder, AssayRange range)
{
  AssayProfile *profile = builder->profile;
  guint32 *events = profile->cell_event + range.first;
  g_autofree double *sorted = NULL;
  gsize in_order = 1;

  while (in_order < range.count && events[in_order - 1] < events[in_order])
    in_order++;
  if (in_order >= range.count)
    return;

  qsort (events, range.count, sizeof *events, assay_profile_compare_cell_events);
  sorted = g_new (double, range.count);
  for (guint i = 0; i < count_columns (profile); i++)
    {
      double *column = *column_address (profile, i);

      for (gsize j = 0; j < range.count; j++)
        sorted[j] = column[g_array_index (builder->cell_of_event, gsize, events[j])];
      memcpy (column + range.first, sorted, range.count * sizeof *sorted);
    }
}

void
assay_profile_builder_end_cells (AssayProfileBuilder *builder, AssayThread *thread)
{
  thread->has_data = TRUE;
  thread->cells = (AssayRange){ builder->first_cell, builder->n_cells - builder->first_cell };
  thread->user_cells =
      (AssayRange){ builder->first_user_cell, builder->n_user_cells - builder->first_user_cell };
  if (thread->cells.count > 1)
    sort_cells (builder, thread->cells);
  if (thread->user_cells.count > 1)
    qsort (builder->profile->user_cells + thread->user_cells.first, thread->user_cells.count,
           sizeof (AssayUserCell), assay_profile_compare_cell_events);
  builder->first_cell = builder->n_cells;
  builder->first_user_cell = builder->n_user_cells;
}

/* To the open set, which is empty. */
static gboolean
append_cells (AssayProfileBuilder *builder, const AssayProfile *part, AssayRange cells,
              const guint32 *events, GError **error)
{
  AssayProfile *profile = builder->profile;
  gsize first = builder->n_cells;

  if (cells.count == 0)
    return TRUE;
  if (first + cells.count > builder->cell_capacity
      && !resize_columns (builder, grown (first + cells.count), error))
    return FALSE;
  for (gsize i = 0; i < cells.count; i++)
    {
      guint32 event = profile->cell_event[first + i] = events[part->cell_event[cells.first + i]];

      g_array_index (builder->cell_of_event, gsize, event) = first + i;
    }
  for (guint i = 0; i < count_columns (profile); i++)
    memcpy (*column_address (profile, i) + first,
            *column_address ((AssayProfile *) part, i) + cells.first,
            cells.count * sizeof (double));
  builder->n_cells += cells.count;
  return TRUE;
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
      if (thread == NULL || !append_cells (builder, part, model->cells, events, error)
          || !append_user_cells (builder, part, model->user_cells, user_events, error))
        return FALSE;
      assay_profile_builder_end_cells (builder, thread);
    }
  return TRUE;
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
compare_range_starts (gconstpointer a, gconstpointer b)
{
  gsize left = (*(AssayRange *const *) a)->first, right = (*(AssayRange *const *) b)->first;

  return (left > right) - (left < right);
}

/* Closes the gaps that replaced sets of cells left, and gives the spare room back. */
static void
compact_cells (AssayProfileBuilder *builder)
{
  AssayProfile *profile = builder->profile;
  g_autoptr (GPtrArray) ranges = g_ptr_array_new ();
  gsize used = 0;

  for (guint i = 0; i < profile->threads->len; i++)
    g_ptr_array_add (ranges, &g_array_index (profile->threads, AssayThread, i).cells);
  for (guint i = 0; i < ASSAY_N_STORED; i++)
    g_ptr_array_add (ranges, &profile->stored[i].cells);
  g_ptr_array_sort (ranges, compare_range_starts);

  for (guint i = 0; i < ranges->len; i++)
    {
      AssayRange *range = g_ptr_array_index (ranges, i);

      if (range->count > 0 && range->first != used)
        {
          memmove (profile->cell_event + used, profile->cell_event + range->first,
                   range->count * sizeof (guint32));
          for (guint j = 0; j < count_columns (profile); j++)
            {
              double *column = *column_address (profile, j);

              memmove (column + used, column + range->first, range->count * sizeof *column);
            }
        }
      range->first = used;
      used += range->count;
    }
  resize_columns (builder, used, NULL);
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

  compact_cells (builder);
  g_array_sort (threads, compare_threads);
  for (guint i = 0; i < threads->len; i++)
    assay_metadata_settle (g_array_index (threads, AssayThread, i).metadata);
  return g_steal_pointer (&builder->profile);
}
