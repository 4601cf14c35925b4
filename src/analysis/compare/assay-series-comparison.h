#pragma once

#include "assay-comparison.h"
#include "assay-query.h"

/* Rows for the run time and the CPU time of counter traces, and then one for each counter of either
 * trace: series, title, a, b, delta, ratio, only_in. Uneven counts are per second, except in
 * totals. The counters' keys index assay_series_list_pairs(), and the others lie past its end. */
AssayTable *assay_compare_series (AssayView *a, AssayView *b, AssayStatistic statistic,
                                  GError **error);

/* Of two recordings with stacks: the rows of their counters, and then those of their functions. A
 * row has either a series or an event. */
AssayTable *assay_compare_recordings (const AssayComparison *comparison, AssayStatistic statistic);
