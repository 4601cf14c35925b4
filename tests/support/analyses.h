#pragma once

#include "assay-call-tree.h"
#include "assay-comparison.h"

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
