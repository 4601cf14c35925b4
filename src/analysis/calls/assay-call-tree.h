#pragma once

#include <math.h>

#include "assay-call-paths.h"
#include "assay-call-tools.h"
#include "assay-shared.h"

/* A profile's call paths as a tree, or those of two profiles as one. Values are means over each
 * view's threads, or totals where those are summed. docs/call-tree.md gives the rules. */

/* A function, wherever in the paths it stands and whichever profile it is of. The iterations of a
 * loop can be one routine. */
typedef struct
{
  const char *name, *label;
  /* Of one of the functions that it stands for. */
  const AssayFunction *function;
  /* Its flat event in the first profile, or -1. */
  int event;
  /* Among the tree's modules, or -1. */
  int module;
  /* Its function's, where they are quick to reach. */
  guint8 is_on_device, activity;
  /* Its label with "…", if it has a node that is cut. */
  const char *cut_label;
} AssayRoutine;

/* A program or library; or for a function that has none, its group. */
typedef struct
{
  const char *name;
  /* Of its routines in both profiles, whatever the tools. */
  double exclusive;
} AssayModule;

typedef struct
{
  guint routine, depth;
  /* -1 for a root. Its descendants are the nodes from the next one up to @end. */
  int parent;
  guint end;
  AssayCallFigures sides[2];
  /* It called others, but the paths do not say which of its callees' time was spent here. Bottom
   * up: it has callers that the tree lacks. */
  gboolean is_cut;
} AssayCallNode;

typedef struct
{
  /* NULL for time. */
  const char *metric;
  /* Timers, samples or automatic. */
  AssayKindChoice kind;
  /* Keeps the iterations of a loop apart, which are otherwise one node. */
  gboolean with_each_iteration;
  /* Whether callers and callees will be asked for. A call graph always has them. */
  gboolean with_calls;
  /* Borrowed. A module that the tree lacks changes nothing, and such a focus leaves it empty. */
  AssayCallTools tools;
} AssayCallTreeOptions;

typedef struct
{
  /* The second is NULL for one trial. */
  AssayView *views[2];
  AssayMetric *metric;
  AssayKindChoice kind;
  AssayCallTools tools;
  /* The routine of their focus, or -1. */
  int focus;
  /* What else could be chosen. */
  gboolean has_both_kinds, has_iterations;
  /* Whether its modules are programs and libraries, and not only groups. */
  gboolean has_libraries;
  /* Says how this falls short of a full tree; NULL if it is one. */
  char *caveat;
  /* What shares are of: the sum of a side's timers, or NaN if they have both signs. Then the same
   * for a device's functions, as in a ranking. */
  double wholes[2][2];
  /* Of two sampled trials: what one sample adds to a value of each. Else NaN. */
  double grains[2];

  GArray *routines; /* AssayRoutine */
  GArray *modules;  /* AssayModule */
  GArray *nodes;    /* AssayCallNode: each before its children, and those largest first */
  GArray *calls;    /* AssayCallEdge, whatever the tools */

  /*< private >*/
  GStringChunk *pool;
} AssayCallTree;

/* @b may be NULL. Fails, saying what to record, where there are no call paths. */
AssayCallTree *assay_call_tree_new (AssayView *a, AssayView *b, const AssayCallTreeOptions *options,
                                    GError **error);
ASSAY_DECLARE_SHARED (AssayCallTree, assay_call_tree)

static inline const AssayCallNode *
assay_call_tree_get_node (const AssayCallTree *tree, guint node)
{
  return &g_array_index (tree->nodes, AssayCallNode, node);
}

static inline const AssayRoutine *
assay_call_tree_get_routine (const AssayCallTree *tree, guint routine)
{
  return &g_array_index (tree->routines, AssayRoutine, routine);
}

static inline const AssayModule *
assay_call_tree_get_module (const AssayCallTree *tree, guint module)
{
  return &g_array_index (tree->modules, AssayModule, module);
}

static inline const char *
assay_call_tree_get_label (const AssayCallTree *tree, const AssayCallNode *node)
{
  const AssayRoutine *routine = assay_call_tree_get_routine (tree, node->routine);

  return node->is_cut ? routine->cut_label : routine->label;
}

/* What the nodes' inclusive values are. Bottom up, they are parts of their root's exclusive value,
 * or with a focus of its inclusive one. */
static inline AssayMeasure
assay_call_tree_get_measure (const AssayCallTree *tree)
{
  return tree->tools.is_bottom_up && tree->tools.focus == NULL ? ASSAY_MEASURE_EXCLUSIVE
                                                               : ASSAY_MEASURE_INCLUSIVE;
}

/* The inclusive value; of two trials their mean, in which what only one has still takes room. */
static inline double
assay_call_tree_get_size (const AssayCallTree *tree, const AssayCallFigures sides[2])
{
  double size =
      tree->views[1] != NULL ? (sides[0].inclusive + sides[1].inclusive) / 2 : sides[0].inclusive;

  return isfinite (size) ? size : 0;
}

static inline gboolean
assay_call_tree_has_sampling_error (const AssayCallTree *tree)
{
  return isfinite (tree->grains[0] + tree->grains[1]);
}

/* Whether the inclusive values differ by no more than that error. */
gboolean assay_call_tree_is_within_noise (const AssayCallTree *tree, const AssayCallFigures *sides);

/* Where the hot path from a node ends: it takes the largest callee, or of two trials the one that
 * changed most, for as long as that outweighs the caller's own part. */
guint assay_call_tree_follow_hot_path (const AssayCallTree *tree, guint node);
