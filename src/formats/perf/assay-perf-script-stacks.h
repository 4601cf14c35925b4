#pragma once

#include "assay-sample-sink.h"

/* Makes a sink's stacks of the frames that `perf script` prints. Each text is parsed once. */
typedef struct _AssayScriptStacks AssayScriptStacks;

AssayScriptStacks *assay_script_stacks_new (AssaySampleSink *sink);
void assay_script_stacks_free (AssayScriptStacks *stacks);

/* These two describe the stack in hand, from the inside outwards. */
gboolean assay_script_stacks_add_code (AssayScriptStacks *stacks, const char *code, GError **error);
void assay_script_stacks_add_source (AssayScriptStacks *stacks, char *source);

void assay_script_stacks_discard (AssayScriptStacks *stacks);

/* Its number, after which another begins. ASSAY_NO_INDEX comes with an error. */
guint32 assay_script_stacks_take (AssayScriptStacks *stacks, GError **error);
