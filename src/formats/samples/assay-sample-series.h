#pragma once

#include "assay-trial.h"

/* Gives the trial a series for each metric of a sampled timeline, summed over its threads. */
gboolean assay_count_samples_over_time (const AssayTimeline *timeline, AssayTrial *trial,
                                        GError **error);
