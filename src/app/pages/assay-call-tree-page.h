#pragma once

#include "assay-call-tree-history.h"
#include "assay-page.h"

/* A profile's call tree as a table and a flame graph, with the callers and callees of the selected
 * routine; or the merged tree of two. */
#define ASSAY_TYPE_CALL_TREE_PAGE (assay_call_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayCallTreePage, assay_call_tree_page, ASSAY, CALL_TREE_PAGE, AssayPage)

/* The rest is only for a page that has one. Its tools can have left it empty. */
gboolean assay_call_tree_page_has_tree (AssayCallTreePage *self);
/* From the selected node. */
void assay_call_tree_page_follow_hot_path (AssayCallTreePage *self);

const AssayCallTreeHistory *assay_call_tree_page_get_history (AssayCallTreePage *self);
/* Both show the result. @step is -1 for back, and 1 for forward. */
void assay_call_tree_page_set_state (AssayCallTreePage *self, const AssayCallTreeState *state);
void assay_call_tree_page_go (AssayCallTreePage *self, int step);

/* Whether the flame graph has the table's room too. */
gboolean assay_call_tree_page_is_filled (AssayCallTreePage *self);
void assay_call_tree_page_set_filled (AssayCallTreePage *self, gboolean is_filled);
