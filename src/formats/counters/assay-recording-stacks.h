#pragma once

#include "assay-sampled-run.h"

/* Replays the lines of one recording that hold threads, frames, stacks, samples and states. */
typedef struct _AssayRecordingStacks AssayRecordingStacks;

AssayRecordingStacks *assay_recording_stacks_new (AssaySampledRun *run);
void assay_recording_stacks_free (AssayRecordingStacks *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayRecordingStacks, assay_recording_stacks_free)

/* @names has spaces between them, and the samples count them from 0. */
gboolean assay_recording_stacks_add_metrics (AssayRecordingStacks *self, const char *names,
                                             GError **error);

/* Skips a line whose first word it does not know. */
gboolean assay_recording_stacks_read_line (AssayRecordingStacks *self, const char *line,
                                           GError **error);

/* Whether a sample has fallen in the command's own code. */
gboolean assay_recording_stacks_have_code (const AssayRecordingStacks *self);

/* Undoes the writer's escapes, and gives valid UTF-8. */
char *assay_recording_unescape (const char *text);
