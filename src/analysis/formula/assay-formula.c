/* A recursive-descent parser that writes a program as it goes, with named formulas written out in
 * place. */

#include "assay-formula.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "assay-error.h"
#include "assay-formula-tokens.h"
#include "assay-text.h"

/* Of parentheses, signs and named formulas together. Each level holds at most three values on the
 * program's stack. */
#define MAX_NESTING 64
G_STATIC_ASSERT (3 * (MAX_NESTING + 1) < ASSAY_PROGRAM_MAX_STACK);
/* Counted with named formulas written out, since a few of those can stand for billions. */
#define MAX_TOKENS 10000

static const struct
{
  const char *name;
  AssayOp op;
} functions[] = { { "min", ASSAY_OP_MIN },
                  { "max", ASSAY_OP_MAX },
                  { "abs", ASSAY_OP_ABS },
                  { "sqrt", ASSAY_OP_SQRT },
                  { "log", ASSAY_OP_LOG } };

typedef struct
{
  const AssayScope *scope;
  AssayProgram *program;
  guint nesting, n_tokens;
  /* The named formulas that are being written out, outermost first. */
  GPtrArray *open_names;
  /* What those need and the trial lacks. They go on, so that all of it can be named. */
  GPtrArray *missing;

  GError *error;
  const char *fault_start, *fault_end;
} Compiler;

/* One formula's text. */
typedef struct
{
  Compiler *compiler;
  const char *text;
  AssayToken token;
  gboolean is_power_model;
} Parser;

static AssayDimension parse_sum (Parser *parser);
static AssayDimension compile_text (Compiler *compiler, const char *text, gboolean is_power_model);

static void fail (Compiler *compiler, AssayError code, const AssayToken *token, const char *format,
                  ...) G_GNUC_PRINTF (4, 5);

static void
fail (Compiler *compiler, AssayError code, const AssayToken *token, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (compiler->error != NULL)
    return;
  va_start (arguments, format);
  message = assay_text_vformat (format, arguments);
  va_end (arguments);
  compiler->error = g_error_new_literal (ASSAY_ERROR, code, message);
  compiler->fault_start = token->start;
  compiler->fault_end = token->end;
}

static gboolean
is_at (const Parser *parser, gunichar symbol)
{
  return parser->compiler->error == NULL && parser->token.kind == ASSAY_TOKEN_SYMBOL
         && parser->token.symbol == symbol;
}

static void
advance (Parser *parser)
{
  assay_token_advance (&parser->token, parser->compiler->scope);
  if (++parser->compiler->n_tokens > MAX_TOKENS)
    fail (parser->compiler, ASSAY_ERROR_TOO_LARGE, &parser->token,
          _ ("The formula is past the limit of %'d parts"), MAX_TOKENS);
}

static void
fail_unexpected (Parser *parser, const char *expected)
{
  const AssayToken *token = &parser->token;
  g_autofree char *found = g_strndup (token->start, token->end - token->start);

  if (token->kind == ASSAY_TOKEN_END)
    fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, token,
          _ ("The formula ends where it needs %s"), expected);
  else if (token->kind == ASSAY_TOKEN_OPEN_QUOTE)
    fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, token, _ ("The quote is not closed"));
  else if (is_at (parser, ',') && g_ascii_isdigit (*token->end) && token->start > parser->text
           && g_ascii_isdigit (token->start[-1]))
    fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, token,
          _ ("Write numbers with a decimal point and without commas"));
  else
    fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, token, _ ("Expected %s, not “%s”"), expected,
          found);
}

static AssayDimension
emit_constant (Compiler *compiler, double value)
{
  g_array_append_vals (compiler->program->steps,
                       &(AssayProgramStep){ ASSAY_OP_CONSTANT, .constant = value }, 1);
  return assay_dimension_of_constant (value);
}

static void
emit_coefficient (Compiler *compiler, double value)
{
  emit_constant (compiler, value);
  compiler->program->uses_power_model = TRUE;
}

static AssayDimension
emit_op (Parser *parser, AssayOp op, const char *at, AssayDimension left,
         const AssayDimension *right)
{
  AssayProgram *program = parser->compiler->program;

  if (right != NULL && program->warning == NULL && assay_dimensions_clash (op, &left, right))
    /* Translators: each %s is one of “a time”, “a count” and so on. */
    program->warning =
        g_strdup_printf (_ ("The units do not go together at column %ld of “%s”: %s and %s"),
                         g_utf8_pointer_to_offset (parser->text, at) + 1, parser->text,
                         assay_dimension_describe (&left), assay_dimension_describe (right));
  g_array_append_vals (program->steps, &(AssayProgramStep){ op }, 1);
  return assay_dimension_combine (op, &left, right);
}

