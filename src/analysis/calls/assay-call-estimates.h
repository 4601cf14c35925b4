#pragma once

#include "assay-call-tree.h"

/* What may lie below the nodes at which the tree of a call graph stops. It assumes that a function
 * divides its cost among its callees alike for every caller, which the file does not tell. */
typedef struct
{
  /* The node that is cut. */
  guint node;
  guint routine, depth;
  /* Where it starts and how large it is, as parts of that node. */
  double start, share;
} AssayCallEstimate;

/* AssayCallEstimate, each before its callees, without those of a value below @least. Empty for two
 * trials, and for a tree that is reshaped by more than a focus. */
GArray *assay_call_tree_estimate (const AssayCallTree *tree, double least);
