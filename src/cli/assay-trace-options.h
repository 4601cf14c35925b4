#pragma once

#include "assay-request.h"

/* Adds the options of the commands about groups, timelines and messages. */
void assay_request_add_trace_options (AssayRequest *request, AssayOptionSets sets,
                                      GOptionGroup *group);

/* What --regroup, --threshold and --pattern ask for; NULL, with no error, if none is given. */
AssayGroupingRule *assay_request_make_grouping (const AssayRequest *request, GError **error);
