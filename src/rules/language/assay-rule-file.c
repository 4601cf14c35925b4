/* The outline of a file and of its rules, and their statements. */

#include "assay-rule-file.h"

#include <glib/gi18n-lib.h>

#include "assay-fact-types.h"
#include "assay-rule-conditions.h"

#define MAX_RULES 2000

typedef struct
{
  const char *name;
  AssayStatementKind kind;
  guint n_parameters;
  AssayDatumKind parameters[3];
} StatementForm;

static const StatementForm statement_forms[] = {
  { "System.out.println", ASSAY_STATEMENT_PRINT, 1 },
  { "println", ASSAY_STATEMENT_PRINT, 1 },
  { "report",
    ASSAY_STATEMENT_REPORT,
    3,
    { ASSAY_DATUM_TEXT, ASSAY_DATUM_TEXT, ASSAY_DATUM_NUMBER } },
  { "insert", ASSAY_STATEMENT_INSERT, 3, { ASSAY_DATUM_TEXT, ASSAY_DATUM_TEXT } },
  { "assert", ASSAY_STATEMENT_INSERT, 3, { ASSAY_DATUM_TEXT, ASSAY_DATUM_TEXT } },
  { "retract", ASSAY_STATEMENT_RETRACT, 1, { ASSAY_DATUM_FACT } },
};

static void
parse_statement_arguments (AssayRuleParser *parser, const StatementForm *form)
{
  const AssayRuleToken *at = parser->token - 1;
  const AssayExpression *arguments[ASSAY_RULE_MAX_OPERANDS];
  guint count = assay_parse_arguments (parser, arguments, G_N_ELEMENTS (arguments));
  AssayStatement statement = { form->kind };

  if (count == 0 && form->kind == ASSAY_STATEMENT_PRINT)
    arguments[count++] = assay_parser_make_constant (parser, assay_datum_of_text (""));
  if (count != form->n_parameters)
    assay_parser_refuse (parser, at, _ ("“%s” is given the wrong number of values"), at->text);
  for (guint i = 0; i < MIN (count, form->n_parameters); i++)
    {
      assay_parser_require (parser, at, arguments[i], form->parameters[i]);
      statement.arguments[i] = arguments[i];
    }
  g_array_append_val (parser->rule->statements, statement);
}

static void
parse_statement (AssayRuleParser *parser)
{
  const AssayRuleToken *at = parser->token;
  const StatementForm *form = NULL;

  for (guint i = 0; form == NULL && i < G_N_ELEMENTS (statement_forms); i++)
    if (assay_parser_accept_dotted (parser, statement_forms[i].name))
      form = &statement_forms[i];

  if (form == NULL && at->kind == ASSAY_RULE_TOKEN_WORD && !assay_rule_token_is (at, "rule"))
    {
      assay_parser_refuse (parser, at,
                           _ ("A statement starts with “%s”. Assay’s rules have println, report, "
                              "insert and retract"),
                           at->text);
    }
  else if (form == NULL)
    {
      assay_parser_reject_token (parser, _ ("a statement or “end”"));
    }
  else if (form->kind == ASSAY_STATEMENT_INSERT)
    {
      assay_parser_expect (parser, "(");
      if (!assay_parser_accept (parser, "new")
          || !assay_parser_accept (parser, assay_wrapper_fact.name))
        assay_parser_refuse (parser, at, _ ("A rule can only insert a new FactWrapper"));
      parse_statement_arguments (parser, form);
      assay_parser_expect (parser, ")");
    }
  else
    {
      parse_statement_arguments (parser, form);
    }
  assay_parser_expect (parser, ";");
}

static void
parse_salience (AssayRuleParser *parser)
{
  gboolean is_negative = assay_parser_accept (parser, "-");
  gint64 size = 0;

  if (assay_parser_is_at (parser, "("))
    assay_parser_refuse (parser, parser->token, _ ("Assay’s rules cannot have “%s” here"), "(");
  else if (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_NUMBER)
           && g_ascii_string_to_signed (parser->token->text, 10, 0, G_MAXINT, &size, NULL))
    parser->token++;
  else
    assay_parser_reject_token (parser, _ ("a whole number"));
  parser->rule->salience = (int) (is_negative ? -size : size);
}

static void
parse_attribute (AssayRuleParser *parser)
{
  static const char *const foreign_attributes[] = { "activation", "agenda", "attributes", "auto",
                                                    "calendars",  "date",   "duration",   "enabled",
                                                    "extends",    "lock",   "ruleflow",   "timer",
                                                    NULL };
  const AssayRuleToken *at = parser->token;

  if (assay_parser_accept (parser, "salience"))
    {
      parse_salience (parser);
    }
  else if (assay_parser_accept (parser, "no"))
    {
      assay_parser_expect (parser, "-");
      assay_parser_expect (parser, "loop");
      parser->rule->no_loop =
          assay_parser_accept (parser, "true") || !assay_parser_accept (parser, "false");
    }
  else if (assay_parser_accept (parser, "dialect"))
    {
      /* Statements that the language lacks are refused anyway. */
      parser->token += parser->token->kind != ASSAY_RULE_TOKEN_END;
    }
  else if (at->kind == ASSAY_RULE_TOKEN_WORD && g_strv_contains (foreign_attributes, at->text))
    {
      assay_parser_refuse (parser, at,
                           _ ("Assay’s rules have no attributes but salience and no-loop"));
    }
  else
    {
      assay_parser_reject_token (parser, _ ("“when”"));
    }
  if (!assay_parser_accept (parser, ","))
    assay_parser_accept (parser, ";");
}

