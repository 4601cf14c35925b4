/* Keeps an AssayModels. */

#include "assay-error.h"
#include "assay-model-chart.h"
#include "assay-ranking.h"
#include "assay-shared-steps.h"

/* Unlike the shared one, it does not follow the event that is selected in the window. */
static const AssayParameter function = {
  .name = "event",
  .type = ASSAY_PARAMETER_EVENT,
  .title = N_ ("Event"),
  .help = N_ ("Draw this function, not the whole run"),
  .placeholder = N_ ("NAME"),
};

static gboolean
run (AssayResult *result, GError **error)
{
  AssayModelOptions options = {
    .metric = assay_values_get_text (result->values, &assay_metric_parameter),
    .is_weak = assay_result_is_weak (result),
    .parameter = assay_values_get_text (result->values, &assay_over_parameter),
    .parameter_option = assay_values_name (result->values, &assay_over_parameter),
    .target = assay_values_get_number (result->values, &assay_at_parameter),
  };
  AssayModels *models = assay_models_new (result->views, &options, error);

  if (models != NULL && models->measured->warning->len > 0)
    assay_result_warn (result, models->measured->warning->str);
  return assay_result_keep (result, models, assay_models_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  g_autofree char *sentences = assay_models_describe (result->kept);

  assay_result_summarise_lines (result, sentences);
  return assay_models_to_table (result->kept,
                                assay_values_get (result->values, &assay_number_parameter));
}

/* By the events of the largest run. */
static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  AssayModels *models = result->kept;
  const AssayRuns *rows = models->measured->rows;
  const char *name = assay_values_get_text (result->values, &function);
  guint last = rows->views->len - 1;
  int event = name != NULL ? assay_view_find_event (rows->views->pdata[last], name, error) : -1;

  if (name == NULL)
    return assay_model_chart_new (models, 0);
  for (guint i = 1; event >= 0 && i < models->models->len; i++)
    if (assay_models_get (models, i)->row == assay_runs_get_row (rows, last, event))
      return assay_model_chart_new (models, i);
  if (event >= 0)
    assay_fail (error, ASSAY_ERROR_MISSING, _ ("Only the CPU’s functions have models"));
  return NULL;
}

const AssayAnalysis assay_model_analysis = {
  .id = "model",
  .title = N_ ("Model"),
  .summary = N_ ("Fit formulas to runs of five sizes or more, and predict another"),
  .takes = ASSAY_TAKES_RUNS,
  .parameters =
      ASSAY_PARAMETERS (&assay_metric_parameter, &assay_at_parameter, &assay_over_parameter,
                        ASSAY_SCALING_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&assay_number_parameter),
  .table.make = make_table,
  .chart.summary = N_ ("Draw the model of the run or of a function, with its test"),
  .chart.parameters = ASSAY_PARAMETERS (&function),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
