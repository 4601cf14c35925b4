#include "analyses.h"

#include "scratch.h"

AssayTable *
rank_by_query (AssayView *view, const AssayQuery *query)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssayRanking) ranking = assay_ranking_new (view, query, &error);

  g_assert_no_error (error);
  return hold (assay_ranking_to_table (ranking));
}

AssayComparison *
compare_by_query (AssayView *a, AssayView *b, const AssayQuery *query)
{
  g_autoptr (GError) error = NULL;
  AssayComparison *comparison = assay_comparison_new (a, b, query, &error);

  g_assert_no_error (error);
  return hold_with (comparison, (GDestroyNotify) assay_comparison_free);
}
