#pragma once

#include "assay-request.h"

/* The commands that list what a trial holds. */

AssayTable *assay_make_info (AssayRequest *request, GError **error);
AssayTable *assay_make_user_events (AssayRequest *request, GError **error);
AssayTable *assay_make_metrics (AssayRequest *request, GError **error);
AssayTable *assay_make_metadata (AssayRequest *request, GError **error);
AssayTable *assay_make_formulas (AssayRequest *request, GError **error);
