#include "assay-rule-terms.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-fact-types.h"
#include "assay-rule-expressions.h"
#include "assay-rule-functions.h"
#include "assay-rule-patterns.h"

static const struct
{
  const char *name;
  AssayExpressionOp op;
  AssayValueKind kind;
} aggregates[] = { { "count", ASSAY_EXPRESSION_COUNT, ASSAY_VALUE_INTEGER },
                   { "sum", ASSAY_EXPRESSION_SUM, ASSAY_VALUE_NUMBER },
                   { "list", ASSAY_EXPRESSION_LIST, ASSAY_VALUE_TEXT } };

static const AssayExpression *
make_placeholder (AssayRuleParser *parser)
{
  return assay_parser_make_constant (parser, (AssayValue){ ASSAY_VALUE_NULL });
}

static const AssayExpression *
make_field (AssayRuleParser *parser, const AssayRuleToken *at, const AssayPattern *pattern,
            const char *name)
{
  int field = assay_fact_type_find_field (pattern->type, name);

  if (field < 0)
    {
      g_autoptr (GString) fields = g_string_new (NULL);

      for (guint i = 0; i < pattern->type->n_fields; i++)
        g_string_append_printf (fields, "%s%s", i > 0 ? ", " : "", pattern->type->fields[i].name);
      assay_parser_refuse (parser, at, _ ("%s has no “%s”. It has %s"), pattern->type->name,
                           at->text, fields->str);
      return make_placeholder (parser);
    }
  return assay_parser_make (parser,
                            &(AssayExpression){ ASSAY_EXPRESSION_FIELD,
                                                pattern->type->fields[field].kind,
                                                .pattern = pattern, .field = field },
                            NULL, 0);
}

static const AssayExpression *
make_call (AssayRuleParser *parser, const AssayRuleToken *at, const AssayRuleFunction *function,
           const AssayExpression **arguments, guint count)
{
  if (count < function->n_parameters || (count > function->n_parameters && !function->takes_more))
    assay_parser_refuse (parser, at, _ ("“%s” is given the wrong number of values"), at->text);
  for (guint i = 0; i < MIN (count, function->n_parameters); i++)
    assay_parser_require (parser, at, arguments[i], function->parameters[i]);
  return assay_parser_make (
      parser, &(AssayExpression){ ASSAY_EXPRESSION_CALL, function->result, .function = function },
      arguments, count);
}

static const AssayExpression *
parse_call (AssayRuleParser *parser, const AssayRuleFunction *function)
{
  const AssayRuleToken *name = parser->token - 1;
  const AssayExpression *arguments[ASSAY_RULE_MAX_OPERANDS];
  guint count = assay_parse_arguments (parser, arguments, G_N_ELEMENTS (arguments));

  if (g_str_equal (function->name, "format") && count > 0
      && arguments[0]->constant.kind == ASSAY_VALUE_TEXT
      && g_regex_match_simple ("(?<!%)%[-+,0-9.]*[defg]", arguments[0]->constant.text, 0, 0))
    assay_parser_refuse (
        parser, name,
        _ ("format() knows only %%s. Round a number with number(), percent() or duration()"));
  return make_call (parser, name, function, arguments, count);
}

/* "getEventName" is the field eventName. */
static const AssayExpression *
make_getter (AssayRuleParser *parser, const AssayRuleToken *at, const AssayPattern *pattern)
{
  gboolean has_prefix = g_str_has_prefix (at->text, "get");
  g_autofree char *name = g_strdup (at->text + (has_prefix ? strlen ("get") : 0));

  name[0] = g_ascii_tolower (name[0]);
  return make_field (parser, at, pattern, name);
}

static const AssayExpression *
parse_member (AssayRuleParser *parser, const AssayExpression *receiver)
{
  const AssayExpression *arguments[ASSAY_RULE_MAX_OPERANDS] = { receiver };
  const AssayPattern *pattern = receiver->op == ASSAY_EXPRESSION_FACT ? receiver->pattern : NULL;
  const AssayRuleToken *at = parser->token;
  const AssayRuleFunction *method = assay_find_method (at->text);
  gboolean is_call;
  guint count = 1;

  if (!assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_WORD))
    {
      assay_parser_reject_token (parser, _ ("a field or a method"));
      return receiver;
    }
  is_call = assay_rule_token_is (++parser->token, "(");
  if (is_call)
    count += assay_parse_arguments (parser, arguments + 1, ASSAY_RULE_MAX_OPERANDS - 1);

  /* As an operator, so that it can use an index. */
  if (count == 2 && g_str_equal (at->text, "equals"))
    return assay_parser_make (
        parser, &(AssayExpression){ ASSAY_EXPRESSION_EQUAL, ASSAY_VALUE_BOOLEAN }, arguments, 2);
  if (is_call && count == 1 && pattern != NULL && g_str_equal (at->text, ASSAY_GET_PERCENTAGE))
    arguments[count++] = make_field (parser, at, pattern, "severity");
  if (is_call && method != NULL)
    return make_call (parser, at, method, arguments, count);
  if (count == 1 && pattern != NULL)
    return is_call ? make_getter (parser, at, pattern) : make_field (parser, at, pattern, at->text);
  assay_parser_refuse (parser, at, _ ("Assay’s rules have no method “%s”"), at->text);
  return receiver;
}

