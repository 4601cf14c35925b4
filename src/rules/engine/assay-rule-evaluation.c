#include "assay-rule-evaluation.h"

#include <math.h>

#include "assay-rule-functions.h"
#include "assay-text.h"

#define MAX_LISTED 4
/* Trying so few is cheaper than another index. */
#define FEW_CANDIDATES 4
/* Reading or copying this many bytes counts as a step. */
#define BYTES_A_STEP 32

gboolean
assay_evaluation_is_over (const AssayEvaluation *evaluation)
{
  return evaluation->steps_left < 0 || evaluation->made_long_text
         || g_cancellable_is_cancelled (evaluation->cancellable);
}

static void
limit_length (AssayEvaluation *evaluation, GString *text)
{
  if (text->len > ASSAY_RULE_MAX_TEXT_LENGTH)
    {
      evaluation->made_long_text = TRUE;
      g_string_truncate (text, 0);
    }
}

/* Takes @text. */
static AssayDatum
hold_text (AssayEvaluation *evaluation, GString *text)
{
  AssayDatum value;

  limit_length (evaluation, text);
  value = (AssayDatum){ ASSAY_DATUM_TEXT, text->len, .text = text->str };
  g_ptr_array_add (evaluation->texts, g_string_free (text, FALSE));
  /* Making one costs far more than comparing two numbers. */
  evaluation->steps_left -= 10 + value.length / 4;
  return value;
}

static void
append_value (AssayEvaluation *evaluation, const AssayDatum *value, GString *text)
{
  assay_datum_append (value, text);
  limit_length (evaluation, text);
  if (value->kind != ASSAY_DATUM_TEXT)
    evaluation->steps_left -= value->kind == ASSAY_DATUM_FACT ? 2000 : 100;
}

void
assay_evaluate_into (AssayEvaluation *evaluation, const AssayExpression *expression, GString *text)
{
  guint n_texts = evaluation->texts->len;
  AssayDatum value;

  if (expression->op == ASSAY_EXPRESSION_ADD && expression->kind == ASSAY_DATUM_TEXT)
    {
      assay_evaluate_into (evaluation, expression->operands[0], text);
      assay_evaluate_into (evaluation, expression->operands[1], text);
      return;
    }
  value = assay_evaluate (evaluation, expression);
  append_value (evaluation, &value, text);
  g_ptr_array_set_size (evaluation->texts, (int) n_texts);
}

static gboolean
holds (AssayEvaluation *evaluation, const AssayExpression *test)
{
  guint n_texts = evaluation->texts->len;
  AssayDatum value = assay_evaluate (evaluation, test);

  if (evaluation->texts->len > n_texts)
    g_ptr_array_set_size (evaluation->texts, (int) n_texts);
  return assay_datum_is_true (&value);
}

gboolean
assay_evaluate_tests (AssayEvaluation *evaluation, const GPtrArray *tests)
{
  for (guint i = 0; i < tests->len; i++)
    {
      const AssayExpression *test = tests->pdata[i];

      if ((test->slots & ~evaluation->filled) == 0 && !holds (evaluation, test))
        return FALSE;
    }
  return TRUE;
}

const GPtrArray *
assay_pattern_list_candidates (AssayEvaluation *evaluation, const AssayPattern *pattern)
{
  AssayFactStore *store = evaluation->source->store;
  const GPtrArray *fewest = assay_fact_store_list (store, pattern->type);
  guint n_texts = evaluation->texts->len;

  for (guint i = 0; i < pattern->keys->len && fewest->len > FEW_CANDIDATES; i++)
    {
      const AssayPatternKey *key = &g_array_index (pattern->keys, AssayPatternKey, i);
      const GPtrArray *facts;
      AssayDatum value;

      if ((key->value->slots & ~evaluation->filled) != 0)
        continue;
      value = assay_evaluate (evaluation, key->value);
      facts = assay_fact_store_look_up (store, pattern->type, key->field, &value);
      evaluation->steps_left -= 4 + value.length / 8;
      if (facts->len < fewest->len)
        fewest = facts;
    }
  g_ptr_array_set_size (evaluation->texts, (int) n_texts);
  return fewest;
}

