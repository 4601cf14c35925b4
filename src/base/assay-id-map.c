#include "assay-id-map.h"

#include "assay-memory.h"

void
assay_id_map_clear (AssayIdMap *map)
{
  g_free (map->entries);
  *map = (AssayIdMap){ 0 };
}

static gboolean
grow (AssayIdMap *map, GError **error)
{
  AssayIdMap grown = { .size = MAX (2 * map->size, 16), .count = map->count };

  if (!assay_try_resize (&grown.entries, grown.size, sizeof (AssayIdMapEntry), error))
    return FALSE;
  for (gsize i = 0; i < grown.size; i++)
    grown.entries[i] = (AssayIdMapEntry){ 0, ASSAY_NO_INDEX };
  for (gsize i = 0; i < map->size; i++)
    if (map->entries[i].index != ASSAY_NO_INDEX)
      *assay_id_map_probe (&grown, map->entries[i].id) = map->entries[i];
  g_free (map->entries);
  *map = grown;
  return TRUE;
}

gboolean
assay_id_map_add (AssayIdMap *map, guint64 id, guint32 index, GError **error)
{
  AssayIdMapEntry *entry;

  if (3 * map->count >= map->size && !grow (map, error))
    return FALSE;
  entry = assay_id_map_probe (map, id);
  if (entry->index == ASSAY_NO_INDEX)
    {
      *entry = (AssayIdMapEntry){ id, index };
      map->count++;
    }
  return TRUE;
}

guint32
assay_id_map_intern (AssayIdMap *map, guint64 id)
{
  g_autoptr (GError) error = NULL;

  if (!assay_id_map_add (map, id, map->count, &error))
    g_error ("%s", error->message);
  return assay_id_map_find (map, id);
}
