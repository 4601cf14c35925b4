#pragma once

#include "assay-table.h"
#include "assay-view.h"

/* Starts the id of a column that divides each sum by one counter's. */
#define ASSAY_RATIO_PREFIX "per_"

/* Tables of a trace's series, over the view's time range. */

/* Whether it is of a counter trace whose samples differ in length. */
gboolean assay_view_has_uneven_counts (AssayView *view);

/* A row for each series: series, title, samples, sum, mean, min, max; with uneven counts rate,
 * min_rate and max_rate; then for each count a column per_ID with the row's sum over that count's.
 * Keys index assay_series_list(). */
AssayTable *assay_summarise_series (AssayView *view, GError **error);

/* A lazy row for each sample: time, then a column for each series, and with uneven counts
 * interval. */
AssayTable *assay_list_samples (AssayView *view, GError **error);

/* For other tables of series: the columns series and title. */
AssayTable *assay_series_table_new (void);
void assay_series_table_add_row (AssayTable *table, gsize key, const AssaySeriesInfo *info);
