#pragma once

#include <gio/gio.h>

#include "assay-grouping.h"

/* Whether the trial is an OTF trace, and this build can write one. */
gboolean assay_otf_check_regrouping (AssayTrial *trial, GError **error);

/* NAME_new.otf, beside the trace. */
char *assay_otf_name_regrouped (AssayTrial *trial);

/* Writes a whole copy of the trace with new groups, uncompressed. It replaces another trace at
 * @path, but never its own files. On failure the folder is as it was. */
gboolean assay_otf_save_regrouped (AssayTrial *trial, const AssayGroupingRule *rule,
                                   const char *path, GCancellable *cancellable, GError **error);
