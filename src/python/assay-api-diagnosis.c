#include "assay-api.h"
#include "assay-finding-texts.h"
#include "assay-results.h"
#include "assay-rule-folder.h"
#include "assay-script-formulas.h"

AssayTable *
assay_view_diagnose (AssayView *self, AssayView *other, AssayOptions *options, GError **error)
{
  const char *const *paths =
      options->rules != NULL && options->rules[0] != NULL ? (const char **) options->rules : NULL;
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AssayRuleSet) rules =
      paths != NULL ? assay_rule_set_load_all (paths, error) : assay_load_usual_rules (problems);
  g_autoptr (AssayView) a = other != NULL ? assay_view_face (self, other) : g_object_ref (self);
  g_autoptr (AssayView) b = other != NULL ? assay_view_face (other, self) : NULL;
  g_autoptr (AssayDiagnosis) diagnosis =
      rules != NULL ? assay_diagnose (rules, a, b, NULL, error) : NULL;
  AssayTable *table;

  if (diagnosis == NULL || !assay_diagnosis_check_files (diagnosis, error))
    return NULL;
  assay_diagnosis_list_problems (diagnosis, problems);
  table = assay_diagnosis_to_table (diagnosis);
  for (guint i = 0; i < problems->len; i++)
    assay_result_warn (table, problems->pdata[i]);
  return table;
}
