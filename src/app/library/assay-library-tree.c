#include "assay-library-tree.h"

#include <gtk/gtk.h>

/* A library this small starts out with all in sight. */
#define FEW_TRIALS 12

G_DEFINE_FINAL_TYPE (AssayLibraryNode, assay_library_node, G_TYPE_OBJECT)

static guint changed_signal;

static void
assay_library_node_finalize (GObject *object)
{
  g_free (ASSAY_LIBRARY_NODE (object)->location);
  g_ptr_array_unref (ASSAY_LIBRARY_NODE (object)->entries);
  G_OBJECT_CLASS (assay_library_node_parent_class)->finalize (object);
}

static void
assay_library_node_class_init (AssayLibraryNodeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = assay_library_node_finalize;
  changed_signal = g_signal_new ("changed", ASSAY_TYPE_LIBRARY_NODE, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
assay_library_node_init (AssayLibraryNode *self)
{
}

const AssayLibraryEntry *
assay_library_node_get_entry (AssayLibraryNode *self, guint nth)
{
  return self->entries->pdata[self->first + nth];
}

struct _AssayLibraryTree
{
  GListStore *rows;
  /* The same nodes. */
  GPtrArray *nodes;
  GPtrArray *entries;
  gboolean is_searching;
  /* From a location to whether it is open, where that is settled: without and during a search. */
  GHashTable *folds[2];
};

AssayLibraryTree *
assay_library_tree_new (void)
{
  AssayLibraryTree *self = g_new0 (AssayLibraryTree, 1);

  self->rows = g_list_store_new (ASSAY_TYPE_LIBRARY_NODE);
  self->nodes = g_ptr_array_new ();
  self->entries = g_ptr_array_new ();
  for (guint i = 0; i < G_N_ELEMENTS (self->folds); i++)
    self->folds[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
assay_library_tree_free (AssayLibraryTree *self)
{
  g_object_unref (self->rows);
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->entries);
  for (guint i = 0; i < G_N_ELEMENTS (self->folds); i++)
    g_hash_table_unref (self->folds[i]);
  g_free (self);
}

GListModel *
assay_library_tree_get_rows (AssayLibraryTree *self)
{
  return G_LIST_MODEL (self->rows);
}

static char *const *
parts_at (AssayLibraryTree *self, guint index)
{
  return ((const AssayLibraryEntry *) self->entries->pdata[index])->parts;
}

/* Settled on first sight, so that nothing folds by itself as the library grows. */
static gboolean
decide_open (AssayLibraryTree *self, const AssayLibraryNode *node)
{
  GHashTable *folds = self->folds[self->is_searching];

  if (!g_hash_table_contains (folds, node->location))
    g_hash_table_insert (folds, g_strdup (node->location),
                         GINT_TO_POINTER (self->is_searching || self->entries->len <= FEW_TRIALS
                                          || node->n_trials == self->entries->len));
  return GPOINTER_TO_INT (g_hash_table_lookup (folds, node->location));
}

static AssayLibraryNode *
take_node (AssayLibraryTree *self, GHashTable *old, AssayDepth depth, guint first, guint n_trials)
{
  g_autofree char *location = assay_library_name_join (parts_at (self, first), depth);
  AssayLibraryNode *node = g_hash_table_lookup (old, location);

  if (node != NULL)
    {
      g_ptr_array_unref (g_object_ref (node)->entries);
    }
  else
    {
      node = g_object_new (ASSAY_TYPE_LIBRARY_NODE, NULL);
      node->location = g_steal_pointer (&location);
      node->depth = depth;
    }
  node->entries = g_ptr_array_ref (self->entries);
  node->first = first;
  node->n_trials = n_trials;
  node->is_open = depth < ASSAY_DEPTH_TRIAL && decide_open (self, node);
  return node;
}

static void
add_nodes (AssayLibraryTree *self, GHashTable *old, AssayDepth depth, guint from, guint to)
{
  for (guint first = from, end = from; first < to; first = end)
    {
      AssayLibraryNode *node;

      while (end < to
             && g_str_equal (parts_at (self, end)[depth - 1], parts_at (self, first)[depth - 1]))
        end++;
      node = take_node (self, old, depth, first, end - first);
      g_ptr_array_add (self->nodes, node);
      if (node->is_open)
        add_nodes (self, old, depth + 1, first, end);
    }
}

static void
update (AssayLibraryTree *self)
{
  g_autoptr (GPtrArray) before = g_steal_pointer (&self->nodes);
  g_autoptr (GHashTable) old = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *now = self->nodes = g_ptr_array_new_with_free_func (g_object_unref);
  guint head = 0, tail = 0, n_common;

  for (guint i = 0; i < before->len; i++)
    g_hash_table_insert (old, ASSAY_LIBRARY_NODE (before->pdata[i])->location, before->pdata[i]);
  add_nodes (self, old, ASSAY_DEPTH_APPLICATION, 0, self->entries->len);

  n_common = MIN (before->len, now->len);
  while (head < n_common && before->pdata[head] == now->pdata[head])
    head++;
  while (head + tail < n_common
         && before->pdata[before->len - 1 - tail] == now->pdata[now->len - 1 - tail])
    tail++;
  if (head + tail < MAX (before->len, now->len))
    g_list_store_splice (self->rows, head, before->len - head - tail,
                         now->len > 0 ? now->pdata + head : NULL, now->len - head - tail);
  for (guint i = 0; i < now->len; i++)
    g_signal_emit (now->pdata[i], changed_signal, 0);
}

void
assay_library_tree_set_entries (AssayLibraryTree *self, GPtrArray *entries,
                                gboolean are_search_results)
{
  g_ptr_array_unref (self->entries);
  self->entries = g_ptr_array_ref (entries);
  self->is_searching = are_search_results != FALSE;
  if (!self->is_searching)
    g_hash_table_remove_all (self->folds[TRUE]);
  update (self);
}

void
assay_library_tree_set_open (AssayLibraryTree *self, const char *location, gboolean is_open)
{
  g_hash_table_insert (self->folds[self->is_searching], g_strdup (location),
                       GINT_TO_POINTER (is_open));
  update (self);
}

guint
assay_library_tree_reveal (AssayLibraryTree *self, const char *location)
{
  g_auto (GStrv) parts = assay_library_name_split (location, NULL);
  guint depth = parts != NULL ? g_strv_length (parts) : 0;
  g_autofree char *wanted = assay_library_name_join (parts, depth);

  for (guint above = ASSAY_DEPTH_APPLICATION; above < depth; above++)
    g_hash_table_insert (self->folds[self->is_searching], assay_library_name_join (parts, above),
                         GINT_TO_POINTER (TRUE));
  update (self);
  for (guint i = 0; i < self->nodes->len; i++)
    if (g_str_equal (ASSAY_LIBRARY_NODE (self->nodes->pdata[i])->location, wanted))
      return i;
  return GTK_INVALID_LIST_POSITION;
}
