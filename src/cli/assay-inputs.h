#pragma once

#include "assay-request.h"

/* Reads the request's files and the user's definitions, prints their warnings, and makes the views
 * that the options ask for. */
gboolean assay_request_load (AssayRequest *request, AssayOptionSets sets, GError **error);
