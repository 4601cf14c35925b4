#include <glib/gi18n-lib.h>

#include "assay-api-private.h"
#include "assay-error.h"
#include "assay-result.h"
#include "assay-shared-parameters.h"
#include "assay-text.h"

/* A table has the result that it came from, but not what the analysis kept, which can be the table
 * itself. So it keeps its trials alive, and its chart is worked out when it is asked for. */
#define ORIGIN "assay-origin"
#define SUMMARY "assay-summary"

static AssayResult *
start_again (const AssayResult *result)
{
  return assay_result_new (result->analysis, (AssayView **) result->views->pdata,
                           result->views->len, result->values);
}

static AssayResult *
start (const char *id, AssayOutputs outputs, AssayView **views, guint n_views,
       AssayOptions *options, GError **error)
{
  const AssayAnalysis *analysis = assay_analysis_find (id);
  g_autoptr (GPtrArray) parameters = NULL;
  g_autoptr (AssayValues) values = NULL;

  if (analysis == NULL)
    {
      assay_fail (error, ASSAY_ERROR_INVALID_VALUE, _ ("There is no analysis “%s”"), id);
      return NULL;
    }
  parameters = assay_analysis_list_parameters (analysis, outputs);
  for (guint i = parameters->len; i-- > 0;)
    if (((const AssayParameter *) parameters->pdata[i])->setter == ASSAY_SET_BY_VIEW)
      g_ptr_array_remove_index (parameters, i);
  g_ptr_array_add (parameters, NULL);
  values = assay_options_read (options, (const AssayParameter *const *) parameters->pdata, error);
  if (values == NULL)
    return NULL;
  /* The manual promises other languages all rows. */
  if (!assay_values_have (values, &assay_number_parameter))
    assay_values_set (values, &assay_number_parameter, 0, NULL);
  return assay_result_new (analysis, views, n_views, values);
}

static AssayTable *
tabulate (AssayResult *origin, GError **error)
{
  g_autoptr (AssayResult) result = start_again (origin);
  g_autoptr (AssayTable) table =
      assay_result_run (result, NULL, error) ? assay_result_make_table (result, NULL, error) : NULL;

  if (table == NULL)
    return NULL;
  if (result->objection != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&result->objection));
      return NULL;
    }
  g_object_set_data_full (G_OBJECT (table), SUMMARY, g_steal_pointer (&result->summary), g_free);
  g_object_set_data_full (G_OBJECT (table), ORIGIN, assay_result_ref (origin),
                          (GDestroyNotify) assay_result_unref);
  return assay_attach_warnings (g_steal_pointer (&table), result->warnings);
}

static AssayChart *
draw (const AssayResult *origin, GError **error)
{
  g_autoptr (AssayResult) result = start_again (origin);
  AssayChart *chart;

  assay_text_separate_thousands_in_thread (TRUE);
  chart =
      assay_result_run (result, NULL, error) ? assay_result_make_chart (result, NULL, error) : NULL;
  assay_text_separate_thousands_in_thread (FALSE);
  return assay_attach_warnings (chart, result->warnings);
}

AssayTable *
assay_make_table (const char *id, AssayView **views, guint n_views, AssayOptions *options,
                  GError **error)
{
  g_autoptr (AssayResult) origin =
      start (id, ASSAY_OF_TABLE | ASSAY_OF_CHART, views, n_views, options, error);

  return origin != NULL ? tabulate (origin, error) : NULL;
}

AssayChart *
assay_make_chart (const char *id, AssayView **views, guint n_views, AssayOptions *options,
                  GError **error)
{
  g_autoptr (AssayResult) origin = start (id, ASSAY_OF_CHART, views, n_views, options, error);

  return origin != NULL ? draw (origin, error) : NULL;
}

AssayChart *
assay_table_make_chart (AssayTable *self, GError **error)
{
  const AssayResult *origin = g_object_get_data (G_OBJECT (self), ORIGIN);

  return origin != NULL ? draw (origin, error) : assay_fail_without_chart (error);
}

const char *
assay_table_get_summary (AssayTable *self)
{
  return g_object_get_data (G_OBJECT (self), SUMMARY);
}

/* The rest are the analyses that the manual promises as methods of a view. A new analysis needs no
 * such function. */

static AssayTable *
tabulate_pair (const char *id, AssayView *a, AssayView *b, AssayOptions *options, GError **error)
{
  return assay_make_table (id, (AssayView *[]){ a, b }, b != NULL ? 2 : 1, options, error);
}

static AssayTable *
list_contents (const char *id, AssayView *view)
{
  g_autoptr (AssayOptions) none = g_object_new (ASSAY_TYPE_OPTIONS, NULL);

  return assay_make_table (id, &view, 1, none, NULL);
}

AssayTable *
assay_view_metrics (AssayView *self)
{
  return list_contents ("metrics", self);
}

AssayTable *
assay_view_metadata (AssayView *self)
{
  return list_contents ("metadata", self);
}

AssayTable *
assay_view_rank (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("top", &self, 1, options, error);
}

AssayTable *
assay_view_threads (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("threads", &self, 1, options, error);
}

AssayTable *
assay_view_imbalance (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("imbalance", &self, 1, options, error);
}

AssayTable *
assay_view_power (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("power", &self, 1, options, error);
}

AssayTable *
assay_view_counters (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("counters", &self, 1, options, error);
}

AssayTable *
assay_view_samples (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("samples", &self, 1, options, error);
}

AssayTable *
assay_view_phases (AssayView *self, AssayOptions *options, GError **error)
{
  return assay_make_table ("phases", &self, 1, options, error);
}

AssayTable *
assay_view_compare (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  return tabulate_pair ("compare", self, other, options, error);
}

AssayTable *
assay_view_explain (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  return tabulate_pair ("explain", self, other, options, error);
}

AssayTable *
assay_view_diagnose (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  return tabulate_pair ("diagnose", self, other, options, error);
}

AssayTable *
assay_study_scaling (AssayView **views, guint n_views, AssayOptions *options, GError **error)
{
  return assay_make_table ("scaling", views, n_views, options, error);
}

/* Unlike the analysis, it clusters by its metric. */
AssayTable *
assay_view_cluster (AssayView *self, AssayOptions *options, GError **error)
{
  g_autoptr (AssayResult) origin =
      start ("clusters", ASSAY_OF_TABLE | ASSAY_OF_CHART, &self, 1, options, error);
  const char *metric =
      origin != NULL ? assay_values_get_text (origin->values, &assay_metric_parameter) : NULL;

  if (origin == NULL
      || (metric != NULL
          && !assay_values_parse (origin->values, &assay_feature_metric_parameter, metric, error)))
    return NULL;
  return tabulate (origin, error);
}
