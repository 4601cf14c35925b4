/* Keeps the AssayActivities. */

#include "assay-activity-chart.h"
#include "assay-shared-steps.h"

static gboolean
run (AssayResult *result, GError **error)
{
  const char *metric = assay_values_get_text (result->values, &assay_metric_parameter);

  return assay_result_keep (result, assay_activities_new (result->a, metric, error),
                            assay_activities_unref);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  result->summary = assay_activities_describe (result->kept);
  return assay_activities_to_table (result->kept);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  return assay_activity_chart_new (result->kept, FALSE);
}

const AssayAnalysis assay_activities_analysis = {
  .id = "activities",
  .title = N_ ("Activities"),
  .summary = N_ ("Say how much of the run is work, MPI, waiting, I/O or idle"),
  .parameters = ASSAY_PARAMETERS (&assay_metric_parameter, ASSAY_THREAD_PARAMETERS,
                                  ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.make = make_table,
  .chart.summary = N_ ("Draw the activities as a bar"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