gboolean
assay_pattern_try (AssayEvaluation *evaluation, const AssayPattern *pattern, AssayFact *fact)
{
  evaluation->steps_left--;
  evaluation->facts[pattern->slot] = fact;
  evaluation->filled |= 1U << pattern->slot;
  return !fact->is_retracted && assay_evaluate_tests (evaluation, pattern->tests);
}

void
assay_pattern_release (AssayEvaluation *evaluation, const AssayPattern *pattern)
{
  evaluation->filled &= ~(1U << pattern->slot);
}

gboolean
assay_pattern_is_met (AssayEvaluation *evaluation, const AssayPattern *pattern)
{
  const GPtrArray *facts = assay_pattern_list_candidates (evaluation, pattern);
  gboolean is_met = FALSE;

  for (guint i = 0; !is_met && i < facts->len && !assay_evaluation_is_over (evaluation); i++)
    is_met = assay_pattern_try (evaluation, pattern, facts->pdata[i]);
  assay_pattern_release (evaluation, pattern);
  return is_met;
}

static AssayDatum
aggregate (AssayEvaluation *evaluation, const AssayExpression *expression)
{
  const GPtrArray *facts = assay_pattern_list_candidates (evaluation, expression->pattern);
  GString *list = expression->op == ASSAY_EXPRESSION_LIST ? g_string_new (NULL) : NULL;
  guint count = 0;
  double sum = 0;

  for (guint i = 0; i < facts->len && !assay_evaluation_is_over (evaluation); i++)
    {
      if (!assay_pattern_try (evaluation, expression->pattern, facts->pdata[i]))
        continue;
      if (expression->op == ASSAY_EXPRESSION_SUM)
        {
          AssayDatum value = assay_evaluate (evaluation, expression->operands[0]);

          sum += assay_datum_get_number (&value);
        }
      else if (list != NULL && count < MAX_LISTED)
        {
          assay_evaluate_into (evaluation, expression->operands[0],
                               g_string_append (list, count > 0 ? ", " : ""));
        }
      count++;
    }
  assay_pattern_release (evaluation, expression->pattern);

  if (list == NULL)
    return expression->op == ASSAY_EXPRESSION_SUM ? ASSAY_NUMBER (sum) : ASSAY_INTEGER (count);
  if (count > MAX_LISTED)
    /* Translators: ends a list of names. */
    assay_text_append (list, assay_ngettext (" and %'u more", " and %'u more", count - MAX_LISTED),
                       count - MAX_LISTED);
  return hold_text (evaluation, list);
}

static AssayDatum
call (AssayEvaluation *evaluation, const AssayExpression *expression)
{
  const AssayRuleFunction *function = expression->function;
  AssayDatum arguments[ASSAY_RULE_MAX_OPERANDS];
  AssayRuleCall of = { arguments, expression->n_operands, evaluation->source, evaluation->basis };
  GString *text;

  for (guint i = 0; i < expression->n_operands; i++)
    {
      arguments[i] = assay_evaluate (evaluation, expression->operands[i]);
      evaluation->steps_left -= arguments[i].length / 4;
      /* Only factData and null get here with another kind than the function takes. */
      if (i < function->n_parameters && function->parameters[i] == ASSAY_DATUM_TEXT
          && arguments[i].kind != ASSAY_DATUM_TEXT)
        arguments[i] = assay_datum_of_text ("");
      else if (i < function->n_parameters && function->parameters[i] == ASSAY_DATUM_NUMBER)
        arguments[i].number = assay_datum_get_number (&arguments[i]);
    }
  if (function->result != ASSAY_DATUM_TEXT)
    return (AssayDatum){ function->result, .number = function->compute (arguments) };

  text = g_string_new (NULL);
  function->write (&of, text);
  evaluation->steps_left -= 100 * (gint64) expression->n_operands;
  return hold_text (evaluation, text);
}

