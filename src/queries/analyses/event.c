/* Keeps the AssayTable of the event on each thread. */

#include "assay-per-thread.h"
#include "assay-shared-steps.h"
#include "assay-thread-chart.h"

static gboolean
run (AssayResult *result, GError **error)
{
  AssayQuery query = assay_values_get_query (result->values);
  int event = assay_result_find_event (result, error);
  g_autoptr (AssayView) view = assay_view_with_event (result->a, event);

  return event >= 0
         && assay_result_keep (result, assay_event_across_threads (view, &query, error),
                               g_object_unref);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  const AssayEvent *event = assay_profile_event (assay_view_get_profile (result->a, NULL),
                                                 assay_result_find_event (result, NULL));

  return assay_thread_chart_new (result->kept, assay_ink_for_function (event->function), NULL);
}

const AssayAnalysis assay_event_analysis = {
  .id = "event",
  .title = N_ ("Event"),
  .parameters =
      ASSAY_PARAMETERS (&assay_event_parameter, &assay_metric_parameter, &assay_by_parameter,
                        &assay_model_parameter, &assay_speed_parameter),
  .applies = assay_view_check_threads,
  .run = run,
  .chart.summary = N_ ("Draw one event across threads"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
