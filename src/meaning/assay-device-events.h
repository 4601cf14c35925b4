#pragma once

#include "assay-timeline.h"

/* Marks the functions that devices run, once the threads have their roles. A function that a CPU
 * runs too, such as a kernel and its stub, becomes two. @timeline may be NULL. */
void assay_profile_split_device_events (AssayProfile *profile, AssayTimeline *timeline);
