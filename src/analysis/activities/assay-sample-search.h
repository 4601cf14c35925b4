#pragma once

#include "assay-team.h"

/* Questions that only the single samples of a sampled trial can answer. */

/* The function with the most samples in that time, or NULL. @view is one of a sampled trial or of
 * its counters. */
const AssayFunction *assay_view_find_top_function (AssayView *view, double from, double to);

/* The grain of @metric: how much one sample adds to its total, or with @is_mean to its mean over
 * the CPU threads. The sampling error follows from it. NaN for a formula. */
double assay_view_measure_grain (AssayView *view, const AssayMetric *metric, gboolean is_mean);

/* The line of @caller below which most samples of @function lie, on the view's threads and in its
 * time; NULL where that is not known. */
const AssaySourceLine *assay_view_find_call (AssayView *view, const AssayFunction *caller,
                                             const AssayFunction *function);
