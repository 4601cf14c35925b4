#pragma once

#include "assay-fact.h"

/* A rule as the parser leaves it. Each pattern has a slot, which holds the fact that it matches,
 * and a variable is nothing but the expression that it was bound to. */

#define ASSAY_RULE_MAX_SLOTS 32
#define ASSAY_RULE_MAX_OPERANDS 16
#define ASSAY_RULE_MAX_TEXT_LENGTH 65536

typedef struct _AssayExpression AssayExpression;
typedef struct _AssayRuleFunction AssayRuleFunction;

/* A test says that the pattern's field equals this value, so an index can find its facts. */
typedef struct
{
  guint field;
  const AssayExpression *value;
} AssayPatternKey;

typedef struct
{
  const AssayFactType *type;
  guint slot;
  /* How many of the patterns that have to match stand before it. */
  guint level;
  GPtrArray *tests; /* AssayExpression */
  GArray *keys;     /* AssayPatternKey */
} AssayPattern;

typedef enum
{
  ASSAY_EXPRESSION_CONSTANT,
  ASSAY_EXPRESSION_FACT,
  ASSAY_EXPRESSION_FIELD,
  ASSAY_EXPRESSION_CALL,

  /* Over the facts that meet a pattern. */
  ASSAY_EXPRESSION_COUNT,
  ASSAY_EXPRESSION_SUM,
  ASSAY_EXPRESSION_LIST,

  ASSAY_EXPRESSION_NOT,
  ASSAY_EXPRESSION_AND,
  ASSAY_EXPRESSION_OR,
  ASSAY_EXPRESSION_CHOICE,

  ASSAY_EXPRESSION_EQUAL,
  ASSAY_EXPRESSION_UNEQUAL,
  ASSAY_EXPRESSION_LESS,
  ASSAY_EXPRESSION_AT_MOST,
  ASSAY_EXPRESSION_GREATER,
  ASSAY_EXPRESSION_AT_LEAST,

  ASSAY_EXPRESSION_ADD,
  ASSAY_EXPRESSION_SUBTRACT,
  ASSAY_EXPRESSION_MULTIPLY,
  ASSAY_EXPRESSION_DIVIDE,
  ASSAY_EXPRESSION_REMAINDER,
} AssayExpressionOp;

struct _AssayExpression
{
  AssayExpressionOp op;
  AssayDatumKind kind;

  AssayDatum constant;
  const AssayPattern *pattern;
  guint field;
  const AssayRuleFunction *function;

  /* A bit for each slot that has to be filled before it has a value. */
  guint32 slots;
  /* How many parts it has, with its variables written out. */
  guint size;
  guint n_operands;
  const AssayExpression *operands[];
};

typedef enum
{
  ASSAY_STATEMENT_PRINT,
  ASSAY_STATEMENT_REPORT,
  ASSAY_STATEMENT_INSERT,
  ASSAY_STATEMENT_RETRACT,
} AssayStatementKind;

typedef struct
{
  AssayStatementKind kind;
  const AssayExpression *arguments[3];
} AssayStatement;

/* Immutable once parsed. */
typedef struct
{
  const char *name, *file;
  guint line;
  /* Why it is outside the language, and where; NULL for a rule that can run. */
  char *refusal;
  guint refusal_line;

  int salience;
  gboolean no_loop;
  /* Those that have to match, in order; those under "not"; and these with all others. */
  GPtrArray *patterns, *negations, *all_patterns;
  /* The tests that depend on no fact; and how many there are with those of the patterns. */
  GPtrArray *tests;
  guint n_tests;
  GArray *statements;
  /* Every expression that tests for equality. */
  GPtrArray *equalities;

  /* Its expressions and their texts. */
  GPtrArray *allocations;
} AssayRule;

/* @name and @file have to outlive the rule. */
AssayRule *assay_rule_new (const char *name, const char *file, guint line);
void assay_rule_free (AssayRule *rule);

AssayPattern *assay_rule_add_pattern (AssayRule *rule, const AssayFactType *type);

/* Completes a copy of @head with its operands. The rule owns it. */
const AssayExpression *assay_rule_add_expression (AssayRule *rule, const AssayExpression *head,
                                                  const AssayExpression *const *operands,
                                                  guint n_operands);

/* Each part of @test goes to @pattern, or with NULL to the first pattern that can decide it. */
void assay_rule_add_test (AssayRule *rule, AssayPattern *pattern, const AssayExpression *test);

/* The text that a key says the field has, or NULL. */
const char *assay_pattern_get_required_text (const AssayPattern *pattern, const char *field);
