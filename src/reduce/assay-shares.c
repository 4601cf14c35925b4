#include "assay-shares.h"

#include <math.h>

#include "assay-file.h"
#include "assay-format.h"
#include "assay-tau-run.h"

/* A share is a GVariant. Both ends are the same program, so its content is not checked. */
enum
{
  SHARE_FORMAT,
  SHARE_METADATA,
  SHARE_WARNINGS,
  SHARE_METRICS,
  /* Each a function and an arrow. A function is its name and kind. */
  SHARE_LOCATIONS,
  /* Each its parent and its location, from stack 1 on. */
  SHARE_STACKS,
  /* Each a function, a stack and groups. */
  SHARE_EVENTS,
  SHARE_USER_EVENTS,
  /* Each an id, metadata, cells and user cells. A cell is its event, then its columns. */
  SHARE_THREADS,
};

#define METADATA_TYPE "a{ss}"
#define THREAD_TYPE "((iii)" METADATA_TYPE "adad)"
#define SHARE_TYPE                                                                                 \
  "(s" METADATA_TYPE ASSAY_PACKED_WARNINGS_TYPE "asa((su)ms)a(uu)a((su)uas)asa" THREAD_TYPE ")"
#define USER_CELL_SIZE 6

static gsize
get_cell_size (const AssayProfile *profile)
{
  return 3 + 2 * (gsize) profile->metrics->len;
}

static GVariant *
pack_metadata (const GArray *metadata)
{
  GVariantBuilder entries;

  g_variant_builder_init (&entries, G_VARIANT_TYPE (METADATA_TYPE));
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    g_variant_builder_add (&entries, "{ss}", g_array_index (metadata, AssayAttribute, i).key,
                           g_array_index (metadata, AssayAttribute, i).value);
  return g_variant_builder_end (&entries);
}

static GVariant *
pack_texts (const GPtrArray *texts)
{
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < texts->len; i++)
    g_variant_builder_add (&list, "s", texts->pdata[i]);
  return g_variant_builder_end (&list);
}

static GVariant *
pack_numbers (const GArray *numbers)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, numbers->data, numbers->len,
                                    sizeof (double));
}

static GVariant *
pack_thread (const AssayProfile *profile, const AssayThread *thread)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) user_cells = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = thread->cells.first; i < thread->cells.first + thread->cells.count; i++)
    {
      const double start[] = { profile->cell_event[i], profile->calls[i], profile->subcalls[i] };

      g_array_append_vals (cells, start, G_N_ELEMENTS (start));
      for (guint j = 0; j < profile->metrics->len; j++)
        {
          g_array_append_val (cells, assay_profile_metric (profile, j)->exclusive[i]);
          g_array_append_val (cells, assay_profile_metric (profile, j)->inclusive[i]);
        }
    }
  for (gsize i = 0; i < thread->user_cells.count; i++)
    {
      const AssayUserCell *cell = &profile->user_cells[thread->user_cells.first + i];
      const double values[USER_CELL_SIZE] = { cell->event, cell->count, cell->min,
                                              cell->max,   cell->mean,  cell->sum_of_squares };

      g_array_append_vals (user_cells, values, USER_CELL_SIZE);
    }
  return g_variant_new ("((iii)@" METADATA_TYPE "@ad@ad)", thread->id.node, thread->id.context,
                        thread->id.thread, pack_metadata (thread->metadata), pack_numbers (cells),
                        pack_numbers (user_cells));
}

static GVariant *
pack_locations (const AssayProfile *profile)
{
  GVariantBuilder locations;

  g_variant_builder_init (&locations, G_VARIANT_TYPE ("a((su)ms)"));
  for (guint i = 0; i < profile->locations->len; i++)
    {
      const AssayLocation *location = &g_array_index (profile->locations, AssayLocation, i);

      g_variant_builder_add (&locations, "((su)ms)", location->function->name,
                             location->function->kind, location->arrow);
    }
  return g_variant_builder_end (&locations);
}

