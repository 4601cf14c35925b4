#pragma once

#include "assay-chart.h"
#include "assay-comparison.h"

/* A ranking as bars, or two side by side on one scale. Its hotspots' keys are the events'. */
#define ASSAY_TYPE_BAR_CHART (assay_bar_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayBarChart, assay_bar_chart, ASSAY, BAR_CHART, AssayChart)

AssayChart *assay_bar_chart_new (AssayTable *ranking);
/* Its first ten events, and more where there is room, but none whose value is 0. This sets the
 * ranking's limit. */
AssayChart *assay_bar_chart_new_leaders (AssayRanking *ranking);
AssayChart *assay_bar_chart_new_comparison (const AssayComparison *comparison);

/* Any two tables of one quantity, for the two sides of a comparison. */
AssayChart *assay_bar_chart_new_pair (AssayView *a, AssayTable *of_a, AssayView *b,
                                      AssayTable *of_b, const char *subtitle);

/* Marks an event on each side; -1 for none. */
void assay_bar_chart_highlight (AssayBarChart *self, int in_a, int in_b);
