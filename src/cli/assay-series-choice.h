#pragma once

#include "assay-request.h"

/* For each of assay_series_list_pairs(), whether neither --series nor --metric asks for it. Fails
 * where --series names one that is missing. */
gboolean *assay_request_hide_series (const AssayRequest *request, GError **error);

/* Shows the time from --from to --to. */
void assay_request_zoom (const AssayRequest *request, AssayChart *chart);