static GVariant *
pack_stacks (const AssayProfile *profile)
{
  GVariantBuilder stacks;

  g_variant_builder_init (&stacks, G_VARIANT_TYPE ("a(uu)"));
  for (guint32 i = 1; i < profile->stacks->len; i++)
    g_variant_builder_add (&stacks, "(uu)", assay_profile_stack (profile, i)->parent,
                           assay_profile_stack (profile, i)->location);
  return g_variant_builder_end (&stacks);
}

static GVariant *
pack_events (const AssayProfile *profile)
{
  GVariantBuilder events;

  g_variant_builder_init (&events, G_VARIANT_TYPE ("a((su)uas)"));
  for (guint i = 0; i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);
      g_autoptr (GPtrArray) groups = g_ptr_array_new ();

      for (const GSList *link = event->groups; link != NULL; link = link->next)
        g_ptr_array_add (groups, profile->groups->pdata[GPOINTER_TO_UINT (link->data)]);
      g_variant_builder_add (&events, "((su)u@as)", event->function->name, event->function->kind,
                             event->stack, pack_texts (groups));
    }
  return g_variant_builder_end (&events);
}

static GVariant *
pack_trial (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  g_autoptr (GPtrArray) metrics = g_ptr_array_new ();
  GVariantBuilder threads;

  for (guint i = 0; i < profile->metrics->len; i++)
    g_ptr_array_add (metrics, (gpointer) assay_profile_metric (profile, i)->name);
  g_variant_builder_init (&threads, G_VARIANT_TYPE ("a" THREAD_TYPE));
  for (guint i = 0; i < profile->threads->len; i++)
    g_variant_builder_add_value (&threads,
                                 pack_thread (profile, assay_profile_thread (profile, i)));
  return g_variant_new ("(s@*@*@*@*@*@*@*@*)", assay_trial_get_format (trial),
                        pack_metadata (assay_trial_get_metadata (trial)),
                        assay_trial_pack_warnings (trial), pack_texts (metrics),
                        pack_locations (profile), pack_stacks (profile), pack_events (profile),
                        pack_texts (profile->user_events), g_variant_builder_end (&threads));
}

GBytes *
assay_share_read (const char *path, guint share, guint n_shares, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (AssayTrial) trial = assay_load (
      path, &(AssayLoadOptions){ .share = share, .n_shares = n_shares }, NULL, &failure);
  g_autoptr (GVariant) packed = trial != NULL ? g_variant_ref_sink (pack_trial (trial)) : NULL;

  if (packed != NULL)
    return g_variant_get_data_as_bytes (packed);
  if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    return g_bytes_new (NULL, 0);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

typedef struct
{
  GVariant *parts[SHARE_THREADS + 1];
  /* The joined profile's index of each event and user event, plus one; 0 until it occurs. */
  guint *events, *user_events;
  /* Its index of each stack. */
  guint32 *stacks;
} Share;

typedef struct
{
  AssayThreadId id;
  Share *share;
  gsize index;
} Thread;

static void
share_free (gpointer data)
{
  Share *share = data;

  for (guint i = 0; i < G_N_ELEMENTS (share->parts); i++)
    g_variant_unref (share->parts[i]);
  g_free (share->stacks);
  g_free (share->events);
  g_free (share->user_events);
  g_free (share);
}

static Share *
share_new (GBytes *bytes)
{
  g_autoptr (GVariant) packed =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (SHARE_TYPE), bytes, TRUE));
  Share *share = g_new (Share, 1);

  for (guint i = 0; i < G_N_ELEMENTS (share->parts); i++)
    share->parts[i] = g_variant_get_child_value (packed, i);
  share->events = g_new0 (guint, g_variant_n_children (share->parts[SHARE_EVENTS]));
  share->user_events = g_new0 (guint, g_variant_n_children (share->parts[SHARE_USER_EVENTS]));
  share->stacks = g_new0 (guint32, g_variant_n_children (share->parts[SHARE_STACKS]) + 1);
  return share;
}

static const char *
get_text (GVariant *texts, gsize index)
{
  const char *text;

  g_variant_get_child (texts, index, "&s", &text);
  return text;
}

