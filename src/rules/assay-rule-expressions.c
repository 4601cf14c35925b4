/* Operators, by Java's precedence. What stands between them is in assay-rule-terms.c. */

#include "assay-rule-expressions.h"

#include <glib/gi18n-lib.h>

#include "assay-rule-terms.h"

#define MAX_NESTING 64
/* With variables written out, since a few of those can stand for billions. */
#define MAX_SIZE 1000

enum
{
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_EQUALITY,
  LEVEL_ORDER,
  LEVEL_SUM,
  LEVEL_PRODUCT,
};

typedef struct
{
  const char *symbol;
  AssayExpressionOp op;
  guint level;
} Operator;

static const Operator operators[] = {
  { "||", ASSAY_EXPRESSION_OR, LEVEL_OR },
  { "&&", ASSAY_EXPRESSION_AND, LEVEL_AND },
  { "==", ASSAY_EXPRESSION_EQUAL, LEVEL_EQUALITY },
  { "!=", ASSAY_EXPRESSION_UNEQUAL, LEVEL_EQUALITY },
  { "<", ASSAY_EXPRESSION_LESS, LEVEL_ORDER },
  { "<=", ASSAY_EXPRESSION_AT_MOST, LEVEL_ORDER },
  { ">", ASSAY_EXPRESSION_GREATER, LEVEL_ORDER },
  { ">=", ASSAY_EXPRESSION_AT_LEAST, LEVEL_ORDER },
  { "+", ASSAY_EXPRESSION_ADD, LEVEL_SUM },
  { "-", ASSAY_EXPRESSION_SUBTRACT, LEVEL_SUM },
  { "*", ASSAY_EXPRESSION_MULTIPLY, LEVEL_PRODUCT },
  { "/", ASSAY_EXPRESSION_DIVIDE, LEVEL_PRODUCT },
  { "%", ASSAY_EXPRESSION_REMAINDER, LEVEL_PRODUCT },
};

static const char *const kind_names[] = {
  [ASSAY_VALUE_BOOLEAN] = N_ ("a truth value"), [ASSAY_VALUE_INTEGER] = N_ ("a number"),
  [ASSAY_VALUE_NUMBER] = N_ ("a number"),       [ASSAY_VALUE_TEXT] = N_ ("a text"),
  [ASSAY_VALUE_FACT] = N_ ("a fact"),
};

const AssayExpression *
assay_parser_make (AssayRuleParser *parser, const AssayExpression *head,
                   const AssayExpression *const *operands, guint n_operands)
{
  const AssayExpression *made =
      assay_rule_add_expression (parser->rule, head, operands, n_operands);

  if (made->size > MAX_SIZE)
    assay_parser_refuse (parser, parser->token, _ ("An expression is past the limit of %'d parts"),
                         MAX_SIZE);
  return made;
}

const AssayExpression *
assay_parser_make_constant (AssayRuleParser *parser, AssayValue value)
{
  return assay_parser_make (
      parser, &(AssayExpression){ ASSAY_EXPRESSION_CONSTANT, value.kind, value }, NULL, 0);
}

void
assay_parser_require (AssayRuleParser *parser, const AssayRuleToken *at,
                      const AssayExpression *expression, AssayValueKind kind)
{
  if (expression->kind != kind && expression->kind != ASSAY_VALUE_NULL && kind != ASSAY_VALUE_NULL
      && !(assay_value_kind_is_numeric (expression->kind) && assay_value_kind_is_numeric (kind)))
    /* Translators: the last two %s are each one of “a number”, “a text” and so on. */
    assay_parser_refuse (parser, at, _ ("“%s” needs %s, and has %s"), at->text,
                         _ (kind_names[kind]), _ (kind_names[expression->kind]));
}

static const AssayExpression *
combine (AssayRuleParser *parser, const AssayRuleToken *at, const Operator *how,
         const AssayExpression *left, const AssayExpression *right)
{
  AssayExpression head = { how->op, ASSAY_VALUE_BOOLEAN };
  AssayValueKind wanted = how->level <= LEVEL_AND ? ASSAY_VALUE_BOOLEAN : ASSAY_VALUE_NUMBER;

  if (how->level == LEVEL_EQUALITY)
    wanted = left->kind;
  else if (how->level >= LEVEL_SUM)
    head.kind = ASSAY_VALUE_NUMBER;

  /* What only shows its kind when it runs may turn out to be a text. */
  if (how->op == ASSAY_EXPRESSION_ADD
      && (left->kind == ASSAY_VALUE_NULL || right->kind == ASSAY_VALUE_NULL))
    head.kind = wanted = ASSAY_VALUE_NULL;
  if (how->op == ASSAY_EXPRESSION_ADD
      && (left->kind == ASSAY_VALUE_TEXT || right->kind == ASSAY_VALUE_TEXT))
    {
      head.kind = ASSAY_VALUE_TEXT;
      wanted = ASSAY_VALUE_NULL;
    }

  assay_parser_require (parser, at, left, wanted);
  assay_parser_require (parser, at, right, wanted);
  return assay_parser_make (parser, &head, (const AssayExpression *[]){ left, right }, 2);
}

