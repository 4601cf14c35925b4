#pragma once

#include "assay-input.h"

/* Only in a build that has libotf2. */
gboolean assay_otf2_read (AssayLoad *load, AssayInput *input, GError **error);
