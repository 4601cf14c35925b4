#include "assay-event-pairs.h"

#include "assay-text.h"

#define NOT_UNIQUE G_MAXINT

typedef char *(*KeyFunc) (const AssayEvent *event);

static char *
stored_name (const AssayEvent *event)
{
  return g_strdup (event->stored_name != NULL ? event->stored_name : event->name);
}

static char *
squeezed_name (const AssayEvent *event)
{
  return assay_text_squeeze (g_strdup (event->name));
}

static char *
name_without_position (const AssayEvent *event)
{
  return assay_event_name_strip_position (event->name);
}

/* From the key of each event that has no partner to its index plus one, or NOT_UNIQUE. */
static GHashTable *
index_unpaired (const AssayProfile *profile, const int *partners, KeyFunc make_key)
{
  GHashTable *indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < profile->events->len; i++)
    if (partners[i] < 0)
      {
        char *key = make_key (assay_profile_event (profile, i));

        g_hash_table_insert (
            indexes, key,
            GINT_TO_POINTER (g_hash_table_contains (indexes, key) ? NOT_UNIQUE : i + 1));
      }
  return indexes;
}

static void
pair_by (AssayEventPairs *pairs, const AssayProfile *a, const AssayProfile *b, KeyFunc make_key)
{
  g_autoptr (GHashTable) of_a = index_unpaired (a, pairs->in_b, make_key);
  g_autoptr (GHashTable) of_b = index_unpaired (b, pairs->in_a, make_key);
  GHashTableIter entries;
  gpointer key, value;

  g_hash_table_iter_init (&entries, of_a);
  while (g_hash_table_iter_next (&entries, &key, &value))
    {
      int in_a = GPOINTER_TO_INT (value), in_b = GPOINTER_TO_INT (g_hash_table_lookup (of_b, key));

      if (in_a != NOT_UNIQUE && in_b != NOT_UNIQUE && in_b > 0)
        {
          pairs->in_b[in_a - 1] = in_b - 1;
          pairs->in_a[in_b - 1] = in_a - 1;
        }
    }
}

static int *
new_partners (const AssayProfile *profile)
{
  int *partners = g_new (int, profile->events->len);

  for (guint i = 0; i < profile->events->len; i++)
    partners[i] = -1;
  return partners;
}

void
assay_event_pairs_init (AssayEventPairs *pairs, const AssayProfile *a, const AssayProfile *b)
{
  pairs->in_b = new_partners (a);
  pairs->in_a = new_partners (b);
  pair_by (pairs, a, b, stored_name);
  pair_by (pairs, a, b, squeezed_name);
  pair_by (pairs, a, b, name_without_position);
}

void
assay_event_pairs_clear (AssayEventPairs *pairs)
{
  g_clear_pointer (&pairs->in_a, g_free);
  g_clear_pointer (&pairs->in_b, g_free);
}