/* Every share has read the definitions, and repeats what they say and what is wrong with them. */
static void
join_descriptions (AssayTrial *trial, const Share *share)
{
  for (gsize i = 0; i < g_variant_n_children (share->parts[SHARE_METADATA]); i++)
    {
      const char *key, *value;

      g_variant_get_child (share->parts[SHARE_METADATA], i, "{&s&s}", &key, &value);
      if (!g_str_equal (key, ASSAY_DAMAGE_KEY) || assay_trial_get_damage (trial) == NULL)
        assay_trial_add_metadata (trial, key, value);
    }
  assay_trial_add_packed_warnings (trial, share->parts[SHARE_WARNINGS]);
}

static gboolean
join_stacks (AssayTauRun *run, Share *share, GError **error)
{
  for (gsize i = 0; i < g_variant_n_children (share->parts[SHARE_STACKS]); i++)
    {
      AssayFunction function = { 0 };
      AssayLocation location = { 0 };
      guint32 parent, index;

      g_variant_get_child (share->parts[SHARE_STACKS], i, "(uu)", &parent, &index);
      g_variant_get_child (share->parts[SHARE_LOCATIONS], index, "((&su)m&s)", &function.name,
                           &function.kind, &location.arrow);
      location.function = assay_profile_builder_add_function (run->builder, &function, error);
      if (location.function == NULL)
        return FALSE;
      share->stacks[i + 1] = assay_profile_builder_add_stack (
          run->builder, share->stacks[parent],
          assay_profile_builder_add_location (run->builder, location), error);
      if (share->stacks[i + 1] == ASSAY_NO_INDEX)
        return FALSE;
    }
  return TRUE;
}

static int
find_event (AssayTauRun *run, Share *share, guint index, GError **error)
{
  g_autofree const char **groups = NULL;
  AssayFunction packed = { 0 };
  const AssayFunction *function;
  guint32 stack;
  guint event;

  if (share->events[index] > 0)
    return (int) share->events[index] - 1;
  g_variant_get_child (share->parts[SHARE_EVENTS], index, "((&su)u^a&s)", &packed.name,
                       &packed.kind, &stack, &groups);
  function = assay_profile_builder_add_function (run->builder, &packed, error);
  if (function == NULL)
    return -1;
  event = stack != 0 ? assay_profile_builder_add_path_event (run->builder, share->stacks[stack])
                     : assay_profile_builder_add_flat_event (run->builder, function);
  for (guint i = 0; groups[i] != NULL; i++)
    assay_profile_builder_add_to_group (run->builder, event, groups[i]);
  share->events[index] = event + 1;
  return (int) event;
}

static gboolean
join_cells (AssayTauRun *run, Share *share, GVariant *cells, GError **error)
{
  const AssayProfile *profile = run->profile;
  gsize length;
  const double *all = g_variant_get_fixed_array (cells, &length, sizeof (double));

  for (gsize at = 0; at < length; at += get_cell_size (profile))
    {
      const double *values = all + at;
      int event = find_event (run, share, (guint) values[0], error);
      gsize cell =
          event >= 0 ? assay_profile_builder_cell (run->builder, event, error) : ASSAY_NO_CELL;

      if (cell == ASSAY_NO_CELL)
        return FALSE;
      profile->calls[cell] = values[1];
      profile->subcalls[cell] = values[2];
      for (gsize i = 0; i < profile->metrics->len; i++)
        {
          assay_profile_metric (profile, i)->exclusive[cell] = values[3 + 2 * i];
          assay_profile_metric (profile, i)->inclusive[cell] = values[4 + 2 * i];
        }
      for (gsize i = 1; i < get_cell_size (profile); i++)
        run->has_non_finite |= !isfinite (values[i]);
    }
  return TRUE;
}

static gboolean
join_user_cells (AssayTauRun *run, Share *share, GVariant *cells, GError **error)
{
  gsize length;
  const double *all = g_variant_get_fixed_array (cells, &length, sizeof (double));

  for (gsize at = 0; at < length; at += USER_CELL_SIZE)
    {
      const double *values = all + at;
      guint *known = &share->user_events[(guint) values[0]];
      AssayUserCell *cell;

      if (*known == 0)
        *known =
            1
            + assay_profile_builder_add_user_event (
                run->builder, get_text (share->parts[SHARE_USER_EVENTS], (guint) values[0]), error);
      cell = *known > 0 ? assay_profile_builder_user_cell (run->builder, *known - 1, error) : NULL;
      if (cell == NULL)
        return FALSE;
      *cell = (AssayUserCell){ *known - 1, values[1], values[2], values[3], values[4], values[5] };
    }
  return TRUE;
}

