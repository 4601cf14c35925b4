#pragma once

#include "assay-request.h"

gboolean assay_run_convert (AssayRequest *request, GError **error);
