#pragma once

#include "assay-call-tree.h"

/* Numbers the names in the paths of a tree's profiles. A routine has one frame in both, and so have
 * all the iterations of a loop. Only assay-call-tree.c uses this. */
typedef struct _AssayFrameIndex AssayFrameIndex;

/* Fills the tree's frames as they are asked for. */
AssayFrameIndex *assay_frame_index_new (AssayCallTree *tree, gboolean with_each_phase);
void assay_frame_index_free (AssayFrameIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayFrameIndex, assay_frame_index_free)

/* The profile that the next names are from: 0, and then 1. */
void assay_frame_index_start_side (AssayFrameIndex *index, guint side);
/* An AssayFrameFunc. */
guint assay_frame_index_find (const char *name, gpointer index);
