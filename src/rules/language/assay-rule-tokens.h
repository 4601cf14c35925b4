#pragma once

#include <glib.h>

typedef enum
{
  ASSAY_RULE_TOKEN_END,
  ASSAY_RULE_TOKEN_WORD,
  ASSAY_RULE_TOKEN_NUMBER,
  ASSAY_RULE_TOKEN_STRING,
  /* An operator, or any other single character. */
  ASSAY_RULE_TOKEN_SYMBOL,
} AssayRuleTokenKind;

typedef struct
{
  AssayRuleTokenKind kind;
  /* A string's is without its quotes and escapes. */
  const char *text;
  /* From 1. Columns count characters. */
  guint line, column;
} AssayRuleToken;

/* The tokens of a rule file, of which the last is its end. Their texts lie in @pool. @text has a
 * NUL after its @length bytes. An error starts with "LINE:COLUMN: ". */
GArray *assay_rule_tokens_read (const char *text, gsize length, GStringChunk *pool, GError **error);
