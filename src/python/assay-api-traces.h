#pragma once

#include "assay-results.h"

/* The strips of one trace or two. @source is an AssayCall. */
AssayChart *assay_draw_strips (AssayTable *table, gconstpointer source, GError **error);
