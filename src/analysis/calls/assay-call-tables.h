#pragma once

#include "assay-call-search.h"

/* Tables of a call tree. For one trial, their figures are inclusive, exclusive, calls and percent;
 * for two, the inclusive values a and b, and delta. */

/* Keyed by node: event, the figures, depth, cut and module. Bottom up, there is only the one of
 * inclusive and exclusive that the tree measures. Lists the nodes down to @max_depth (G_MAXUINT for
 * all), or with @only_to at 0 or more just those that lead to that one. */
AssayTable *assay_call_tree_to_table (const AssayCallTree *tree, guint max_depth, int only_to);
/* Of those, just the nodes that match or lead to a match. @search may be NULL. */
AssayTable *assay_call_tree_list_matches (const AssayCallTree *tree, const AssayCallSearch *search,
                                          guint max_depth, int only_to);

typedef enum
{
  ASSAY_CALLERS = 1 << 0,
  ASSAY_CALLEES = 1 << 1,
} AssayCallDirections;

/* A routine's neighbours, largest first and keyed by routine: event, role (caller or callee), and
 * the figures of the callee in the calls between the two. */
AssayTable *assay_call_tree_list_neighbours (const AssayCallTree *tree, guint routine,
                                             AssayCallDirections directions);

/* "Mean over 16 threads · samples · bottom up" */
GString *assay_call_tree_describe (const AssayCallTree *tree);
