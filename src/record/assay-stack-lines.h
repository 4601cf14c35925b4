#pragma once

#include "assay-sample-sink.h"

/* A sink that spells what it takes as the lines of a recording, and appends them to @lines. */
AssaySampleSink *assay_stack_lines_new (GString *lines);
void assay_stack_lines_free (AssaySampleSink *sink);

/* As in C. Letters beyond ASCII stay as they are, but bytes that are no UTF-8 are escaped. */
char *assay_recording_escape (const char *text);
