#pragma once

#include "assay-input.h"
#include "assay-intervals.h"
#include "assay-recording-stacks.h"

/* Reads one of Assay's own recordings, whole or still growing. */

gboolean assay_recording_recognise (const char *head, gsize length);

/* Gives @trial the metadata and warnings, and returns the counters. Without @stacks, their lines
 * are skipped. A recording that @is_live need not have an end. */
AssayIntervals *assay_recording_read (AssayInput *input, AssayTrial *trial,
                                      AssayRecordingStacks *stacks, gboolean is_live,
                                      GError **error);

/* Only the metadata above the counters. */
gboolean assay_recording_read_head (AssayInput *input, AssayTrial *trial, GError **error);
