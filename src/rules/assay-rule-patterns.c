#include "assay-rule-patterns.h"

#include <glib/gi18n-lib.h>

#include "assay-fact-types.h"
#include "assay-rule-expressions.h"

#define MAX_VARIABLES 256
#define MAX_TESTS 256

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
  if (test->kind != ASSAY_VALUE_BOOLEAN && test->kind != ASSAY_VALUE_NULL)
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
  value = assay_parse_sum (parser);
  test = assay_parse_rest (parser, value);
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
          && (value->op != ASSAY_EXPRESSION_FIELD || value->kind == ASSAY_VALUE_BOOLEAN)))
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
        assay_parser_make (
            parser,
            &(AssayExpression){ ASSAY_EXPRESSION_FACT, ASSAY_VALUE_FACT, .pattern = pattern }, NULL,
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

const AssayPattern *
assay_parse_inner_pattern (AssayRuleParser *parser)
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
  const AssayPattern *pattern = assay_parse_inner_pattern (parser);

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
      test = assay_parse_expression (parser);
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
