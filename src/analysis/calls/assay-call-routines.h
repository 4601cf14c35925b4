#pragma once

#include "assay-call-tree.h"

/* Finding the routines, nodes and modules of a call tree. */

/* The routine of an event of the first profile, and that routine's largest node; -1 for none. */
int assay_call_tree_find_routine (const AssayCallTree *tree, int event);
int assay_call_tree_find_node (const AssayCallTree *tree, int routine);

/* The routine with this label or name, or else the only one that contains it; -1, with an error,
 * if there is none. */
int assay_call_tree_find_named (const AssayCallTree *tree, const char *name, GError **error);

/* The labels from a root down to a node, and the largest node whose path ends in these names. */
GStrv assay_call_tree_spell_path (const AssayCallTree *tree, guint node);
int assay_call_tree_find_path (const AssayCallTree *tree, GStrv names, GError **error);

/* The indexes (guint) of the module with this name; or else of those that have it without their
 * brackets or their ending, as "libc" for "libc.so.6". There may be none. */
GArray *assay_call_tree_find_modules (const AssayCallTree *tree, const char *name);

/* Fails where the tools name a routine or a module that the tree does not have. */
gboolean assay_call_tree_check_tools (const AssayCallTree *tree, GError **error);
