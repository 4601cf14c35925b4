/* Keeps an AssayScaling. */

#include "assay-scaling-chart.h"
#include "assay-shared-steps.h"

static const AssayParameter events = {
  .name = "events",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Events"),
  .help = N_ ("List the events that scale worst instead"),
};

static const AssayParameter show = {
  .name = "show",
  .type = ASSAY_PARAMETER_CHOICE,
  .title = N_ ("Show"),
  .help = N_ ("What to draw"),
  .choices = "speedup|efficiency|events",
  .choice_titles = N_ ("Speedup|Efficiency|Events"),
};

static gboolean
run (AssayResult *result, GError **error)
{
  AssayScalingOptions options = {
    .metric = assay_values_get_text (result->values, &assay_metric_parameter),
    .is_weak = assay_result_is_weak (result),
    .without_setup = assay_values_get (result->values, &assay_without_setup_parameter),
  };
  AssayScaling *scaling = assay_scaling_new (result->views, &options, error);

  if (scaling != NULL)
    assay_result_warn (result, scaling->warning);
  return assay_result_keep (result, scaling, assay_scaling_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  g_autofree char *sentence = assay_scaling_describe (result->kept);

  assay_result_summarise_lines (result, sentence);
  if (assay_values_get (result->values, &events))
    return assay_scaling_events_to_table (
        result->kept, assay_values_get (result->values, &assay_number_parameter));
  return assay_scaling_to_table (result->kept);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  return assay_scaling_chart_new (result->kept, assay_values_get (result->values, &show));
}

const AssayAnalysis assay_scaling_analysis = {
  .id = "scaling",
  .title = N_ ("Scaling"),
  .summary = N_ ("Give the speedup and efficiency of runs of several sizes"),
  .takes = ASSAY_TAKES_RUNS,
  .parameters = ASSAY_PARAMETERS (&assay_metric_parameter, ASSAY_SCALING_PARAMETERS,
                                  &assay_without_setup_parameter, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&events, &assay_number_parameter),
  .table.make = make_table,
  .chart.summary = N_ ("Draw the speedup, the efficiencies or the worst events"),
  .chart.parameters = ASSAY_PARAMETERS (&show),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
