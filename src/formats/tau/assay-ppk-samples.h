#pragma once

#include "assay-load-context.h"

/* A .ppk has only timers. One that Assay wrote of an untimed trial becomes that trial again. */
gboolean assay_ppk_holds_samples (AssayTrial *trial);
/* Fills the load's trial from @timers, the file's profile. */
gboolean assay_ppk_restore_samples (AssayLoad *load, const AssayProfile *timers, GError **error);
