#pragma once

#include "assay-page.h"

/* The call tree of one profile or of two, over its flame graph or the selected event's callers and
 * callees. */
#define ASSAY_TYPE_CALL_TREE_PAGE (assay_call_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (AssayCallTreePage, assay_call_tree_page, ASSAY, CALL_TREE_PAGE, AssayPage)

gboolean assay_call_tree_page_has_tree (AssayCallTreePage *self);
/* From the selected row, or else from the largest root. */
void assay_call_tree_page_follow_hot_path (AssayCallTreePage *self);
