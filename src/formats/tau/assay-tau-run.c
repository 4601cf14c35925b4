#include "assay-tau-run.h"

#include <glib/gi18n-lib.h>

#include "assay-limits.h"
#include "assay-tau-attributes.h"
#include "assay-tau-summaries.h"
#include "assay-text.h"

void
assay_tau_run_init (AssayTauRun *run, AssayLoad *load)
{
  *run = (AssayTauRun){ .load = load, .builder = assay_profile_builder_new () };
  run->profile = assay_profile_builder_peek (run->builder);
  run->names = assay_tau_names_new (run->builder);
}

void
assay_tau_run_clear (AssayTauRun *run)
{
  g_clear_pointer (&run->names, assay_tau_names_free);
  g_clear_pointer (&run->builder, assay_profile_builder_free);
}

int
assay_tau_run_add_user_event (AssayTauRun *run, char *name, GError **error)
{
  return assay_profile_builder_add_user_event (run->builder,
                                               assay_text_squeeze (assay_text_trim (name)), error);
}

void
assay_tau_run_add_groups (AssayTauRun *run, guint event, const char *groups)
{
  g_auto (GStrv) names = g_strsplit (groups, "|", ASSAY_MAX_GROUPS_OF_AN_EVENT + 1);

  for (guint i = 0; names[i] != NULL && i < ASSAY_MAX_GROUPS_OF_AN_EVENT; i++)
    if (*assay_text_trim (names[i]) != '\0')
      assay_profile_builder_add_to_group (run->builder, event, names[i]);
}

static GArray *
metadata_of (AssayTauRun *run, guint thread)
{
  return assay_profile_thread (run->profile, thread)->metadata;
}

/* The strings are interned, so the table goes by their addresses. */
static GHashTable *
find_common_metadata (AssayTauRun *run)
{
  GHashTable *common = g_hash_table_new (NULL, NULL);
  const AssayThread *first = assay_profile_thread (run->profile, 0);

  for (guint i = 0; i < run->profile->threads->len; i++)
    {
      const AssayThread *thread = assay_profile_thread (run->profile, i);

      assay_metadata_settle (thread->metadata);
      if (assay_thread_id_compare (&thread->id, &first->id) < 0)
        first = thread;
    }
  for (guint i = 0; first->metadata != NULL && i < first->metadata->len; i++)
    {
      const AssayAttribute *attribute = &g_array_index (first->metadata, AssayAttribute, i);

      if (strstr (attribute->key, ASSAY_TAU_CONTEXT_MARK) == NULL)
        g_hash_table_insert (common, (gpointer) attribute->key, (gpointer) attribute->value);
    }
  for (guint thread = 0; thread < run->profile->threads->len; thread++)
    for (guint i = 0; metadata_of (run, thread) != NULL && i < metadata_of (run, thread)->len; i++)
      {
        const AssayAttribute *attribute =
            &g_array_index (metadata_of (run, thread), AssayAttribute, i);

        if (g_hash_table_lookup (common, attribute->key) != attribute->value)
          g_hash_table_remove (common, attribute->key);
      }
  return common;
}

void
assay_tau_run_hoist_metadata (AssayTauRun *run)
{
  g_autoptr (GHashTable) common = NULL;
  GHashTableIter entries;
  gpointer key, value;

  if (run->profile->threads->len == 0)
    return;
  common = find_common_metadata (run);
  g_hash_table_iter_init (&entries, common);
  while (g_hash_table_iter_next (&entries, &key, &value))
    assay_trial_add_metadata (run->load->trial, key, value);

  for (guint index = 0; index < run->profile->threads->len; index++)
    {
      AssayThread *thread = &g_array_index (run->profile->threads, AssayThread, index);
      g_autoptr (GArray) all = g_steal_pointer (&thread->metadata);

      for (guint i = 0; all != NULL && i < all->len; i++)
        {
          const AssayAttribute *attribute = &g_array_index (all, AssayAttribute, i);

          if (!g_hash_table_contains (common, attribute->key))
            assay_profile_builder_add_thread_metadata (run->builder, thread, attribute->key,
                                                       attribute->value);
        }
    }
}

gboolean
assay_tau_run_finish (AssayTauRun *run, GError **error)
{
  const AssayProfile *profile = run->profile;
  gboolean has_events = profile->events->len > 0 || profile->user_events->len > 0;

  if (!has_events || profile->metrics->len == 0 || assay_profile_count_threads (profile) == 0)
    return assay_fail_without_data (run->load->trial, _ ("The profile holds no measurements"),
                                    error);
  if (run->has_non_finite)
    assay_trial_warn (
        run->load->trial,
        _ ("Some values are infinite or not numbers. Figures that depend on them are left blank"));
  if (profile->n_summarised_threads == 0
      && !assay_tau_add_summaries (run->builder, run->names, error))
    return FALSE;
  assay_tau_names_finish (run->names);
  assay_trial_take_profile (run->load->trial, assay_profile_builder_finish (run->builder));
  return TRUE;
}
