#pragma once

#include "assay-dbscan.h"

/* Gives each point one of at most @k clusters, numbered in the order of their first points. The
 * same points always give the same clusters. */
gboolean assay_k_means (const AssayPoints *points, guint k, int *clusters, GError **error);
