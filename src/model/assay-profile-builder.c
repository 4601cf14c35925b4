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

static guint
hash_function (gconstpointer function)
{
  const char *file = ((const AssayFunction *) function)->file;

  return g_str_hash (((const AssayFunction *) function)->name)
         + (file != NULL ? g_str_hash (file) : 0);
}

static gboolean
equal_functions (gconstpointer a, gconstpointer b)
{
  const AssayFunction *left = a, *right = b;

  return g_str_equal (left->name, right->name) && g_strcmp0 (left->module, right->module) == 0
         && g_strcmp0 (left->file, right->file) == 0 && left->is_on_device == right->is_on_device;
}

static guint
hash_location (gconstpointer key)
{
  const AssayLocation *location = key;

  return location->function->index;
}

static gboolean
equal_locations (gconstpointer a, gconstpointer b)
{
  const AssayLocation *left = a, *right = b;

  return left->function == right->function && left->arrow == right->arrow;
}

/* With the functions, stacks and events of @lender, or where that is NULL with none. */
static AssayProfile *
new_profile (const AssayProfile *lender)
{
  AssayProfile *profile = g_new0 (AssayProfile, 1);

  if (lender != NULL)
    {
      *profile = (AssayProfile){ lender->functions,
                                 lender->locations,
                                 lender->stacks,
                                 lender->events,
                                 .groups = lender->groups,
                                 .is_from_stacks = lender->is_from_stacks,
                                 .has_all_paths = lender->has_all_paths,
                                 .is_call_graph = lender->is_call_graph,
                                 .n_devices = lender->n_devices,
                                 .names = lender->names,
                                 .is_borrowing = TRUE };
    }
  else
    {
      profile->functions = g_ptr_array_new_with_free_func (g_free);
      profile->locations = g_array_new (FALSE, FALSE, sizeof (AssayLocation));
      profile->stacks = g_array_new (FALSE, FALSE, sizeof (AssayStack));
      profile->events = g_array_new (FALSE, FALSE, sizeof (AssayEvent));
      profile->groups = g_ptr_array_new ();
      profile->names = g_new0 (AssayEventNames, 1);
      g_array_append_vals (profile->stacks, &(AssayStack){ .event = ASSAY_NO_INDEX }, 1);
    }
  profile->threads = g_array_new (FALSE, FALSE, sizeof (AssayThread));
  profile->metrics = g_array_new (FALSE, FALSE, sizeof (AssayMetricColumn));
  profile->user_events = g_ptr_array_new ();
  profile->pool = g_string_chunk_new (1 << 16);
  return profile;
}

AssayProfileBuilder *
assay_profile_builder_new_borrowing (const AssayProfile *lender)
{
  AssayProfileBuilder *builder = g_new0 (AssayProfileBuilder, 1);

  builder->profile = new_profile (lender);
  builder->metrics = g_hash_table_new (g_str_hash, g_str_equal);
  builder->functions = g_hash_table_new (hash_function, equal_functions);
  builder->locations = g_hash_table_new_full (hash_location, equal_locations, g_free, NULL);
  builder->user_events = g_hash_table_new (g_str_hash, g_str_equal);
  builder->groups = g_hash_table_new (g_str_hash, g_str_equal);
  builder->threads = g_hash_table_new_full (hash_thread_id, equal_thread_ids, g_free, NULL);
  builder->cell_of_event =
      g_array_set_size (g_array_new (FALSE, TRUE, sizeof (gsize)), builder->profile->events->len);
  builder->cell_of_user_event = g_array_new (FALSE, TRUE, sizeof (gsize));
  return builder;
}

AssayProfileBuilder *
assay_profile_builder_new (void)
{
  return assay_profile_builder_new_borrowing (NULL);
}

