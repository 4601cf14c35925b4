#include "assay-table-tree.h"

#define NONE G_MAXSIZE

gssize
assay_table_find_parent (AssayTable *self, gsize row)
{
  gssize parent = (gssize) row - 1;

  while (parent >= 0 && assay_table_get_depth (self, parent) >= assay_table_get_depth (self, row))
    parent--;
  return parent;
}

gboolean
assay_table_has_children (AssayTable *self, gsize row)
{
  return row + 1 < assay_table_get_n_rows (self)
         && assay_table_get_depth (self, row + 1) > assay_table_get_depth (self, row);
}

typedef struct
{
  gsize parent, first_child, next;
  gboolean is_kept;
} Links;

/* One more entry than there are rows stands for the parent of those at depth 0. */
static Links *
link_parents (AssayTable *self)
{
  gsize n_rows = assay_table_get_n_rows (self);
  Links *links = g_new (Links, n_rows + 1);

  links[n_rows] = (Links){ NONE, NONE, NONE, TRUE };
  for (gsize row = 0; row < n_rows; row++)
    {
      gsize parent = row > 0 ? row - 1 : n_rows;

      while (parent != n_rows
             && assay_table_get_depth (self, parent) >= assay_table_get_depth (self, row))
        parent = links[parent].parent;
      links[row] = (Links){ parent, NONE, NONE, FALSE };
    }
  return links;
}

GArray *
assay_table_arrange_tree (AssayTable *self, const char *search, int column, gboolean descending)
{
  gsize top = assay_table_get_n_rows (self);
  g_autofree Links *links = link_parents (self);
  g_autoptr (GArray) matches = assay_table_select_rows (self, search);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (gsize));
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (guint i = 0; i < matches->len; i++)
    for (gsize row = g_array_index (matches, gsize, i); !links[row].is_kept;
         row = links[row].parent)
      links[row].is_kept = TRUE;
  for (gsize row = 0; row < top; row++)
    if (links[row].is_kept)
      g_array_append_val (kept, row);
  if (column >= 0)
    assay_table_sort_rows (self, kept, column, descending);
  for (guint i = kept->len; i-- > 0;)
    {
      gsize row = g_array_index (kept, gsize, i);

      links[row].next = links[links[row].parent].first_child;
      links[links[row].parent].first_child = row;
    }

  for (gsize row = links[top].first_child; row != NONE;)
    {
      g_array_append_val (rows, row);
      if (links[row].first_child != NONE)
        {
          row = links[row].first_child;
          continue;
        }
      while (row != top && links[row].next == NONE)
        row = links[row].parent;
      row = links[row].next;
    }
  return rows;
}
