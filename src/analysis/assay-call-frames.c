#include "assay-call-frames.h"

#include <glib/gi18n-lib.h>

#include "assay-event-pairs.h"
#include "assay-phase-prefix.h"
#include "assay-text.h"

struct _AssayFrameIndex
{
  AssayCallTree *tree;
  gboolean with_each_phase;
  /* From a frame's name to its number. */
  GHashTable *frames;
  AssayEventPairs pairs;

  /* Of the current side. Its table leads from each flat event's name to its index. */
  guint side;
  GHashTable *events;
  char *prefix;
};

static const AssayProfile *
get_profile (const AssayFrameIndex *index, guint side)
{
  return assay_view_get_profile (index->tree->views[side], NULL);
}

AssayFrameIndex *
assay_frame_index_new (AssayCallTree *tree, gboolean with_each_phase)
{
  AssayFrameIndex *index = g_new0 (AssayFrameIndex, 1);

  index->tree = tree;
  index->with_each_phase = with_each_phase;
  index->frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  index->events = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (tree->views[1] != NULL)
    assay_event_pairs_init (&index->pairs, get_profile (index, 0), get_profile (index, 1));
  return index;
}

void
assay_frame_index_free (AssayFrameIndex *index)
{
  g_hash_table_unref (index->frames);
  g_hash_table_unref (index->events);
  assay_event_pairs_clear (&index->pairs);
  g_free (index->prefix);
  g_free (index);
}

void
assay_frame_index_start_side (AssayFrameIndex *index, guint side)
{
  const AssayProfile *profile = get_profile (index, side);

  index->side = side;
  g_free (index->prefix);
  index->prefix = assay_profile_find_phase_prefix (profile);
  index->tree->has_phases |= index->prefix != NULL;
  g_hash_table_remove_all (index->events);
  for (guint event = 0; event < profile->events->len; event++)
    if (!assay_profile_event (profile, event)->is_path)
      g_hash_table_insert (index->events,
                           assay_text_squeeze (assay_text_trim (
                               g_strdup (assay_profile_event (profile, event)->name))),
                           GUINT_TO_POINTER (event + 1));
}

/* Makes a label where there is none. */
static guint
intern (AssayFrameIndex *index, const char *name, const char *label, int event)
{
  AssayCallTree *tree = index->tree;
  g_autofree char *key = assay_text_squeeze (g_strdup (name));
  g_autofree char *made = NULL;
  gpointer number;

  if (g_hash_table_lookup_extended (index->frames, key, NULL, &number))
    return GPOINTER_TO_UINT (number);
  if (label == NULL)
    label = made = assay_event_name_shorten_with_position (name);
  g_hash_table_insert (index->frames, g_steal_pointer (&key), GUINT_TO_POINTER (tree->frames->len));
  g_array_append_vals (tree->frames,
                       &(AssayFrame){ g_string_chunk_insert (tree->pool, name),
                                      g_string_chunk_insert (tree->pool, label), event },
                       1);
  return tree->frames->len - 1;
}

guint
assay_frame_index_find (const char *name, gpointer data)
{
  AssayFrameIndex *index = data;
  int event = GPOINTER_TO_INT (g_hash_table_lookup (index->events, name)) - 1;
  guint side = index->side;

  if (event < 0)
    return intern (index, name, NULL, -1);
  if (index->prefix != NULL && !index->with_each_phase
      && assay_event_is_phase (assay_profile_event (get_profile (index, side), event),
                               index->prefix))
    {
      g_autofree char *merged = g_strconcat (index->prefix, " *", NULL);
      g_autofree char *label = g_strdup_printf (_ ("%s (all iterations)"), index->prefix);

      return intern (index, merged, label, -1);
    }
  if (side == 1 && index->pairs.in_a[event] >= 0)
    {
      event = index->pairs.in_a[event];
      side = 0;
    }
  return intern (index, assay_profile_event (get_profile (index, side), event)->name,
                 assay_profile_get_event_label (get_profile (index, side), event),
                 side == 0 ? event : -1);
}