void
assay_profile_builder_free (AssayProfileBuilder *builder)
{
  g_clear_pointer (&builder->profile, assay_profile_free);
  g_hash_table_unref (builder->metrics);
  g_hash_table_unref (builder->functions);
  g_hash_table_unref (builder->locations);
  assay_id_map_clear (&builder->children);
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

void
assay_profile_builder_state_unit (AssayProfileBuilder *builder, guint metric, AssayUnit unit)
{
  g_array_index (builder->profile->metrics, AssayMetricColumn, metric).unit = unit;
  g_array_index (builder->profile->metrics, AssayMetricColumn, metric).has_unit = TRUE;
}

static const char *
keep_shared (AssayProfileBuilder *builder, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (builder->profile->pool, text) : NULL;
}

const AssayFunction *
assay_profile_builder_add_function (AssayProfileBuilder *builder, const AssayFunction *like,
                                    GError **error)
{
  GPtrArray *functions = builder->profile->functions;
  AssayFunction *function = g_hash_table_lookup (builder->functions, like);

  if (function != NULL)
    return function;
  if (!assay_check_count (functions->len + 1, ASSAY_MAX_EVENTS, _ ("events"), error)
      || !assay_check_name (like->name, error))
    return NULL;
  function = g_memdup2 (like, sizeof *like);
  function->name = g_string_chunk_insert (builder->profile->pool, like->name);
  function->module = keep_shared (builder, like->module);
  function->file = keep_shared (builder, like->file);
  function->index = functions->len;
  function->event = ASSAY_NO_INDEX;
  g_ptr_array_add (functions, function);
  g_hash_table_add (builder->functions, function);
  return function;
}

static void
add_places_to_twins (AssayProfileBuilder *builder, gboolean is_module)
{
  const GPtrArray *functions = builder->profile->functions;
  /* By name: a function that has it, or NULL once two of that name differ in the place. */
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < functions->len; i++)
    {
      AssayFunction *function = functions->pdata[i], *first;

      if (!g_hash_table_lookup_extended (firsts, function->name, NULL, (gpointer *) &first))
        g_hash_table_insert (firsts, (gpointer) function->name, function);
      else if (first != NULL
               && (is_module ? first->module != function->module : first->file != function->file))
        g_hash_table_insert (firsts, (gpointer) function->name, NULL);
    }
  for (guint i = 0; i < functions->len; i++)
    {
      AssayFunction *function = functions->pdata[i];
      const char *place = is_module ? function->module : function->file;
      g_autofree char *name = NULL;

      if (place == NULL || g_hash_table_lookup (firsts, function->name) != NULL)
        continue;
      name = g_strdup_printf ("%s [{%s}]", function->name, place);
      g_hash_table_remove (builder->functions, function);
      function->name = g_string_chunk_insert (builder->profile->pool, name);
    }
}

void
assay_profile_builder_tell_functions_apart (AssayProfileBuilder *builder)
{
  add_places_to_twins (builder, FALSE);
  add_places_to_twins (builder, TRUE);
}

guint32
assay_profile_builder_add_location (AssayProfileBuilder *builder, AssayLocation location)
{
  GArray *locations = builder->profile->locations;
  int index;

  location.arrow = keep_shared (builder, location.arrow);
  index = look_up (builder->locations, &location);
  if (index >= 0)
    return index;
  g_array_append_val (locations, location);
  g_hash_table_insert (builder->locations, g_memdup2 (&location, sizeof location),
                       GUINT_TO_POINTER (locations->len));
  return locations->len - 1;
}

guint32
assay_profile_builder_add_stack (AssayProfileBuilder *builder, guint32 parent, guint32 location,
                                 GError **error)
{
  GArray *stacks = builder->profile->stacks;
  guint64 id = assay_id_pair (parent, location);
  const AssayStack *next =
      parent + 1 < stacks->len ? assay_profile_stack (builder->profile, parent + 1) : NULL;
  AssayStack stack = { parent, 0, location, ASSAY_NO_INDEX };
  guint32 index;

  if (next != NULL)
    assay_id_map_prefetch (&builder->children, id);
  /* A first callee mostly comes right after its caller, and is found there without the map. */
  if (next != NULL && next->parent == parent && next->location == location)
    return parent + 1;
  index = next != NULL ? assay_id_map_find (&builder->children, id) : ASSAY_NO_INDEX;
  if (index != ASSAY_NO_INDEX)
    return index;
  if (!assay_check_count (stacks->len, ASSAY_MAX_STACKS, _ ("different call stacks"), error)
      || (next != NULL && !assay_id_map_add (&builder->children, id, stacks->len, error)))
    return ASSAY_NO_INDEX;
  stack.depth = assay_profile_stack (builder->profile, parent)->depth + 1;
  return g_array_append_val (stacks, stack)->len - 1;
}

