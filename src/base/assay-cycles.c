/* Tarjan's algorithm for strongly connected components, without recursion. */

#include "assay-cycles.h"

#include "assay-id-map.h"

typedef struct
{
  /* When the search came to it, from 1; and the earliest that it leads back to. */
  guint32 order, lowest;
  /* The edge that is to be followed next. */
  guint32 edge;
  /* Where the search came from, and what lies below it among those without a component. */
  guint32 parent, below;
  guint32 component;
} Vertex;

typedef struct
{
  guint32 target, next;
} Link;

static void
search (Vertex *vertices, const Link *links, guint32 at, guint32 *n_seen)
{
  guint32 open = ASSAY_NO_INDEX;

  while (at != ASSAY_NO_INDEX)
    {
      Vertex *vertex = &vertices[at];

      if (vertex->order == 0)
        {
          vertex->order = vertex->lowest = ++*n_seen;
          vertex->below = open;
          open = at;
        }
      if (vertex->edge != ASSAY_NO_INDEX)
        {
          guint32 target = links[vertex->edge].target;

          vertex->edge = links[vertex->edge].next;
          if (vertices[target].order == 0)
            {
              vertices[target].parent = at;
              at = target;
            }
          else if (vertices[target].component == ASSAY_NO_INDEX)
            {
              vertex->lowest = MIN (vertex->lowest, vertices[target].order);
            }
          continue;
        }
      for (; vertex->lowest == vertex->order && vertex->component == ASSAY_NO_INDEX;
           open = vertices[open].below)
        vertices[open].component = at;
      at = vertex->parent;
      if (at != ASSAY_NO_INDEX)
        vertices[at].lowest = MIN (vertices[at].lowest, vertex->lowest);
    }
}

guint32 *
assay_find_cycles (guint32 count, const GArray *links)
{
  g_autofree Vertex *vertices = g_new (Vertex, count);
  g_autofree Link *chained = g_new0 (Link, links->len + 1);
  guint32 *components = g_new (guint32, count);
  guint32 n_seen = 0;

  for (guint32 i = 0; i < count; i++)
    vertices[i] =
        (Vertex){ .edge = ASSAY_NO_INDEX, .parent = ASSAY_NO_INDEX, .component = ASSAY_NO_INDEX };
  for (guint32 i = 0; count > 0 && i < links->len; i++)
    {
      AssayLink link = g_array_index (links, AssayLink, i);

      chained[i] = (Link){ link.to, vertices[link.from].edge };
      vertices[link.from].edge = i;
    }
  for (guint32 i = 0; i < count; i++)
    if (vertices[i].order == 0)
      search (vertices, chained, i, &n_seen);
  for (guint32 i = 0; i < count; i++)
    components[i] = vertices[i].component;
  return components;
}
