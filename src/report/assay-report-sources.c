#include "assay-report-sources.h"

#include <glib/gi18n-lib.h>

#include "assay-captions.h"
#include "assay-config.h"
#include "assay-derivation.h"
#include "assay-metric.h"
#include "assay-series-list.h"
#include "assay-team.h"
#include "assay-text.h"
#include "assay-thread-list.h"

#define MAX_WARNINGS 20
#define MAX_TRIALS 30

static AssayTable *
new_pairs (const char *first_title, const char *second_title)
{
  AssayTable *table = assay_table_new (ASSAY_KEY_NONE);

  assay_table_add_text_column (table, "name", first_title, ASSAY_COLUMN_HEADING);
  assay_table_add_text_column (table, "value", second_title, 0);
  return table;
}

static void
add_pair (AssayTable *table, const char *name, const char *value)
{
  assay_table_add_row (table, assay_table_get_n_rows (table));
  assay_table_put_text (table, name);
  assay_table_put_text (table, value);
}

/* The texts of all that the report measures something in. */
static GPtrArray *
list_metrics (const AssayReportRequest *request, const AssayDiagnosis *diagnosis)
{
  const char *const *series = assay_view_get_derived_series (request->views[0]);
  AssayTrial *counters = assay_trial_get_counter_trace (assay_view_get_trial (request->views[0]));
  GPtrArray *texts = g_ptr_array_new ();

  if (request->metric != NULL)
    g_ptr_array_add (texts, (gpointer) request->metric);
  for (guint i = 0; assay_trial_get_profile (counters) == NULL && series[i] != NULL; i++)
    g_ptr_array_add (texts, (gpointer) series[i]);
  for (guint i = 0; i < diagnosis->findings->len; i++)
    if (assay_diagnosis_get_finding (diagnosis, i)->evidence.metric != NULL)
      g_ptr_array_add (texts,
                       (gpointer) assay_diagnosis_get_finding (diagnosis, i)->evidence.metric);
  return texts;
}

static gboolean
is_named_in (const GPtrArray *texts, const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  g_autofree char *pattern = g_strdup_printf ("(?<!\\w)%s(?!\\w)", escaped);
  g_autoptr (GRegex) word = g_regex_new (pattern, G_REGEX_CASELESS, 0, NULL);

  for (guint i = 0; word != NULL && i < texts->len; i++)
    if (g_regex_match (word, texts->pdata[i], 0, NULL))
      return TRUE;
  return FALSE;
}

/* The presets and saved formulas that those name, and those that these name in turn. */
static void
add_named_formulas (AssayTable *table, AssayView *view, GPtrArray *texts)
{
  g_autoptr (AssayTable) known = assay_list_formulas (view);
  g_autofree gboolean *is_listed = g_new0 (gboolean, assay_table_get_n_rows (known));
  int problem = assay_table_find_column (known, "problem"),
      formula = assay_table_find_column (known, "formula");

  for (guint n_before = 0; n_before < texts->len;)
    {
      n_before = texts->len;
      for (gsize row = 0; row < assay_table_get_n_rows (known); row++)
        if (!is_listed[row] && assay_table_get_text (known, row, problem) == NULL
            && is_named_in (texts, assay_table_get_text (known, row, 0)))
          {
            is_listed[row] = TRUE;
            add_pair (table, assay_table_get_text (known, row, 0),
                      assay_table_get_text (known, row, formula));
            g_ptr_array_add (texts, (gpointer) assay_table_get_text (known, row, formula));
          }
    }
  for (AssayCoefficient i = 0; i < ASSAY_N_COEFFICIENTS; i++)
    if (is_named_in (texts, assay_coefficient_get_name (i)))
      {
        g_autofree char *value =
            g_strdup_printf ("%g", assay_view_get_definitions (view)->power_model.coefficients[i]);

        add_pair (table, assay_coefficient_get_name (i), value);
      }
}

static AssayTable *
list_formulas (const AssayReportRequest *request, const AssayDiagnosis *diagnosis)
{
  AssayView *view = request->views[0];
  const AssayProfile *profile = assay_view_get_profile (view, NULL);
  g_autoptr (GPtrArray) texts = list_metrics (request, diagnosis);
  AssayTable *table = new_pairs (_ ("Name"), _ ("Formula"));

  if (profile != NULL && !assay_trial_is_event_trace (assay_view_get_trial (view))
      && !assay_view_is_summed (view))
    add_pair (table, _ ("Run time"), _ ("The time of the longest thread"));
  if (profile != NULL && assay_profile_takes_speed (profile) && assay_view_get_speed (view) > 0)
    add_pair (table, ASSAY_NAME_TIME, _ ("Cycles / processor speed"));
  if (assay_view_get_n_threads (view) > 1 && !assay_view_is_summed (view)
      && !assay_view_has_unlike_threads (view))
    {
      add_pair (table, _ ("Load balance"), _ ("Mean computation / most computation"));
      add_pair (table, _ ("Communication efficiency"), _ ("Most computation / run time"));
      add_pair (table, _ ("Parallel efficiency"), _ ("Load balance × communication efficiency"));
    }
  if (assay_trace_has_mips (assay_view_get_trial (view)))
    {
      add_pair (table, _ ("Running MIPS"),
                assay_trace_has_task_clock (assay_view_get_trial (view))
                    ? _ ("Instructions / microseconds of the task clock")
                    : _ ("Instructions / (cycles / clock in MHz)"));
      add_pair (table, _ ("Wall MIPS"), _ ("Instructions / elapsed microseconds"));
    }
  add_named_formulas (table, view, texts);
  return table;
}

