#include "assay-error.h"
#include "assay-ranking.h"
#include "assay-series-tables.h"
#include "assay-shared-steps.h"
#include "assay-strip-chart.h"
#include "assay-trace-counters.h"

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  assay_result_warn_of_missing_mips (result);
  if (assay_view_has_uneven_counts (result->a))
    assay_result_summarise (result, _ ("The rates of counts are per second."));
  return assay_summarise_series (result->a, error);
}

static AssayPresence *
find_presence (AssayView *view, const char *name, GError **error)
{
  AssayTrial *trial = assay_view_get_sampled_trial (view);
  g_autoptr (AssayView) of_functions = trial != NULL ? assay_view_with_trial (view, trial) : NULL;
  int event;

  if (trial == NULL)
    {
      assay_fail (error, ASSAY_ERROR_MISSING,
                  _ ("%s has no sampled call stacks, so the chart cannot show when “%s” ran"),
                  assay_view_get_name (view), name);
      return NULL;
    }
  event = assay_view_find_event (of_functions, name, error);
  return event >= 0 ? assay_presence_new (of_functions, event) : NULL;
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  const char *name = assay_values_get_text (result->values, &assay_event_parameter);
  g_autoptr (AssayPresence) presence = name != NULL ? find_presence (result->a, name, error) : NULL;
  AssayChart *chart =
      name == NULL || presence != NULL ? assay_result_draw_strips (result, error) : NULL;

  if (chart != NULL && presence != NULL)
    assay_strip_chart_add_presence (ASSAY_STRIP_CHART (chart), presence);
  return chart;
}

const AssayAnalysis assay_counters_analysis = {
  .id = "counters",
  .title = N_ ("Counters"),
  .summary = N_ ("Sum up a trace's counters and MIPS"),
  .needs = ASSAY_NEEDS_SERIES | ASSAY_NEEDS_COUNTERS,
  .parameters =
      ASSAY_PARAMETERS (&assay_formula_parameter, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_series,
  .table.make = make_table,
  .chart.summary = N_ ("Draw a trace's counters and MIPS"),
  .chart.parameters = ASSAY_PARAMETERS (ASSAY_STRIP_PARAMETERS, &assay_event_parameter),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
