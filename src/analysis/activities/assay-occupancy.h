#pragma once

#include "assay-team.h"

/* How the time of a sampled run divides, taking the view's threads together. */
typedef struct
{
  double length;
  /* @still is the time in which none of them runs, and @ready the part of it in which one waits for
   * a processor. If the states were not recorded, @still is the length less the CPU time, and
   * @ready is NaN. */
  double still, ready;
} AssayOccupancy;

/* @cpu_time is that of those threads, in the view's range. */
AssayOccupancy assay_view_measure_occupancy (AssayView *view, double cpu_time);
