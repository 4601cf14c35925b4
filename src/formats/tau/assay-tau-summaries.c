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

static char *
spell (const AssayProfile *profile, guint index)
{
  const AssayEvent *event = assay_profile_event (profile, index);

  return assay_event_is_path (event) ? assay_profile_spell_stack (profile, event->stack)
                                     : g_strdup (event->function->name);
}

/* From the name of each summary to the indexes of its members; NULL where none is to be added. */
static GHashTable *
find_members (const AssayProfile *profile, GPtrArray *names_in_order)
{
  g_autoptr (GHashTable) members =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  if (!assay_profile_has_samples (profile) || !assay_profile_has_paths (profile))
    return NULL;
  for (guint event = 0; event < profile->events->len; event++)
    {
      g_autofree char *own_name = spell (profile, event);
      g_autofree char *name = summary_name (own_name);
      GArray *indexes = name != NULL ? g_hash_table_lookup (members, name) : NULL;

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
    if (assay_profile_event (profile, event)->function->kind == ASSAY_EVENT_SAMPLE_ROLLUP)
      {
        g_autofree char *name = spell (profile, event);

        if (g_hash_table_contains (members, name))
          return NULL;
      }
  return g_steal_pointer (&members);
}

static int
add_summary_event (AssayProfileBuilder *builder, AssayTauNames *names, const char *name,
                   const GArray *members, GError **error)
{
  AssayProfile *profile = assay_profile_builder_peek (builder);
  int summary = assay_tau_names_add_event (names, name, error);
  g_autofree char *first_name = NULL;
  const GSList *groups = NULL;

  if (summary < 0)
    return -1;
  assay_profile_builder_mark_added (builder, summary);

  for (guint i = 0; i < members->len; i++)
    {
      guint member = g_array_index (members, guint, i);
      g_autofree char *own_name = spell (profile, member);
      const char *leaf = g_strrstr (own_name, ASSAY_ARROW);

      if (leaf != NULL)
        {
          g_autofree char *below_summary = g_strconcat (name, leaf, NULL);
          guint32 stack = assay_tau_names_add_stack (names, below_summary, error);

          if (stack == ASSAY_NO_INDEX)
            return -1;
          assay_profile_builder_move_event (builder, member, stack);
        }
      if (first_name == NULL || strcmp (own_name, first_name) < 0)
        {
          g_free (first_name);
          first_name = g_steal_pointer (&own_name);
          groups = assay_profile_event (profile, member)->groups;
        }
    }
  for (; groups != NULL; groups = groups->next)
    assay_profile_builder_add_to_group (
        builder, summary, g_ptr_array_index (profile->groups, GPOINTER_TO_UINT (groups->data)));
  assay_profile_builder_add_to_group (builder, summary, "TAU_DERIVED");
  if (assay_event_is_path (assay_profile_event (profile, summary)))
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
assay_tau_add_summaries (AssayProfileBuilder *builder, AssayTauNames *tau_names, GError **error)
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
      summary = add_summary_event (builder, tau_names, names->pdata[i], members, error);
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
