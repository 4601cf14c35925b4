#pragma once

#include "assay-rule-tokens.h"
#include "assay-rule.h"

/* A recursive-descent parser. After a fault nothing matches any more and every step gives a
 * placeholder, so only the rule's caller has to check. */
typedef struct
{
  const AssayRuleToken *token;
  AssayRule *rule;
  /* From each name to its expression. */
  GHashTable *variables;
  /* The innermost pattern being read, whose fields go by their bare names. */
  const AssayPattern *pattern;
  /* Where its current constraint starts: a field there hides a variable of its name. */
  const AssayRuleToken *constraint;
  guint nesting;
  GError *error;
} AssayRuleParser;

/* A syntax error, which fails the file. */
void assay_parser_fail (AssayRuleParser *parser, const AssayRuleToken *at, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* What may be Drools or Java but is outside the language, which skips the rule. */
void assay_parser_refuse (AssayRuleParser *parser, const AssayRuleToken *at, const char *format,
                          ...) G_GNUC_PRINTF (3, 4);
/* The one or the other, by what stands there in place of @expected. */
void assay_parser_reject_token (AssayRuleParser *parser, const char *expected);
gboolean assay_parser_is_sound (const AssayRuleParser *parser);

/* Whether the token is this word or symbol. */
gboolean assay_rule_token_is (const AssayRuleToken *token, const char *text);

gboolean assay_parser_is_at (const AssayRuleParser *parser, const char *text);
gboolean assay_parser_is_at_kind (const AssayRuleParser *parser, AssayRuleTokenKind kind);
gboolean assay_parser_accept (AssayRuleParser *parser, const char *text);
void assay_parser_expect (AssayRuleParser *parser, const char *text);

/* Passes a name such as "System.out.println" if all of it stands there. */
gboolean assay_parser_accept_dotted (AssayRuleParser *parser, const char *name);
