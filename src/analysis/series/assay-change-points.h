#pragma once

#include "assay-series.h"

/* The samples (gsize) at which the rates of @counts change, in order, without the first and the
 * end. The counts share an axis. docs/counters.md gives the limits. */
GArray *assay_find_change_points (const GPtrArray *counts);

/* Where a change is known to be from @low to @high, however weak: the sample there at which two
 * levels best fit those from @first up to @end. */
gsize assay_place_change_point (const GPtrArray *counts, gsize first, gsize end, gsize low,
                                gsize high);