/* @known is where the function or the stack keeps its event. */
static guint
add_event (AssayProfileBuilder *builder, guint32 *known, AssayEvent event)
{
  GArray *events = builder->profile->events;

  if (*known == ASSAY_NO_INDEX)
    {
      *known = events->len;
      g_array_append_val (events, event);
      g_array_set_size (builder->cell_of_event, events->len);
    }
  return *known;
}

guint
assay_profile_builder_add_flat_event (AssayProfileBuilder *builder, const AssayFunction *function)
{
  AssayFunction *own = builder->profile->functions->pdata[function->index];

  return add_event (builder, &own->event, (AssayEvent){ own });
}

guint
assay_profile_builder_add_path_event (AssayProfileBuilder *builder, guint32 stack)
{
  return add_event (
      builder, &g_array_index (builder->profile->stacks, AssayStack, stack).event,
      (AssayEvent){ assay_profile_frame (builder->profile, stack)->function, stack, stack });
}

void
assay_profile_builder_move_event (AssayProfileBuilder *builder, guint index, guint32 stack)
{
  AssayEvent *event = &g_array_index (builder->profile->events, AssayEvent, index);

  event->stack = stack;
  event->function = assay_profile_frame (builder->profile, stack)->function;
}

void
assay_profile_builder_mark_added (AssayProfileBuilder *builder, guint event)
{
  g_array_index (builder->profile->events, AssayEvent, event).stored_stack = ASSAY_NO_INDEX;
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

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (&((const AssayThread *) a)->id, &((const AssayThread *) b)->id);
}

static int
find_thread (const AssayProfileBuilder *builder, const AssayThread *like)
{
  const AssayThread *threads = (const AssayThread *) builder->profile->threads->data, *found;
  guint n_ordered = builder->n_ordered_threads, next = builder->latest_thread + 1;

  if (next < n_ordered && compare_threads (like, &threads[next]) == 0)
    return (int) next;
  found = n_ordered > 0 && compare_threads (like, &threads[n_ordered - 1]) <= 0
              ? bsearch (like, threads, n_ordered, sizeof *like, compare_threads)
              : NULL;
  return found != NULL ? (int) (found - threads) : look_up (builder->threads, &like->id);
}

/* After those before it. */
static void
index_thread (AssayProfileBuilder *builder, guint index)
{
  const AssayThread *thread = assay_profile_thread (builder->profile, index);

  if (builder->n_ordered_threads == index
      && (index == 0 || compare_threads (thread - 1, thread) < 0))
    builder->n_ordered_threads++;
  else
    g_hash_table_insert (builder->threads, g_memdup2 (&thread->id, sizeof thread->id),
                         GUINT_TO_POINTER (index + 1));
}

AssayThread *
assay_profile_builder_add_thread (AssayProfileBuilder *builder, AssayThreadId id, GError **error)
{
  GArray *threads = builder->profile->threads;
  AssayThread thread = { .id = id };
  int index = find_thread (builder, &thread);

  if (index < 0)
    {
      if (!assay_check_count (threads->len + 1, ASSAY_MAX_THREADS, _ ("threads"), error))
        return NULL;
      index = (int) threads->len;
      g_array_append_val (threads, thread);
      index_thread (builder, index);
    }
  builder->latest_thread = index;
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
assay_profile_builder_drop_threads_without_data (AssayProfileBuilder *builder)
{
  GArray *threads = builder->profile->threads;
  guint kept = 0;

  builder->n_ordered_threads = 0;
  g_hash_table_remove_all (builder->threads);
  for (guint i = 0; i < threads->len; i++)
    {
      AssayThread thread = g_array_index (threads, AssayThread, i);

      if (thread.has_data)
        {
          g_array_index (threads, AssayThread, kept) = thread;
          index_thread (builder, kept++);
        }
      else
        {
          g_clear_pointer (&thread.metadata, g_array_unref);
        }
    }
  g_array_set_size (threads, kept);
}

AssayProfile *
assay_profile_builder_finish (AssayProfileBuilder *builder)
{
  GArray *threads = builder->profile->threads;

  assay_profile_builder_compact_cells (builder);
  if (builder->n_ordered_threads < threads->len)
    g_array_sort (threads, compare_threads);
  for (guint i = 0; i < threads->len; i++)
    assay_metadata_settle (g_array_index (threads, AssayThread, i).metadata);
  return g_steal_pointer (&builder->profile);
}

AssayProfile *
assay_profile_builder_steal (AssayProfileBuilder *builder)
{
  return g_steal_pointer (&builder->profile);
}
