#pragma once

#include "assay-chart.h"
#include "assay-table.h"
#include "assay-view.h"

/* One value across threads. Where threads share a pixel it shows their lowest and highest, so a
 * single outlier stays visible. */
#define ASSAY_TYPE_THREAD_CHART (assay_thread_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayThreadChart, assay_thread_chart, ASSAY, THREAD_CHART, AssayChart)

/* Draws the ranked column of a table of threads. With a @selection, which may be NULL, the table
 * has all its trial's threads, and those that it selects stand out. */
AssayChart *assay_thread_chart_new (AssayTable *threads, AssayInk ink, AssayView *selection);
