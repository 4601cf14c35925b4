#include "assay-profile.h"

#include <glib/gi18n-lib.h>

#include "assay-sorting.h"

const char *
assay_role_get_id (AssayThreadRole role)
{
  return (const char *[]){ "main", "worker", "device", "helper" }[role];
}

const char *
assay_role_get_title (AssayThreadRole role)
{
  return _ (((const char *[]){ N_ ("main"), N_ ("worker"), N_ ("GPU"), N_ ("helper") })[role]);
}

static void
free_texts (char **texts, guint count)
{
  for (guint i = 0; texts != NULL && i < count; i++)
    g_free (texts[i]);
  g_free (texts);
}

static void
free_code (AssayProfile *profile)
{
  for (guint i = 0; i < profile->events->len; i++)
    g_slist_free (assay_profile_event (profile, i)->groups);
  free_texts (profile->names->paths, profile->events->len);
  free_texts (profile->names->labels, profile->events->len);
  g_free (profile->names->distinctions);
  g_free (profile->names->order);
  g_free (profile->names);
  g_ptr_array_unref (profile->functions);
  g_array_unref (profile->locations);
  g_array_unref (profile->stacks);
  g_array_unref (profile->events);
  g_ptr_array_unref (profile->groups);
}

void
assay_profile_free (AssayProfile *profile)
{
  if (!profile->is_borrowing)
    free_code (profile);
  for (guint i = 0; i < profile->threads->len; i++)
    g_clear_pointer (&g_array_index (profile->threads, AssayThread, i).metadata, g_array_unref);
  for (guint i = 0; i < profile->metrics->len; i++)
    {
      g_free (assay_profile_metric (profile, i)->exclusive);
      g_free (assay_profile_metric (profile, i)->inclusive);
    }
  g_array_unref (profile->threads);
  g_array_unref (profile->metrics);
  g_ptr_array_unref (profile->user_events);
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

int
assay_profile_find_metric (const AssayProfile *profile, const char *name)
{
  for (guint i = 0; i < profile->metrics->len; i++)
    if (g_str_equal (assay_profile_metric (profile, i)->name, name))
      return (int) i;
  return -1;
}

gboolean
assay_profile_has_samples (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_profile_event (profile, i)->function->kind == ASSAY_EVENT_SAMPLE)
      return TRUE;
  return FALSE;
}

gboolean
assay_profile_has_paths (const AssayProfile *profile)
{
  for (guint i = 0; i < profile->events->len; i++)
    if (assay_event_is_path (assay_profile_event (profile, i)))
      return TRUE;
  return FALSE;
}

int
assay_profile_compare_cell_events (const void *a, const void *b)
{
  guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;

  return ASSAY_COMPARE (left, right);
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

/* Returns its end. printf takes ten times as long, which counts with a million threads. */
static char *
spell_number (char *text, gint64 number, char after)
{
  char *end;

  if (number < 0)
    *text++ = '-';
  end = text;
  for (gint64 rest = number; rest != 0 || end == text; rest /= 10)
    end++;
  for (char *digit = end; digit > text; number /= 10)
    *--digit = (char) ('0' + ABS (number % 10));
  *end = after;
  return end + 1;
}

void
assay_thread_id_spell (const AssayThreadId *id, char text[ASSAY_THREAD_ID_SIZE])
{
  spell_number (spell_number (spell_number (text, id->node, '.'), id->context, '.'), id->thread,
                '\0');
}

char *
assay_thread_id_to_string (const AssayThreadId *id)
{
  char text[ASSAY_THREAD_ID_SIZE];

  assay_thread_id_spell (id, text);
  return g_strdup (text);
}

int
assay_thread_id_compare (const AssayThreadId *a, const AssayThreadId *b)
{
  if (a->node != b->node)
    return a->node < b->node ? -1 : 1;
  if (a->context != b->context)
    return a->context < b->context ? -1 : 1;
  return ASSAY_COMPARE (a->thread, b->thread);
}
