#pragma once

#include "assay-query.h"
#include "assay-trace-counters.h"

/* The inputs, then each of the view's derived series that the trace can supply. */
GPtrArray *assay_series_list (AssayView *view);

/* Builds every series' levels now, so that the first frame does not have to. */
void assay_series_list_prepare (AssayView *view);
gboolean assay_series_list_is_prepared (AssayView *view);

/* A side is NULL where that trace lacks the counter. */
typedef struct
{
  AssaySeries *sides[2];
} AssaySeriesPair;

/* Pairs by what is counted, whichever slot it is in. @b may be NULL. */
GArray *assay_series_list_pairs (AssayView *a, AssayView *b);

static inline const AssaySeriesInfo *
assay_series_pair_get_info (const AssaySeriesPair *pair)
{
  return assay_series_get_info (pair->sides[pair->sides[0] != NULL ? 0 : 1]);
}

/* Counts are shown per second, since a count per sample would make a spike of each long sample.
 * Only totals, and samples of exactly a millisecond, are shown as they are. */

gboolean assay_series_is_shown_per_second (const AssaySeries *series);

/* Its title says “per s”. */
AssaySeries *assay_series_new_per_second (AssaySeries *count);

/* As assay_series_list_pairs(), with both sides of a count per second where either is,
 * or only one is a total. */
GArray *assay_series_list_shown_pairs (AssayView *a, AssayView *b);

/* Builds the levels of those that are per second. */
void assay_series_prepare_shown_pairs (AssayView *a, AssayView *b);

/* For each of assay_series_list_pairs(), whether it is neither among @ids nor a formula. Fails
 * where one of @ids is missing; if that is for want of a speed, the message names @speed_option. */
gboolean *assay_series_flag_others (AssayView *a, AssayView *b, const char *const *ids,
                                    const char *speed_option, GError **error);

/* Over the view's time range. */
AssaySeriesSummary assay_view_summarise_series (AssayView *view, AssaySeries *series);
/* One figure of that. NaN for a standard deviation, and where @series is NULL. */
double assay_view_measure_series (AssayView *view, AssaySeries *series, AssayStatistic statistic);
