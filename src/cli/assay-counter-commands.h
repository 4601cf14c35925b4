#pragma once

#include "assay-request.h"

/* The commands about counters over time. */

AssayTable *assay_make_counters (AssayRequest *request, GError **error);
AssayTable *assay_make_phases (AssayRequest *request, GError **error);
AssayTable *assay_make_samples (AssayRequest *request, GError **error);

AssayChart *assay_chart_counters (AssayRequest *request, GError **error);
