#pragma once

#include "assay-measured-runs.h"

/* For each run the steps of its main loop, and in @label the event whose calls they are. NULL
 * unless the calls show such a loop, and its steps differ. */
double *assay_count_differing_steps (const AssayMeasuredRuns *measured, const char **label);
