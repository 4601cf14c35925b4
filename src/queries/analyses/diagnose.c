/* Keeps an AssayDiagnosis, unless facts are asked for. */

#include "assay-finding-texts.h"
#include "assay-runs.h"
#include "assay-shared-steps.h"

static gboolean check_facts (const AssayValues *values, GError **error);

static const AssayParameter skipped = {
  .name = "skipped",
  .type = ASSAY_PARAMETER_SWITCH,
  .title = N_ ("Skipped rules"),
  .help = N_ ("List the rules that did not run instead, and why"),
};

static const AssayParameter facts = {
  .name = "facts",
  .type = ASSAY_PARAMETER_TEXT,
  .title = N_ ("Facts"),
  .help = N_ ("List the facts of a type instead, such as Event"),
  .placeholder = N_ ("TYPE"),
  .check = check_facts,
};

static gboolean
check_facts (const AssayValues *values, GError **error)
{
  return !assay_values_get (values, &skipped)
         || assay_fail_usage (error, _ ("Give %s or %s, not both"),
                              assay_values_name (values, &facts),
                              assay_values_name (values, &skipped));
}

static AssayView *
get_first (AssayResult *result)
{
  return assay_view_with_weak_scaling (result->a, assay_result_is_weak (result));
}

/* Without this warning, having no findings about the change would look as if nothing got worse. */
static void
warn_of_unlike_metrics (AssayResult *result)
{
  g_autoptr (AssayRuns) runs = result->b != NULL && assay_view_get_profile (result->a, NULL) != NULL
                                   ? assay_runs_new (result->a, result->b, NULL)
                                   : NULL;
  g_autoptr (GError) fault = NULL;
  g_autofree char *metric = NULL;

  if (runs != NULL && !assay_runs_choose_metric (runs, &metric, &fault))
    assay_result_warn (result, fault->message);
}

static gboolean
run (AssayResult *result, GError **error)
{
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AssayView) first = get_first (result);
  g_autoptr (AssayRuleSet) rules = NULL;

  if (assay_values_have (result->values, &facts))
    return TRUE;
  rules = assay_result_load_rules (result, error);
  if (rules == NULL
      || !assay_result_keep (result, assay_diagnose (rules, first, result->b, error),
                             assay_diagnosis_unref))
    return FALSE;
  if (assay_values_get (result->values, &skipped))
    return TRUE;
  warn_of_unlike_metrics (result);
  assay_diagnosis_list_problems (result->kept, problems);
  assay_result_warn_of_each (result, problems);
  return assay_diagnosis_check_files (result->kept, error);
}

static AssayTable *
list_facts (AssayResult *result, GError **error)
{
  g_autoptr (AssayRuleSet) rules = assay_result_load_rules (result, error);
  g_autoptr (AssayView) first = get_first (result);
  const char *type = assay_values_get_text (result->values, &facts);

  return rules != NULL ? assay_list_facts (rules, first, result->b, type, error) : NULL;
}

static AssayTable *
make_table (AssayResult *result, GError **error)
{
  if (result->kept == NULL)
    return list_facts (result, error);
  if (assay_values_get (result->values, &skipped))
    return assay_diagnosis_skipped_to_table (result->kept);
  /* Only here, since a report shows just how two trials differ. */
  if (result->b != NULL && !assay_diagnosis_add_b (result->kept, result->b, error))
    return NULL;
  return assay_diagnosis_to_table (result->kept);
}

static char *
narrate (AssayResult *result)
{
  if (result->kept == NULL || assay_values_get (result->values, &skipped))
    return NULL;
  return assay_diagnosis_to_text (result->kept, result->a, result->b);
}

const AssayAnalysis assay_diagnose_analysis = {
  .id = "diagnose",
  .title = N_ ("Findings"),
  .summary = N_ ("Say what is wrong with a run, or what got worse in B"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .takes_repeats = TRUE,
  .needs = ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES | ASSAY_NEEDS_LINES
           | ASSAY_NEEDS_SMALL_TIMELINE | ASSAY_NEEDS_ONLY_TRACKS,
  .parameters =
      ASSAY_PARAMETERS (&assay_rules_parameter, ASSAY_SCALING_PARAMETERS, &assay_counters_parameter,
                        ASSAY_THREAD_PARAMETERS, ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS,
                        &assay_speed_parameter),
  .run = run,
  .table.parameters = ASSAY_PARAMETERS (&skipped, &facts),
  .table.make = make_table,
  .table.narrate = narrate,
  .place = ASSAY_PLACE_OWN_WIDGETS,
};
