#pragma once

#include "assay-call-tree.h"
#include "assay-comparison.h"
#include "assay-explanation.h"
#include "assay-metric.h"

/* Each takes the fields of an AssayQuery after its views, and fails the test on an error. */
#define rank(view, ...) rank_by_query (view, &(AssayQuery){ __VA_ARGS__ })
#define compare(a, b, ...) compare_by_query (a, b, &(AssayQuery){ __VA_ARGS__ })

AssayTable *rank_by_query (AssayView *view, const AssayQuery *query);
AssayComparison *compare_by_query (AssayView *a, AssayView *b, const AssayQuery *query);

/* As rows_of() gives them: the summary of each series, the ranking of source lines, and every
 * node of a call tree. */
const char *series_rows_of (AssayView *view, const char *column_ids);
const char *line_rows_of (AssayView *view, const char *column_ids);
const char *rows_of_tree (const AssayCallTree *tree, const char *column_ids);

/* Of the series that @formula derives. */
double series_mean_of (AssayView *view, const char *formula);

/* Each fails the test where the formula does not turn out as its name says. */
AssayMetric *accepted_metric (AssayView *view, const char *text);
const GError *refused_metric (AssayView *view, const char *text);

/* The mean exclusive value of the event "f". */
double value_of_f (AssayView *view, const char *text);

AssayExplanation *explain (AssayView *a, AssayView *b, gboolean is_weak);
