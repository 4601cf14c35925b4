#include "assay-document-state.h"

#define DEFAULT_LIMIT 10

void
assay_document_state_init (AssayDocumentState *state)
{
  *state = (AssayDocumentState){
    .query.limit = DEFAULT_LIMIT,
    .hidden_series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .hidden_in_timeline = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .added_series = g_ptr_array_new_with_free_func (g_free),
    .clustering = ASSAY_CLUSTER_OPTIONS_INIT,
    .lineup.is_by_cluster = TRUE,
  };
}

void
assay_document_state_clear (AssayDocumentState *state)
{
  assay_query_clear (&state->query);
  g_hash_table_unref (state->hidden_series);
  g_hash_table_unref (state->hidden_in_timeline);
  g_ptr_array_unref (state->added_series);
  assay_cluster_options_clear (&state->clustering);
  g_clear_pointer (&state->clusters, assay_clusters_unref);
}

void
assay_document_state_set_query (AssayDocumentState *state, const AssayQuery *query)
{
  assay_query_clear (&state->query);
  assay_query_copy (&state->query, query);
}

static void
add_series (AssayDocumentState *state, const char *metric)
{
  if (!g_ptr_array_find_with_equal_func (state->added_series, metric, g_str_equal, NULL))
    g_ptr_array_add (state->added_series, g_strdup (metric));
}

void
assay_document_state_show_metric (AssayDocumentState *state, const char *metric)
{
  g_autofree char *lower_case = g_ascii_strdown (metric, -1);

  g_free (state->query.metric);
  state->query.metric = g_strdup (metric);
  if (state->query.by == ASSAY_MEASURE_CALLS)
    state->query.by = ASSAY_MEASURE_EXCLUSIVE;

  /* The preset MIPS stands for a trace's own series "mips". */
  g_hash_table_remove (state->hidden_series, lower_case);
  g_hash_table_insert (state->hidden_series, g_strdup (metric), GINT_TO_POINTER (FALSE));
  add_series (state, metric);
}

static void
copy_hidden (GHashTable *to, GHashTable *from)
{
  GHashTableIter choices;
  gpointer counter, is_hidden;

  g_hash_table_remove_all (to);
  g_hash_table_iter_init (&choices, from);
  while (g_hash_table_iter_next (&choices, &counter, &is_hidden))
    g_hash_table_insert (to, g_strdup (counter), is_hidden);
}

void
assay_document_state_copy_choices (AssayDocumentState *state, const AssayDocumentState *other)
{
  assay_document_state_set_query (state, &other->query);
  state->viewport = other->viewport;
  copy_hidden (state->hidden_series, other->hidden_series);
  copy_hidden (state->hidden_in_timeline, other->hidden_in_timeline);
  for (guint i = 0; i < other->added_series->len; i++)
    add_series (state, other->added_series->pdata[i]);
}
