#pragma once

#include "assay-query.h"
#include "assay-table.h"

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

/* A row for each counter of either trace: series, title, a, b, delta, ratio, only_in. Uneven
 * counts are per second, except in totals. Keys index assay_series_list_pairs(). */
AssayTable *assay_compare_series (AssayView *a, AssayView *b, AssayStatistic statistic,
                                  GError **error);

/* Fails, naming the trial, where it has no series. */
gboolean assay_view_check_series (AssayView *view, GError **error);

/* "11.000 s to 19.000 s" */
char *assay_describe_time_range (double from, double to);
/* Adds that to a caption, if the view's profile is of a range of an event trace. */
void assay_view_add_time_clause (AssayView *view, GString *line);
