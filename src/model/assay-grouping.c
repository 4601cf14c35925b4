#include "assay-grouping.h"

#include "assay-text.h"

/* The functions (AssayFunctionDefinition) that the file defines, or else the profile's flat events,
 * each in its first group. The strings are the trial's. */
static GArray *
list_functions (AssayTrial *trial)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  GArray *functions;

  if (assay_trial_get_functions (trial)->len > 0)
    return g_array_ref ((GArray *) assay_trial_get_functions (trial));
  functions = g_array_new (FALSE, FALSE, sizeof (AssayFunctionDefinition));
  for (guint i = 0; profile != NULL && i < profile->events->len; i++)
    {
      const AssayEvent *event = assay_profile_event (profile, i);
      guint group = event->groups != NULL ? GPOINTER_TO_UINT (event->groups->data) : 0;

      if (!assay_event_is_path (event))
        g_array_append_vals (
            functions,
            &(AssayFunctionDefinition){
                .name = event->function->name,
                .group = event->groups != NULL ? profile->groups->pdata[group] : NULL,
                .group_id = group },
            1);
    }
  return functions;
}

/* TAU's formats differ in the spaces within a name. */
static char *
make_key (const char *name)
{
  return assay_text_squeeze (g_strdup (name));
}

/* From each moved function to the index of its group, from 1. Of two with one name the first
 * counts. */
static GHashTable *
index_moves (AssayGrouping *grouping, const GArray *functions, const GPtrArray *new_names)
{
  g_autoptr (GHashTable) indexes = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *moves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < grouping->names->len; i++)
    g_hash_table_insert (indexes, grouping->names->pdata[i], GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < functions->len; i++)
    {
      char *name = new_names->pdata[i];
      g_autofree char *key = make_key (g_array_index (functions, AssayFunctionDefinition, i).name);

      if (name != NULL && !g_hash_table_contains (indexes, name))
        {
          g_ptr_array_add (grouping->names, g_strdup (name));
          g_hash_table_insert (indexes, name, GUINT_TO_POINTER (grouping->names->len));
        }
      if (!g_hash_table_contains (moves, key))
        g_hash_table_insert (moves, g_steal_pointer (&key),
                             name != NULL ? g_hash_table_lookup (indexes, name) : NULL);
    }
  return moves;
}

AssayGrouping *
assay_grouping_new (AssayTrial *trial, AssayGroupingRule *rule)
{
  const AssayProfile *profile = assay_trial_get_profile (trial);
  g_autoptr (GArray) functions = list_functions (trial);
  g_autoptr (GPtrArray) new_names = assay_grouping_rule_apply (rule, functions);
  g_autoptr (GHashTable) moves = NULL;
  AssayGrouping *grouping = g_atomic_rc_box_new0 (AssayGrouping);

  grouping->rule = assay_grouping_rule_ref (rule);
  grouping->names = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < profile->groups->len; i++)
    g_ptr_array_add (grouping->names, g_strdup (profile->groups->pdata[i]));
  moves = index_moves (grouping, functions, new_names);

  grouping->lists = g_new0 (GSList, grouping->names->len);
  grouping->moved = g_new0 (GSList *, profile->functions->len);
  for (guint i = 0; i < grouping->names->len; i++)
    grouping->lists[i].data = GUINT_TO_POINTER (i);
  for (guint i = 0; i < profile->functions->len; i++)
    {
      g_autofree char *key =
          make_key (((const AssayFunction *) profile->functions->pdata[i])->name);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (moves, key));

      grouping->moved[i] = number > 0 ? &grouping->lists[number - 1] : NULL;
    }
  return grouping;
}

AssayGrouping *
assay_grouping_ref (AssayGrouping *grouping)
{
  return g_atomic_rc_box_acquire (grouping);
}

static void
clear_grouping (gpointer data)
{
  AssayGrouping *grouping = data;

  assay_grouping_rule_unref (grouping->rule);
  g_ptr_array_unref (grouping->names);
  g_free (grouping->moved);
  g_free (grouping->lists);
}

void
assay_grouping_unref (AssayGrouping *grouping)
{
  g_atomic_rc_box_release_full (grouping, clear_grouping);
}
