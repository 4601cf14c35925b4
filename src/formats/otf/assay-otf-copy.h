#pragma once

#include <gio/gio.h>

#include "assay-grouping.h"

/* The part of regrouping that needs libotf: writes the files STUB.*, in a folder that has none. */
gboolean assay_otf_copy_regrouped (AssayTrial *trial, const AssayGroupingRule *rule,
                                   const char *stub, GCancellable *cancellable, GError **error);
