#include "assay-report-contents.h"

#include <glib/gi18n-lib.h>

#include "assay-activities.h"
#include "assay-call-tree.h"
#include "assay-captions.h"
#include "assay-comparison.h"
#include "assay-error.h"
#include "assay-least-speed.h"
#include "assay-report-sources.h"
#include "assay-runs.h"
#include "assay-shared-steps.h"
#include "assay-text.h"
#include "assay-thread-sides.h"
#include "assay-wait-tables.h"

#define MAX_FINDINGS 100
#define MAX_CLUSTERS 20
#define MAX_CAUSES 10
#define MAX_PHASES 100

/* A report while it is composed. */
typedef struct
{
  const AssayReportRequest *request;
  gboolean is_comparison;
  AssayReport *report;
} Composer;

/* Runs an analysis on the request's views. Without a @value, it has its defaults. */
static AssayResult *
ask_with (const Composer *composer, const AssayAnalysis *analysis, const AssayParameter *parameter,
          const char *value, GError **error)
{
  g_autoptr (AssayValues) values = assay_values_new (ASSAY_NAME_OPTIONS);
  g_autoptr (AssayResult) result = NULL;

  assay_values_set_rules (values, composer->request->rules);
  assay_values_set (values,
                    composer->request->is_weak ? &assay_weak_parameter : &assay_strong_parameter,
                    TRUE, NULL);
  if (value != NULL && !assay_values_parse (values, parameter, value, error))
    return NULL;
  result = assay_result_new (analysis, composer->request->views, composer->is_comparison ? 2 : 1,
                             values);
  return assay_result_run (result, g_cancellable_get_current (), error) ? g_steal_pointer (&result)
                                                                        : NULL;
}

/* NULL where it does not apply: to this number of trials, or to what they hold. */
static AssayResult *
ask (const Composer *composer, const AssayAnalysis *analysis)
{
  return ask_with (composer, analysis, NULL, NULL, NULL);
}

/* Both give NULL for no result. */
static AssayTable *
tabulate (AssayResult *result)
{
  return result != NULL ? assay_result_make_table (result, g_cancellable_get_current (), NULL)
                        : NULL;
}

static AssayChart *
draw (AssayResult *result)
{
  return result != NULL ? assay_result_make_chart (result, g_cancellable_get_current (), NULL)
                        : NULL;
}

static void
add_heading (AssayReport *report, const char *text)
{
  assay_report_add_text (report, ASSAY_BLOCK_HEADING, text);
}

static void
add_note (AssayReport *report, const char *text)
{
  if (text != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_NOTE, text);
}

static void
add_findings (AssayReport *report, const AssayDiagnosis *diagnosis, gboolean is_comparison)
{
  g_autoptr (GPtrArray) findings = assay_diagnosis_select (diagnosis, is_comparison);
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);
  guint n_left_out = findings->len - MIN (findings->len, MAX_FINDINGS);
  g_autofree char *rest =
      assay_text_format (assay_ngettext ("%'u more finding is left out.",
                                         "%'u more findings are left out.", n_left_out),
                         n_left_out);

  add_heading (report, _ ("Findings"));
  add_note (report, findings->len > 0 ? assay_findings_get_caveat ()
                                      : assay_diagnosis_describe_no_findings (diagnosis));
  for (guint i = 0; i < findings->len - n_left_out; i++)
    assay_report_add_finding (report, findings->pdata[i]);
  add_note (report, n_left_out > 0 ? rest : NULL);
  assay_diagnosis_list_problems (diagnosis, problems);
  for (guint i = 0; i < problems->len; i++)
    add_note (report, problems->pdata[i]);
}

/* A chart under its heading and @note; or nothing for NULL. */
static void
add_section (AssayReport *report, const char *heading, const char *note, AssayChart *chart)
{
  if (chart == NULL)
    return;
  add_heading (report, heading);
  add_note (report, note);
  assay_report_take_chart (report, chart);
}

static gboolean
add_events (const Composer *composer, const char *metric, GError **error)
{
  const AssayAnalysis *analysis =
      composer->is_comparison ? &assay_compare_analysis : &assay_top_analysis;
  g_autoptr (AssayResult) events =
      ask_with (composer, analysis, &assay_metric_parameter, metric, error);
  g_autofree char *quantity = NULL;

  if (events == NULL)
    return FALSE;
  if (composer->is_comparison)
    add_heading (composer->report,
                 quantity = assay_measure_describe (
                     ASSAY_MEASURE_EXCLUSIVE, ((const AssayComparison *) events->kept)->a->metric));
  else if (metric == NULL)
    add_heading (composer->report, _ ("Events"));
  assay_report_take_chart (composer->report, draw (events));
  assay_report_take_table (composer->report, tabulate (events));
  return TRUE;
}

