#include "assay-command-line.h"
#include "assay-commands.h"
#include "assay-library-name.h"
#include "assay-operands.h"
#include "assay-report-contents.h"
#include "assay-report-studies.h"
#include "assay-run-finder.h"
#include "assay-shared-steps.h"

typedef enum
{
  STUDY_SCALING,
  STUDY_TREND,
} Study;

/* A model has the parameters of scaling, and more. */
static const AssayAnalysis *const studies[] = { &assay_model_analysis, &assay_trend_analysis };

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

void
assay_add_study_options (GPtrArray *options)
{
  g_ptr_array_add (options, (gpointer) &study);
  for (guint i = 0; i < G_N_ELEMENTS (studies); i++)
    for (const AssayParameter *const *each = studies[i]->parameters; *each != NULL; each++)
      if (!g_ptr_array_find (options, *each, NULL))
        g_ptr_array_add (options, (gpointer) *each);
}

/* The first option that was given, and that @analysis has no use for; or NULL. */
static const AssayParameter *
find_unheeded (const AssayValues *values, const AssayAnalysis *analysis)
{
  g_autoptr (GPtrArray) options = assay_analysis_list_parameters (&assay_report_command, 0);
  g_autoptr (GPtrArray) heeded = assay_analysis_list_parameters (analysis, 0);

  assay_add_study_options (options);
  for (guint i = 0; i < options->len; i++)
    {
      const AssayParameter *option = options->pdata[i];

      if (assay_values_have (values, option) && option != &study
          && option != &assay_output_parameter && option != &assay_model_parameter
          && !g_ptr_array_find (heeded, option, NULL))
        return option;
    }
  return NULL;
}

/* An option that is passed over would give another report than was asked for. */
static gboolean
refuse_unheeded (AssayResult *result, const AssayAnalysis *analysis, const char *kind,
                 GError **error)
{
  const AssayParameter *option = find_unheeded (result->values, analysis);

  return option == NULL
         || assay_fail_usage (error, _ ("%s does not go with the report of %s"),
                              assay_values_name (result->values, option), kind);
}

static gboolean
report_runs (AssayResult *result, GError **error)
{
  g_autoptr (AssayRuleSet) rules = NULL;
  g_autoptr (GPtrArray) faulty = NULL;

  if (!check_output (result, error)
      || !refuse_unheeded (result, &assay_report_command, _ ("one run or two"), error)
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

/* A nightly series may have a few runs of another size, and a scaling study has repeats. */
static gboolean
is_mostly_of_one_size (const GPtrArray *runs)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      gpointer size = GUINT_TO_POINTER (((const AssayRunFigures *) runs->pdata[i])->size);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, size)) + 1;

      if (count > runs->len / 2)
        return TRUE;
      g_hash_table_insert (counts, size, GUINT_TO_POINTER (count));
    }
  return FALSE;
}

static gboolean
choose_study (AssayResult *result, Study *chosen, GError **error)
{
  g_autoptr (GPtrArray) runs = NULL;

  if (assay_values_have (result->values, &study))
    *chosen = assay_values_get (result->values, &study);
  else if (assay_values_have (result->values, &assay_order_parameter))
    *chosen = STUDY_TREND;
  else if (find_unheeded (result->values, studies[STUDY_TREND]) != NULL)
    *chosen = STUDY_SCALING;
  else if ((runs = assay_result_gather_figures (result, &(AssayQuestion){ 0 }, error)) != NULL)
    *chosen = is_mostly_of_one_size (runs) ? STUDY_TREND : STUDY_SCALING;
  else
    return FALSE;
  return refuse_unheeded (result, studies[*chosen],
                          *chosen == STUDY_TREND ? _ ("a trend") : _ ("a scaling study"), error);
}

static gboolean
report_study (AssayResult *result, GError **error)
{
  g_autoptr (AssayResult) question = NULL;
  gboolean is_saved;
  Study chosen;

  if (!check_output (result, error) || !choose_study (result, &chosen, error))
    return FALSE;
  question = assay_result_new (studies[chosen], (AssayView **) result->views->pdata,
                               result->views->len, result->values);
  is_saved = save (result, assay_report_compose_study (question, error), error);
  /* The study has given the warnings so far again. */
  g_ptr_array_set_size (result->warnings, 0);
  assay_result_warn_of_each (result, question->warnings);
  return is_saved;
}

const AssayAnalysis assay_report_command = {
  .id = "report",
  .summary = N_ ("Write a run, a comparison or a study as HTML, PDF or Markdown"),
  .takes = ASSAY_TAKES_ONE_OR_TWO,
  .takes_repeats = TRUE,
  .needs = ASSAY_NEEDS_DEFINITIONS | ASSAY_NEEDS_SERIES | ASSAY_NEEDS_TIMELINE,
  .parameters =
      ASSAY_PARAMETERS (&assay_output_parameter, &assay_metric_parameter, ASSAY_SCALING_PARAMETERS,
                        &assay_rules_parameter, &assay_model_parameter, ASSAY_THREAD_PARAMETERS,
                        ASSAY_SIDE_PARAMETERS, ASSAY_RANGE_PARAMETERS, &assay_speed_parameter),
  .run = report_runs,
};

static const AssayAnalysis study_command = {
  .id = "report",
  .takes = ASSAY_TAKES_RUNS,
  .needs = ASSAY_NEEDS_ONLY_FIGURES,
  .run = report_study,
};

static gboolean
is_experiment (const char *location)
{
  g_auto (GStrv) parts =
      assay_location_is_stored (location) ? assay_library_name_split (location, NULL) : NULL;

  return parts != NULL && g_strv_length (parts) == ASSAY_DEPTH_EXPERIMENT;
}

GPtrArray *
assay_open_reported (const AssayAnalysis **command, char **files, const AssayValues *values,
                     GError **error)
{
  guint n_files = g_strv_length (files);
  gboolean has_study = assay_values_have (values, &study);
  g_autoptr (GError) of_run = NULL;
  GPtrArray *views;

  if (g_strv_contains ((const char *const *) files, ASSAY_DIVIDER))
    return !has_study || assay_fail_usage (error, _ ("Give %s or %s, not both"), "--study", "--vs")
               ? assay_open_operands (*command, files, values, error)
               : NULL;
  if (n_files <= 2 && !has_study && !(n_files == 1 && is_experiment (files[0])))
    {
      views = assay_open_operands (*command, files, values, &of_run);
      /* Only reading a folder tells whether it is one run. */
      if (views != NULL || n_files != 1 || !g_file_test (files[0], G_FILE_TEST_IS_DIR)
          || !assay_error_may_hide_runs (of_run))
        {
          if (views == NULL)
            g_propagate_error (error, g_steal_pointer (&of_run));
          return views;
        }
    }
  *command = &study_command;
  return assay_open_operands (*command, files, values, error);
}
