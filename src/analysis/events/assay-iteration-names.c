#include "assay-iteration-names.h"

#include "assay-cancelling.h"
#include "assay-metric.h"
#include "assay-short-name.h"

#define DIGITS "0123456789"
#define MIN_ITERATIONS 3

gboolean
assay_event_is_iteration (const AssayEvent *event, const char *prefix)
{
  const char *rest;
  gsize outer, inner;

  if (!assay_event_is_flat_timer (event) || strstr (event->function->name, prefix) == NULL)
    return FALSE;
  if (!g_str_has_prefix (event->function->name, prefix)
      || event->function->name[strlen (prefix)] != ' ')
    return TRUE;
  rest = event->function->name + strlen (prefix) + 1;
  outer = strspn (rest, DIGITS);
  inner = outer > 0 && rest[outer] == '_' ? strspn (rest + outer + 1, DIGITS) : 0;
  return inner == 0 || rest[outer + 1 + inner] != '\0';
}

/* The timers whose names differ only in a last number. */
typedef struct
{
  guint n_members;
  double time;
  /* An iteration runs once and has a number of its own, unlike a numbered routine. */
  gboolean is_repeated;
} Family;

/* "loop [" for "loop [17]"; NULL for a name that does not end in a number of its own. */
static char *
find_stem (const char *name)
{
  g_autofree char *stem = g_strdup (name);
  gsize end = strlen (stem), start;

  if (end > 0 && strchr ("])", stem[end - 1]) != NULL)
    end--;
  for (start = end; start > 0 && g_ascii_isdigit (stem[start - 1]);)
    start--;
  if (start == end || start < 2 || g_ascii_isalpha (stem[start - 1]))
    return NULL;
  stem[start] = '\0';
  return g_steal_pointer (&stem);
}

static guint
count_iterations (const AssayProfile *profile, const char *prefix)
{
  guint count = 0;

  for (guint event = 0; event < profile->events->len; event++)
    count += assay_event_is_iteration (assay_profile_event (profile, event), prefix);
  return count;
}

/* "loop" for "loop [", unless that would take in other events. */
static char *
trim_stem (const AssayProfile *profile, const char *stem)
{
  g_autofree char *trimmed = g_strdup (stem);
  gsize end = strlen (trimmed);

  while (end > 1 && strchr (" [(#:=_-", trimmed[end - 1]) != NULL)
    trimmed[--end] = '\0';
  return count_iterations (profile, trimmed) <= count_iterations (profile, stem)
             ? g_steal_pointer (&trimmed)
             : g_strdup (stem);
}

static void
measure_families (const AssayProfile *profile, Family *const *family_of)
{
  const double *inclusive = assay_profile_get_usual_metric (profile)->inclusive;

  for (guint i = 0; i < MAX (profile->threads->len, 1) && !assay_is_cancelled (); i++)
    {
      AssayRange cells = profile->threads->len > 0 ? assay_profile_thread (profile, i)->cells
                                                   : profile->stored[ASSAY_STORED_MEAN_ALL].cells;

      for (gsize cell = cells.first; cell < cells.first + cells.count; cell++)
        {
          Family *family = family_of[profile->cell_event[cell]];

          if (family != NULL)
            {
              family->time += inclusive[cell];
              family->is_repeated |= profile->calls[cell] > 1;
            }
        }
    }
}

char *
assay_profile_find_iteration_prefix (const AssayProfile *profile)
{
  g_autoptr (GHashTable) families = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree Family **family_of = g_new0 (Family *, profile->events->len);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const Family *best = NULL;
  const char *best_stem = NULL;
  GHashTableIter entries;
  gpointer key, value;

  for (guint event = 0; event < profile->events->len && !assay_is_cancelled (); event++)
    {
      const AssayEvent *timer = assay_profile_event (profile, event);
      g_autofree char *name = assay_event_is_flat_timer (timer)
                                  ? assay_name_strip_position (timer->function->name)
                                  : NULL;
      g_autofree char *stem = name != NULL ? find_stem (name) : NULL;

      if (stem == NULL)
        continue;
      family_of[event] = g_hash_table_lookup (families, stem);
      if (family_of[event] == NULL)
        g_hash_table_insert (families, g_steal_pointer (&stem),
                             family_of[event] = g_new0 (Family, 1));
      family_of[event]->n_members++;
      family_of[event]->is_repeated |= !g_hash_table_add (names, g_steal_pointer (&name));
    }
  if (g_hash_table_size (families) > 0)
    measure_families (profile, family_of);

  g_hash_table_iter_init (&entries, families);
  while (g_hash_table_iter_next (&entries, &key, &value))
    {
      const Family *family = value;

      if (family->n_members >= MIN_ITERATIONS && !family->is_repeated
          && (best == NULL || family->time > best->time))
        {
          best = family;
          best_stem = key;
        }
    }
  return best != NULL ? trim_stem (profile, best_stem) : NULL;
}