static void
emit_input (Compiler *compiler, const AssayName *name, const AssayToken *token)
{
  AssayProgram *program = compiler->program;
  guint position = 0;

  while (position < program->n_inputs && program->inputs[position] != name->input)
    position++;
  if (position == ASSAY_PROGRAM_MAX_INPUTS)
    {
      fail (compiler, ASSAY_ERROR_TOO_LARGE, token,
            _ ("The formula is past the limit of %d metrics"), ASSAY_PROGRAM_MAX_INPUTS);
      return;
    }
  program->inputs[position] = name->input;
  program->n_inputs = MAX (program->n_inputs, position + 1);
  g_array_append_vals (program->steps, &(AssayProgramStep){ ASSAY_OP_INPUT, position }, 1);
  if (name->factor != 1)
    {
      emit_constant (compiler, name->factor);
      g_array_append_vals (program->steps, &(AssayProgramStep){ ASSAY_OP_MULTIPLY }, 1);
    }
}

static AssayDimension
note_missing (Compiler *compiler, const char *what)
{
  if (!g_ptr_array_find_with_equal_func (compiler->missing, what, g_str_equal, NULL))
    g_ptr_array_add (compiler->missing, g_strdup (what));
  return emit_constant (compiler, NAN);
}

static char *
list_missing (const Compiler *compiler)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < compiler->missing->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                            (const char *) compiler->missing->pdata[i]);
  return g_string_free (list, FALSE);
}

static AssayDimension
compile_preset (Compiler *compiler, const AssayPreset *preset)
{
  AssayDimension dimension = compile_text (
      compiler, assay_preset_choose_formula (preset, compiler->scope), preset->is_power_model);

  compiler->program->uses_power_model |= preset->is_power_model;
  if (preset->is_percent)
    return assay_dimension_of_unit (ASSAY_UNIT_PERCENT, NULL);
  /* The model's energy is a product, and still has shares of a whole. */
  dimension.is_additive |= assay_dimension_get_unit (&dimension) == ASSAY_UNIT_JOULES;
  return dimension;
}

static AssayDimension
compile_named (Compiler *compiler, const AssayName *name, const AssayToken *token)
{
  AssayDimension dimension = { 0 };
  guint n_open = compiler->open_names->len;

  if (g_ptr_array_find_with_equal_func (compiler->open_names, name->name, g_str_equal, NULL))
    {
      g_autoptr (GString) chain = g_string_new (NULL);

      for (guint i = 0; i < n_open; i++)
        g_string_append_printf (chain, "%s → ", (const char *) compiler->open_names->pdata[i]);
      fail (compiler, ASSAY_ERROR_INVALID_VALUE, token, _ ("%s is defined by itself: %s%s"),
            name->name, chain->str, name->name);
      return dimension;
    }

  g_ptr_array_add (compiler->open_names, (gpointer) name->name);
  dimension = name->preset != NULL ? compile_preset (compiler, name->preset)
                                   : compile_text (compiler, name->formula, FALSE);
  g_ptr_array_set_size (compiler->open_names, (int) n_open);

  /* The user sees only the outermost text, so that is where a fault is shown. */
  if (compiler->error != NULL && n_open == 0)
    {
      if (compiler->error->code != ASSAY_ERROR_TOO_LARGE)
        g_prefix_error (&compiler->error, _ ("In %s: "), name->name);
      compiler->fault_start = token->start;
      compiler->fault_end = token->end;
    }
  return dimension;
}

static AssayDimension
compile_name (Compiler *compiler, const AssayName *name, const AssayToken *token)
{
  AssayDimension dimension = name->dimension;

  if (name->kind == ASSAY_NAME_INPUT)
    emit_input (compiler, name, token);
  else if (name->kind == ASSAY_NAME_COEFFICIENT)
    emit_coefficient (compiler, name->factor);
  else if (name->kind == ASSAY_NAME_NEEDS_SPEED)
    dimension = note_missing (compiler, _ ("the processor speed"));
  else
    dimension = compile_named (compiler, name, token);

  if (compiler->open_names->len == 0 && compiler->missing->len > 0)
    {
      g_autofree char *missing = list_missing (compiler);

      fail (compiler, ASSAY_ERROR_MISSING, token, _ ("%s needs %s, which %s lacks"), name->name,
            missing, assay_view_get_name (compiler->scope->view));
    }
  return dimension;
}