static gboolean
descend (AssayRuleParser *parser)
{
  if (++parser->nesting > MAX_NESTING)
    assay_parser_refuse (parser, parser->token, _ ("An expression is nested past the limit of %d"),
                         MAX_NESTING);
  return assay_parser_is_sound (parser);
}

static const AssayExpression *
parse_unary (AssayRuleParser *parser)
{
  static const Operator times = { "*", ASSAY_EXPRESSION_MULTIPLY, LEVEL_PRODUCT };
  const AssayRuleToken *at = parser->token;
  const AssayExpression *result;

  if (descend (parser) && assay_parser_accept (parser, "!"))
    {
      result = parse_unary (parser);
      assay_parser_require (parser, at, result, ASSAY_VALUE_BOOLEAN);
      result = assay_parser_make (
          parser, &(AssayExpression){ ASSAY_EXPRESSION_NOT, ASSAY_VALUE_BOOLEAN }, &result, 1);
    }
  else if (assay_parser_accept (parser, "-") || assay_parser_accept (parser, "+"))
    {
      const AssayExpression *sign =
          assay_parser_make_constant (parser, ASSAY_INTEGER (at->text[0] == '-' ? -1 : 1));

      result = combine (parser, at, &times, sign, parse_unary (parser));
    }
  else
    {
      result = assay_parse_term (parser);
    }
  parser->nesting--;
  return result;
}

static const Operator *
peek_operator (const AssayRuleParser *parser)
{
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (assay_parser_is_at (parser, operators[i].symbol))
      return &operators[i];
  return NULL;
}

/* Takes in the operators of @level and above that follow @left. */
static const AssayExpression *
parse_operations (AssayRuleParser *parser, const AssayExpression *left, guint level)
{
  for (const Operator *how = peek_operator (parser); how != NULL && how->level >= level;
       how = peek_operator (parser))
    {
      const AssayRuleToken *at = parser->token++;

      /* Drools can leave out the field of a second comparison: "size > 1 && < 5". */
      if (how->level <= LEVEL_AND && peek_operator (parser) != NULL
          && peek_operator (parser)->level < LEVEL_SUM)
        assay_parser_refuse (parser, at, _ ("Name the field again after “%s”"), at->text);
      left = combine (parser, at, how, left,
                      parse_operations (parser, parse_unary (parser), how->level + 1));
    }
  return left;
}

const AssayExpression *
assay_parse_sum (AssayRuleParser *parser)
{
  return parse_operations (parser, parse_unary (parser), LEVEL_SUM);
}

const AssayExpression *
assay_parse_rest (AssayRuleParser *parser, const AssayExpression *sum)
{
  const AssayExpression *parts[3] = { parse_operations (parser, sum, LEVEL_OR) };
  const AssayRuleToken *at = parser->token;
  AssayExpression head = { ASSAY_EXPRESSION_CHOICE };

  if (!assay_parser_accept (parser, "?"))
    return parts[0];
  descend (parser);
  assay_parser_require (parser, at, parts[0], ASSAY_VALUE_BOOLEAN);
  parts[1] = assay_parse_expression (parser);
  assay_parser_expect (parser, ":");
  parts[2] = assay_parse_expression (parser);
  parser->nesting--;
  if (parts[1]->kind == parts[2]->kind)
    head.kind = parts[1]->kind;
  return assay_parser_make (parser, &head, parts, 3);
}

const AssayExpression *
assay_parse_expression (AssayRuleParser *parser)
{
  return assay_parse_rest (parser, assay_parse_sum (parser));
}

guint
assay_parse_arguments (AssayRuleParser *parser, const AssayExpression **arguments, guint room)
{
  guint count = 0;

  assay_parser_expect (parser, "(");
  if (assay_parser_accept (parser, ")"))
    return 0;
  do
    if (count < room)
      arguments[count++] = assay_parse_expression (parser);
    else
      assay_parser_refuse (parser, parser->token, _ ("A call is past the limit of %u values"),
                           room);
  while (assay_parser_accept (parser, ","));
  if (!assay_parser_accept (parser, ")"))
    assay_parser_reject_token (parser, _ ("an operator, “,” or “)”"));
  return count;
}
