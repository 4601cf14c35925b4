/* Keeps an AssayRanking. */

#include "assay-bar-chart.h"
#include "assay-ranking.h"
#include "assay-shared-steps.h"

static gboolean
run (AssayResult *result, GError **error)
{
  AssayQuery query = assay_values_get_query (result->values);

  return assay_views_check_group (result->a, NULL, query.group, error)
         && assay_result_keep (result, assay_ranking_new (result->a, &query, error),
                               assay_ranking_free);
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  return assay_ranking_to_table (result->kept);
}

static AssayChart *
make_chart (AssayResult *result, GError **error)
{
  g_autoptr (AssayTable) bars = assay_ranking_to_table (result->kept);

  return assay_bar_chart_new (bars);
}

const AssayAnalysis assay_top_analysis = {
  .id = "top",
  .title = N_ ("Events"),
  .summary = N_ ("Rank a profile's events"),
  .needs = ASSAY_NEEDS_ONLY_FUNCTIONS,
  .parameters = ASSAY_PARAMETERS (ASSAY_RANKING_PARAMETERS, ASSAY_THREAD_PARAMETERS,
                                  ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .applies = assay_view_check_profile,
  .run = run,
  .table.make = make_table,
  .chart.summary = N_ ("Draw a profile's largest events"),
  .chart.make = make_chart,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