static void
add_threads (const Composer *composer)
{
  AssayView *view = composer->request->views[0];
  /* Threads that are added up are no peers, and so have no balance. */
  g_autoptr (AssayResult) result =
      assay_view_get_n_threads (view) > 1 && !assay_view_is_summed (view)
          ? ask (composer, &assay_clusters_analysis)
          : NULL;
  const AssayClusters *clusters = result != NULL ? result->kept : NULL;

  if (clusters == NULL)
    return;
  add_section (composer->report, _ ("Threads"), assay_workload_advise (clusters->workload),
               draw (result));
  assay_report_take_table (composer->report, assay_imbalance_of_clusters (clusters, MAX_CLUSTERS));
}

static void
add_calls (const Composer *composer)
{
  g_autoptr (AssayResult) tree = ask (composer, &assay_tree_analysis);

  if (tree != NULL)
    add_section (composer->report, _ ("Calls"), ((const AssayCallTree *) tree->kept)->caveat,
                 draw (tree));
}

static void
add_timeline (const Composer *composer)
{
  g_autoptr (AssayResult) timeline = ask (composer, &assay_timeline_analysis);
  g_autoptr (AssayResult) messages = ask (composer, &assay_messages_analysis);
  g_autoptr (AssayTable) pairs = tabulate (messages);

  add_section (composer->report, _ ("Timeline"), NULL, draw (timeline));
  if (pairs != NULL && assay_table_get_n_rows (pairs) > 0)
    assay_report_take_chart (composer->report, draw (messages));
}

/* The summary, the warnings, the chart and the table of a result. */
static void
add_whole_result (const Composer *composer, const char *heading, AssayResult *result)
{
  AssayTable *table = tabulate (result);

  if (table == NULL)
    return;
  add_heading (composer->report, heading);
  add_note (composer->report, result->summary);
  for (guint i = 0; i < result->warnings->len; i++)
    add_note (composer->report, result->warnings->pdata[i]);
  assay_report_take_chart (composer->report, draw (result));
  assay_report_take_table (composer->report, table);
}

static void
add_waits (const Composer *composer)
{
  g_autoptr (AssayResult) waits = ask (composer, &assay_waits_analysis);
  g_autoptr (AssayResult) path = NULL;
  g_autoptr (AssayWaitCauses) causes = NULL;

  if (waits == NULL)
    return;
  add_whole_result (composer, _ ("Waits"), waits);
  if (composer->is_comparison)
    return;
  if ((causes = assay_wait_causes_new (waits->a, NULL)) != NULL)
    assay_report_take_table (composer->report, assay_list_wait_causes (causes, MAX_CAUSES));
  path =
      ask_with (composer, &assay_critical_path_analysis, &assay_without_setup_parameter, "", NULL);
  if (path != NULL)
    g_ptr_array_set_size (path->warnings, 0);
  add_whole_result (composer, _ ("Critical Path"), path);
}

/* Whether the request's metric is another than the one that is shown anyway, and each side has it.
 */
static gboolean
has_second_metric (const AssayReportRequest *request)
{
  g_autoptr (AssayMetric) usual = assay_metric_find (request->views[0], NULL, NULL);
  g_autoptr (AssayMetric) chosen = assay_metric_find (request->views[0], request->metric, NULL);
  g_autoptr (AssayMetric) in_last =
      assay_metric_find (request->views[request->views[1] != NULL], request->metric, NULL);

  return chosen != NULL && in_last != NULL && !g_str_equal (usual->name, chosen->name);
}

static gboolean
add_profiles (const Composer *composer, GError **error)
{
  if (!add_events (composer, NULL, error)
      || (has_second_metric (composer->request)
          && !add_events (composer, composer->request->metric, error)))
    return FALSE;
  add_threads (composer);
  add_calls (composer);
  add_timeline (composer);
  add_waits (composer);
  return TRUE;
}

static void
add_phases (const Composer *composer)
{
  g_autoptr (AssayResult) result = ask (composer, &assay_phases_analysis);
  g_autoptr (AssayTable) phases = tabulate (result);

  if (phases == NULL)
    return;
  add_heading (composer->report, _ ("Phases"));
  if (assay_table_get_n_rows (phases) <= MAX_PHASES)
    assay_report_take_table (composer->report, g_steal_pointer (&phases));
  else
    add_note (composer->report,
              _ ("There are too many to list here. assay-cli phases prints them."));
}

static gboolean
add_traces (const Composer *composer, GError **error)
{
  const AssayAnalysis *analysis =
      composer->is_comparison ? &assay_compare_analysis : &assay_counters_analysis;
  g_autoptr (AssayResult) counters = ask_with (composer, analysis, &assay_counters_parameter,
                                               composer->is_comparison ? "" : NULL, error);
  AssayTable *table = counters != NULL
                          ? assay_result_make_table (counters, g_cancellable_get_current (), error)
                          : NULL;
  g_autoptr (AssayResult) by_work = NULL;

  if (table == NULL)
    return FALSE;
  add_section (composer->report, _ ("Counters"), NULL, draw (counters));
  assay_report_take_table (composer->report, table);
  add_note (composer->report, counters->summary);
  add_phases (composer);
  if (composer->is_comparison)
    by_work = ask_with (composer, analysis, &assay_x_axis_parameter, "instructions", NULL);
  add_section (composer->report, _ ("By Work"), NULL, draw (by_work));
  return TRUE;
}

