#pragma once

#include "assay-input.h"

/* Only in a build that has libotf. */
gboolean assay_otf_read (AssayLoad *load, AssayInput *input, GError **error);
