#pragma once

#include "assay-catalogue.h"
#include "assay-hpc-file.h"
#include "assay-stack-profile.h"

/* The tree of meta.db: calls, and the loops and lines within them. */

/* Other contexts are given by their index. A parent comes before its children. */
typedef struct
{
  /* Its record in meta.db, and that of its source file or 0. */
  guint64 record, file;
  guint32 line;
  /* ASSAY_NO_INDEX for an entry point. */
  guint32 parent;
  /* The call that it is or lies in; and the same without inlined calls. */
  guint32 frame, real_frame;
  /* Whether it is in a GPU's operation, though below the CPU's calls that launched that. */
  gboolean is_on_gpu;

  /*< private >*/
  guint32 stack;
} AssayHpcContext;

typedef struct
{
  AssayHpcFile *meta;
  const char *folder;
  AssayStackProfile *profile;
  /* By the ids that the other files use. */
  AssayCatalogue contexts;

  /*< private >*/
  /* The profile's frames, by function, file and line. */
  AssayIdMap numbers, frames;
} AssayHpcContexts;

gboolean assay_hpc_contexts_read (AssayHpcContexts *contexts, GError **error);
void assay_hpc_contexts_clear (AssayHpcContexts *contexts);

static inline AssayHpcContext *
assay_hpc_context (const AssayHpcContexts *contexts, guint32 index)
{
  return assay_catalogue_at (&contexts->contexts, index);
}

/* These add to the profile a context's whole stack, and a stack of its function alone. */
guint32 assay_hpc_contexts_add_stack (AssayHpcContexts *contexts, guint32 index, GError **error);
guint32 assay_hpc_contexts_add_function (AssayHpcContexts *contexts, guint32 index, GError **error);