static AssayDatum
operate (AssayEvaluation *evaluation, AssayExpressionOp op, const AssayDatum *left,
         const AssayDatum *right)
{
  double a = assay_datum_get_number (left), b = assay_datum_get_number (right);
  AssayDatum result = { left->kind == ASSAY_DATUM_INTEGER && right->kind == ASSAY_DATUM_INTEGER
                            ? ASSAY_DATUM_INTEGER
                            : ASSAY_DATUM_NUMBER };

  switch (op)
    {
    case ASSAY_EXPRESSION_EQUAL:
    case ASSAY_EXPRESSION_UNEQUAL:
      return ASSAY_BOOLEAN (assay_datum_equal (left, right) == (op == ASSAY_EXPRESSION_EQUAL));
    case ASSAY_EXPRESSION_LESS:
      return ASSAY_BOOLEAN (a < b);
    case ASSAY_EXPRESSION_AT_MOST:
      return ASSAY_BOOLEAN (a <= b);
    case ASSAY_EXPRESSION_GREATER:
      return ASSAY_BOOLEAN (a > b);
    case ASSAY_EXPRESSION_AT_LEAST:
      return ASSAY_BOOLEAN (a >= b);
    case ASSAY_EXPRESSION_DIVIDE:
      return ASSAY_NUMBER (a / b);
    case ASSAY_EXPRESSION_SUBTRACT:
      result.number = a - b;
      return result;
    case ASSAY_EXPRESSION_MULTIPLY:
      result.number = a * b;
      return result;
    case ASSAY_EXPRESSION_REMAINDER:
      result.number = fmod (a, b);
      return result;
    default:
      break;
    }
  if (left->kind == ASSAY_DATUM_TEXT || right->kind == ASSAY_DATUM_TEXT)
    {
      GString *text = g_string_new (NULL);

      append_value (evaluation, left, text);
      append_value (evaluation, right, text);
      return hold_text (evaluation, text);
    }
  result.number = a + b;
  return result;
}

static AssayDatum
compute (AssayEvaluation *evaluation, const AssayExpression *expression)
{
  const AssayExpression *const *operands = expression->operands;
  AssayDatum left, right;

  switch (expression->op)
    {
    case ASSAY_EXPRESSION_CONSTANT:
      return expression->constant;
    case ASSAY_EXPRESSION_FACT:
      return (AssayDatum){ ASSAY_DATUM_FACT, .fact = evaluation->facts[expression->pattern->slot] };
    case ASSAY_EXPRESSION_FIELD:
      return evaluation->facts[expression->pattern->slot]->values[expression->field];
    case ASSAY_EXPRESSION_CALL:
      return call (evaluation, expression);
    case ASSAY_EXPRESSION_COUNT:
    case ASSAY_EXPRESSION_SUM:
    case ASSAY_EXPRESSION_LIST:
      return aggregate (evaluation, expression);
    case ASSAY_EXPRESSION_NOT:
      return ASSAY_BOOLEAN (!holds (evaluation, operands[0]));
    case ASSAY_EXPRESSION_AND:
      return ASSAY_BOOLEAN (holds (evaluation, operands[0]) && holds (evaluation, operands[1]));
    case ASSAY_EXPRESSION_OR:
      return ASSAY_BOOLEAN (holds (evaluation, operands[0]) || holds (evaluation, operands[1]));
    case ASSAY_EXPRESSION_CHOICE:
      return assay_evaluate (evaluation, operands[holds (evaluation, operands[0]) ? 1 : 2]);
    default:
      break;
    }
  if (expression->kind == ASSAY_DATUM_TEXT)
    {
      GString *text = g_string_new (NULL);

      assay_evaluate_into (evaluation, expression, text);
      return hold_text (evaluation, text);
    }
  left = assay_evaluate (evaluation, operands[0]);
  right = assay_evaluate (evaluation, operands[1]);
  return operate (evaluation, expression->op, &left, &right);
}

AssayDatum
assay_evaluate (AssayEvaluation *evaluation, const AssayExpression *expression)
{
  AssayDatum value = compute (evaluation, expression);

  evaluation->steps_left -= 1 + value.length / BYTES_A_STEP;
  return value;
}
