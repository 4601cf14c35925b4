#pragma once

#include "assay-library.h"

/* An application, an experiment or a trial. It emits "changed" when it has to be shown anew. */
#define ASSAY_TYPE_LIBRARY_NODE (assay_library_node_get_type ())
G_DECLARE_FINAL_TYPE (AssayLibraryNode, assay_library_node, ASSAY, LIBRARY_NODE, GObject)

struct _AssayLibraryNode
{
  GObject parent_instance;

  char *location;
  AssayDepth depth;
  gboolean is_open;
  /* Its trials are these of the entries. */
  GPtrArray *entries;
  guint first, n_trials;
};

const AssayLibraryEntry *assay_library_node_get_entry (AssayLibraryNode *self, guint nth);

/* The rows of the library's tree that are in sight. A node stays the same object for as long as it
 * is one of them, so that a list keeps its selection, focus and place through every change. */
typedef struct _AssayLibraryTree AssayLibraryTree;

AssayLibraryTree *assay_library_tree_new (void);
void assay_library_tree_free (AssayLibraryTree *self);
/* Of AssayLibraryNode. */
GListModel *assay_library_tree_get_rows (AssayLibraryTree *self);

/* @entries are sorted as assay_library_list() does it. Search results start out open, and what the
 * user folds in them is forgotten with the search. */
void assay_library_tree_set_entries (AssayLibraryTree *self, GPtrArray *entries,
                                     gboolean are_search_results);
void assay_library_tree_set_open (AssayLibraryTree *self, const char *location, gboolean is_open);

/* Opens what lies above it. Returns its position, or GTK_INVALID_LIST_POSITION. */
guint assay_library_tree_reveal (AssayLibraryTree *self, const char *location);
