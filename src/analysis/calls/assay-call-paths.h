#pragma once

#include "assay-cancelling.h"
#include "assay-ranking.h"

/* One profile's call paths as a tree. A call tree is made of one of these, or of two. */

typedef struct
{
  double inclusive, exclusive, calls;
} AssayCallFigures;

static inline void
assay_call_figures_add (AssayCallFigures *sum, AssayCallFigures figures)
{
  sum->inclusive += figures.inclusive;
  sum->exclusive += figures.exclusive;
  sum->calls += figures.calls;
}

/* All the calls from one routine to another. */
typedef struct
{
  guint caller, callee;
  AssayCallFigures sides[2];
} AssayCallEdge;

typedef struct _AssayPathNode AssayPathNode;
struct _AssayPathNode
{
  AssayPathNode *parent;
  guint routine, depth;
  AssayPathNode *first_child, *next;
  AssayCallFigures figures;
  guint8 is_cut;

  /*< private >*/
  /* Whether the file has values for it; and whether it only starts paths that TAU has cut. */
  guint8 is_measured, is_fragment;
  /* How many cut paths go on below it. */
  guint n_arrivals;
  /* The node of the same path without its first frame, which is where a cut path goes on. */
  AssayPathNode *tail;
};

typedef enum
{
  ASSAY_PATHS_WHOLE,
  /* TAU kept only each path's last frames. */
  ASSAY_PATHS_CUT,
  /* The file has only who called whom. assay_call_paths_join_graph() has to make the tree. */
  ASSAY_PATHS_OF_GRAPH,
  /* A path leads from a TAU phase to anything inside it. */
  ASSAY_PATHS_OF_TAU_PHASES,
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
  /* By routine. */
  AssayCallFigures *flat;
  guint n_routines;
} AssayCallPaths;

/* Gives the tree's routine for a function, which it adds if need be. */
typedef guint (*AssayRoutineFunc) (const AssayFunction *function, gpointer data);

/* Of the ranking's kind of event, with its figures. The tree has @n_routines so far. Unless @edges
 * is NULL, this adds the side's figures to @calls, which @edges indexes by their two routines. */
AssayCallPaths *assay_call_paths_new (const AssayRanking *ranking, guint n_routines,
                                      AssayRoutineFunc find_routine, gpointer data, GArray *calls,
                                      guint side, AssayIdMap *edges);
/* With room for this many nodes. */
AssayCallPaths *assay_call_paths_new_empty (gsize room);
void assay_call_paths_free (AssayCallPaths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayCallPaths, assay_call_paths_free)

static inline AssayPathNode *
assay_call_paths_add_node (AssayCallPaths *paths, AssayPathNode *parent, guint routine)
{
  AssayPathNode *child = &paths->nodes[paths->n_nodes++];

  *child = (AssayPathNode){ parent, routine, parent->depth + 1, .next = parent->first_child };
  return parent->first_child = child;
}

/* A routine's figures, wherever it was called. */
static inline AssayCallFigures
assay_call_paths_get_flat (const AssayCallPaths *paths, guint routine)
{
  return routine < paths->n_routines ? paths->flat[routine] : (AssayCallFigures){ 0 };
}

/* For a loop over nodes, whose steps take less time than the question. */
static inline gboolean
assay_is_cancelled_at (guint step)
{
  return step % 1024 == 0 && assay_is_cancelled ();
}
