#include "assay-rule-tokens.h"

#include <glib/gi18n-lib.h>

#include "assay-error.h"
#include "assay-text.h"

typedef struct
{
  const char *at;
  guint line, column;
} Position;

static void
move_to (Position *position, const char *end)
{
  for (; position->at < end; position->at = g_utf8_next_char (position->at))
    if (*position->at == '\n' || (*position->at == '\r' && position->at[1] != '\n'))
      *position = (Position){ position->at, position->line + 1, 1 };
    else
      position->column++;
}

static gboolean
fail_at (const Position *position, const char *message, GError **error)
{
  return assay_fail (error, ASSAY_ERROR_DAMAGED, "%u:%u: %s", position->line, position->column,
                     message);
}

static gboolean
skip_blanks_and_comments (Position *position, GError **error)
{
  while (TRUE)
    {
      const char *at = position->at;

      if (at[0] == '#' || (at[0] == '/' && at[1] == '/'))
        {
          at += strcspn (at, "\r\n");
        }
      else if (at[0] == '/' && at[1] == '*')
        {
          at = strstr (at + 2, "*/");
          if (at == NULL)
            return fail_at (position, _ ("The comment is not closed"), error);
          at += 2;
        }
      else if (g_unichar_isspace (g_utf8_get_char (at)))
        {
          at = g_utf8_next_char (at);
        }
      else
        {
          return TRUE;
        }
      move_to (position, at);
    }
}

/* @at follows the backslash. Returns where the escape ends, or NULL if Java has none like it. */
static const char *
read_escape (const char *at, GString *text)
{
  static const char letters[] = "tnrbf\"'\\", meanings[] = "\t\n\r\b\f\"'\\";
  const char *letter = *at != '\0' ? strchr (letters, *at) : NULL;
  gunichar character = 0;

  if (letter != NULL)
    {
      g_string_append_c (text, meanings[letter - letters]);
      return at + 1;
    }
  for (guint i = 1; i <= 4; i++)
    {
      if (*at != 'u' || !g_ascii_isxdigit (at[i]))
        return NULL;
      character = character * 16 + g_ascii_xdigit_value (at[i]);
    }
  if (character == 0 || !g_unichar_validate (character))
    return NULL;
  g_string_append_unichar (text, character);
  return at + 5;
}

static const char *
read_string (Position start, GString *text, GError **error)
{
  const char *at = start.at + 1;

  while (*at != *start.at)
    if (*at == '\0' || *at == '\n' || *at == '\r')
      {
        fail_at (&start, _ ("The quote is not closed"), error);
        return NULL;
      }
    else if (*at == '\\')
      {
        const char *end = read_escape (at + 1, text);

        if (end == NULL)
          {
            move_to (&start, at);
            fail_at (&start, _ ("There is no such escape. A backslash is written \\\\"), error);
            return NULL;
          }
        at = end;
      }
    else
      {
        g_string_append_c (text, *at++);
      }
  return at + 1;
}

static const char *
skip_number (const char *at)
{
  at = assay_text_skip_number (at);
  /* Java's suffixes. */
  return at + (*at != '\0' && strchr ("dDfFlL", *at) != NULL);
}

static gboolean
is_in_word (const char *at)
{
  return *at == '_' || *at == '$' || g_unichar_isalnum (g_utf8_get_char (at));
}

static const char *
skip_symbol (const char *at)
{
  static const char pairs[][3] = { "==", "!=", "<=", ">=", "&&", "||", "++", "--",
                                   "+=", "-=", "*=", "/=", "->", "<<", ">>" };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (at[0] == pairs[i][0] && at[1] == pairs[i][1])
      return at + 2;
  return g_utf8_next_char (at);
}

/* Returns where the token ends. */
static const char *
read_token (const Position *position, AssayRuleTokenKind *kind, GString *text, GError **error)
{
  const char *at = position->at, *end = at;

  if (*at == '"' || *at == '\'')
    {
      *kind = ASSAY_RULE_TOKEN_STRING;
      return read_string (*position, text, error);
    }
  if (g_ascii_isdigit (*at) || (*at == '.' && g_ascii_isdigit (at[1])))
    {
      *kind = ASSAY_RULE_TOKEN_NUMBER;
      end = skip_number (at);
    }
  else if (is_in_word (at))
    {
      *kind = ASSAY_RULE_TOKEN_WORD;
      while (is_in_word (end))
        end = g_utf8_next_char (end);
    }
  else if (*at != '\0')
    {
      *kind = ASSAY_RULE_TOKEN_SYMBOL;
      end = skip_symbol (at);
    }
  g_string_append_len (text, at, end - at);
  return end;
}

GArray *
assay_rule_tokens_read (const char *text, gsize length, GStringChunk *pool, GError **error)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (AssayRuleToken));
  g_autoptr (GString) spelling = g_string_new (NULL);
  Position position = { text, 1, 1 };
  AssayRuleToken token;
  const char *end;

  if (g_str_has_prefix (text, ASSAY_BYTE_ORDER_MARK))
    position.at += strlen (ASSAY_BYTE_ORDER_MARK);
  if (!g_utf8_validate_len (text, length, &end))
    {
      move_to (&position, end);
      fail_at (&position, _ ("The file has to be saved as UTF-8 text"), error);
      return NULL;
    }

  do
    {
      if (!skip_blanks_and_comments (&position, error))
        return NULL;
      token = (AssayRuleToken){ .line = position.line, .column = position.column };
      end = read_token (&position, &token.kind, g_string_truncate (spelling, 0), error);
      if (end == NULL)
        return NULL;
      token.text = g_string_chunk_insert_const (pool, spelling->str);
      g_array_append_val (tokens, token);
      move_to (&position, end);
    }
  while (token.kind != ASSAY_RULE_TOKEN_END);
  return g_steal_pointer (&tokens);
}
