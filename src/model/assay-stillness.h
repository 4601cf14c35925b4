#pragma once

#include "assay-timeline.h"

/* The time in which none of some threads runs, and the part of that in which one could. */
typedef struct
{
  double still, ready;
} AssayStillness;

/* @threads holds indexes (guint), or is NULL for all. Both are NaN without recorded states. */
AssayStillness assay_timeline_measure_stillness (const AssayTimeline *timeline,
                                                 const GArray *threads, double from, double to);
