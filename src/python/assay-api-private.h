#pragma once

#include "assay-api.h"
#include "assay-options.h"

/* For assay_list_warnings(). Returns @result, which may be NULL. */
gpointer assay_attach_warnings (gpointer result, const GPtrArray *warnings);
