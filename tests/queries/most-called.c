/* An analysis that Assay does not have, for test_new_analysis.py and app/test-general-page.c. */

#include "assay-bar-chart.h"
#include "assay-shared-steps.h"

static const AssayParameter places = {
  .name = "places",
  .type = ASSAY_PARAMETER_WHOLE_NUMBER,
  .title = "Places",
  .help = "How many winners",
  .placeholder = "N",
  .usual = 3,
  .least = 1,
  .most = 5,
};

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  AssayQuery query = { .by = ASSAY_MEASURE_CALLS,
                       .limit = assay_values_get (result->values, &places) };
  g_autoptr (AssayRanking) ranking = assay_ranking_new (result->a, &query, error);

  return ranking != NULL ? assay_ranking_to_table (ranking) : NULL;
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  g_autoptr (AssayTable) table = make_table (result, error);

  return table != NULL ? assay_bar_chart_new (table) : NULL;
}

const AssayAnalysis assay_most_called_analysis = {
  .id = "most-called",
  .title = "Most Called",
  .summary = "List the most called events",
  .parameters = ASSAY_PARAMETERS (&places, ASSAY_THREAD_PARAMETERS),
  .applies = assay_view_check_profile,
  .table.make = make_table,
  .chart.summary = "Draw the most called events",
  .chart.make = make_chart,
};
