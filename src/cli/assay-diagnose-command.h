#pragma once

#include "assay-request.h"
#include "assay-rule-set.h"

/* The files of --rules, or else the built-in rules and those in the user's folder. */
AssayRuleSet *assay_request_load_rules (const AssayRequest *request, GError **error);

gboolean assay_run_diagnose (AssayRequest *request, GError **error);
