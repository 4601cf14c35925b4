#pragma once

#include "assay-call-tree.h"

/* The nodes of a call tree whose names contain a text. */
typedef struct
{
  /* By node, and one more: how many of those before it match. */
  guint *n_before;
  /* What they come to, where a match below another counts once: "“sort”: 2.0 s (12.5 %)". */
  char *summary;
} AssayCallSearch;

/* NULL for a @text that is NULL or empty. */
AssayCallSearch *assay_call_search_new (const AssayCallTree *tree, const char *text);
void assay_call_search_free (AssayCallSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCallSearch, assay_call_search_free)

/* Among the nodes from @first up to @end. */
static inline gboolean
assay_call_search_has_match (const AssayCallSearch *search, guint first, guint end)
{
  return search != NULL && search->n_before[end] > search->n_before[first];
}
