#include "analyses.h"

#include "assay-call-tables.h"
#include "assay-line-ranking.h"
#include "assay-series-formulas.h"
#include "assay-series-tables.h"
#include "checks.h"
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

const char *
series_rows_of (AssayView *view, const char *column_ids)
{
  return rows_of (hold (assay_summarise_series (view, NULL)), column_ids);
}

const char *
line_rows_of (AssayView *view, const char *column_ids)
{
  g_autoptr (AssayLineRanking) lines = assay_line_ranking_new (view, NULL, NULL, NULL, NULL);

  g_assert_nonnull (lines);
  return rows_of (hold (assay_line_ranking_to_table (lines, 0)), column_ids);
}

const char *
rows_of_tree (const AssayCallTree *tree, const char *column_ids)
{
  return rows_of (hold (assay_call_tree_to_table (tree, G_MAXUINT, -1)), column_ids);
}

double
series_mean_of (AssayView *view, const char *formula)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AssaySeries) series = assay_series_derive (view, formula, NULL, &error);

  g_assert_no_error (error);
  return assay_series_summarise (series, 0, G_MAXSIZE).mean;
}

AssayMetric *
accepted_metric (AssayView *view, const char *text)
{
  g_autoptr (GError) error = NULL;
  AssayMetric *metric = assay_metric_find (view, text, &error);

  g_assert_no_error (error);
  return hold_with (metric, (GDestroyNotify) assay_metric_free);
}

const GError *
refused_metric (AssayView *view, const char *text)
{
  GError *error = NULL;

  if (assay_metric_find (view, text, &error) != NULL)
    g_error ("\"%s\" should be refused", text);
  return hold_with (error, (GDestroyNotify) g_error_free);
}

double
value_of_f (AssayView *view, const char *text)
{
  return table_number (rank (view, .metric = (char *) text), "f", "exclusive");
}

AssayExplanation *
explain (AssayView *a, AssayView *b, gboolean is_weak)
{
  g_autoptr (GError) error = NULL;
  AssayExplanation *explanation = assay_explanation_new (a, b, is_weak, &error);

  g_assert_no_error (error);
  return hold_with (explanation, (GDestroyNotify) assay_explanation_unref);
}
