#pragma once

#include "assay-chart.h"

/* One column of a table of trials against another, with a dot for each whole run. A column of
 * text gives a row to each of its values. A hotspot's key is that of the run's row. */
#define ASSAY_TYPE_TRIALS_CHART (assay_trials_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayTrialsChart, assay_trials_chart, ASSAY, TRIALS_CHART, AssayChart)

AssayChart *assay_trials_chart_new (AssayTable *table, guint x, guint y);
