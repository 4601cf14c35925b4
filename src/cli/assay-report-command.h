#pragma once

#include "assay-request.h"

gboolean assay_run_report (AssayRequest *request, GError **error);