static void
parse_until (AssayRuleParser *parser, const char *keyword, void (*parse_part) (AssayRuleParser *))
{
  while (assay_parser_is_sound (parser) && !assay_parser_accept (parser, keyword))
    parse_part (parser);
}

static gboolean
starts_a_declaration (const AssayRuleToken *token)
{
  static const char *const words[] = { "rule",    "query",  "declare", "function",
                                       "package", "import", "global",  NULL };

  return token->kind == ASSAY_RULE_TOKEN_END
         || (token->kind == ASSAY_RULE_TOKEN_WORD && g_strv_contains (words, token->text));
}

/* Java that is passed over may have a variable called "end". */
static void
skip_to_end (AssayRuleParser *parser)
{
  while (
      parser->token->kind != ASSAY_RULE_TOKEN_END
      && !(assay_rule_token_is (parser->token, "end") && starts_a_declaration (parser->token + 1))
      && !(assay_rule_token_is (parser->token, "rule")
           && parser->token[1].kind == ASSAY_RULE_TOKEN_STRING))
    parser->token++;
  assay_parser_expect (parser, "end");
}

/* A rule, or a query or a declaration of a type, which are skipped like a rule. */
static void
parse_block (AssayRuleParser *parser, GPtrArray *rules, const char *file)
{
  const AssayRuleToken *keyword = parser->token++;
  AssayRule *rule;

  if (rules->len == MAX_RULES)
    assay_parser_fail (parser, keyword, _ ("The file is past the limit of %'d rules"), MAX_RULES);
  if (!assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_STRING)
      && (!assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_WORD)
          || assay_parser_is_at (parser, "when")))
    {
      assay_parser_reject_token (parser, _ ("a name in quotes"));
      return;
    }
  rule = parser->rule = assay_rule_new (parser->token++->text, file, keyword->line);
  g_ptr_array_add (rules, rule);
  g_hash_table_remove_all (parser->variables);

  if (!assay_rule_token_is (keyword, "rule"))
    assay_parser_refuse (parser, keyword, _ ("Assay’s rules have no “%s”"), keyword->text);
  parse_until (parser, "when", parse_attribute);
  parse_until (parser, "then", assay_parse_condition);
  parse_until (parser, "end", parse_statement);

  parser->rule = NULL;
  if (rule->refusal != NULL)
    skip_to_end (parser);
}

static void
skip_name (AssayRuleParser *parser)
{
  do
    if (assay_parser_is_at_kind (parser, ASSAY_RULE_TOKEN_WORD) || assay_parser_is_at (parser, "*"))
      parser->token++;
    else
      assay_parser_reject_token (parser, _ ("a name"));
  while (assay_parser_accept (parser, "."));
}

static void
skip_function (AssayRuleParser *parser)
{
  guint depth = 0;

  for (; parser->token->kind != ASSAY_RULE_TOKEN_END; parser->token++)
    if (assay_parser_is_at (parser, "{"))
      depth++;
    else if (assay_parser_is_at (parser, "}") && depth-- <= 1)
      break;
  assay_parser_expect (parser, "}");
}

/* A rule that uses a global or a function is refused there, so these can be passed over. */
static void
parse_declaration (AssayRuleParser *parser, GPtrArray *rules, const char *file)
{
  guint line = parser->token->line;

  if (assay_parser_accept (parser, "package") || assay_parser_accept (parser, "import"))
    {
      if (!assay_parser_accept (parser, "static"))
        assay_parser_accept (parser, "function");
      skip_name (parser);
    }
  else if (assay_parser_accept (parser, "global") || assay_parser_accept (parser, "dialect"))
    {
      while (parser->token->line == line && !starts_a_declaration (parser->token))
        parser->token++;
    }
  else if (assay_parser_accept (parser, "function"))
    {
      skip_function (parser);
    }
  else if (starts_a_declaration (parser->token))
    {
      parse_block (parser, rules, file);
    }
  else if (!assay_parser_accept (parser, ";"))
    {
      assay_parser_reject_token (parser, _ ("“rule”"));
    }
}

AssayRuleFile *
assay_rule_file_parse (const char *name, const char *text, gsize length, GError **error)
{
  g_autoptr (AssayRuleFile) file = g_new0 (AssayRuleFile, 1);
  g_autoptr (GHashTable) variables = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) tokens = NULL;
  AssayRuleParser parser = { .variables = variables };

  file->rules = g_ptr_array_new_with_free_func ((GDestroyNotify) assay_rule_free);
  file->pool = g_string_chunk_new (1 << 12);
  file->name = g_string_chunk_insert (file->pool, name);
  tokens = assay_rule_tokens_read (text, length, file->pool, &parser.error);
  if (tokens != NULL)
    parser.token = &g_array_index (tokens, AssayRuleToken, 0);
  while (tokens != NULL && parser.error == NULL && parser.token->kind != ASSAY_RULE_TOKEN_END)
    parse_declaration (&parser, file->rules, file->name);

  if (parser.error == NULL)
    return g_steal_pointer (&file);
  g_propagate_prefixed_error (error, parser.error, "%s:", name);
  return NULL;
}

void
assay_rule_file_free (AssayRuleFile *file)
{
  g_ptr_array_unref (file->rules);
  g_string_chunk_free (file->pool);
  g_free (file);
}
