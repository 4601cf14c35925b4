#pragma once

#include "assay-chart.h"
#include "assay-trend.h"

/* A dot for each run, on the line of its level. A hotspot's key is a run. Its side is 1 where it
 * stands for the change that ends in that run, and 0 for the run itself. */
#define ASSAY_TYPE_TREND_CHART (assay_trend_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrendChart, assay_trend_chart, ASSAY, TREND_CHART, AssayChart)

AssayChart *assay_trend_chart_new (AssayTrend *trend);
