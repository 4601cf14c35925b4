#pragma once

#include "assay-request.h"

/* The commands that rank, compare and explain events. */

AssayTable *assay_make_top (AssayRequest *request, GError **error);
AssayTable *assay_make_compare (AssayRequest *request, GError **error);
AssayTable *assay_make_threads (AssayRequest *request, GError **error);
AssayTable *assay_make_explain (AssayRequest *request, GError **error);
AssayTable *assay_make_power (AssayRequest *request, GError **error);

AssayChart *assay_chart_explain (AssayRequest *request, GError **error);
AssayChart *assay_chart_power (AssayRequest *request, GError **error);
AssayChart *assay_chart_top (AssayRequest *request, GError **error);
AssayChart *assay_chart_event (AssayRequest *request, GError **error);
AssayChart *assay_chart_compare (AssayRequest *request, GError **error);
