#pragma once

#include <glib.h>

typedef struct
{
  guint32 from, to;
} AssayLink;

/* For each vertex of a directed graph, a number below @n_vertices that is the same for those that
 * lead to each other. */
guint32 *assay_find_cycles (guint32 n_vertices, const GArray *links);
