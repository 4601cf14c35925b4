#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-convert.h"
#include "assay-otf-regroup.h"
#include "assay-report-contents.h"
#include "assay-shared-steps.h"
#include "assay-terminal.h"

static gboolean
write_report (AssayResult *result, GError **error)
{
  const char *path = assay_values_get_text (result->values, &assay_output_parameter);
  g_autoptr (GError) wrong_name = NULL;
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (AssayReport) report = NULL;
  g_autoptr (GPtrArray) faulty = NULL;
  AssayReportFormat format;

  if (!assay_report_format_from_path (path, &format, &wrong_name))
    return assay_fail_usage (error, "%s", wrong_name->message);
  rules = assay_result_load_rules (result, error);
  if (rules == NULL)
    return FALSE;
  faulty = assay_rule_set_list_skipped (rules);
  for (guint i = 0; i < faulty->len; i++)
    {
      g_autofree char *message = assay_skipped_rule_describe (faulty->pdata[i]);

      assay_result_warn (result, message);
    }
  report = assay_report_compose (
      &(AssayReportRequest){ { result->a, result->b },
                             rules,
                             assay_values_get_text (result->values, &assay_metric_parameter),
                             assay_values_get (result->values, &assay_weak_parameter) },
      error);
  return report != NULL && assay_report_save (report, path, NULL, error);
}

static const AssayAnalysis report_command = {
  .id = "report",
  .summary = N_ ("Write an overview or a comparison as HTML or PDF"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .takes_repeats = TRUE,
  .needs = ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES | ASSAY_NEEDS_TIMELINE,
  .parameters =
      ASSAY_PARAMETERS (&assay_output_parameter, &assay_metric_parameter, &assay_weak_parameter,
                        &assay_rules_parameter, &assay_model_parameter, ASSAY_THREAD_PARAMETERS,
                        ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .run = write_report,
};

/* Unlike the shared one, it can be left out. */
static const AssayParameter any_output = {
  .name = "output",
  .type = ASSAY_PARAMETER_FILE,
  .help = N_ ("The file to write"),
  .placeholder = N_ ("OUT"),
  .letter = 'o',
};

static gboolean
write_regrouped (AssayResult *result, GError **error)
{
  const char *path = assay_values_get_text (result->values, &any_output);
  AssayTrial *trial = assay_view_get_trial (result->a);
  AssayGroupingRule *chosen = assay_view_get_grouping (result->a);
  g_autoptr (AssayGroupingRule) usual =
      assay_grouping_rule_new (ASSAY_GROUP_SMALL_TOGETHER, ASSAY_USUAL_THRESHOLD, NULL, NULL);
  g_autofree char *new_path = NULL;

  if (!assay_otf_check_regrouping (trial, error))
    return FALSE;
  if (path == NULL)
    path = new_path = assay_otf_name_regrouped (trial);
  return assay_otf_save_regrouped (trial, chosen != NULL ? chosen : usual, path, NULL, error);
}

static const AssayAnalysis regroup_command = {
  .id = "regroup",
  .summary = N_ ("Write an OTF trace with new groups, as NAME_new.otf"),
  .parameters = ASSAY_PARAMETERS (&any_output, ASSAY_GROUPING_PARAMETERS),
  .run = write_regrouped,
};

static gboolean
write_converted (AssayResult *result, GError **error)
{
  const char *path = assay_values_get_text (result->values, &assay_output_parameter);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  AssayQuery query = assay_values_get_query (result->values);
  g_autoptr (GError) wrong_name = NULL;

  if (assay_convert_format_from_path (path, &wrong_name) == ASSAY_CONVERT_NONE)
    return assay_fail_usage (error, "%s", wrong_name->message);
  if (!assay_convert (result->a, query.metric, query.kind, path, warnings, NULL, error))
    return FALSE;
  for (guint i = 0; i < warnings->len; i++)
    assay_terminal_warn (path, warnings->pdata[i]);
  return TRUE;
}

static const AssayAnalysis convert_command = {
  .id = "convert",
  .summary = N_ ("Write a profile as .ppk, as pprof or as folded stacks"),
  .needs = ASSAY_NEEDS_USER_EVENTS | ASSAY_NEEDS_LINES,
  .parameters =
      ASSAY_PARAMETERS (&assay_output_parameter, &assay_metric_parameter, &assay_kind_parameter),
  .run = write_converted,
};

const AssayAnalysis *const assay_writing_commands[] = { &report_command, &regroup_command,
                                                        &convert_command, NULL };
