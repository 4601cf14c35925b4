#include "assay-profile.h"

#include "assay-parallel.h"

#define NAMES_AT_ONCE 4096

void
assay_profile_free (AssayProfile *profile)
{
  for (guint i = 0; i < profile->events->len; i++)
    g_slist_free (assay_profile_event (profile, i)->groups);
  for (guint i = 0; i < profile->threads->len; i++)
    g_clear_pointer (&g_array_index (profile->threads, AssayThread, i).metadata, g_array_unref);
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      g_free (assay_profile_metric (profile, i)->exclusive);
      g_free (assay_profile_metric (profile, i)->inclusive);
    }
  g_array_unref (profile->events);
  g_array_unref (profile->threads);
  g_array_unref (profile->metrics);
  g_ptr_array_unref (profile->groups);
  g_ptr_array_unref (profile->user_events);
  g_clear_pointer (&profile->labels, g_ptr_array_unref);
  g_string_chunk_free (profile->pool);
  g_free (profile->cell_event);
  g_free (profile->calls);
  g_free (profile->subcalls);
  g_free (profile->user_cells);
  g_free (profile);
}

guint
assay_profile_count_threads (const AssayProfile *profile)
{
  return MAX (profile->threads->len, profile->n_summarised_threads);
}

gboolean
assay_profile_has_samples (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_profile_event (profile, i)->kind == ASSAY_EVENT_SAMPLE)
      return TRUE;
  return FALSE;
}

int
assay_profile_compare_cell_events (const void *a, const void *b)
{
  guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;

  return (left > right) - (left < right);
}

gsize
assay_profile_find_cell (const AssayProfile *profile, const AssayThread *thread, guint event)
{
  const guint32 *found = NULL;

  if (thread->cells.count > 0)
    found = bsearch (&event, profile->cell_event + thread->cells.first, thread->cells.count,
                     sizeof *found, assay_profile_compare_cell_events);
  return found != NULL ? (gsize) (found - profile->cell_event) : ASSAY_NO_CELL;
}

const AssayUserCell *
assay_profile_find_user_cell (const AssayProfile *profile, const AssayThread *thread,
                              guint user_event)
{
  if (thread->user_cells.count == 0)
    return NULL;
  return bsearch (&user_event, profile->user_cells + thread->user_cells.first,
                  thread->user_cells.count, sizeof (AssayUserCell),
                  assay_profile_compare_cell_events);
}

/* For each label, which of the equal ones it is, from 1; 0 where it has no twin. */
static guint *
number_twins (const GPtrArray *labels)
{
  g_autoptr (GHashTable) latest_with_label = g_hash_table_new (g_str_hash, g_str_equal);
  guint *numbers = g_new0 (guint, labels->len);

  for (guint i = 0; i < labels->len; i++)
    {
      gpointer latest;

      if (g_hash_table_lookup_extended (latest_with_label, labels->pdata[i], NULL, &latest))
        {
          guint *previous = &numbers[GPOINTER_TO_UINT (latest)];

          *previous = MAX (*previous, 1);
          numbers[i] = *previous + 1;
        }
      g_hash_table_insert (latest_with_label, labels->pdata[i], GUINT_TO_POINTER (i));
    }
  return numbers;
}

static void
replace_label (GPtrArray *labels, guint index, char *label)
{
  g_free (labels->pdata[index]);
  labels->pdata[index] = label;
}

typedef struct
{
  const AssayProfile *profile;
  GPtrArray *labels;
} Shortening;

static gboolean
shorten_batch (gsize batch, gpointer data)
{
  const Shortening *work = data;
  gsize end = MIN ((batch + 1) * NAMES_AT_ONCE, work->labels->len);

  for (gsize i = batch * NAMES_AT_ONCE; i < end; i++)
    work->labels->pdata[i] =
        assay_event_name_shorten (assay_profile_event (work->profile, i)->name);
  return TRUE;
}

static GPtrArray *
make_labels (const AssayProfile *profile)
{
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);
  g_autofree guint *twins = NULL;
  g_autofree guint *still_twins = NULL;

  g_ptr_array_set_size (labels, (int) profile->events->len);
  assay_run_in_parallel ((labels->len + NAMES_AT_ONCE - 1) / NAMES_AT_ONCE, 0, shorten_batch,
                         &(Shortening){ profile, labels });

  twins = number_twins (labels);
  for (guint i = 0; i < labels->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);

      /* A sample stands for one line, so the line is part of what it is. */
      if (twins[i] > 0 || event->kind == ASSAY_EVENT_SAMPLE
          || strstr (labels->pdata[i], " [{") != NULL)
        replace_label (labels, i, assay_event_name_shorten_with_position (event->name));
    }

  /* Such as the instances of one template. */
  still_twins = number_twins (labels);
  for (guint i = 0; i < labels->len; i++)
    if (still_twins[i] > 0)
      replace_label (labels, i,
                     g_strdup_printf ("%s #%u", (const char *) labels->pdata[i], still_twins[i]));
  return labels;
}

const char *
assay_profile_get_event_label (const AssayProfile *profile, guint event)
{
  GPtrArray **labels = (GPtrArray **) &profile->labels;

  if (g_once_init_enter (labels))
    g_once_init_leave (labels, make_labels (profile));
  return g_ptr_array_index (*labels, event);
}

char *
assay_thread_id_to_string (const AssayThreadId *id)
{
  return g_strdup_printf ("%d.%d.%d", id->node, id->context, id->thread);
}

int
assay_thread_id_compare (const AssayThreadId *a, const AssayThreadId *b)
{
  if (a->node != b->node)
    return a->node < b->node ? -1 : 1;
  if (a->context != b->context)
    return a->context < b->context ? -1 : 1;
  return (a->thread > b->thread) - (a->thread < b->thread);
}
