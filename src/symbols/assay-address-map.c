#include "assay-address-map.h"

#include "assay-sorting.h"

static int
compare_ends (gconstpointer a, gconstpointer b, gpointer data)
{
  return ASSAY_COMPARE (((const AssayAddressRange *) a)->end, ((const AssayAddressRange *) b)->end);
}

AssayAddressMap *
assay_address_map_new (void)
{
  return g_tree_new_full (compare_ends, NULL, g_free, NULL);
}

static gboolean
insert_copy (gpointer range, gpointer value, gpointer map)
{
  g_tree_insert (map, g_memdup2 (range, sizeof (AssayAddressRange)), NULL);
  return FALSE;
}

AssayAddressMap *
assay_address_map_copy (AssayAddressMap *map)
{
  AssayAddressMap *copy = assay_address_map_new ();

  g_tree_foreach (map, insert_copy, copy);
  return copy;
}

static AssayAddressRange *
find_ending_after (AssayAddressMap *map, guint64 address)
{
  GTreeNode *node = g_tree_upper_bound (map, &(AssayAddressRange){ .end = address });

  return node != NULL ? g_tree_node_key (node) : NULL;
}

void
assay_address_map_add (AssayAddressMap *map, AssayAddressRange range)
{
  AssayAddressRange *covered;

  if (range.start >= range.end)
    return;
  while ((covered = find_ending_after (map, range.start)) != NULL && covered->start < range.end)
    {
      AssayAddressRange before = *covered;

      if (covered->end > range.end)
        covered->start = range.end;
      else
        g_tree_remove (map, &before);
      before.end = range.start;
      if (before.start < before.end)
        insert_copy (&before, NULL, map);
    }
  insert_copy (&range, NULL, map);
}

AssayAddressRange *
assay_address_map_find (AssayAddressMap *map, guint64 address)
{
  AssayAddressRange *range = find_ending_after (map, address);

  return range != NULL && range->start <= address ? range : NULL;
}
