#pragma once

#include "assay-rule-parser.h"

const AssayExpression *assay_parse_expression (AssayRuleParser *parser);

/* The same in two steps, since a constraint binds what stands before its comparison. */
const AssayExpression *assay_parse_sum (AssayRuleParser *parser);
const AssayExpression *assay_parse_rest (AssayRuleParser *parser, const AssayExpression *sum);

/* Reads "(a, b, …)" into @arguments, which has room for @room. Returns how many there are. */
guint assay_parse_arguments (AssayRuleParser *parser, const AssayExpression **arguments,
                             guint room);

/* Makes an expression, within the limit on their size. */
const AssayExpression *assay_parser_make (AssayRuleParser *parser, const AssayExpression *head,
                                          const AssayExpression *const *operands, guint n_operands);
const AssayExpression *assay_parser_make_constant (AssayRuleParser *parser, AssayValue value);

/* Refuses the rule if the expression can never be of that kind. */
void assay_parser_require (AssayRuleParser *parser, const AssayRuleToken *at,
                           const AssayExpression *expression, AssayValueKind kind);
