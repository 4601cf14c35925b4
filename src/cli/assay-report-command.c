#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-library-name.h"
#include "assay-operands.h"
#include "assay-report-contents.h"
#include "assay-report-studies.h"
#include "assay-shared-steps.h"

typedef enum
{
  STUDY_SCALING,
  STUDY_TREND,
} Study;

static const AssayParameter study = {
  .name = "study",
  .type = ASSAY_PARAMETER_CHOICE,
  .help = N_ ("What to report of many runs (default: by their sizes)"),
  .usual = -1,
  .choices = "scaling|trend",
};

static gboolean
check_output (AssayResult *result, GError **error)
{
  g_autoptr (GError) wrong_name = NULL;
  AssayReportFormat format;

  return assay_report_format_from_path (
             assay_values_get_text (result->values, &assay_output_parameter), &format, &wrong_name)
         || assay_fail_usage (error, "%s", wrong_name->message);
}

/* Takes @report, which may be NULL. */
static gboolean
save (AssayResult *result, AssayReport *report, GError **error)
{
  g_autoptr (AssayReport) owned = report;

  return owned != NULL
         && assay_report_save (
             owned, assay_values_get_text (result->values, &assay_output_parameter), NULL, error);
}

/* An option that went unheeded would leave a report of something else than was asked for. */
static gboolean
refuse_others (AssayResult *result, const AssayParameter *const *taken, const char *kind,
               GError **error)
{
  for (const AssayParameter *const *given = assay_report_command.parameters; *given != NULL;
       given++)
    {
      const AssayParameter *const *same = taken;

      while (*same != NULL && *same != *given)
        same++;
      if (*same == NULL && assay_values_have (result->values, *given))
        return assay_fail_usage (error, _ ("%s does not go with the report of %s"),
                                 assay_values_name (result->values, *given), kind);
    }
  return TRUE;
}

#define OF_ANY                                                                                     \
  &assay_output_parameter, &assay_metric_parameter, &assay_model_parameter, &assay_speed_parameter
#define OF_RUNS &assay_rules_parameter, ASSAY_THREAD_PARAMETERS, ASSAY_RANGE_PARAMETERS
#define OF_MODELS &assay_at_parameter, &assay_over_parameter

static gboolean
report_runs (AssayResult *result, GError **error)
{
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (GPtrArray) faulty = NULL;

  if (!check_output (result, error)
      || !refuse_others (result, ASSAY_PARAMETERS (OF_ANY, OF_RUNS, ASSAY_SCALING_PARAMETERS),
                         _ ("one run or two"), error)
      || (rules = assay_result_load_rules (result, error)) == NULL)
    return FALSE;
  faulty = assay_rule_set_list_skipped (rules);
  for (guint i = 0; i < faulty->len; i++)
    {
      g_autofree char *message = assay_skipped_rule_describe (faulty->pdata[i]);

      assay_result_warn (result, message);
    }
  return save (
      result,
      assay_report_compose (
          &(AssayReportRequest){ { result->a, result->b },
                                 rules,
                                 assay_values_get_text (result->values, &assay_metric_parameter),
                                 assay_result_is_weak (result) },
          error),
      error);
}

static gboolean
report_study (AssayResult *result, GError **error)
{
  g_autoptr (AssayResult) question = NULL;
  gboolean is_saved;

  if (!check_output (result, error)
      || !refuse_others (result,
                         ASSAY_PARAMETERS (OF_ANY, &study, OF_MODELS, ASSAY_SCALING_PARAMETERS),
                         _ ("a scaling study"), error))
    return FALSE;
  question = assay_result_new (&assay_scaling_analysis, (AssayView **) result->views->pdata,
                               result->views->len, result->values);
  is_saved = save (result, assay_report_compose_study (question, error), error);
  assay_result_warn_of_each (result, question->warnings);
  return is_saved;
}

const AssayAnalysis assay_report_command = {
  .id = "report",
  .summary = N_ ("Write a run, a comparison or a study as HTML, PDF or Markdown"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .takes_repeats = TRUE,
  .needs = ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES | ASSAY_NEEDS_TIMELINE,
  .parameters = ASSAY_PARAMETERS (OF_ANY, OF_RUNS, ASSAY_SCALING_PARAMETERS, &study, OF_MODELS),
  .run = report_runs,
};

static const AssayAnalysis study_command = {
  .id = "report",
  .takes = ASSAY_TAKES_RUNS,
  .needs = ASSAY_NEEDS_DEFINITIONS,
  .run = report_study,
};

static gboolean
is_experiment (const char *location)
{
  g_auto (GStrv) parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;

  return parts != NULL && g_strv_length (parts) == ASSAY_DEPTH_EXPERIMENT;
}

const AssayAnalysis *
assay_choose_report (char **files, const AssayValues *values)
{
  guint n_files = g_strv_length (files);

  if (g_strv_contains ((const char *const *) files, ASSAY_DIVIDER))
    return &assay_report_command;
  return n_files > 2 || assay_values_have (values, &study)
                 || (n_files == 1 && is_experiment (files[0]))
             ? &study_command
             : &assay_report_command;
}
