#pragma once

#include "assay-call-tree.h"
#include "assay-ranking.h"

/* One profile's part of a call tree. Only assay-call-tree.c uses this. */

typedef struct _AssayPathNode AssayPathNode;
struct _AssayPathNode
{
  AssayPathNode *parent;
  guint frame;
  AssayPathNode *first_child, *next;
  AssayCallFigures figures;
  gboolean is_cut;

  /*< private >*/
  guint depth, n_arrivals;
  gboolean is_measured, is_fragment;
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

/* Gives the number of the frame with this name, which is trimmed and squeezed. */
typedef guint (*AssayFrameFunc) (const char *name, gpointer data);

typedef struct
{
  /* The parent of the roots. */
  AssayPathNode top;
  AssayPathsShape shape;
  guint longest;
  /* A set of AssayCall, with the figures in their first side. */
  GHashTable *calls;

  /*< private >*/
  GHashTable *children;
  GPtrArray *nodes;
} AssayCallPaths;

/* Of the ranking's kind of event, with its figures. */
AssayCallPaths *assay_call_paths_new (const AssayRanking *ranking, AssayFrameFunc find_frame,
                                      gpointer data);
void assay_call_paths_free (AssayCallPaths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCallPaths, assay_call_paths_free)
