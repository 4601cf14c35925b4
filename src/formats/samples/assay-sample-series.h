#pragma once

#include "assay-trial.h"

/* Gives the trial a series for each metric of a sampled timeline, summed over its threads. It
 * leaves out the samples of @idle_stack, which is 0 for none. */
gboolean assay_count_samples_over_time (const AssayTimeline *timeline, guint32 idle_stack,
                                        AssayTrial *trial, GError **error);