static AssayDimension
compile_name_token (Compiler *compiler, const AssayToken *token)
{
  gboolean is_ambiguous;
  const AssayName *name = assay_scope_look_up (compiler->scope, token->name->str, &is_ambiguous);
  const char *trial = assay_view_get_name (compiler->scope->view);
  const char *unread = assay_view_get_definitions (compiler->scope->view)->unread_formulas;
  g_autofree char *advice = NULL;

  if (name != NULL)
    return compile_name (compiler, name, token);
  if (is_ambiguous)
    {
      fail (compiler, ASSAY_ERROR_INVALID_VALUE, token,
            _ ("%s has several metrics like “%s” that differ only in letter case"), trial,
            token->name->str);
    }
  else if (compiler->open_names->len == 0 && unread != NULL)
    {
      fail (compiler, ASSAY_ERROR_MISSING, token,
            _ ("“%s” may be a saved formula, and those cannot be read. %s"), token->name->str,
            unread);
    }
  else if (compiler->open_names->len == 0)
    {
      advice = assay_scope_advise (compiler->scope, token->name->str);
      fail (compiler, ASSAY_ERROR_MISSING, token, _ ("%s has no metric “%s”. %s"), trial,
            token->name->str, advice);
    }
  return note_missing (compiler, token->name->str);
}

static void
expect_closing (Parser *parser)
{
  if (is_at (parser, ')'))
    advance (parser);
  else
    fail_unexpected (parser, _ ("an operator or “)”"));
}

static AssayDimension
parse_call (Parser *parser)
{
  AssayToken call = parser->token;
  AssayDimension result = { 0 };
  guint i = 0, n_arguments = 1;

  while (i < G_N_ELEMENTS (functions)
         && g_ascii_strcasecmp (functions[i].name, call.name->str) != 0)
    i++;
  if (i == G_N_ELEMENTS (functions))
    {
      fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, &call,
            _ ("There is no function “%s”. There are min, max, abs, sqrt and log"), call.name->str);
      return result;
    }

  advance (parser);
  result = parse_sum (parser);
  for (; is_at (parser, ','); n_arguments++)
    {
      AssayDimension next;

      advance (parser);
      next = parse_sum (parser);
      result = emit_op (parser, ASSAY_OP_MIN + (functions[i].op == ASSAY_OP_MAX), call.start,
                        result, &next);
    }
  expect_closing (parser);

  if (assay_op_is_binary (functions[i].op) != (n_arguments > 1))
    fail (parser->compiler, ASSAY_ERROR_INVALID_VALUE, &call,
          n_arguments > 1 ? _ ("%s takes one value") : _ ("%s takes two or more values"),
          functions[i].name);
  return n_arguments > 1 ? result : emit_op (parser, functions[i].op, call.start, result, NULL);
}

static AssayDimension
parse_value (Parser *parser)
{
  Compiler *compiler = parser->compiler;
  const AssayToken *token = &parser->token;
  AssayDimension result = { 0 };

  if (++compiler->nesting > MAX_NESTING)
    {
      fail (compiler, ASSAY_ERROR_TOO_LARGE, token,
            _ ("The formula is nested past the limit of %d"), MAX_NESTING);
    }
  else if (is_at (parser, '-') || is_at (parser, '+'))
    {
      gboolean negates = is_at (parser, '-');

      advance (parser);
      result = parse_value (parser);
      if (negates)
        result = emit_op (parser, ASSAY_OP_NEGATE, token->start, result, NULL);
    }
  else if (is_at (parser, '('))
    {
      advance (parser);
      result = parse_sum (parser);
      expect_closing (parser);
    }
  else if (token->kind == ASSAY_TOKEN_NUMBER && !isfinite (token->number))
    {
      fail (compiler, ASSAY_ERROR_INVALID_VALUE, token, _ ("The number is too large"));
    }
  else if (compiler->error == NULL && token->kind == ASSAY_TOKEN_FUNCTION)
    {
      result = parse_call (parser);
    }
  else if (compiler->error == NULL
           && (token->kind == ASSAY_TOKEN_NUMBER || token->kind == ASSAY_TOKEN_NAME))
    {
      result = token->kind == ASSAY_TOKEN_NUMBER ? emit_constant (compiler, token->number)
                                                 : compile_name_token (compiler, token);
      advance (parser);
    }
  else
    {
      fail_unexpected (parser, _ ("a metric, a number or “(”"));
    }
  compiler->nesting--;
  return result;
}

/* Operands with either of two operators between them, from left to right. */
static AssayDimension
parse_chain (Parser *parser, const char symbols[2], AssayOp first, AssayOp second,
             AssayDimension (*parse_operand) (Parser *))
{
  AssayDimension result = parse_operand (parser);

  while (is_at (parser, symbols[0]) || is_at (parser, symbols[1]))
    {
      AssayOp op = is_at (parser, symbols[0]) ? first : second;
      const char *at = parser->token.start;
      AssayDimension right;

      advance (parser);
      right = parse_operand (parser);
      result = emit_op (parser, op, at, result, &right);
    }
  return result;
}

