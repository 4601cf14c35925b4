#pragma once

#include "assay-chart.h"
#include "assay-explanation.h"

/* An explanation as steps that lead from 0 to the whole difference: the largest events, then those
 * that appeared, those that vanished and the remainder. Its hotspots' keys index the changes. */
#define ASSAY_TYPE_WATERFALL_CHART (assay_waterfall_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayWaterfallChart, assay_waterfall_chart, ASSAY, WATERFALL_CHART,
                      AssayChart)

/* Names at most @limit events, or with 0 as many as fit. The largest that has several causes
 * starts out open. */
AssayChart *assay_waterfall_chart_new (AssayExplanation *explanation, guint limit);

/* Shows the causes of one change as steps of their own; -1 for none. */
void assay_waterfall_chart_open (AssayWaterfallChart *self, int change);
int assay_waterfall_chart_get_open (AssayWaterfallChart *self);
