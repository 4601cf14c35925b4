#include "assay-metadata-differences.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-cancelling.h"
#include "assay-text.h"
#include "assay-thread-sides.h"

#define MAX_LISTED_VALUES 2
#define LONGEST_OUTLINED 1000
/* Keys with " @ " belong to one call of a timer. */
#define PER_RUN_KEYS                                                                               \
  "^(p?pid|tid|date|started|(local|utc) time|file type index)$|timestamp|job.?id| @ "              \
  "|^assay aligned clocks"
/* These tell what came of the run. */
#define RESULT_KEYS "^(elapsed time|duration in seconds)$|^assay "
/* The system reports these a little differently each time it starts. */
#define MEASURED_KEYS "^(cpu mhz|clock mhz|memory size)$"
/* TAU records the host under three keys. */
#define OTHER_HOST_KEYS "^(node name|mpi processor name)$"

static int
compare_text (gconstpointer a, gconstpointer b, gpointer unused)
{
  return assay_text_compare (a, b);
}

static const GArray *
get_own_metadata (AssayView *view, guint nth)
{
  return assay_profile_thread (assay_view_get_profile (view, NULL),
                               assay_view_get_thread (view, nth))
      ->metadata;
}

static gboolean
all_have_their_own (AssayView *view, const char *key)
{
  for (guint nth = 0; nth < assay_view_get_n_threads (view); nth++)
    if (assay_metadata_lookup (get_own_metadata (view, nth), key) == NULL)
      return FALSE;
  return TRUE;
}

/* Leaves out what holds for none of the threads of @view, which may be NULL. */
static void
add_attributes (GTree *values_by_key, const GArray *metadata, AssayView *view)
{
  for (guint i = 0; metadata != NULL && i < metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (metadata, AssayAttribute, i);
      GTree *values = g_tree_lookup (values_by_key, attribute->key);

      if (view != NULL && all_have_their_own (view, attribute->key))
        continue;
      if (values == NULL)
        {
          values = g_tree_new_with_data (compare_text, NULL);
          g_tree_insert (values_by_key, (gpointer) attribute->key, values);
        }
      g_tree_insert (values, (gpointer) attribute->value, NULL);
    }
}

/* From each key to the set of values that the run or any of its threads has for it; or
 * with @is_of_threads, that the selected threads have. */
static GTree *
collect (AssayView *side, guint run, gboolean is_of_threads)
{
  g_autoptr (AssayView) one = assay_view_of_run (side, run);
  g_autoptr (AssayView) view =
      is_of_threads ? g_object_ref (one) : assay_view_with_threads (one, NULL, 0, NULL);
  GTree *values_by_key = g_tree_new_full (compare_text, NULL, NULL, (GDestroyNotify) g_tree_unref);

  add_attributes (values_by_key, assay_trial_get_metadata (assay_view_get_trial (view)),
                  is_of_threads ? view : NULL);
  for (guint nth = 0; nth < assay_view_get_n_threads (view) && !assay_is_cancelled (); nth++)
    add_attributes (values_by_key, get_own_metadata (view, nth), NULL);
  return values_by_key;
}

static gboolean
key_matches (const char *key, const char *pattern)
{
  return g_regex_match_simple (pattern, key, G_REGEX_CASELESS, 0);
}

static gboolean
are_close (GTree *a, GTree *b)
{
  const char *first = g_tree_node_key (g_tree_node_first (a));
  GTree *sets[] = { a, b };

  for (guint i = 0; i < G_N_ELEMENTS (sets); i++)
    for (GTreeNode *node = g_tree_node_first (sets[i]); node != NULL;
         node = g_tree_node_next (node))
      if (!assay_metadata_values_agree (ASSAY_KEY_IS_MEASURED, first, g_tree_node_key (node)))
        return FALSE;
  return TRUE;
}

static gboolean
agree (GTree *run, GTree *other_run, const char *key)
{
  GTree *a = g_tree_lookup (run, key), *b = g_tree_lookup (other_run, key);
  gboolean are_equal;

  if (a == NULL || b == NULL)
    return a == b;
  are_equal = g_tree_nnodes (a) == g_tree_nnodes (b);
  for (GTreeNode *node = g_tree_node_first (a); are_equal && node != NULL;
       node = g_tree_node_next (node))
    are_equal = g_tree_lookup_node (b, g_tree_node_key (node)) != NULL;
  return are_equal || (key_matches (key, MEASURED_KEYS) && are_close (a, b));
}

static gboolean
is_worth_showing (GPtrArray *const sides[2], const char *key)
{
  GTree *a = sides[0]->pdata[0], *b = sides[1]->pdata[0];

  if (agree (a, b, key) || key_matches (key, PER_RUN_KEYS)
      || (key_matches (key, OTHER_HOST_KEYS) && !agree (a, b, ASSAY_HOST_KEY)))
    return FALSE;
  for (guint side = 0; side < 2; side++)
    for (guint run = 1; run < sides[side]->len; run++)
      if (!agree (sides[side]->pdata[0], sides[side]->pdata[run], key))
        return FALSE;
  return TRUE;
}

