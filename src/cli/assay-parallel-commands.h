#pragma once

#include "assay-request.h"

/* The commands about threads, call trees and scaling. */

AssayTable *assay_make_imbalance (AssayRequest *request, GError **error);
AssayTable *assay_make_efficiency (AssayRequest *request, GError **error);
AssayTable *assay_make_clusters (AssayRequest *request, GError **error);
AssayTable *assay_make_correlate (AssayRequest *request, GError **error);
AssayTable *assay_make_tree (AssayRequest *request, GError **error);
AssayTable *assay_make_scaling (AssayRequest *request, GError **error);

AssayChart *assay_chart_threads (AssayRequest *request, GError **error);
AssayChart *assay_chart_heat_map (AssayRequest *request, GError **error);
AssayChart *assay_chart_correlation (AssayRequest *request, GError **error);
AssayChart *assay_chart_iterations (AssayRequest *request, GError **error);
AssayChart *assay_chart_flame (AssayRequest *request, GError **error);
AssayChart *assay_chart_scaling (AssayRequest *request, GError **error);
