#pragma once

#include "assay-sample-sink.h"

/* Gives a sink each different frame once, and remembers its number. */
typedef struct _AssayFrameSet AssayFrameSet;

AssayFrameSet *assay_frame_set_new (AssaySampleSink *sink);
void assay_frame_set_free (AssayFrameSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AssayFrameSet, assay_frame_set_free)

/* The strings may be any bytes. ASSAY_NO_INDEX comes with an error. */
guint32 assay_frame_set_add (AssayFrameSet *set, const AssayFrame *frame, GError **error);

/* The frame for code of @module that has no symbol. A name in brackets, such as
 * ASSAY_KERNEL_NAME, is its own module. */
guint32 assay_frame_set_add_nameless (AssayFrameSet *set, const char *module, GError **error);

/* The module of code that a program made as it ran. */
#define ASSAY_JIT_NAME "[JIT code]"

/* Whether a mapping of this name is memory, and not a file that has its code. */
gboolean assay_mapping_is_anonymous (const char *name);
