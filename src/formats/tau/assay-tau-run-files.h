#pragma once

#include "assay-input.h"
#include "assay-tau-files.h"

/* TAU overwrites only the files that a run has, so a folder can have too many as well as too few.
 * @lists has a GArray of AssayTauFile for each metric. */

/* Removes, with a warning, the files of all runs but one: that of the file which the user named, or
 * else the newest. This can leave a list empty. */
gboolean assay_tau_keep_one_run (AssayLoad *load, const GPtrArray *lists, GError **error);

void assay_tau_warn_of_missing_ranks (AssayLoad *load, const GPtrArray *lists);