static void
add_run (AssayTable *table, AssayView *run, const char *label)
{
  AssayTrial *trial = assay_view_get_trial (run);
  const GPtrArray *warnings = assay_trial_get_warnings (trial);
  g_autofree char *path = g_filename_display_name (assay_trial_get_path (trial));

  add_pair (table, label, path);
  for (guint i = 0; i < MIN (warnings->len, MAX_WARNINGS); i++)
    add_pair (table, _ ("Warning"), warnings->pdata[i]);
}

static void
add_side (AssayTable *table, AssayView *view, const char *label)
{
  g_autofree char *speed = assay_unit_format (ASSAY_UNIT_HERTZ, assay_view_get_speed (view));
  g_autofree char *threads =
      assay_view_has_thread_selection (view) ? assay_view_list_threads (view) : NULL;
  g_autofree char *range = NULL;
  double from, to;

  for (guint i = 0; i < assay_view_get_n_runs (view); i++)
    {
      g_autoptr (AssayView) run = assay_view_of_run (view, i);

      add_run (table, run, label);
    }
  if (assay_view_get_speed (view) > 0 && assay_trial_takes_speed (assay_view_get_trial (view)))
    add_pair (table, _ ("Processor speed"), speed);
  if (threads != NULL)
    add_pair (table, _ ("Only the threads"), threads);
  if (assay_view_get_time_range (view, &from, &to))
    add_pair (table, _ ("Only the time"), range = assay_describe_time_range (from, to));
}

static AssayTable *
list_inputs (const AssayReportRequest *request, const AssayDiagnosis *diagnosis)
{
  AssayTable *table = new_pairs (_ ("Input"), _ ("Value"));
  g_auto (GStrv) files = assay_rule_set_list_files (request->rules);
  g_autofree char *names = g_strjoinv (", ", files);
  g_autofree char *skipped = assay_diagnosis_describe_skipped (diagnosis);
  g_autofree char *rules =
      g_strjoin (" · ", names, diagnosis->skipped->len > 0 ? skipped : NULL, NULL);

  add_side (table, request->views[0], request->views[1] != NULL ? _ ("A") : _ ("Trial"));
  if (request->views[1] != NULL)
    add_side (table, request->views[1], _ ("B"));
  add_pair (table, _ ("Rules"), rules);
  add_pair (table, _ ("Written by"), "Assay " ASSAY_VERSION);
  return table;
}

void
assay_report_add_sources (AssayReport *report, const AssayReportRequest *request,
                          const AssayDiagnosis *diagnosis)
{
  g_autoptr (AssayTable) formulas = list_formulas (request, diagnosis);

  if (assay_table_get_n_rows (formulas) > 0)
    assay_report_add_text (report, ASSAY_BLOCK_HEADING, _ ("Formulas"));
  assay_report_take_table (report, g_steal_pointer (&formulas));
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, _ ("Inputs"));
  assay_report_take_table (report, list_inputs (request, diagnosis));
}

void
assay_report_add_study_sources (AssayReport *report, const GPtrArray *views,
                                const char *const *formulas)
{
  AssayTable *meanings = new_pairs (_ ("Name"), _ ("Formula"));
  AssayTable *inputs = new_pairs (_ ("Input"), _ ("Value"));
  g_autofree char *n_more = NULL;

  for (guint i = 0; formulas[i] != NULL; i += 2)
    add_pair (meanings, _ (formulas[i]), _ (formulas[i + 1]));
  add_pair (inputs, _ ("Written by"), "Assay " ASSAY_VERSION);
  for (guint i = 0; i < MIN (views->len, MAX_TRIALS); i++)
    add_side (inputs, views->pdata[i], _ ("Trial"));
  if (views->len > MAX_TRIALS)
    add_pair (inputs, _ ("Further trials"),
              n_more = assay_text_format ("%'u", views->len - MAX_TRIALS));
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, _ ("Formulas"));
  assay_report_take_table (report, meanings);
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, _ ("Inputs"));
  assay_report_take_table (report, inputs);
}
