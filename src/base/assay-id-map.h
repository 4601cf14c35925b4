#pragma once

#include <glib.h>

#define ASSAY_NO_INDEX G_MAXUINT32

typedef struct
{
  guint64 id;
  guint32 index;
} AssayIdMapEntry;

/* From sparse ids to indexes. Not a GHashTable, since it is asked for each event of a trace
 * and has to survive running out of memory. All zeros is an empty one. */
typedef struct
{
  AssayIdMapEntry *entries;
  gsize size, count;
} AssayIdMap;

void assay_id_map_clear (AssayIdMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssayIdMap, assay_id_map_clear)

/* An id that is there already keeps its index. */
gboolean assay_id_map_add (AssayIdMap *map, guint64 id, guint32 index, GError **error);

/* Gives a new id the next index, from 0. Like GLib's containers, this cannot fail, but aborts. */
guint32 assay_id_map_intern (AssayIdMap *map, guint64 id);

static inline guint64
assay_id_pair (guint32 first, guint32 second)
{
  return (guint64) first << 32 | second;
}

/* Where the search for @id starts. The top bits of this product spread consecutive ids without a
 * collision. */
static inline gsize
assay_id_map_get_start (const AssayIdMap *map, guint64 id)
{
  return id * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> (__builtin_clzll (map->size) + 1);
}

/* For an id that is about to be asked for. GCC drops a call that does nothing but prefetch, unless
 * it is inlined first. */
__attribute__ ((always_inline)) static inline void
assay_id_map_prefetch (const AssayIdMap *map, guint64 id)
{
  if (map->size > 0)
    __builtin_prefetch (&map->entries[assay_id_map_get_start (map, id)]);
}

/* The entry of @id, or the free one where it would go. */
static inline AssayIdMapEntry *
assay_id_map_probe (const AssayIdMap *map, guint64 id)
{
  for (gsize at = assay_id_map_get_start (map, id);; at++)
    {
      AssayIdMapEntry *entry = &map->entries[at & (map->size - 1)];

      if (entry->id == id || entry->index == ASSAY_NO_INDEX)
        return entry;
    }
}

/* ASSAY_NO_INDEX for an id that is not there. */
static inline guint32
assay_id_map_find (const AssayIdMap *map, guint64 id)
{
  return map->size > 0 ? assay_id_map_probe (map, id)->index : ASSAY_NO_INDEX;
}
