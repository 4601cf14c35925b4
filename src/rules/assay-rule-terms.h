#pragma once

#include "assay-rule-parser.h"

/* A literal, a name, a call or a parenthesis, with the fields and methods that follow it. */
const AssayExpression *assay_parse_term (AssayRuleParser *parser);
