/* docs/rules.md has to keep up with the language. tests/cli runs its examples. */

#include "assay-fact-types.h"
#include "assay-rule-functions.h"
#include "assay-rule-set.h"
#include "diagnoses.h"

static const char *
read_manual (void)
{
  return read_bytes (source_path ("docs/rules.md"))->str;
}

static void
has_a_section_with_every_field_of_each_fact (void)
{
  for (const AssayFactType *const *type = assay_fact_types; *type != NULL; type++)
    {
      const char *start = strstr (read_manual (), hold_printf ("\n### %s\n", (*type)->name));
      const char *section;

      g_assert_nonnull (start);
      section = hold_text (g_strndup (start, strstr (start + 1, "\n##") - start));
      for (guint i = 0; i < (*type)->n_fields; i++)
        assert_contains (section, hold_printf ("`%s`", (*type)->fields[i].name));
    }
}

static void
names_every_function_and_built_in_rule (void)
{
  g_autoptr (AssayRuleSet) set = assay_rule_set_new_built_in ();
  const char *manual = read_manual ();

  for (const AssayRuleFunction *function = assay_rule_functions; function->name != NULL; function++)
    assert_contains (manual, hold_printf ("`%s(", function->name));
  for (guint i = 0; i < set->rules->len; i++)
    assert_contains (manual,
                     hold_printf ("\n| %s |", ((const AssayRule *) set->rules->pdata[i])->name));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (has_a_section_with_every_field_of_each_fact);
  ADD_TEST (names_every_function_and_built_in_rule);
  return g_test_run ();
}