static AssayDimension
parse_product (Parser *parser)
{
  return parse_chain (parser, "*/", ASSAY_OP_MULTIPLY,
                      parser->is_power_model ? ASSAY_OP_DIVIDE_OR_ZERO : ASSAY_OP_DIVIDE,
                      parse_value);
}

static AssayDimension
parse_sum (Parser *parser)
{
  return parse_chain (parser, "+-", ASSAY_OP_ADD, ASSAY_OP_SUBTRACT, parse_product);
}

static AssayDimension
compile_text (Compiler *compiler, const char *text, gboolean is_power_model)
{
  g_autoptr (GString) name = g_string_new (NULL);
  Parser parser = { compiler, text, { .end = text, .name = name }, is_power_model };
  AssayDimension result;

  advance (&parser);
  result = parse_sum (&parser);
  if (parser.token.kind != ASSAY_TOKEN_END)
    fail_unexpected (&parser, _ ("an operator"));
  return result;
}

static Compiler
compiler_start (const AssayScope *scope)
{
  Compiler compiler = { scope, g_new0 (AssayProgram, 1), .open_names = g_ptr_array_new (),
                        .missing = g_ptr_array_new_with_free_func (g_free) };

  compiler.program->steps = g_array_new (FALSE, FALSE, sizeof (AssayProgramStep));
  return compiler;
}

static AssayProgram *
compiler_finish (Compiler *compiler, AssayDimension dimension, GError **error)
{
  g_ptr_array_unref (compiler->open_names);
  g_ptr_array_unref (compiler->missing);
  if (compiler->error != NULL)
    {
      g_propagate_error (error, compiler->error);
      assay_program_free (compiler->program);
      return NULL;
    }
  compiler->program->unit = assay_dimension_get_unit (&dimension);
  compiler->program->is_additive = dimension.is_additive;
  return compiler->program;
}

AssayProgram *
assay_formula_compile (const AssayScope *scope, const char *text, AssayFormulaFault *fault,
                       GError **error)
{
  Compiler compiler = compiler_start (scope);
  AssayToken whole = { .start = text, .end = text + strlen (text) };
  const AssayName *name = assay_scope_find (scope, text);
  AssayDimension dimension =
      name != NULL ? compile_name (&compiler, name, &whole) : compile_text (&compiler, text, FALSE);

  if (compiler.error != NULL
      && (compiler.fault_start != whole.start || compiler.fault_end != whole.end))
    g_prefix_error (&compiler.error, _ ("Column %ld: "),
                    g_utf8_pointer_to_offset (text, compiler.fault_start) + 1);
  if (compiler.error != NULL && fault != NULL)
    *fault = (AssayFormulaFault){ compiler.fault_start - text, compiler.fault_end - text };
  return compiler_finish (&compiler, dimension, error);
}

AssayProgram *
assay_formula_compile_name (const AssayScope *scope, const AssayName *name, char **missing,
                            GError **error)
{
  Compiler compiler = compiler_start (scope);
  AssayDimension dimension = compile_name (&compiler, name, &(AssayToken){ 0 });

  if (missing != NULL)
    *missing = compiler.missing->len > 0 ? list_missing (&compiler) : NULL;
  return compiler_finish (&compiler, dimension, error);
}

const char *
assay_preset_choose_formula (const AssayPreset *preset, const AssayScope *scope)
{
  guint nearest = 0, fewest = G_MAXUINT;

  for (guint i = 0; preset->formulas[1] != NULL && preset->formulas[i] != NULL; i++)
    {
      Compiler trial_run = compiler_start (scope);
      g_autoptr (AssayProgram) program = NULL;
      guint n_lacking;

      g_ptr_array_add (trial_run.open_names, (gpointer) preset->name);
      compile_text (&trial_run, preset->formulas[i], FALSE);
      /* The speed is the user's to give, so it does not rule an alternative out. */
      n_lacking = trial_run.missing->len
                  - (g_ptr_array_find_with_equal_func (trial_run.missing, _ ("the processor speed"),
                                                       g_str_equal, NULL)
                         ? 1
                         : 0);
      program = compiler_finish (&trial_run, (AssayDimension){ 0 }, NULL);
      if (program != NULL && n_lacking == 0)
        return preset->formulas[i];
      if (n_lacking > 0 && n_lacking < fewest)
        {
          nearest = i;
          fewest = n_lacking;
        }
    }
  /* Its error then names the least that would have to be measured. */
  return preset->formulas[nearest];
}
