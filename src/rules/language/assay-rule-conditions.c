/* Patterns hold expressions, and count(), sum() and list() hold patterns, so one file reads both:
 * first the terms, then the operators by Java's precedence, then the patterns. */

#include "assay-rule-conditions.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-fact-types.h"
#include "assay-rule-functions.h"
#include "assay-rule-parser.h"

#define MAX_NESTING 64
/* With variables written out, since a few of those can stand for billions. */
#define MAX_SIZE 1000

#define MAX_VARIABLES 256
#define MAX_TESTS 256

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
  [ASSAY_DATUM_BOOLEAN] = N_ ("a truth value"), [ASSAY_DATUM_INTEGER] = N_ ("a number"),
  [ASSAY_DATUM_NUMBER] = N_ ("a number"),       [ASSAY_DATUM_TEXT] = N_ ("a text"),
  [ASSAY_DATUM_FACT] = N_ ("a fact"),
};

static const AssayExpression *parse_expression (AssayRuleParser *parser);
static const AssayPattern *parse_inner_pattern (AssayRuleParser *parser);

static const AssayExpression *
make_expression (AssayRuleParser *parser, const AssayExpression *head,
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
assay_parser_make_constant (AssayRuleParser *parser, AssayDatum value)
{
  return make_expression (
      parser, &(AssayExpression){ ASSAY_EXPRESSION_CONSTANT, value.kind, value }, NULL, 0);
}

void
assay_parser_require (AssayRuleParser *parser, const AssayRuleToken *at,
                      const AssayExpression *expression, AssayDatumKind kind)
{
  if (expression->kind != kind && expression->kind != ASSAY_DATUM_NULL && kind != ASSAY_DATUM_NULL
      && !(assay_datum_kind_is_numeric (expression->kind) && assay_datum_kind_is_numeric (kind)))
    /* Translators: the last two %s are each one of “a number”, “a text” and so on. */
    assay_parser_refuse (parser, at, _ ("“%s” needs %s, and has %s"), at->text,
                         _ (kind_names[kind]), _ (kind_names[expression->kind]));
}

static const struct
{
  const char *name;
  AssayExpressionOp op;
  AssayDatumKind kind;
} aggregates[] = { { "count", ASSAY_EXPRESSION_COUNT, ASSAY_DATUM_INTEGER },
                   { "sum", ASSAY_EXPRESSION_SUM, ASSAY_DATUM_NUMBER },
                   { "list", ASSAY_EXPRESSION_LIST, ASSAY_DATUM_TEXT } };

static const AssayExpression *
make_placeholder (AssayRuleParser *parser)
{
  return assay_parser_make_constant (parser, (AssayDatum){ ASSAY_DATUM_NULL });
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
  return make_expression (parser,
                          &(AssayExpression){ ASSAY_EXPRESSION_FIELD,
                                              pattern->type->fields[field].kind, .pattern = pattern,
                                              .field = field },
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
  return make_expression (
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
      && arguments[0]->constant.kind == ASSAY_DATUM_TEXT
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
    return make_expression (
        parser, &(AssayExpression){ ASSAY_EXPRESSION_EQUAL, ASSAY_DATUM_BOOLEAN }, arguments, 2);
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
parse_aggregate (AssayRuleParser *parser, AssayExpressionOp op, AssayDatumKind kind)
{
  AssayExpression head = { op, kind };
  const AssayRuleToken *at = parser->token;
  const AssayExpression *operand = NULL;
  const AssayPattern *outer = parser->pattern;

  parser->token += 2;
  head.pattern = parse_inner_pattern (parser);
  if (head.pattern == NULL)
    return make_placeholder (parser);
  /* Nothing would have a rule count again after an insertion. */
  if (head.pattern->type == &assay_wrapper_fact)
    assay_parser_refuse (parser, at, _ ("“%s” cannot take facts that rules insert"), at->text);

  if (head.op != ASSAY_EXPRESSION_COUNT)
    {
      assay_parser_expect (parser, ",");
      parser->pattern = head.pattern;
      operand = parse_expression (parser);
      parser->pattern = outer;
      if (head.op == ASSAY_EXPRESSION_SUM)
        assay_parser_require (parser, at, operand, ASSAY_DATUM_NUMBER);
    }
  assay_parser_expect (parser, ")");
  return make_expression (parser, &head, &operand, operand != NULL);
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
  AssayDatum value;

  while (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_STRING))
    g_string_append (text, parser->token++->text);
  value = assay_datum_of_text (text->str);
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
  inner = parse_expression (parser);
  assay_parser_expect (parser, ")");
  return inner;
}

static const AssayExpression *
parse_term (AssayRuleParser *parser)
{
  const AssayExpression *term = parse_primary (parser);

  while (assay_parser_accept (parser, "."))
    term = parse_member (parser, term);
  return term;
}

static const AssayExpression *
combine (AssayRuleParser *parser, const AssayRuleToken *at, const Operator *how,
         const AssayExpression *left, const AssayExpression *right)
{
  AssayExpression head = { how->op, ASSAY_DATUM_BOOLEAN };
  AssayDatumKind wanted = how->level <= LEVEL_AND ? ASSAY_DATUM_BOOLEAN : ASSAY_DATUM_NUMBER;

  if (how->level == LEVEL_EQUALITY)
    wanted = left->kind;
  else if (how->level >= LEVEL_SUM)
    head.kind = ASSAY_DATUM_NUMBER;

  /* What only shows its kind when it runs may turn out to be a text. */
  if (how->op == ASSAY_EXPRESSION_ADD
      && (left->kind == ASSAY_DATUM_NULL || right->kind == ASSAY_DATUM_NULL))
    head.kind = wanted = ASSAY_DATUM_NULL;
  if (how->op == ASSAY_EXPRESSION_ADD
      && (left->kind == ASSAY_DATUM_TEXT || right->kind == ASSAY_DATUM_TEXT))
    {
      head.kind = ASSAY_DATUM_TEXT;
      wanted = ASSAY_DATUM_NULL;
    }

  assay_parser_require (parser, at, left, wanted);
  assay_parser_require (parser, at, right, wanted);
  return make_expression (parser, &head, (const AssayExpression *[]){ left, right }, 2);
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
      assay_parser_require (parser, at, result, ASSAY_DATUM_BOOLEAN);
      result = make_expression (
          parser, &(AssayExpression){ ASSAY_EXPRESSION_NOT, ASSAY_DATUM_BOOLEAN }, &result, 1);
    }
  else if (assay_parser_accept (parser, "-") || assay_parser_accept (parser, "+"))
    {
      const AssayExpression *sign =
          assay_parser_make_constant (parser, ASSAY_INTEGER (at->text[0] == '-' ? -1 : 1));

      result = combine (parser, at, &times, sign, parse_unary (parser));
    }
  else
    {
      result = parse_term (parser);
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

/* An expression is read in two steps, since a constraint binds what stands before its comparison.
 */
static const AssayExpression *
parse_sum (AssayRuleParser *parser)
{
  return parse_operations (parser, parse_unary (parser), LEVEL_SUM);
}

static const AssayExpression *
parse_rest (AssayRuleParser *parser, const AssayExpression *sum)
{
  const AssayExpression *parts[3] = { parse_operations (parser, sum, LEVEL_OR) };
  const AssayRuleToken *at = parser->token;
  AssayExpression head = { ASSAY_EXPRESSION_CHOICE };

  if (!assay_parser_accept (parser, "?"))
    return parts[0];
  descend (parser);
  assay_parser_require (parser, at, parts[0], ASSAY_DATUM_BOOLEAN);
  parts[1] = parse_expression (parser);
  assay_parser_expect (parser, ":");
  parts[2] = parse_expression (parser);
  parser->nesting--;
  if (parts[1]->kind == parts[2]->kind)
    head.kind = parts[1]->kind;
  return make_expression (parser, &head, parts, 3);
}

static const AssayExpression *
parse_expression (AssayRuleParser *parser)
{
  return parse_rest (parser, parse_sum (parser));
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
      arguments[count++] = parse_expression (parser);
    else
      assay_parser_refuse (parser, parser->token, _ ("A call is past the limit of %u values"),
                           room);
  while (assay_parser_accept (parser, ","));
  if (!assay_parser_accept (parser, ")"))
    assay_parser_reject_token (parser, _ ("an operator, “,” or “)”"));
  return count;
}

/* Passes "NAME :" if that stands there. */
static const AssayRuleToken *
parse_label (AssayRuleParser *parser)
{
  const AssayRuleToken *name = parser->token;

  if (!assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_WORD)
      || !assay_rule_token_is (name + 1, ":"))
    return NULL;
  parser->token += 2;
  return name;
}

static void
bind (AssayRuleParser *parser, const AssayRuleToken *name, const AssayExpression *value)
{
  if (name == NULL)
    return;
  /* Its writer would expect a join, and get none. */
  if (!g_hash_table_insert (parser->variables, (gpointer) name->text, (gpointer) value))
    assay_parser_refuse (parser, name, _ ("The variable “%s” is bound twice"), name->text);
  if (g_hash_table_size (parser->variables) > MAX_VARIABLES)
    assay_parser_refuse (parser, name, _ ("The rule is past the limit of %d variables"),
                         MAX_VARIABLES);
}

static void
add_test (AssayRuleParser *parser, const AssayRuleToken *at, AssayPattern *pattern,
          const AssayExpression *test)
{
  if (test->kind != ASSAY_DATUM_BOOLEAN && test->kind != ASSAY_DATUM_NULL)
    assay_parser_refuse (parser, at, _ ("The condition at “%s” is neither true nor false"),
                         at->text);
  if (assay_parser_is_sound (parser))
    assay_rule_add_test (parser->rule, pattern, test);
  if (parser->rule->n_tests > MAX_TESTS)
    assay_parser_refuse (parser, at, _ ("The rule is past the limit of %d tests"), MAX_TESTS);
}

static void
parse_constraint (AssayRuleParser *parser, AssayPattern *pattern)
{
  const AssayRuleToken *label = parse_label (parser), *at = parser->token;
  const AssayExpression *value, *test;

  if (at->kind == ASSAY_RULE_TOKEN_NUMBER && assay_rule_token_is (at - 1, ",")
      && at[-2].kind == ASSAY_RULE_TOKEN_NUMBER && at->column == at[-1].column + 1)
    assay_parser_fail (parser, at - 1, _ ("Write numbers with a decimal point and without commas"));
  parser->constraint = at;
  value = parse_sum (parser);
  test = parse_rest (parser, value);
  /* The comparison in "v : a < b ? a : b" is no test. */
  if (test->op == ASSAY_EXPRESSION_CHOICE && label != NULL)
    value = test;
  bind (parser, label, value);

  if (!assay_parser_is_at (parser, ",") && !assay_parser_is_at (parser, ")"))
    assay_parser_reject_token (
        parser, assay_parser_is_at (parser, "=") ? _ ("“==”") : _ ("an operator, “,” or “)”"));
  /* A field that stands alone tests nothing, unless it is a truth value. */
  if (test != value
      || (label == NULL
          && (value->op != ASSAY_EXPRESSION_FIELD || value->kind == ASSAY_DATUM_BOOLEAN)))
    add_test (parser, at, pattern, test);
}

static const AssayFactType *
parse_type (AssayRuleParser *parser)
{
  static const char *const foreign_words[] = { "exists", "forall", "accumulate", "or", "and",
                                               "from",   "not",    "eval",       "(",  NULL };
  const AssayRuleToken *at = parser->token;
  const AssayFactType *type = assay_find_fact_type (at->text);

  if (at->kind != ASSAY_RULE_TOKEN_STRING && g_strv_contains (foreign_words, at->text))
    assay_parser_refuse (parser, at, _ ("Assay’s rules cannot have “%s” here"), at->text);
  else if (at->kind != ASSAY_RULE_TOKEN_WORD
           || (type == NULL && !assay_rule_token_is (at + 1, "(")
               && !assay_rule_token_is (at + 1, "."))
           || assay_rule_token_is (at, "System") || assay_rule_token_is (at, "println"))
    assay_parser_reject_token (parser, _ ("a condition or “then”"));
  else if (type == NULL)
    assay_parser_refuse (parser, at, _ ("Assay has no facts of the type “%s”"), at->text);
  else if (parser->rule->all_patterns->len == ASSAY_RULE_MAX_SLOTS)
    assay_parser_refuse (parser, at, _ ("The rule is past the limit of %d patterns"),
                         ASSAY_RULE_MAX_SLOTS);

  if (!assay_parser_is_sound (parser))
    return NULL;
  parser->token++;
  return type;
}

/* The pattern joins @list, which may be NULL, before its constraints are read. */
static const AssayPattern *
parse_pattern (AssayRuleParser *parser, GPtrArray *list)
{
  const AssayRuleToken *label = parse_label (parser);
  const AssayFactType *type = parse_type (parser);
  const AssayPattern *outer = parser->pattern;
  AssayPattern *pattern;

  if (type == NULL)
    return NULL;
  pattern = assay_rule_add_pattern (parser->rule, type);
  if (list != NULL)
    g_ptr_array_add (list, pattern);
  bind (parser, label,
        make_expression (
            parser,
            &(AssayExpression){ ASSAY_EXPRESSION_FACT, ASSAY_DATUM_FACT, .pattern = pattern }, NULL,
            0));

  parser->pattern = pattern;
  assay_parser_expect (parser, "(");
  if (!assay_parser_is_at (parser, ")"))
    do
      parse_constraint (parser, pattern);
    while (assay_parser_accept (parser, ","));
  assay_parser_expect (parser, ")");
  parser->pattern = outer;
  return pattern;
}

/* A pattern that fills no slot for good: its variables end with it. NULL after a fault. */
static const AssayPattern *
parse_inner_pattern (AssayRuleParser *parser)
{
  GHashTable *outer = parser->variables;
  g_autoptr (GHashTable) inner = g_hash_table_new (g_str_hash, g_str_equal);
  const AssayPattern *pattern;
  gpointer name, value;
  GHashTableIter iter;

  for (g_hash_table_iter_init (&iter, outer); g_hash_table_iter_next (&iter, &name, &value);)
    g_hash_table_insert (inner, name, value);
  parser->variables = inner;
  pattern = parse_pattern (parser, NULL);
  parser->variables = outer;
  return pattern;
}

static void
parse_negation (AssayRuleParser *parser)
{
  gboolean is_enclosed = assay_parser_accept (parser, "(");
  const AssayPattern *pattern = parse_inner_pattern (parser);

  if (pattern != NULL)
    g_ptr_array_add (parser->rule->negations, (gpointer) pattern);
  if (is_enclosed)
    assay_parser_expect (parser, ")");
}

void
assay_parse_condition (AssayRuleParser *parser)
{
  const AssayRuleToken *at = parser->token;

  if (assay_parser_accept (parser, "eval"))
    {
      const AssayExpression *test;

      assay_parser_expect (parser, "(");
      test = parse_expression (parser);
      assay_parser_expect (parser, ")");
      add_test (parser, at, NULL, test);
    }
  else if (assay_parser_accept (parser, "not"))
    {
      parse_negation (parser);
    }
  else
    {
      parse_pattern (parser, parser->rule->patterns);
    }
  assay_parser_accept (parser, ";");
}
