/* What scripts can ask of several trials. */

#include <glib/gi18n-lib.h>

#include "assay-api-traces.h"
#include "assay-api.h"
#include "assay-bar-chart.h"
#include "assay-counter-tables.h"
#include "assay-error.h"
#include "assay-group-check.h"
#include "assay-scaling-chart.h"
#include "assay-script-formulas.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"

static AssayChart *
draw_comparison (AssayTable *table, gconstpointer comparison, GError **error)
{
  return assay_bar_chart_new_comparison (comparison);
}

AssayTable *
assay_view_compare (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  g_autoptr (AssayView) a = assay_view_face (self, other);
  g_autoptr (AssayView) b = assay_view_face (other, self);
  AssayComparison *comparison;
  AssayTable *table;
  AssayQuery query;

  if (!assay_options_get_query (options, &query, error))
    return NULL;
  if (assay_view_get_profile (a, NULL) == NULL && assay_view_get_profile (b, NULL) == NULL)
    return assay_result_draw_call (assay_compare_series (a, b, query.statistic, error),
                                   assay_draw_strips, &(AssayCall){ a, b, options });

  if (!assay_views_compare (a, b, error) || !assay_views_check_group (a, b, query.group, error)
      || (comparison = assay_comparison_new (a, b, &query, error)) == NULL)
    return NULL;
  table = assay_comparison_to_table (comparison);
  assay_result_warn (table, comparison->a->metric->program->warning);
  return assay_result_draw (table, draw_comparison, comparison,
                            (GDestroyNotify) assay_comparison_free);
}

static AssayChart *
draw_waterfall (AssayTable *table, gconstpointer source, GError **error)
{
  const AssayCall *call = source;
  g_autoptr (AssayExplanation) explanation =
      assay_explanation_new (call->a, call->b, call->options->weak, error);

  return explanation != NULL ? assay_waterfall_chart_new (explanation, call->options->n) : NULL;
}

AssayTable *
assay_view_explain (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  g_autoptr (AssayView) a = assay_view_face (self, other);
  g_autoptr (AssayView) b = assay_view_face (other, self);
  g_autoptr (AssayExplanation) explanation = NULL;
  AssayTable *table;

  if (!assay_options_check_range ("n", options->n, 0, G_MAXINT, error)
      || (explanation = assay_explanation_new (a, b, options->weak, error)) == NULL)
    return NULL;
  table = assay_explanation_to_table (explanation, options->n);
  assay_result_take_summary (table, assay_explanation_describe (explanation));
  return assay_result_draw_call (table, draw_waterfall, &(AssayCall){ a, b, options });
}

static AssayChart *
draw_speedup (AssayTable *table, gconstpointer scaling, GError **error)
{
  return assay_scaling_chart_new ((AssayScaling *) scaling, ASSAY_SCALING_SPEEDUP);
}

AssayTable *
assay_study_scaling (AssayView **views, guint n_views, AssayOptions *options, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  AssayScaling *scaling;
  AssayTable *table;

  if (n_views < 2)
    {
      assay_fail (error, ASSAY_ERROR_MISSING, _ ("Scaling takes two trials or more"));
      return NULL;
    }
  for (guint i = 0; i < n_views; i++)
    g_ptr_array_add (runs, assay_view_with_formulas_of (views[i], views[0]));
  scaling =
      assay_scaling_new (runs, &(AssayScalingOptions){ options->metric, options->weak }, error);
  if (scaling == NULL)
    return NULL;
  table = assay_scaling_to_table (scaling);
  assay_result_take_summary (table, assay_scaling_describe (scaling));
  assay_result_warn (table, scaling->warning);
  return assay_result_draw (table, draw_speedup, scaling, (GDestroyNotify) assay_scaling_unref);
}
