#pragma once

#include "assay-request.h"

/* The commands about groups, timelines and messages. */

AssayTable *assay_make_groups (AssayRequest *request, GError **error);
AssayTable *assay_make_messages (AssayRequest *request, GError **error);
AssayChart *assay_chart_messages (AssayRequest *request, GError **error);
AssayChart *assay_chart_timeline (AssayRequest *request, GError **error);
gboolean assay_run_regroup (AssayRequest *request, GError **error);