static const AssayExpression *
parse_aggregate (AssayRuleParser *parser, AssayExpressionOp op, AssayValueKind kind)
{
  AssayExpression head = { op, kind };
  const AssayRuleToken *at = parser->token;
  const AssayExpression *operand = NULL;
  const AssayPattern *outer = parser->pattern;

  parser->token += 2;
  head.pattern = assay_parse_inner_pattern (parser);
  if (head.pattern == NULL)
    return make_placeholder (parser);
  /* Nothing would have a rule count again after an insertion. */
  if (head.pattern->type == &assay_wrapper_fact)
    assay_parser_refuse (parser, at, _ ("“%s” cannot take facts that rules insert"), at->text);

  if (head.op != ASSAY_EXPRESSION_COUNT)
    {
      assay_parser_expect (parser, ",");
      parser->pattern = head.pattern;
      operand = assay_parse_expression (parser);
      parser->pattern = outer;
      if (head.op == ASSAY_EXPRESSION_SUM)
        assay_parser_require (parser, at, operand, ASSAY_VALUE_NUMBER);
    }
  assay_parser_expect (parser, ")");
  return assay_parser_make (parser, &head, &operand, operand != NULL);
}

static const AssayExpression *
refuse_name (AssayRuleParser *parser)
{
  const AssayRuleToken *at = parser->token;
  g_autofree char *name =
      assay_rule_token_is (at + 1, ".") ? g_strconcat (at->text, ".", at[2].text, NULL) : NULL;

  if (name != NULL || assay_rule_token_is (at + 1, "(") || assay_rule_token_is (at, "new"))
    assay_parser_refuse (parser, at, _ ("Assay’s rules have no “%s”"),
                         name != NULL ? name : at->text);
  else if (parser->pattern != NULL)
    return make_field (parser, at, parser->pattern, at->text);
  else
    assay_parser_refuse (parser, at, _ ("There is no variable “%s”"), at->text);
  return make_placeholder (parser);
}

static const AssayExpression *
parse_name (AssayRuleParser *parser)
{
  const AssayRuleToken *at = parser->token;
  const AssayExpression *variable = g_hash_table_lookup (parser->variables, at->text);
  gboolean is_call = assay_rule_token_is (at + 1, "(");

  if (!is_call && parser->pattern != NULL && (variable == NULL || at == parser->constraint)
      && assay_fact_type_find_field (parser->pattern->type, at->text) >= 0)
    variable = make_field (parser, at, parser->pattern, at->text);
  if (!is_call && variable != NULL)
    {
      parser->token++;
      return variable;
    }

  for (const AssayConstant *constant = assay_constants; constant->name != NULL; constant++)
    if (assay_parser_accept_dotted (parser, constant->name))
      return assay_parser_make_constant (parser, constant->value);
  for (guint i = 0; is_call && i < G_N_ELEMENTS (aggregates); i++)
    if (g_str_equal (at->text, aggregates[i].name))
      return parse_aggregate (parser, aggregates[i].op, aggregates[i].kind);
  for (const AssayRuleFunction *function = assay_rule_functions; function->name != NULL; function++)
    if ((is_call || assay_rule_token_is (at + 1, "."))
        && assay_parser_accept_dotted (parser, function->name))
      return parse_call (parser, function);
  return refuse_name (parser);
}

static const AssayExpression *
parse_number (AssayRuleParser *parser)
{
  const AssayRuleToken *at = parser->token++;
  double number = g_ascii_strtod (at->text, NULL);

  if (!isfinite (number))
    assay_parser_fail (parser, at, _ ("The number is too large"));
  return assay_parser_make_constant (parser, strpbrk (at->text, ".eEdDfF") != NULL
                                                 ? ASSAY_NUMBER (number)
                                                 : ASSAY_INTEGER (number));
}

/* Strings that follow each other are one, as in C: xgettext reads them so. */
static const AssayExpression *
parse_string (AssayRuleParser *parser)
{
  GString *text = g_string_new (NULL);
  AssayValue value;

  while (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_STRING))
    g_string_append (text, parser->token++->text);
  value = assay_value_of_text (text->str);
  g_ptr_array_add (parser->rule->allocations, g_string_free (text, FALSE));
  return assay_parser_make_constant (parser, value);
}

static const AssayExpression *
parse_primary (AssayRuleParser *parser)
{
  static const char *const keywords[] = { "rule", "when", "then", "end", NULL };
  const AssayExpression *inner;

  if (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_NUMBER))
    return parse_number (parser);
  if (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_STRING))
    return parse_string (parser);
  if (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_WORD)
      && !g_strv_contains (keywords, parser->token->text))
    return parse_name (parser);
  if (!assay_parser_accept (parser, "("))
    {
      assay_parser_reject_token (parser, _ ("a value"));
      return make_placeholder (parser);
    }
  inner = assay_parse_expression (parser);
  assay_parser_expect (parser, ")");
  return inner;
}

const AssayExpression *
assay_parse_term (AssayRuleParser *parser)
{
  const AssayExpression *term = parse_primary (parser);

  while (assay_parser_accept (parser, "."))
    term = parse_member (parser, term);
  return term;
}
