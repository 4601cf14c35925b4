#include "assay-rule-parser.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-text.h"

/* Of a token that a message quotes, in characters. */
#define MAX_QUOTED_LENGTH 60

/* What carries on a condition or an expression in Drools or Java. */
static const char *const foreign_tokens[] = {
  "accumulate", "and",      "collect", "contains", "excludes", "from", "in", "instanceof",
  "matches",    "memberOf", "not",     "or",       "over",     "&&",   "||", "&",
  "|",          "^",        "~",       "@",        "[",        "{",    "++", "--",
  "+=",         "-=",       "*=",      "/=",       "->",       "<<",   ">>", NULL
};

gboolean
assay_parser_is_sound (const AssayRuleParser *parser)
{
  return parser->error == NULL && (parser->rule == NULL || parser->rule->refusal == NULL);
}

void
assay_parser_fail (AssayRuleParser *parser, const AssayRuleToken *at, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (!assay_parser_is_sound (parser))
    return;
  va_start (arguments, format);
  message = assay_text_vformat (format, arguments);
  va_end (arguments);
  parser->error = g_error_new_literal (ASSAY_ERROR, ASSAY_ERROR_DAMAGED, message);
  g_prefix_error (&parser->error, "%u:%u: ", at->line, at->column);
}

void
assay_parser_refuse (AssayRuleParser *parser, const AssayRuleToken *at, const char *format, ...)
{
  va_list arguments;

  if (!assay_parser_is_sound (parser))
    return;
  va_start (arguments, format);
  parser->rule->refusal = assay_text_vformat (format, arguments);
  va_end (arguments);
  parser->rule->refusal_line = at->line;
}

void
assay_parser_reject_token (AssayRuleParser *parser, const char *expected)
{
  const AssayRuleToken *token = parser->token;
  g_autofree char *found = NULL;

  if (!assay_parser_is_sound (parser))
    return;
  found =
      token->kind == ASSAY_RULE_TOKEN_SYMBOL && !g_unichar_isprint (g_utf8_get_char (token->text))
          ? g_strdup_printf ("U+%04X", g_utf8_get_char (token->text))
          : assay_text_printable (token->text);
  if (g_utf8_strlen (found, -1) > MAX_QUOTED_LENGTH)
    *g_utf8_offset_to_pointer (found, MAX_QUOTED_LENGTH) = '\0';

  if (token->kind == ASSAY_RULE_TOKEN_END)
    assay_parser_fail (parser, token, _ ("The file ends where it needs %s"), expected);
  else if (parser->rule != NULL && token->kind != ASSAY_RULE_TOKEN_STRING
           && g_strv_contains (foreign_tokens, token->text))
    assay_parser_refuse (parser, token, _ ("Assay’s rules cannot have “%s” here"), found);
  else
    assay_parser_fail (parser, token, _ ("Expected %s, not “%s”"), expected, found);
}

gboolean
assay_rule_token_is (const AssayRuleToken *token, const char *text)
{
  return token->kind != ASSAY_RULE_TOKEN_STRING && g_str_equal (token->text, text);
}

gboolean
assay_parser_is_at (const AssayRuleParser *parser, const char *text)
{
  return assay_parser_is_sound (parser) && assay_rule_token_is (parser->token, text);
}

gboolean
assay_parser_is_at_kind (const AssayRuleParser *parser, AssayRuleTokenKind kind)
{
  return assay_parser_is_sound (parser) && parser->token->kind == kind;
}

gboolean
assay_parser_accept (AssayRuleParser *parser, const char *text)
{
  if (!assay_parser_is_at (parser, text))
    return FALSE;
  parser->token++;
  return TRUE;
}

void
assay_parser_expect (AssayRuleParser *parser, const char *text)
{
  if (!assay_parser_accept (parser, text))
    {
      g_autofree char *quoted = g_strdup_printf (_ ("“%s”"), text);

      assay_parser_reject_token (parser, quoted);
    }
}

gboolean
assay_parser_accept_dotted (AssayRuleParser *parser, const char *name)
{
  const AssayRuleToken *token = parser->token;

  while (assay_parser_is_sound (parser) && token->kind == ASSAY_RULE_TOKEN_WORD
         && g_str_has_prefix (name, token->text))
    {
      name += strlen (token++->text);
      if (*name == '\0')
        {
          parser->token = token;
          return TRUE;
        }
      if (*name++ != '.' || !assay_rule_token_is (token++, "."))
        break;
    }
  return FALSE;
}
