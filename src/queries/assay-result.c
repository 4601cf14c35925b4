#include "assay-result.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-inputs.h"
#include "assay-power.h"
#include "assay-series-formulas.h"
#include "assay-series-list.h"
#include "assay-shared-parameters.h"
#include "assay-text.h"
#include "assay-thread-sides.h"
#include "assay-unread-runs.h"

AssayResult *
assay_result_new (const AssayAnalysis *analysis, AssayView *const *views, guint n_views,
                  AssayValues *values)
{
  AssayResult *result = g_atomic_rc_box_new0 (AssayResult);

  result->analysis = analysis;
  result->values = assay_values_ref (values);
  result->views = assay_views_line_up (views, n_views, analysis->takes == ASSAY_TAKES_RUNS);
  result->warnings = g_ptr_array_new_with_free_func (g_free);
  return result;
}

static void
clear_result (AssayResult *result)
{
  if (result->kept != NULL)
    result->free_kept (result->kept);
  assay_values_unref (result->values);
  g_ptr_array_unref (result->views);
  g_free (result->summary);
  g_free (result->approval);
  g_clear_error (&result->objection);
  g_ptr_array_unref (result->warnings);
}

ASSAY_DEFINE_SHARED (AssayResult, assay_result, clear_result)

void
assay_result_summarise (AssayResult *result, const char *line)
{
  g_autofree char *before = line != NULL ? result->summary : NULL;
  g_autofree char *printable = line != NULL ? assay_text_printable (line) : NULL;

  if (line != NULL)
    result->summary =
        before != NULL ? g_strjoin ("\n", before, printable, NULL) : g_steal_pointer (&printable);
}

void
assay_result_warn (AssayResult *result, const char *warning)
{
  if (warning != NULL)
    g_ptr_array_add (result->warnings, g_strdup (warning));
}

void
assay_result_warn_of_each (AssayResult *result, const GPtrArray *warnings)
{
  for (guint i = 0; i < warnings->len; i++)
    assay_result_warn (result, warnings->pdata[i]);
}

/* Whether a formula is of series, and not of metrics. An event trace has both. */
static gboolean
stands_for_series (const AssayAnalysis *analysis, AssayView *view, const char *text)
{
  g_autoptr (GPtrArray) parameters =
      assay_analysis_list_parameters (analysis, ASSAY_OF_TABLE | ASSAY_OF_CHART);
  g_autoptr (AssayMetric) metric = assay_metric_find (view, text, NULL);

  return assay_view_get_profile (view, NULL) == NULL
         || g_ptr_array_find (parameters, &assay_formula_parameter, NULL)
         || (metric == NULL && analysis->needs & ASSAY_NEEDS_SERIES);
}

/* Only the first view's doubts are told, as the formula is the same for all. */
static gboolean
check_formula (AssayResult *result, AssayView *view, const char *text, GError **error)
{
  g_autoptr (GPtrArray) inputs = assay_series_list_inputs (view);
  gboolean is_series = inputs->len > 0 && stands_for_series (result->analysis, view, text);
  g_autofree char *doubt = NULL;
  g_autoptr (AssaySeries) series =
      is_series ? assay_series_derive (view, text, &doubt, error) : NULL;
  g_autoptr (AssayMetric) metric = is_series ? NULL : assay_metric_find (view, text, error);

  if (view == result->a)
    assay_result_warn (result, metric != NULL ? metric->program->warning : doubt);
  if (metric != NULL && metric->program->uses_power_model && result->summary == NULL)
    assay_result_summarise (result, assay_power_get_disclaimer ());
  return series != NULL || metric != NULL;
}

/* Whether to use a recording's counters over time in place of its functions, because the analysis,
 * its options or a formula need those. */
static gboolean
asks_for_counters (AssayResult *result, const char *const *formulas)
{
  const AssayValues *values = result->values;
  gboolean asks = result->analysis->needs & ASSAY_NEEDS_COUNTERS
                  || assay_values_get (values, &assay_counters_parameter);

  if (result->analysis->needs & ASSAY_NEEDS_TIMELINE)
    return FALSE;
  asks |= assay_values_have (values, &assay_series_parameter)
          || assay_values_get (values, &assay_x_axis_parameter);
  for (guint i = 0; i < result->views->len; i++)
    {
      AssayView *view = result->views->pdata[i];
      g_autoptr (AssayView) counters = assay_view_of_counters (view);

      asks |= assay_view_get_profile (view, NULL) == NULL;
      for (guint j = 0;
           assay_view_get_sampled_trial (view) != NULL && formulas != NULL && formulas[j] != NULL;
           j++)
        {
          g_autoptr (AssayMetric) metric = assay_metric_find (view, formulas[j], NULL);
          g_autoptr (AssaySeries) series = assay_series_derive (counters, formulas[j], NULL, NULL);

          asks |= metric == NULL && series != NULL && result->analysis->applies == NULL;
        }
      asks |= result->analysis->applies != NULL && !result->analysis->applies (view, NULL)
              && result->analysis->applies (counters, NULL);
    }
  return asks;
}

