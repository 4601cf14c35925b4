#pragma once

#include "assay-strip.h"

/* A strip for each series on one time axis; for two traces, two columns of strips with the same
 * window and scales. Each pixel column shows the mean of its samples as a line, and their lowest
 * and highest as a band, so that no spike is lost. */
#define ASSAY_TYPE_STRIP_CHART (assay_strip_chart_get_type ())
G_DECLARE_FINAL_TYPE (AssayStripChart, assay_strip_chart, ASSAY, STRIP_CHART, AssayChart)

/* @b may be NULL. @hidden is NULL, or says for each of assay_series_list_pairs() whether to leave
 * it out. */
AssayChart *assay_strip_chart_new (AssayView *a, AssayView *b, const gboolean *hidden);
