#pragma once

#include "assay-rule-parser.h"

/* One of the conditions between "when" and "then". */
void assay_parse_condition (AssayRuleParser *parser);

/* A pattern that fills no slot for good: its variables end with it. NULL after a fault. */
const AssayPattern *assay_parse_inner_pattern (AssayRuleParser *parser);
