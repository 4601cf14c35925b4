#pragma once

#include "assay-rule-parser.h"

/* One of the conditions between "when" and "then". */
void assay_parse_condition (AssayRuleParser *parser);

/* Reads "(a, b, …)" into @arguments, which has room for @room. Returns how many there are. */
guint assay_parse_arguments (AssayRuleParser *parser, const AssayExpression **arguments,
                             guint room);

const AssayExpression *assay_parser_make_constant (AssayRuleParser *parser, AssayDatum value);

/* Refuses the rule if the expression can never be of that kind. */
void assay_parser_require (AssayRuleParser *parser, const AssayRuleToken *at,
                           const AssayExpression *expression, AssayDatumKind kind);
