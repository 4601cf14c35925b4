#pragma once

#include "assay-chart.h"
#include "assay-scaling.h"

/* A stack for each run: the cost of the events that scale worst, on top of that of all others. With
 * ideal scaling every stack would be as high as the first. Its hotspots' keys index the events. */
#define ASSAY_TYPE_BREAKDOWN_CHART (assay_breakdown_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayBreakdownChart, assay_breakdown_chart, ASSAY, BREAKDOWN_CHART,
                      AssayChart)

AssayChart *assay_breakdown_chart_new (AssayScaling *scaling);