static void
add_differing_metadata (const Composer *composer)
{
  g_autoptr (AssayResult) result =
      ask_with (composer, &assay_explain_analysis, &assay_metadata_parameter, "", NULL);
  g_autoptr (AssayTable) metadata = tabulate (result);

  if (metadata != NULL && assay_table_get_n_rows (metadata) > 0)
    add_heading (composer->report, _ ("Metadata That Differ"));
  assay_report_take_table (composer->report, g_steal_pointer (&metadata));
}

static char *
name_runs (AssayView *view)
{
  g_autofree char *name = assay_view_name_with_repeats (view);

  if (assay_view_get_n_runs (view) == 1)
    return g_steal_pointer (&name);
  /* Translators: as in “A: the mean of night-4 and 2 repeats”. */
  return g_strdup_printf (_ ("the mean of %s"), name);
}

/* @verdict may be NULL. */
static AssayReport *
open_report (const AssayReportRequest *request, const char *verdict)
{
  AssayView *a = request->views[0], *b = request->views[1];
  g_autofree char *title =
      b != NULL ? assay_make_comparison_title (a, b) : g_strdup (assay_view_get_name (a));
  AssayReport *report = assay_report_new (title);

  if (verdict != NULL)
    assay_report_add_text (report, ASSAY_BLOCK_LEAD, verdict);
  for (guint side = 0; side < 2 && request->views[side] != NULL; side++)
    {
      g_autofree char *runs = name_runs (request->views[side]);
      g_autofree char *name = g_strdup_printf (side == 0 ? _ ("A: %s") : _ ("B: %s"), runs);
      g_autofree char *doubt = assay_view_warn_of_speed (request->views[side]);

      add_note (report, b != NULL ? name : NULL);
      add_note (report, doubt);
      assay_report_take_figures (report, assay_overview_list_means (request->views[side]));
    }
  return report;
}

static gboolean
has_counter_traces (const AssayReportRequest *request)
{
  if (assay_views_are_thread_sides (request->views[0], request->views[1]))
    return FALSE;
  for (guint side = 0; side < 2 && request->views[side] != NULL; side++)
    if (assay_trial_get_profile (
            assay_trial_get_counter_trace (assay_view_get_trial (request->views[side])))
        != NULL)
      return FALSE;
  return TRUE;
}

static AssayReport *
compose (const AssayReportRequest *request, GError **error)
{
  AssayView *a = request->views[0], *b = request->views[1];
  Composer composer = { request, b != NULL };
  g_autoptr (AssayResult) diagnosis = NULL;
  g_autoptr (AssayResult) explanation = NULL;
  g_autoptr (AssayResult) activities = NULL;
  g_autoptr (AssayTable) parts = NULL;
  g_autoptr (AssayTable) shares = NULL;
  g_autoptr (AssayReport) report = NULL;

  if ((b != NULL && !assay_views_check_comparable (a, b, error))
      || (diagnosis = ask_with (&composer, &assay_diagnose_analysis, NULL, NULL, error)) == NULL)
    return NULL;
  /* Profiles without a time in common still compare side by side. */
  explanation = ask (&composer, &assay_explain_analysis);
  parts = tabulate (explanation);
  activities = ask (&composer, &assay_activities_analysis);
  shares = tabulate (activities);
  composer.report = report =
      open_report (request, parts != NULL ? explanation->summary
                                          : (shares != NULL ? activities->summary : NULL));
  if (shares != NULL && assay_activities_deserve_bar (activities->kept))
    assay_report_take_chart (report, draw (activities));
  add_findings (report, diagnosis->kept, b != NULL);
  add_section (report, _ ("Where the Difference Comes From"), NULL, draw (explanation));
  assay_report_take_table (report, g_steal_pointer (&parts));
  report->n_leading_blocks = report->blocks->len;

  if ((assay_view_check_profile (a, NULL) && !add_profiles (&composer, error))
      || (has_counter_traces (request) && !add_traces (&composer, error)))
    return NULL;
  add_differing_metadata (&composer);
  assay_report_add_sources (report, request, diagnosis->kept);
  /* A section that was cancelled is missing. */
  return !assay_check_cancelled (error) ? NULL : g_steal_pointer (&report);
}

AssayReport *
assay_report_compose (const AssayReportRequest *request, GError **error)
{
  AssayReportRequest met = *request;
  AssayReport *report;

  for (guint side = 0; side < 2 && met.views[side] != NULL; side++)
    g_object_ref (met.views[side]);
  assay_views_meet (met.views);
  report = compose (&met, error);
  g_clear_object (&met.views[0]);
  g_clear_object (&met.views[1]);
  return report;
}
