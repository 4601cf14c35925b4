#include "assay-shared-steps.h"

#include "assay-balance-chart.h"
#include "assay-messages.h"
#include "assay-phase-tables.h"
#include "assay-ranking.h"
#include "assay-recording.h"
#include "assay-rule-folder.h"
#include "assay-run-sets.h"
#include "assay-series-list.h"
#include "assay-strip-chart.h"
#include "assay-unread-runs.h"
#include "assay-waits.h"

gboolean
assay_view_check_profile (AssayView *view, GError **error)
{
  return assay_view_get_profile (view, error) != NULL;
}

gboolean
assay_view_check_timeline (AssayView *view, GError **error)
{
  return assay_view_get_timeline (view, error) != NULL;
}

gboolean
assay_result_is_weak (AssayResult *result)
{
  return assay_values_get (result->values, &assay_weak_parameter)
         || (!assay_values_get (result->values, &assay_strong_parameter)
             && assay_view_scales_weakly (result->views->pdata[0]));
}

void
assay_result_summarise_lines (AssayResult *result, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (guint i = 0; lines[i] != NULL; i++)
    assay_result_summarise (result, lines[i]);
}

int
assay_result_find_event (AssayResult *result, GError **error)
{
  const char *name = assay_values_get_text (result->values, &assay_event_parameter);

  if (name != NULL)
    return assay_view_find_event (result->a, name, error);
  if (assay_values_get_naming (result->values) == ASSAY_NAME_CONTROLS)
    assay_fail_usage (error, _ ("Select an event on the Events page"));
  else
    assay_fail_usage (error, _ ("Name the event with %s"),
                      assay_values_name (result->values, &assay_event_parameter));
  return -1;
}

AssayClusters *
assay_result_find_clusters (AssayResult *result, const char *metric, GError **error)
{
  g_autoptr (AssayWorkload) workload = assay_workload_new (result->a, metric, error);
  AssayClusterOptions options = assay_values_get_clustering (result->values);

  return workload != NULL ? assay_clusters_new (workload, &options, error) : NULL;
}

gboolean
assay_result_keep_clusters (AssayResult *result, GError **error)
{
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);

  return assay_result_keep (result, assay_result_find_clusters (result, metric, error),
                            assay_clusters_unref);
}

void
assay_result_summarise_clusters (AssayResult *result, const AssayClusters *clusters)
{
  g_autoptr (AssayTable) rows = assay_imbalance_of_clusters (clusters, ASSAY_MAX_K);

  for (gsize row = 0; row < assay_table_get_n_rows (rows); row++)
    assay_result_summarise (result, assay_table_get_text (rows, row, 0));
}

AssayChart *
assay_result_draw_balance (AssayResult *result, GError **error)
{
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);
  g_autoptr (AssayClusters) clusters = result->kept != NULL
                                           ? assay_clusters_ref (result->kept)
                                           : assay_result_find_clusters (result, metric, error);

  return clusters != NULL
             ? assay_balance_chart_new (clusters, assay_values_get_lineup (result->values))
             : NULL;
}

AssayIterations *
assay_result_find_iterations (AssayResult *result, GError **error)
{
  const char *prefix = assay_values_get_text (result->values, &assay_iterations_parameter);
  AssayIterations *iterations =
      assay_iterations_new (result->a, g_strcmp0 (prefix, "auto") != 0 ? prefix : NULL, error);

  if (iterations != NULL)
    assay_result_warn (result, assay_iterations_advise (iterations));
  return iterations;
}

AssayRuleSet *
assay_result_load_rules (AssayResult *result, GError **error)
{
  const char *const *files = assay_values_get_texts (result->values, &assay_rules_parameter);
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  AssayRuleSet *rules = assay_values_get_rules (result->values);

  if (rules != NULL)
    return assay_rule_set_ref (rules);
  rules =
      files != NULL ? assay_rule_set_load_all (files, error) : assay_load_usual_rules (problems);
  assay_result_warn_of_each (result, problems);
  return rules;
}

const char *
assay_result_name_speed (AssayResult *result)
{
  return assay_values_get_naming (result->values) == ASSAY_NAME_KEYWORDS
             ? "mhz="
             : assay_values_name (result->values, &assay_speed_parameter);
}

/* The recorder has already warned of it. But whoever gives a speed expects MIPS, and is told. */
static gboolean
is_lack_of_mips_known (AssayView *view)
{
  return assay_metadata_lookup (assay_trial_get_metadata (assay_view_get_trial (view)),
                                ASSAY_RECORDING_NO_MIPS)
             != NULL
         && assay_view_get_speed (view) == 0;
}

void
assay_result_warn_of_missing_mips (AssayResult *result)
{
  for (guint i = 0; i < result->views->len; i++)
    {
      AssayView *view = result->views->pdata[i];
      AssayTrial *trial = assay_view_get_trial (view);
      g_autofree char *warning =
          g_strconcat (assay_view_get_name (view), ": ",
                       _ ("There is no MIPS, because the trace counts no instructions"), NULL);

      if (assay_view_check_counter_trace (view, NULL) && !assay_trace_has_mips (trial)
          && !is_lack_of_mips_known (view))
        assay_result_warn (result, warning);
    }
}

AssayChart *
assay_result_draw_strips (AssayResult *result, GError **error)
{
  return assay_strip_request_draw (
      &(AssayStripRequest){ result->a, result->b,
                            assay_values_get_texts (result->values, &assay_series_parameter),
                            assay_values_get (result->values, &assay_x_axis_parameter),
                            assay_result_name_speed (result) },
      error);
}

GPtrArray *
assay_result_gather_figures (AssayResult *result, const AssayQuestion *question, GError **error)
{
  g_autoptr (GPtrArray) trials = g_ptr_array_new ();
  g_autoptr (GPtrArray) views = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) names = NULL;

  for (guint i = 0; i < result->views->len; i++)
    g_ptr_array_add (trials, assay_view_get_trial (result->views->pdata[i]));
  names = assay_trials_name_apart (trials);
  for (guint i = 0; i < trials->len; i++)
    g_ptr_array_add (views, assay_view_with_name (result->views->pdata[i],
                                                  g_hash_table_lookup (names, trials->pdata[i])));
  return assay_gather_figures (views, question, error);
}

gboolean
assay_result_warn_of_waits (AssayResult *result, GError **error)
{
  for (guint i = 0; i < result->views->len; i++)
    {
      const AssayWaits *waits = assay_view_get_waits (result->views->pdata[i], error);
      g_autoptr (GPtrArray) doubts = g_ptr_array_new_with_free_func (g_free);

      if (waits == NULL)
        return FALSE;
      assay_waits_list_doubts (waits, doubts);
      for (guint j = 0; j < doubts->len; j++)
        g_ptr_array_add (result->warnings, result->b != NULL ? g_strconcat (
                                               assay_view_get_name (result->views->pdata[i]), ": ",
                                               doubts->pdata[j], NULL)
                                                             : g_strdup (doubts->pdata[j]));
    }
  return TRUE;
}