static gboolean
join_thread (AssayTauRun *run, const Thread *packed, GError **error)
{
  AssayThread *thread = assay_profile_builder_add_thread (run->builder, packed->id, error);
  g_autoptr (GVariantIter) metadata = NULL;
  g_autoptr (GVariant) cells = NULL;
  g_autoptr (GVariant) user_cells = NULL;
  const char *key, *value;

  if (thread == NULL)
    return FALSE;
  g_variant_get_child (packed->share->parts[SHARE_THREADS], packed->index,
                       "(@(iii)" METADATA_TYPE "@ad@ad)", NULL, &metadata, &cells, &user_cells);
  while (g_variant_iter_next (metadata, "{&s&s}", &key, &value))
    assay_profile_builder_add_thread_metadata (run->builder, thread, key, value);
  assay_profile_builder_begin_cells (run->builder);
  if (!join_cells (run, packed->share, cells, error)
      || !join_user_cells (run, packed->share, user_cells, error))
    return FALSE;
  assay_profile_builder_end_cells (run->builder, thread);
  return TRUE;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return assay_thread_id_compare (&((const Thread *) a)->id, &((const Thread *) b)->id);
}

/* A reader numbers events as they first occur, thread by thread. So does this, which makes the
 * result the same however the threads were shared out. */
static gboolean
join_threads (AssayTauRun *run, const GPtrArray *shares, GError **error)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (Thread));

  for (guint i = 0; i < shares->len; i++)
    {
      Thread thread = { .share = shares->pdata[i] };
      GVariant *packed = thread.share->parts[SHARE_THREADS];

      if (!join_stacks (run, thread.share, error))
        return FALSE;
      for (; thread.index < g_variant_n_children (packed); thread.index++)
        {
          g_variant_get_child (packed, thread.index, "((iii)***)", &thread.id.node,
                               &thread.id.context, &thread.id.thread, NULL, NULL, NULL);
          g_array_append_val (threads, thread);
        }
    }
  g_array_sort (threads, compare_threads);
  for (guint i = 0; i < threads->len; i++)
    if (!join_thread (run, &g_array_index (threads, Thread, i), error))
      return FALSE;
  return TRUE;
}

static gboolean
join (AssayLoad *load, const GPtrArray *shares, GError **error)
{
  GVariant *metrics = ((Share *) shares->pdata[0])->parts[SHARE_METRICS];
  g_auto (AssayTauRun) run = { 0 };

  assay_tau_run_init (&run, load);
  for (guint i = 0; i < shares->len; i++)
    join_descriptions (load->trial, shares->pdata[i]);
  for (gsize i = 0; i < g_variant_n_children (metrics); i++)
    if (assay_profile_builder_add_metric (run.builder, get_text (metrics, i), error) < 0)
      return FALSE;
  if (!join_threads (&run, shares, error))
    return FALSE;
  if (g_str_equal (assay_trial_get_format (load->trial), assay_tau_text_format.id))
    assay_tau_run_share_metadata (&run);
  return assay_tau_run_finish (&run, error);
}

AssayTrial *
assay_shares_join (const char *path, const GPtrArray *shares, GError **error)
{
  g_autoptr (GPtrArray) unpacked = g_ptr_array_new_with_free_func (share_free);
  g_autoptr (AssayTrial) trial = NULL;

  for (guint i = 0; i < shares->len; i++)
    if (g_bytes_get_size (shares->pdata[i]) == 0)
      return assay_load (path, NULL, NULL, error);
  for (guint i = 0; i < shares->len; i++)
    g_ptr_array_add (unpacked, share_new (shares->pdata[i]));
  trial = assay_trial_new (
      g_variant_get_string (((Share *) unpacked->pdata[0])->parts[SHARE_FORMAT], NULL));
  if (!join (&(AssayLoad){ .trial = trial }, unpacked, error))
    {
      assay_file_prefix_error (error, path);
      return NULL;
    }
  assay_trial_seal (trial);
  return g_steal_pointer (&trial);
}
