#pragma once

#include "assay-chart.h"
#include "assay-table.h"

/* One value across threads. Where threads share a pixel it shows their lowest and highest, so a
 * single outlier stays visible. */
#define ASSAY_TYPE_THREAD_CHART (assay_thread_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayThreadChart, assay_thread_chart, ASSAY, THREAD_CHART, AssayChart)

/* Draws the ranked column of a table of threads. @marked is a row to point out, or -1. */
AssayChart *assay_thread_chart_new (AssayTable *threads, AssayInk ink, int marked);
