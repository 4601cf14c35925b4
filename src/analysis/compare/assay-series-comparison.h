#pragma once

#include "assay-query.h"

/* A row for each counter of either trace: series, title, a, b, delta, ratio, only_in. Uneven
 * counts are per second, except in totals. Keys index assay_series_list_pairs(). */
AssayTable *assay_compare_series (AssayView *a, AssayView *b, AssayStatistic statistic,
                                  GError **error);