static void
put_values (AssayTable *table, GTree *values)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_values = values != NULL ? g_tree_nnodes (values) : 0, n_listed = 0;

  for (GTreeNode *node = values != NULL ? g_tree_node_first (values) : NULL;
       node != NULL && n_listed < MAX_LISTED_VALUES; node = g_tree_node_next (node))
    g_string_append (g_string_append (list, n_listed++ > 0 ? ", " : ""), g_tree_node_key (node));
  if (n_values > n_listed)
    assay_text_append (list, assay_ngettext (" and %'u more", " and %'u more", n_values - n_listed),
                       n_values - n_listed);
  assay_table_put_labelled (table, values != NULL ? list->str : NULL,
                            values != NULL ? NULL : _ ("not recorded"));
}

static void
add_thread_counts (AssayTable *table, AssayView *a, AssayView *b)
{
  const AssayProfile *profiles[] = { assay_view_get_profile (a, NULL),
                                     assay_view_get_profile (b, NULL) };

  if (profiles[0] == NULL || profiles[1] == NULL
      || assay_profile_count_threads (profiles[0]) == assay_profile_count_threads (profiles[1]))
    return;
  assay_table_add_row (table, 0);
  assay_table_put_labelled (table, "Threads", _ ("Threads"));
  for (guint side = 0; side < 2; side++)
    {
      g_autofree char *count = g_strdup_printf ("%u", assay_profile_count_threads (profiles[side]));

      assay_table_put_text (table, count);
    }
}

AssayTable *
assay_compare_metadata (AssayView *a, AssayView *b)
{
  g_autoptr (GPtrArray) runs_of_a = g_ptr_array_new_with_free_func ((GDestroyNotify) g_tree_unref);
  g_autoptr (GPtrArray) runs_of_b = g_ptr_array_new_with_free_func ((GDestroyNotify) g_tree_unref);
  g_autoptr (GTree) keys = g_tree_new_with_data (compare_text, NULL);
  GPtrArray *const sides[2] = { runs_of_a, runs_of_b };
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  for (guint side = 0; side < 2; side++)
    {
      for (guint run = 0; run < assay_view_get_n_runs (side == 0 ? a : b); run++)
        g_ptr_array_add (sides[side],
                         collect (side == 0 ? a : b, run, assay_views_are_thread_sides (a, b)));
      for (GTreeNode *node = g_tree_node_first (sides[side]->pdata[0]); node != NULL;
           node = g_tree_node_next (node))
        g_tree_insert (keys, g_tree_node_key (node), NULL);
    }

  assay_table_add_text_column (table, "key", _ ("What Else Differs"), ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "a", _ ("A"), 0);
  assay_table_add_text_column (table, "b", _ ("B"), 0);
  add_thread_counts (table, a, b);
  for (GTreeNode *node = g_tree_node_first (keys); node != NULL && !assay_is_cancelled ();
       node = g_tree_node_next (node))
    {
      const char *key = g_tree_node_key (node);

      if (!is_worth_showing (sides, key))
        continue;
      assay_table_add_row (table, assay_table_get_n_rows (table));
      assay_table_put_text (table, key);
      put_values (table, g_tree_lookup (runs_of_a->pdata[0], key));
      put_values (table, g_tree_lookup (runs_of_b->pdata[0], key));
    }
  return table;
}

GTree *
assay_view_outline_metadata (AssayView *view)
{
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  guint n_threads = profile != NULL ? profile->threads->len : 0;
  const GArray *lists[] = { n_threads > 0 ? assay_profile_thread (profile, 0)->metadata : NULL,
                            assay_trial_get_metadata (assay_view_get_trial (view)) };
  GTree *outline = g_tree_new_full (compare_text, NULL, NULL, g_free);
  g_autoptr (GTree) hosts = g_tree_new_with_data (compare_text, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (guint j = 0; lists[i] != NULL && j < lists[i]->len; j++)
      {
        const AssayAttribute *attribute = &g_array_index (lists[i], AssayAttribute, j);

        if (strstr (attribute->key, " @ ") == NULL)
          g_tree_insert (outline, (gpointer) attribute->key,
                         assay_text_keep_ends (attribute->value, LONGEST_OUTLINED));
      }
  for (guint i = 0; i < n_threads; i++)
    {
      const char *host =
          assay_metadata_lookup (assay_profile_thread (profile, i)->metadata, ASSAY_HOST_KEY);

      if (host != NULL)
        g_tree_insert (hosts, (gpointer) host, NULL);
    }
  if (g_tree_nnodes (hosts) > 1)
    g_tree_insert (outline, (gpointer) ASSAY_HOST_KEY,
                   g_strdup_printf ("%s +%d",
                                    (const char *) g_tree_node_key (g_tree_node_first (hosts)),
                                    g_tree_nnodes (hosts) - 1));
  return outline;
}

AssayKeyHabit
assay_metadata_get_habit (const char *key)
{
  if (key_matches (key, PER_RUN_KEYS "|" RESULT_KEYS))
    return ASSAY_KEY_IS_PER_RUN;
  if (key_matches (key, OTHER_HOST_KEYS))
    return ASSAY_KEY_REPEATS_HOST;
  return key_matches (key, MEASURED_KEYS) ? ASSAY_KEY_IS_MEASURED : ASSAY_KEY_IS_EXACT;
}

gboolean
assay_metadata_values_agree (AssayKeyHabit habit, const char *a, const char *b)
{
  return g_strcmp0 (a, b) == 0
         || (habit == ASSAY_KEY_IS_MEASURED && a != NULL && b != NULL
             && fabs (g_ascii_strtod (b, NULL) / g_ascii_strtod (a, NULL) - 1) < 0.01);
}
