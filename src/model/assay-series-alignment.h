#pragma once

#include "assay-series.h"

/* Lists series side by side that were sampled at different times. */

/* An axis with a sample wherever one of @series, which is not empty, has one. */
AssayTimeAxis *assay_series_merge_axes (const GPtrArray *series, GError **error);

/* @series on such an axis, without a value where none of its own samples starts. */
AssaySeries *assay_series_new_aligned (AssaySeries *series, AssayTimeAxis *axis);
