#include "assay-rule.h"

static void
pattern_free (gpointer data)
{
  AssayPattern *pattern = data;

  g_ptr_array_unref (pattern->tests);
  g_array_unref (pattern->keys);
  g_free (pattern);
}

AssayRule *
assay_rule_new (const char *name, const char *file, guint line)
{
  AssayRule rule = { name,
                     file,
                     line,
                     .patterns = g_ptr_array_new (),
                     .negations = g_ptr_array_new (),
                     .all_patterns = g_ptr_array_new_with_free_func (pattern_free),
                     .tests = g_ptr_array_new (),
                     .statements = g_array_new (FALSE, FALSE, sizeof (AssayStatement)),
                     .equalities = g_ptr_array_new (),
                     .allocations = g_ptr_array_new_with_free_func (g_free) };

  return g_memdup2 (&rule, sizeof rule);
}

void
assay_rule_free (AssayRule *rule)
{
  g_free (rule->refusal);
  g_ptr_array_unref (rule->patterns);
  g_ptr_array_unref (rule->negations);
  g_ptr_array_unref (rule->all_patterns);
  g_ptr_array_unref (rule->tests);
  g_array_unref (rule->statements);
  g_ptr_array_unref (rule->equalities);
  g_ptr_array_unref (rule->allocations);
  g_free (rule);
}

AssayPattern *
assay_rule_add_pattern (AssayRule *rule, const AssayFactType *type)
{
  AssayPattern *pattern = g_new (AssayPattern, 1);

  *pattern = (AssayPattern){ type, rule->all_patterns->len, rule->patterns->len, g_ptr_array_new (),
                             g_array_new (FALSE, FALSE, sizeof (AssayPatternKey)) };
  g_ptr_array_add (rule->all_patterns, pattern);
  return pattern;
}

const AssayExpression *
assay_rule_add_expression (AssayRule *rule, const AssayExpression *head,
                           const AssayExpression *const *operands, guint n_operands)
{
  AssayExpression *expression = g_malloc (sizeof *head + n_operands * sizeof (gpointer));
  const AssayPattern *pattern = head->pattern;
  gboolean is_aggregate = pattern != NULL && head->op >= ASSAY_EXPRESSION_COUNT;

  *expression = *head;
  expression->n_operands = n_operands;
  expression->size = 1;
  for (guint i = 0; i < n_operands + (is_aggregate ? pattern->tests->len : 0); i++)
    {
      const AssayExpression *part =
          i < n_operands ? operands[i] : pattern->tests->pdata[i - n_operands];

      if (i < n_operands)
        expression->operands[i] = part;
      expression->slots |= part->slots;
      expression->size += part->size;
    }
  /* An aggregate fills its own slot. */
  if (is_aggregate)
    expression->slots &= ~(1U << pattern->slot);
  else if (pattern != NULL)
    expression->slots |= 1U << pattern->slot;
  if (head->op == ASSAY_EXPRESSION_EQUAL)
    g_ptr_array_add (rule->equalities, expression);
  g_ptr_array_add (rule->allocations, expression);
  return expression;
}

/* A test of one pattern narrows another only where both have to match. */
static void
add_key (AssayRule *rule, const AssayPattern *tested, const AssayExpression *field,
         const AssayExpression *value)
{
  if (field->op == ASSAY_EXPRESSION_FIELD && (value->slots & field->slots) == 0
      && (field->pattern == tested || g_ptr_array_find (rule->patterns, tested, NULL)))
    g_array_append_vals (field->pattern->keys, &(AssayPatternKey){ field->field, value }, 1);
}

void
assay_rule_add_test (AssayRule *rule, AssayPattern *pattern, const AssayExpression *test)
{
  static const AssayExpression truth = { .kind = ASSAY_DATUM_BOOLEAN,
                                         .constant = { ASSAY_DATUM_BOOLEAN, .number = 1 } };

  if (test->op == ASSAY_EXPRESSION_AND)
    {
      assay_rule_add_test (rule, pattern, test->operands[0]);
      assay_rule_add_test (rule, pattern, test->operands[1]);
      return;
    }

  rule->n_tests++;
  if (pattern == NULL && test->slots == 0)
    {
      g_ptr_array_add (rule->tests, (gpointer) test);
      return;
    }

  if (pattern == NULL)
    pattern = rule->all_patterns->pdata[g_bit_nth_msf (test->slots, -1)];
  g_ptr_array_add (pattern->tests, (gpointer) test);
  add_key (rule, pattern, test, &truth);
  if (test->op == ASSAY_EXPRESSION_EQUAL)
    {
      add_key (rule, pattern, test->operands[0], test->operands[1]);
      add_key (rule, pattern, test->operands[1], test->operands[0]);
    }
}

const char *
assay_pattern_get_required_text (const AssayPattern *pattern, const char *field)
{
  for (guint i = 0; i < pattern->keys->len; i++)
    {
      const AssayPatternKey *key = &g_array_index (pattern->keys, AssayPatternKey, i);

      if (key->value->constant.kind == ASSAY_DATUM_TEXT
          && g_str_equal (pattern->type->fields[key->field].name, field))
        return key->value->constant.text;
    }
  return NULL;
}