/* A run that lacks the metric is only left out, so the formula is checked for its doubts alone. */
static gboolean
prepare_for_figures (AssayResult *result, GError **error)
{
  const char *formula = assay_values_get_text (result->values, &assay_metric_parameter);
  AssayLoadOptions options = assay_choose_what_to_load (result->analysis, result->values);
  AssayView **views = (AssayView **) result->views->pdata;
  g_autoptr (AssayView) first = NULL;

  if (!assay_analysis_applies (result->analysis, views, result->views->len, error))
    return FALSE;
  for (guint i = 0; i < result->views->len; i++)
    if (!assay_view_cut_samples (&views[i], error))
      return FALSE;
  if (formula != NULL && (result->a = first = assay_view_read (views[0], &options, NULL)) != NULL)
    check_formula (result, first, formula, NULL);
  result->a = views[0];
  result->b = views[1];
  return TRUE;
}

static gboolean
read_views (AssayResult *result, GError **error)
{
  AssayLoadOptions options = assay_choose_what_to_load (result->analysis, result->values);

  for (guint i = 0; i < result->views->len; i++)
    {
      AssayView *view = assay_view_read (result->views->pdata[i], &options, error);

      if (view == NULL)
        return FALSE;
      assay_view_replace ((AssayView **) &result->views->pdata[i], view);
    }
  return TRUE;
}

static gboolean
split_threads (AssayResult *result, GError **error)
{
  const char *const lists[] = { assay_values_get_text (result->values, &assay_threads_a_parameter),
                                assay_values_get_text (result->values,
                                                       &assay_threads_b_parameter) };
  AssayView *sides[2];

  if (!assay_values_split_threads (result->values))
    return TRUE;
  if (result->views->len > 1)
    return assay_fail_usage (error, _ ("%s and %s are for one file"),
                             assay_values_name (result->values, &assay_threads_a_parameter),
                             assay_values_name (result->values, &assay_threads_b_parameter));
  if (!assay_view_split_threads (result->views->pdata[0], lists, NULL, sides, error))
    return FALSE;
  assay_view_replace ((AssayView **) &result->views->pdata[0], sides[0]);
  g_ptr_array_add (result->views, sides[1]);
  return TRUE;
}

/* Gives the views the groups and the formulas that the values ask for. */
static gboolean
prepare_views (AssayResult *result, GError **error)
{
  const char *const *formulas = assay_values_get_texts (result->values, &assay_metric_parameter);
  g_autoptr (AssayGroupingRule) grouping = assay_values_make_grouping (result->values, NULL);
  AssayView **views = (AssayView **) result->views->pdata;
  guint n_views = result->views->len;
  gboolean is_of_counters = asks_for_counters (result, formulas);

  if (is_of_counters && n_views > 1 && assay_views_are_thread_sides (views[0], views[1]))
    return assay_fail (error, ASSAY_ERROR_MISSING,
                       _ ("Counters over time are of the whole run, and not of single threads"));
  for (guint i = 0; i < n_views; i++)
    {
      if (is_of_counters)
        assay_view_replace (&views[i], assay_view_of_counters (views[i]));
      if (!(result->analysis->needs & ASSAY_NEEDS_WHOLE_PROFILE)
          && !assay_view_cut_samples (&views[i], error))
        return FALSE;
      if (grouping != NULL)
        assay_view_replace (&views[i], assay_view_with_grouping (views[i], grouping));
      for (guint j = 0; formulas != NULL && formulas[j] != NULL; j++)
        assay_view_replace (&views[i], assay_view_with_series (views[i], formulas[j]));
    }
  if (!assay_analysis_applies (result->analysis, views, n_views, error))
    return FALSE;
  result->a = views[0];
  result->b = n_views > 1 ? views[1] : NULL;

  for (guint i = 0; i < n_views; i++)
    for (guint j = 0; formulas != NULL && formulas[j] != NULL; j++)
      if (!check_formula (result, views[i], formulas[j], error))
        return FALSE;
  return TRUE;
}

static void
begin_step (GCancellable *cancellable)
{
  if (cancellable != NULL)
    g_cancellable_push_current (cancellable);
}

/* A cancelled step has left its loops early, so neither its outcome nor its error counts. */
static gboolean
end_step (GCancellable *cancellable, GError **error)
{
  if (cancellable != NULL)
    g_cancellable_pop_current (cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    return TRUE;
  g_clear_error (error);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
assay_result_run (AssayResult *result, GCancellable *cancellable, GError **error)
{
  gboolean has_run;

  begin_step (cancellable);
  has_run = assay_values_check (result->values, error)
            && (result->analysis->needs & ASSAY_NEEDS_ONLY_FIGURES
                    ? prepare_for_figures (result, error)
                    : read_views (result, error) && split_threads (result, error)
                          && prepare_views (result, error))
            && (result->analysis->run == NULL || result->analysis->run (result, error));
  return end_step (cancellable, error) && has_run;
}

AssayTable *
assay_result_make_table (AssayResult *result, GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayTable) table = NULL;

  if (result->analysis->table.make == NULL)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("This chart has no table"));
      return NULL;
    }
  begin_step (cancellable);
  table = result->analysis->table.make (result, error);
  return end_step (cancellable, error) ? g_steal_pointer (&table) : NULL;
}

AssayChart *
assay_fail_without_chart (GError **error)
{
  assay_fail (error, ASSAY_ERROR_MISSING, _ ("This table has no chart"));
  return NULL;
}

AssayChart *
assay_result_make_chart (AssayResult *result, GCancellable *cancellable, GError **error)
{
  g_autoptr (AssayChart) chart = NULL;

  if (result->analysis->chart.make == NULL)
    return assay_fail_without_chart (error);
  begin_step (cancellable);
  chart = result->analysis->chart.make (result, error);
  return end_step (cancellable, error) ? g_steal_pointer (&chart) : NULL;
}
