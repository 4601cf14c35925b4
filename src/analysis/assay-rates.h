#pragma once

#include "assay-series-list.h"

/* Where samples differ in length, a count per sample would make a spike of each long one. Such
 * counts are shown per second. */

gboolean assay_series_is_uneven_count (const AssaySeries *series);

/* Its title says “per s”. */
AssaySeries *assay_series_new_per_second (AssaySeries *count);

/* As assay_series_list_pairs(), with both sides of a count per second where either is uneven,
 * or only one is a total. */
GArray *assay_series_list_shown_pairs (AssayView *a, AssayView *b);

/* Builds the levels of those that are per second. */
void assay_series_prepare_shown_pairs (AssayView *a, AssayView *b);
