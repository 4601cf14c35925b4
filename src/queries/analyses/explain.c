/* Keeps an AssayExplanation, unless the metadata are asked for. */

#include "assay-metadata-differences.h"
#include "assay-shared-steps.h"
#include "assay-verdict.h"
#include "assay-waterfall-chart.h"

static gboolean
run (AssayResult *result, GError **error)
{
  gboolean is_weak = assay_result_is_weak (result);

  return assay_values_get (result->values, &assay_metadata_parameter)
         || assay_result_keep (result, assay_explanation_new (result->a, result->b, is_weak, error),
                               assay_explanation_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  if (result->kept == NULL)
    return assay_compare_metadata (result->a, result->b);
  result->summary = assay_explanation_describe (result->kept);
  return assay_explanation_to_table (result->kept,
                                     assay_values_get (result->values, &assay_number_parameter));
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  if (result->kept == NULL)
    return assay_fail_without_chart (error);
  return assay_waterfall_chart_new (result->kept,
                                    assay_values_get (result->values, &assay_number_parameter));
}

const AssayAnalysis assay_explain_analysis = {
  .id = "explain",
  .title = N_ ("Where the Difference Comes From"),
  .summary = N_ ("Say why one run takes more time than another"),
  .takes = ASSAY_TAKES_PAIR,
  .takes_repeats = TRUE,
  .parameters =
      ASSAY_PARAMETERS (&assay_number_parameter, ASSAY_SCALING_PARAMETERS,
                        &assay_counters_parameter, ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS,
                        ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&assay_metadata_parameter),
  .table.make = make_table,
  .chart.summary = N_ ("Draw the difference as a waterfall"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
