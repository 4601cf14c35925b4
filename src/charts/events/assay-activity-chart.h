#pragma once

#include "assay-activities.h"
#include "assay-chart.h"

/* One bar for the mean CPU thread, divided by activity, and below it one for the mean device. */
#define ASSAY_TYPE_ACTIVITY_CHART (assay_activity_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayActivityChart, assay_activity_chart, ASSAY, ACTIVITY_CHART, AssayChart)

/* A bare one is the bars alone, to stand below a sentence that says what they are. */
AssayChart *assay_activity_chart_new (AssayActivities *activities, gboolean is_bare);
