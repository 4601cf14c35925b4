/* Keeps what event.c does, if an event is named. */

#include "assay-per-thread.h"
#include "assay-shared-steps.h"

static gboolean
run (AssayResult *result, GError **error)
{
  return !assay_values_have (result->values, &assay_event_parameter)
         || assay_event_analysis.run (result, error);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  AssayQuery query = assay_values_get_query (result->values);

  return result->kept != NULL ? g_object_ref (result->kept)
                              : assay_list_threads (result->a, &query, error);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  return result->kept != NULL ? assay_event_analysis.chart.make (result, error)
                              : assay_result_draw_balance (result, error);
}

const AssayAnalysis assay_threads_analysis = {
  .id = "threads",
  .title = N_ ("Threads"),
  .summary = N_ ("List a profile's threads, or one event on each"),
  .parameters =
      ASSAY_PARAMETERS (&assay_event_parameter, &assay_metric_parameter, &assay_by_parameter,
                        &assay_model_parameter, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .run = run,
  .table.make = make_table,
  .chart.summary = N_ ("Draw each thread’s activities"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_CLUSTERING_PARAMETERS, ASSAY_LINEUP_PARAMETERS,
                                        ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
