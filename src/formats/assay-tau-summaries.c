#include "assay-tau-summaries.h"

#define MIN_MEMBERS 3
#define SAMPLE_TAG "[SAMPLE]"

/* The name of the summary that an event would belong to, or NULL. */
static char *
summary_name (const char *name)
{
  gboolean resolved = strstr (name, "UNRESOLVED") == NULL;
  const char *cut =
      strstr (name, SAMPLE_TAG) != NULL ? g_strrstr (name, resolved ? "} {" : " ADDR ") : NULL;
  const char *tag = cut != NULL ? g_strrstr_len (name, cut - name, SAMPLE_TAG) : NULL;
  const char *rest;

  if (cut != NULL && tag == NULL)
    tag = g_strrstr_len (name, cut - name, "[UNWIND]");
  if (tag == NULL)
    return NULL;
  rest = strchr (tag, ']') + 1;
  return g_strdup_printf ("%.*s[SUMMARY]%.*s%s", (int) (tag - name), name, (int) (cut - rest), rest,
                          resolved ? "}]" : "");
}

/* From the name of each summary to the indexes of its members; NULL where none is to be added. */
static GHashTable *
find_members (const AssayProfile *profile, GPtrArray *names_in_order)
{
  g_autoptr (GHashTable) members =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  gboolean has_paths = FALSE;

  for (guint event = 0; event < profile->events->len; event++)
    {
      g_autofree char *name = summary_name (assay_profile_event (profile, event)->name);
      GArray *indexes = name != NULL ? g_hash_table_lookup (members, name) : NULL;

      has_paths |= assay_profile_event (profile, event)->is_path;
      if (name == NULL)
        continue;
      if (indexes == NULL)
        {
          indexes = g_array_new (FALSE, FALSE, sizeof (guint));
          g_ptr_array_add (names_in_order, name);
          g_hash_table_insert (members, g_steal_pointer (&name), indexes);
        }
      g_array_append_val (indexes, event);
    }

  /* A file that TAU's tools saved has its summaries already. */
  for (guint event = 0; event < profile->events->len; event++)
    if (g_hash_table_contains (members, assay_profile_event (profile, event)->name))
      return NULL;
  return has_paths ? g_steal_pointer (&members) : NULL;
}

static int
add_summary_event (AssayProfileBuilder *builder, const char *name, const GArray *members,
                   GError **error)
{
  AssayProfile *profile = assay_profile_builder_peek (builder);
  int summary = assay_profile_builder_add_event (builder, name, error);
  const AssayEvent *first = NULL;

  if (summary < 0)
    return -1;
  g_array_index (profile->events, AssayEvent, summary).stored_name = NULL;

  for (guint i = 0; i < members->len; i++)
    {
      const AssayEvent *member = assay_profile_event (profile, g_array_index (members, guint, i));
      const char *leaf = g_strrstr (member->name, " => ");

      if (first == NULL || strcmp (member->stored_name, first->stored_name) < 0)
        first = member;
      if (leaf != NULL)
        {
          g_autofree char *below_summary = g_strconcat (name, leaf, NULL);

          assay_profile_builder_rename_event (builder, g_array_index (members, guint, i),
                                              below_summary);
        }
    }
  for (const GSList *group = first != NULL ? first->groups : NULL; group != NULL;
       group = group->next)
    assay_profile_builder_add_to_group (
        builder, summary, g_ptr_array_index (profile->groups, GPOINTER_TO_UINT (group->data)));
  assay_profile_builder_add_to_group (builder, summary, "TAU_DERIVED");
  if (assay_profile_event (profile, summary)->is_path)
    assay_profile_builder_add_to_group (builder, summary, "TAU_CALLPATH_DERIVED");
  return summary;
}

/* @summary_of has 0 for an event that is in no summary: summaries come after their members. */
static gboolean
add_summary_cells (AssayProfileBuilder *builder, AssayThread *thread, const guint *summary_of,
                   GError **error)
{
  AssayProfile *profile = assay_profile_builder_peek (builder);

  assay_profile_builder_begin_cells (builder);
  if (!assay_profile_builder_copy_cells (builder, thread, error))
    return FALSE;
  for (gsize from = thread->cells.first; from < thread->cells.first + thread->cells.count; from++)
    {
      guint summary = summary_of[profile->cell_event[from]];
      gsize to;

      if (summary == 0)
        continue;
      to = assay_profile_builder_cell (builder, summary, error);
      if (to == ASSAY_NO_CELL)
        return FALSE;
      profile->calls[to] += profile->calls[from];
      profile->subcalls[to] += profile->subcalls[from];
      for (guint i = 0; i < profile->metrics->len; i++)
        {
          const AssayMetricColumn *metric = assay_profile_metric (profile, i);

          metric->exclusive[to] += metric->exclusive[from];
          metric->inclusive[to] += metric->inclusive[from];
        }
    }
  assay_profile_builder_end_cells (builder, thread);
  return TRUE;
}

gboolean
assay_tau_add_summaries (AssayProfileBuilder *builder, GError **error)
{
  AssayProfile *profile = assay_profile_builder_peek (builder);
  guint n_stored = profile->events->len;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GHashTable) members_by_name = find_members (profile, names);
  g_autofree guint *summary_of = g_new0 (guint, n_stored);

  for (guint i = 0; members_by_name != NULL && i < names->len; i++)
    {
      const GArray *members = g_hash_table_lookup (members_by_name, names->pdata[i]);
      int summary;

      if (members->len < MIN_MEMBERS)
        continue;
      summary = add_summary_event (builder, names->pdata[i], members, error);
      if (summary < 0)
        return FALSE;
      for (guint j = 0; j < members->len; j++)
        summary_of[g_array_index (members, guint, j)] = summary;
    }

  for (guint i = 0; profile->events->len > n_stored && i < profile->threads->len; i++)
    if (!add_summary_cells (builder, &g_array_index (profile->threads, AssayThread, i), summary_of,
                            error))
      return FALSE;
  return TRUE;
}
