#pragma once

#include "assay-call-tree.h"
#include "assay-ranking.h"

/* One profile's part of a call tree. Only assay-call-tree.c uses this. */

typedef struct _AssayPathNode AssayPathNode;
struct _AssayPathNode
{
  AssayPathNode *parent;
  guint frame, depth;
  AssayPathNode *first_child, *next;
  AssayCallFigures figures;
  guint8 is_cut;

  /*< private >*/
  guint8 is_measured, is_fragment;
  guint n_arrivals;
  /* The node that has the same last frames, from a start of its own. */
  AssayPathNode *tail;
};

typedef enum
{
  ASSAY_PATHS_WHOLE,
  /* TAU kept only each path's last frames. */
  ASSAY_PATHS_CUT,
  /* A path leads from a phase to anything inside it. */
  ASSAY_PATHS_OF_PHASES,
  /* Of samples, below timers that have no paths. */
  ASSAY_PATHS_ROOTLESS,
} AssayPathsShape;

typedef struct
{
  /* The parent of the roots. */
  AssayPathNode top;
  AssayPathsShape shape;
  guint longest;

  /*< private >*/
  /* Parents first. */
  AssayPathNode *nodes;
  guint n_nodes;
} AssayCallPaths;

/* Gives the tree's frame for a function, which it adds if need be. */
typedef guint (*AssayFrameFunc) (const AssayFunction *function, gpointer data);

/* Of the ranking's kind of event, with its figures. Unless @edges is NULL, this adds the side's
 * figures to the tree's calls, which @edges indexes by their two frames. */
AssayCallPaths *assay_call_paths_new (AssayCallTree *tree, guint side, const AssayRanking *ranking,
                                      AssayFrameFunc find_frame, gpointer data, AssayIdMap *edges);
void assay_call_paths_free (AssayCallPaths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCallPaths, assay_call_paths_free)
