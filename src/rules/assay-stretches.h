#pragma once

#include "assay-view.h"

/* A part of a trace, in microseconds. */
typedef struct
{
  double from, to;
} AssayStretch;

static inline double
assay_stretch_get_length (AssayStretch stretch)
{
  return stretch.to - stretch.from;
}

/* The view's time range. */
AssayStretch assay_stretch_of_view (AssayView *view);

/* Cuts the view's time range where the rates of its counters change for good. */
GArray *assay_find_stretches (AssayView *view);

/* The share of the time that the processor ran: by the clock or the speed where there is one, else
 * against the busiest part of the trace. NaN without cycles. */
double assay_measure_busy_share (AssayView *view, AssayStretch stretch);
