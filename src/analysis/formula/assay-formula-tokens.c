#include "assay-formula-tokens.h"

#include "assay-text.h"

static const char *
skip_space (const char *at)
{
  while (g_unichar_isspace (g_utf8_get_char (at)))
    at = g_utf8_next_char (at);
  return at;
}

/* As text pasted from a paper has them. */
static gunichar
read_symbol (const char *at)
{
  switch (g_utf8_get_char (at))
    {
    case 0x00D7:
      return '*';
    case 0x00F7:
      return '/';
    case 0x2212:
      return '-';
    case 0x201C:
    case 0x201D:
      return '"';
    default:
      return g_utf8_get_char (at);
    }
}

static gboolean
can_follow_a_value (const char *at)
{
  gunichar next = read_symbol (skip_space (at));

  return next < 0x80 && strchr ("+-*/),", (int) next) != NULL;
}

/* A quote inside the name is written twice. */
static void
read_quoted (AssayToken *token)
{
  token->kind = ASSAY_TOKEN_OPEN_QUOTE;
  for (token->end = g_utf8_next_char (token->start); *token->end != '\0';)
    {
      const char *at = token->end;

      token->end = g_utf8_next_char (at);
      if (read_symbol (at) == '"' && *token->end != '"')
        {
          token->kind = ASSAY_TOKEN_NAME;
          return;
        }
      g_string_append_len (token->name, at, token->end - at);
      token->end += read_symbol (at) == '"';
    }
}

static void
read_number (AssayToken *token)
{
  const char *at = assay_text_skip_number (token->start);

  token->kind = ASSAY_TOKEN_NUMBER;
  token->end = at;
  token->number = g_ascii_strtod (
      g_string_append_len (token->name, token->start, at - token->start)->str, NULL);
}

static void
take_name (AssayToken *token, const char *end)
{
  token->kind = ASSAY_TOKEN_NAME;
  token->end = end;
  g_string_append_len (g_string_truncate (token->name, 0), token->start, end - token->start);
}

static gboolean
is_in_word (const char *at)
{
  return *at == '_' || g_unichar_isalnum (g_utf8_get_char (at));
}

static void
read_word_or_number (AssayToken *token, const AssayScope *scope)
{
  const char *end = token->start;
  gboolean is_ambiguous = FALSE, stands_alone;
  gsize known_length;

  if (g_ascii_isdigit (*end) || *end == '.')
    {
      read_number (token);
      stands_alone = can_follow_a_value (token->end);
    }
  else
    {
      while (is_in_word (end))
        end = g_utf8_next_char (end);
      take_name (token, end);
      stands_alone =
          can_follow_a_value (end)
          && (assay_scope_look_up (scope, token->name->str, &is_ambiguous) != NULL || is_ambiguous);
    }

  known_length = stands_alone ? 0 : assay_scope_match (scope, token->start);
  if (token->start + known_length > token->end)
    {
      take_name (token, token->start + known_length);
    }
  else if (token->kind == ASSAY_TOKEN_NAME && *skip_space (token->end) == '(')
    {
      token->kind = ASSAY_TOKEN_FUNCTION;
      token->end = skip_space (token->end) + 1;
    }
}

void
assay_token_advance (AssayToken *token, const AssayScope *scope)
{
  token->start = token->end = skip_space (token->end);
  token->symbol = read_symbol (token->start);
  g_string_truncate (token->name, 0);

  if (token->symbol == '\0')
    {
      token->kind = ASSAY_TOKEN_END;
    }
  else if (token->symbol == '"')
    {
      read_quoted (token);
    }
  else if (is_in_word (token->start) || (token->symbol == '.' && g_ascii_isdigit (token->start[1])))
    {
      read_word_or_number (token, scope);
    }
  else
    {
      token->kind = ASSAY_TOKEN_SYMBOL;
      token->end = g_utf8_next_char (token->start);
    }
}
