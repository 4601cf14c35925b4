#pragma once

#include "assay-pprof-index.h"
#include "assay-stack-profile.h"

/* Turns the locations of a pprof file's samples into frames. */
typedef struct _AssayPprofStacks AssayPprofStacks;

AssayPprofStacks *assay_pprof_stacks_new (AssayPprofIndex *index, AssayStackProfile *profile);
void assay_pprof_stacks_free (AssayPprofStacks *self);

/* Adds a list of ids to the stack in hand, which starts at the leaf. */
gboolean assay_pprof_stacks_add_callers (AssayPprofStacks *self, AssayBytes ids, GError **error);

/* Ends the stack in hand, and returns its frames from the root on. They last until the next call.
 */
const guint32 *assay_pprof_stacks_take (AssayPprofStacks *self, gsize *n_frames);
