#pragma once

#include "assay-input.h"

/* The readers of the formats that open by one file, or by the folder that holds it. */

gboolean assay_otf_read (AssayLoad *load, const char *path, GError **error);
gboolean assay_otf2_read (AssayLoad *load, const char *path, GError **error);
gboolean assay_cube_read (AssayLoad *load, const char *path, GError **error);
