#pragma once

#include "assay-option-values.h"

/* The commands about groups, timelines and messages. */

void assay_request_add_trace_options (AssayRequest *request, AssayOptionSets sets,
                                      GOptionGroup *group);
/* What --regroup, --threshold and --pattern ask for; NULL, with no error, if none is given. */
AssayGroupingRule *assay_request_make_grouping (const AssayRequest *request, GError **error);

AssayTable *assay_make_groups (AssayRequest *request, GError **error);
AssayTable *assay_make_messages (AssayRequest *request, GError **error);
AssayChart *assay_chart_messages (AssayRequest *request, GError **error);
AssayChart *assay_chart_timeline (AssayRequest *request, GError **error);
gboolean assay_run_regroup (AssayRequest *request, GError **error);
