#pragma once

#include "assay-stretch.h"

/* The phases in the view's time range, as AssayStretch. A brief one between two that are alike
 * joins them, since rules pass over stretches that are a small share of the trace. */
GArray *assay_list_stretches (AssayView *view);
