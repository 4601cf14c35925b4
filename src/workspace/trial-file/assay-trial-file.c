/* What a stored trial has beside its data: its provenance, its settings, and the order of its
 * warnings. */

#include "assay-trial-file.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-speed.h"

#define PROVENANCE_KEY "assay-provenance"

const char *const assay_grouping_words[] = {
  [ASSAY_GROUP_AS_RECORDED] = "recorded",
  [ASSAY_GROUP_SMALL_TOGETHER] = "small",
  [ASSAY_GROUP_BY_FILE] = "file",
  [ASSAY_GROUP_BY_PATTERN] = "pattern",
  NULL,
};

const char *const assay_series_kind_words[] = {
  [ASSAY_SERIES_COUNT] = "count",
  [ASSAY_SERIES_GAUGE] = "gauge",
  [ASSAY_SERIES_RATIO] = "ratio",
  NULL,
};

static void
free_provenance (gpointer data)
{
  AssayProvenance *provenance = data;

  g_free (provenance->origin);
  g_free (provenance->stamp);
  g_free (provenance->notes);
  g_free (provenance);
}

const AssayProvenance *
assay_trial_get_provenance (AssayTrial *trial)
{
  return g_object_get_data (G_OBJECT (trial), PROVENANCE_KEY);
}

void
assay_trial_set_provenance (AssayTrial *trial, const AssayProvenance *provenance)
{
  AssayProvenance copy = { g_strdup (provenance->origin), g_strdup (provenance->stamp),
                           g_strdup (provenance->notes), provenance->id, provenance->added };

  g_object_set_data_full (G_OBJECT (trial), PROVENANCE_KEY, g_memdup2 (&copy, sizeof copy),
                          free_provenance);
}

GPtrArray *
assay_trial_rank_warnings (AssayTrial *trial)
{
  const GPtrArray *warnings = assay_trial_get_warnings (trial);
  guint n_lasting = assay_trial_count_lasting_warnings (trial);
  GPtrArray *ranked = g_ptr_array_sized_new (warnings->len);

  for (guint i = 0; i < warnings->len; i++)
    g_ptr_array_add (ranked, warnings->pdata[(n_lasting + i) % warnings->len]);
  return ranked;
}

static AssayGroupingRule *
make_rule (const char *word, guint threshold, const char *patterns, GError **error)
{
  for (guint method = 0; assay_grouping_words[method] != NULL; method++)
    if (g_str_equal (assay_grouping_words[method], word))
      return assay_grouping_rule_new (method, threshold, patterns, error);
  assay_fail (error, ASSAY_ERROR_DAMAGED, _ ("“%s” is not a way to group functions"), word);
  return NULL;
}

AssayView *
assay_view_new_with_settings (AssayTrial *trial, double hertz, const char *grouping,
                              guint threshold, const char *patterns, GError **error)
{
  g_autoptr (AssayView) plain = assay_view_new (trial);
  g_autoptr (AssayView) timed = assay_view_with_speed (plain, hertz);
  g_autoptr (AssayGroupingRule) rule = NULL;

  if ((hertz != 0 && !assay_speed_check (hertz, error))
      || (grouping != NULL && (rule = make_rule (grouping, threshold, patterns, error)) == NULL))
    return NULL;
  return assay_view_with_grouping (timed, rule);
}
