#pragma once

#include "assay-document.h"

/* The runs (AssayDocument) of A and of B, which the arrays do not own. */
typedef struct
{
  GPtrArray *runs[2];
} AssaySides;

AssaySides assay_sides_new (void);
AssaySides assay_sides_copy (const AssaySides *sides);
void assay_sides_clear (AssaySides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AssaySides, assay_sides_clear)

/* The first half of the documents against the second; none, if there is only one. */
AssaySides assay_sides_of_halves (const GPtrArray *documents);
/* @document and the nearest of @loaded that it compares with, in their order there; or none. A run
 * of its own program goes before a nearer one of another. */
AssaySides assay_sides_of_neighbours (GPtrArray *loaded, AssayDocument *document);

/* Whether each has a run. */
gboolean assay_sides_are_filled (const AssaySides *sides);
/* 0 for A, 1 for B, and -1 for neither. */
int assay_sides_find (const AssaySides *sides, AssayDocument *document);
/* The trials of the other runs, if @document is the first of its side; else an empty array. */
GPtrArray *assay_sides_list_repeats (const AssaySides *sides, AssayDocument *document);

/* Whether two loaded documents are runs of one program. */
gboolean assay_documents_share_program (AssayDocument *a, AssayDocument *b);
