#pragma once

#include "assay-team.h"

/* How the time of a sampled run divides, taking the view's threads together. */
typedef struct
{
  double length;
  /* The time in which none of them runs; and the part of that in which one could. Without recorded
   * states, the first is what their CPU time leaves of the run, and the second is NaN. */
  double still, ready;
} AssayOccupancy;

/* @cpu_time is that of those threads, in the view's range. */
AssayOccupancy assay_view_measure_occupancy (AssayView *view, double cpu_time);
